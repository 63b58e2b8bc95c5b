//! Sizes past which input is refused, before memory is allocated for it.
//! The ranges of single parameters stand in their declarations.

pub const ROBOTS: u32 = 200_000;
pub const GROUPS: usize = 64;
/// Range readings in one tick, over all robots.
pub const RAYS: u64 = 16_000_000;
/// A scenario's JSON, after inflating if it came in a link.
pub const SCENARIO_BYTES: usize = 32 << 20;
/// One map file: room for the largest map as an ASCII PGM.
pub const MAP_FILE_BYTES: usize = 400 << 20;
/// A ROS map's YAML, which needs a few hundred.
pub const YAML_BYTES: usize = 1 << 20;
/// An SVG's text and its nodes, and how many times over its shapes may cover the page.
pub const SVG_BYTES: usize = 8 << 20;
pub const SVG_NODES: u32 = 200_000;
pub const SVG_COVERINGS: f64 = 1_000.0;
/// Cells in all the layers of a Valetudo map, and in the boxes round them.
pub const VALETUDO_CELLS: u64 = 50_000_000;
/// Cells along each side of a map.
pub const MAP_SIDE: u32 = 8_192;
/// Straight pieces of wall in an arena.
pub const WALLS: usize = 1_000_000;
/// Points in all the polygons and thin walls of an arena. They may cross, which a map's cannot.
pub const DRAWN_POINTS: usize = 10_000;
/// Pairs of walls near enough to each other to interfere when the planner thickens them.
pub const CROWDED_WALL_PAIRS: u64 = 60_000_000;
/// Metres from the origin: far enough for UTM coordinates.
pub const COORDINATE: f64 = 1e7;
/// Metres across an arena.
pub const ARENA_SIDE: f64 = 20_000.0;
/// Cells on which coverage is scored, at one bit each.
pub const COVERAGE_CELLS: u64 = 1 << 29;
/// Characters in a name or summary.
pub const TEXT: usize = 500;
/// Robot widths of path in one connected floor's cleaning plan.
pub const TOUR_WIDTHS: f64 = 3e6;
/// Cleaners in a group that eats dots, since each keeps its own.
pub const CLEANERS: usize = 200;
/// Dots in the box round the floor, for one cleaner that eats them.
pub const DOTS: u64 = 4_000_000;
/// Coarse cells in the map that one cleaner builds, and in all its group's. It sees no farther.
pub const CHART_CELLS: usize = 16_000_000;
pub const GROUP_CHART_CELLS: usize = 64_000_000;
pub const DIRT_PATCHES: usize = 200;
/// In a ball hunt: robots, balls that the arena places or that lie at random, and waypoints.
pub const HUNTERS: usize = 64;
pub const BALLS: usize = 200;
pub const WAYPOINTS: usize = 1_000;
/// Robots in a group in which each may ask all the others on every tick.
pub const ASKING_ROBOTS: usize = 2_000;
/// Values in a scenario's JSON, each of which takes far more memory than its text.
pub const SCENARIO_VALUES: usize = 1_000_000;
/// Keys in one object. A vast one is slow to build, and the format has no use for it.
pub const OBJECT_KEYS: usize = 1_000;
/// Timed inputs in a scenario, and those on one tick that take real work.
pub const INPUTS: usize = 20_000;
pub const INPUTS_A_TICK: usize = 200;
/// Robots with a camera or a radio, each of which may see or hear all the others.
pub const CAMERAS_AND_RADIOS: u64 = 200;
/// Localisation particles over all robots.
pub const PARTICLES: u64 = 1_000_000;
/// Squares in the box round the floor that hide and seek is played on.
pub const SQUARES: u64 = 40_000;
/// Runs in one comparison.
pub const RUNS: u64 = 1_000_000;
/// Recorded ticks in a scenario, over all its real and external robots.
pub const RECORDED_TICKS: usize = 200_000;
/// Real robots in one run.
pub const REAL_ROBOTS: usize = 16;
/// Timed changes of a parameter, each of which may make a behaviour plan again.
pub const TUNINGS: usize = 200;
/// Corners of a start area.
pub const AREA_POINTS: usize = 100;
/// Scripts in a scenario, the bytes of each, and its parameters.
pub const SCRIPTS: usize = 32;
pub const SCRIPT_BYTES: usize = 64 << 10;
pub const SCRIPT_PARAMETERS: usize = 50;
/// Robots that run scripts.
pub const SCRIPTED_ROBOTS: u32 = 2_000;
/// Of those, the ones that run Python. On the command line each has a process of its own.
pub const PYTHON_ROBOTS: u32 = 100;
/// The answers that a Python program may ask for in one tick, and the size of one request.
pub const PYTHON_CALLS: u32 = 10_000;
pub const PYTHON_MESSAGE_BYTES: usize = 4 << 20;
/// Rooms in an arena, the corners of them all, and the characters in a room's name.
pub const ROOMS: usize = 500;
pub const ROOM_POINTS: usize = 20_000;
pub const ROOM_NAME: usize = 60;
/// Points that name the floor on which robots start.
pub const INSIDE_POINTS: usize = 200;
/// Zones, markings, landmarks and objects, each, and a mission's goals.
pub const SCENERY: usize = 200;
pub const GOALS: usize = 100;
/// Corners of a robot's body or of an object.
pub const CORNERS: usize = 32;
/// The least that such a body measures across, in metres.
pub const SMALLEST_BODY: f64 = 0.015;
/// Robots among rigid bodies, and the metres that any part of one may move in a tick.
pub const RIGID_ROBOTS: u32 = 100;
pub const RIGID_TRAVEL: f64 = 2.0;
/// Pixels along each side of a mat. A larger picture is scaled down.
pub const MAT_SIDE: u32 = 1_200;
/// Characters in a challenge's brief, and its pass marks.
pub const BRIEF: usize = 4_000;
pub const PASS_MARKS: usize = 10;
/// A laser log's files, one chunk of a bag once it is unpacked, and all of its chunks.
pub const LOG_BYTES: usize = 2_000 << 20;
pub const LOG_CHUNK_BYTES: u64 = 256 << 20;
pub const UNPACKED_LOG_BYTES: u64 = 4_000 << 20;
/// A browser holds a log in memory twice, and gives a program 4 GB at most.
pub const PAGE_LOG_BYTES: usize = 500 << 20;
/// Scans in a log, the rays of each, and the keyframes of its map.
pub const LOG_SCANS: usize = 500_000;
pub const LOG_RAYS: usize = 10_000;
pub const KEYFRAMES: usize = 50_000;
/// Robots that a bag of a run holds. Each has three topics of its own.
pub const BAG_ROBOTS: usize = 100;
/// Robots with the `slam` sensor, and the points of wall in a map that a program hands in.
pub const MAPPERS: u64 = 16;
pub const WALL_POINTS: usize = 20_000;
