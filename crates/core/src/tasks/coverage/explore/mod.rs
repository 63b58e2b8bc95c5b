//! With no map: map the building by lidar, sweep what it has found, and dock. Its pose is the true
//! one, or SLAM's if it has that sensor.
//!
//! First it scouts: it keeps going to the nearest frontier of what it has seen, adding each scan
//! to an occupancy map (`algorithms::occupancy`). When nothing is left to see, it traces the
//! walls of that map, and plans and drives the same kind of tour as `lanes`. It goes on mapping as it
//! sweeps, and plans again for whatever has turned up, until that is not worth the trip.

mod memory;
mod scout;

pub use super::driver::{PLAN, TARGET};
pub use memory::Memory;
pub use scout::Scout;

use super::driver::Driver;
use super::recharge::{Recharge, TOO_SMALL, Turn};
use crate::algorithms::coverage_planning::{Params, Round, Site, Stop, share, stages};
use crate::algorithms::occupancy::OccupancyMap;
use crate::algorithms::path_following::Pilot;
use crate::algorithms::paths::ArenaCache;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::random::Rng;
use crate::robot::Battery;
use crate::robot::sensors::{BUMPER, LIDAR, RADIO, SLAM, Scanner};
use crate::world::geometry::{Mask, Pose, Vec2, polygon};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};

const MAP: Layer = Layer { name: "its map", ink: Ink::Belief };

/// A scan is used each time the robot has gone this many radii, when scouting and when sweeping.
pub const SCOUTING_STRIDE: f64 = 0.05;
const SWEEPING_STRIDE: f64 = 1.0;
/// The wall gap is widened by this share of the lidar's noise and the map's finest cell.
const MAP_ERROR: f64 = 0.15;
/// By SLAM its pose is a little out. So it keeps these metres more from walls, and puts down this
/// many more bumps to that before it blames its map.
const SLAM_GAP: f64 = 0.002;
const SLAM_GRAZES: u32 = 4;
/// Each time that the floor doubles past this many square metres, so does the cost of a plan. It then
/// puts up with one more bump, which takes it twice as far past what is in the way.
const CHEAP_FLOOR: f64 = 500.0;
/// A round is driven if it adds the first of these shares to what is swept, or adds the second at
/// a path ratio under `WORST_RATIO`.
const LEAST_GAIN: [f64; 2] = [0.01, 0.002];
const WORST_RATIO: f64 = 15.0;
const MOST_ROUNDS: u32 = 100;
/// The floor that it has swept is worked out on cells of this share of its radius.
const SWEPT_CELL: f64 = 1.0 / 7.0;
/// It stops scouting if a whole charge adds less than this share to the floor that it has seen.
const LEAST_SEEN: f64 = 0.01;

pub const DECLARATION: Declaration = Declaration {
    name: "explore",
    title: "Map, then sweep",
    summary: "Maps the building by lidar, sweeps all that it has found, and returns to its dock.",
    made_for: super::CLEANING,
    needs: &[&LIDAR, &BUMPER, &RADIO],
    knows: &[Knowledge::POSE],
    parameters: Params::DECLARED,
    layers: &[MAP, PLAN, TARGET],
    build: controllers::<Explore>,
};

#[derive(Clone, Debug)]
struct Explore {
    planner: Planner,
    scanner: Scanner,
    /// Made on the first tick, when it learns where it is.
    memory: Option<Memory>,
    most_cells: usize,
    state: State,
    recharge: Recharge,
    /// The floor that it had seen when it last left its dock.
    seen_before: f64,
    has_left_far_floor: bool,
}

#[derive(Clone, Debug)]
struct Planner {
    id: u32,
    params: Params,
    pilot: Pilot,
    rounds: u32,
    /// The bumps in a row, beyond the usual, that it puts up with before it plans again.
    grazes: u32,
    has_slam: bool,
}

#[derive(Clone, Debug)]
enum State {
    Scouting(Scout),
    Sweeping(Driver),
    Homing(Driver),
    /// Its map shows no room to move.
    Stranded,
}

/// In the map of each robot of a group.
pub fn most_cells(setup: &Setup) -> usize {
    limits::CHART_CELLS.min(limits::GROUP_CHART_CELLS / setup.ids.len())
}

impl BuiltIn for Explore {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (pilot, scanner) = (setup.pilot(), setup.scanner()?);
        let mut params = Params::read(setup.params);
        params.wall_gap +=
            MAP_ERROR * (scanner.noise + OccupancyMap::fine_side_for(pilot.chassis.radius));
        let has_slam = setup.sensors.has(SLAM.name);
        if has_slam {
            params.wall_gap += SLAM_GAP;
        }
        let robot = |id| Self {
            planner: Planner { id, params, pilot, rounds: 0, grazes: 0, has_slam },
            scanner: scanner.clone(),
            memory: None,
            most_cells: most_cells(setup),
            state: State::Scouting(Scout::new(id, pilot, scanner.field_of_view)),
            recharge: Recharge::new(id, pilot),
            seen_before: 0.0,
            has_left_far_floor: false,
        };
        Ok(setup.ids.clone().map(robot).collect())
    }
}

impl Behaviour for Explore {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        let (here, pilot) = (pose.position, self.planner.pilot);
        let memory = self
            .memory
            .get_or_insert_with(|| Memory::new(here, pilot, self.scanner.clone(), self.most_cells));
        let pose = memory.on_own_map(pose, senses);
        let stride = match &self.state {
            State::Scouting(scout) if scout.is_looking_round() => 0.0,
            State::Scouting(_) => SCOUTING_STRIDE,
            _ => SWEEPING_STRIDE,
        };
        memory.note(pose, senses, stride);

        let turn = self.recharge.step(pose, senses, rng, || match &self.state {
            State::Scouting(_) => {
                let map = ArenaCache::new(OccupancyMap::to_arena(&memory.map)?);
                Site::new(&map, pilot.chassis.radius, self.planner.params).ok()
            }
            State::Sweeping(driver) => driver.work_site(),
            State::Homing(_) | State::Stranded => None,
        });
        if let Turn::Charged(battery) = turn {
            self.resume(pose, battery, senses);
        }
        turn.over(|| self.work(pose, senses, rng))
    }

    fn activity(&self) -> &'static str {
        self.recharge.activity().unwrap_or(match &self.state {
            State::Scouting(scout) => scout.activity(),
            State::Sweeping(driver) | State::Homing(driver) => driver.activity(),
            State::Stranded => "stopped, with no room to move on its map",
        })
    }

    fn unfinished_reason(&self) -> Option<&'static str> {
        self.has_left_far_floor.then_some(TOO_SMALL)
    }

    fn notes(&self) -> Vec<(&'static str, String)> {
        let seen = self.memory.as_ref().map_or(0.0, |memory| memory.map.open_area());
        vec![("Floor seen", format!("{seen:.0} m²"))]
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        // SLAM draws a map of its own.
        if let Some(Memory { map, .. }) = self.memory.as_ref().filter(|_| !self.planner.has_slam) {
            sketch.add(MAP, Shape::Areas(vec![(&map.seen, 0.1), (&map.walls, 0.9)]));
        }
        if let Some(driver) = self.recharge.driver() {
            return driver.draw(sketch);
        }
        match &self.state {
            State::Scouting(scout) => scout.draw(sketch),
            State::Sweeping(driver) | State::Homing(driver) => driver.draw(sketch),
            State::Stranded => {}
        }
    }
}

impl Explore {
    fn resume(&mut self, pose: Pose, battery: Battery, senses: &Senses) {
        let (Some(memory), Planner { id, pilot, .. }) = (&mut self.memory, &self.planner) else {
            return;
        };
        let seen = memory.map.open_area();
        match &mut self.state {
            State::Scouting(scout) if seen > (1.0 + LEAST_SEEN) * self.seen_before => {
                *scout = Scout::new(*id, *pilot, self.scanner.field_of_view);
            }
            State::Scouting(_) => {
                let here = memory.settle(senses).unwrap_or(pose.position);
                self.state = self.planner.plan(memory, here).unwrap_or(State::Stranded);
            }
            State::Sweeping(driver) | State::Homing(driver) => {
                self.recharge.resume(driver, pose, battery, senses);
                self.has_left_far_floor |= driver.has_left_far_floor();
            }
            State::Stranded => {}
        }
        self.seen_before = seen;
    }

    fn work(&mut self, pose: Pose, senses: &Senses, rng: &mut Rng) -> Command {
        let (Some(memory), here) = (&mut self.memory, pose.position) else {
            return Command::DONE;
        };
        match &mut self.state {
            State::Scouting(scout) => match scout.step(memory, pose, senses, rng) {
                Some(command) => command,
                None => {
                    let here = memory.settle(senses).unwrap_or(here);
                    self.state = self.planner.plan(memory, here).unwrap_or(State::Stranded);
                    Command::default()
                }
            },
            // Another round would only hold the same floor.
            State::Sweeping(driver) if driver.has_swept() && driver.has_left_far_floor() => {
                self.state = State::Homing(driver.clone());
                Command::default()
            }
            State::Sweeping(driver)
                if driver.has_swept() || driver.is_shut_out(self.planner.grazes) =>
            {
                // A map that has come to shut it in is made again if it can be, and otherwise is
                // worse than the one that it has.
                let planned = self.planner.plan(memory, here).or_else(|| {
                    let here = memory.settle(senses)?;
                    self.planner.plan(memory, here)
                });
                self.state = planned.unwrap_or_else(|| State::Homing(driver.clone()));
                Command::default()
            }
            State::Sweeping(driver) => Command { done: false, ..driver.step(pose, senses, rng) },
            State::Homing(driver) => driver.step(pose, senses, rng),
            State::Stranded => Command::DONE,
        }
    }
}

impl Planner {
    /// A round for what is unswept on its map, or else the way home. `None` if that map has no room
    /// for it where it is.
    fn plan(&mut self, memory: &Memory, here: Vec2) -> Option<State> {
        stages::TRACING.begin();
        let radius = self.pilot.chassis.radius;
        let map = ArenaCache::new(OccupancyMap::to_arena(&memory.map)?);
        let site = Site::new(&map, radius, self.params).ok()?;
        let zone = site
            .zone_near(here)
            .filter(|_| self.rounds == 0 || site.way(here, memory.dock).is_some())?;
        self.rounds += 1;
        let dearness = (memory.map.open_area() / CHEAP_FLOOR).max(1.0) as u32;
        self.grazes = dearness.ilog2() + if self.has_slam { SLAM_GRAZES } else { 0 };

        let mut swept = Mask::new(map.arena().bounds(), SWEPT_CELL * radius, u64::MAX)?;
        memory.mark_swept(&mut swept);
        let own_area = swept.area();
        memory.mark_others_floor(&mut swept, |dock| site.zone_near(dock) == Some(zone));
        let tour = site.tour(&map, zone, Some(&swept)).ok()?;

        let (before, points) = (swept.area(), tour.iter().map(Stop::position).collect::<Vec<_>>());
        polygon::legs(&points).for_each(|leg| swept.stroke(leg, radius));
        let gain = swept.area() - before;
        let is_efficient = polygon::chain_length(&points) * site.width() < WORST_RATIO * gain;
        let is_worthwhile = gain > LEAST_GAIN[usize::from(is_efficient)] * own_area;

        let driver = |round| Driver::new(self.pilot, site.clone(), self.id, memory.dock, round);
        Some(if is_worthwhile && self.rounds <= MOST_ROUNDS {
            State::Sweeping(driver(share(&site, self.pilot, &tour, &[here]).pop()?))
        } else {
            State::Homing(driver(Round::new(&site, here, [])))
        })
    }
}
