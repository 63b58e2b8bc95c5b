//! Scenario format 1, field by field. The doc comments go into the JSON Schema.

pub use super::action::Action;
pub use super::challenge::{Challenge, PassMark};
pub use super::goals::{GoalSpec, Rule};
pub use super::scenery::{ANYWHERE, MarkingSpec, ObjectSpec};

use super::method::Scripts;
use crate::base::limits;
use crate::base::parameter::{Parameter, Settings, integer, number};
use crate::robot::Role;
use crate::robot::model::MODELS;
use crate::robot::sensors::Sensor;
use crate::world::map::MapRows;
use crate::world::mat::MatSpec;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const FORMAT: u32 = 1;

pub const TICK: Parameter = Parameter {
    name: "tick",
    summary: "The time between one decision and the next.",
    kind: number(0.05, "s", 0.001, 1.0),
};
pub const TIME_LIMIT: Parameter = Parameter {
    name: "time_limit",
    summary: "The run ends here if its task has not ended it.",
    kind: number(600.0, "s", 0.0, LONGEST_RUN),
};
pub const LONGEST_RUN: f64 = 1e7;
pub const COUNT: Parameter = Parameter {
    name: "count",
    summary: "How many robots are in the group.",
    kind: integer(1, 1, limits::ROBOTS),
};
pub const FILL: Parameter = Parameter {
    name: "fill",
    summary: "The share of the square that the robots cover. It grows with their number.",
    kind: number(0.05, "", 0.0001, 0.5),
};
pub const DOOR: Parameter = Parameter {
    name: "door",
    summary: "The width of the door between the two rooms.",
    kind: number(2.0, "m", 0.01, 1000.0),
};

/// A Botyard scenario: everything that decides a run. Units are metres, seconds and radians.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Botyard scenario"))]
#[serde(deny_unknown_fields)]
pub struct Document {
    /// Where an editor finds this schema. Botyard ignores it.
    #[serde(default, rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of this format.
    pub format: u32,
    /// The title that the page shows.
    #[serde(default)]
    pub name: String,
    /// A line on what there is to see.
    #[serde(default)]
    pub summary: String,
    /// Decides every random draw.
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub tick: f64,
    #[serde(default)]
    pub time_limit: f64,
    pub task: TaskSpec,
    /// What earns and costs points in a mission.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<GoalSpec>,
    /// Groups of robots, by name. Ids count up through the groups in alphabetical order.
    pub robots: BTreeMap<String, Group>,
    pub arena: ArenaSpec,
    /// What the user did during the run, in order of tick.
    #[serde(default)]
    pub inputs: Vec<Input>,
    /// What real robots reported, and what outside programs commanded. The run replays it in their place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recordings: Vec<Recording>,
    /// Behaviours as source text, by names that end in ".py" or ".rhai".
    #[serde(default, skip_serializing_if = "Scripts::is_empty")]
    pub scripts: Scripts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub experiment: Option<Experiment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
}

/// A comparison to make. It has no effect on a single run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    /// Each is a path and its values. The first path's first value is the baseline.
    pub vary: Vec<(String, Vec<String>)>,
    /// The first and the last.
    pub seeds: [u32; 2],
}

impl Experiment {
    pub fn seed_range(&self) -> std::ops::RangeInclusive<u64> {
        self.seeds[0].into()..=self.seeds[1].into()
    }

    /// The path and the value that put it in a scenario.
    pub fn edit(&self) -> (String, String) {
        ("experiment".to_owned(), serde_json::json!(self).to_string())
    }
}

/// What came from outside the engine for one robot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Recording {
    /// Its id.
    pub robot: u32,
    #[serde(default, skip_serializing_if = "Recorded::is_readings")]
    pub of: Recorded,
    /// For each tick, whole numbers with spaces between.
    pub ticks: Vec<String>,
    /// Whether the run ends with its last tick. Otherwise the robot then stands still.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ends_run: bool,
}

/// What a recording holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Recorded {
    /// A real robot's readings, and then its command.
    #[default]
    Readings,
    /// The commands for a robot whose behaviour is "external".
    Commands,
}

impl Recorded {
    pub fn is_readings(&self) -> bool {
        *self == Self::Readings
    }
}

/// An action, which takes effect once this many ticks have been taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub tick: u64,
    pub action: Action,
}

/// The referee, which keeps the score and ends the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TaskSpec {
    pub name: String,
    #[serde(default)]
    pub params: Settings,
}

/// Robots that are alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default)]
    pub count: u32,
    /// Its side, in a task that has sides.
    #[serde(default)]
    pub role: Role,
    /// A built-in behaviour, one of the scripts, or "external" for a program outside the engine.
    pub behaviour: String,
    /// The behaviour's parameters.
    #[serde(default)]
    pub params: Settings,
    #[serde(default)]
    pub start: Start,
    /// The way that its robots face at the start, in radians, unless `start` gives their poses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<f64>,
    /// Supplies whatever `body` and `sensors` leave out.
    #[serde(default = "default_model")]
    pub model: String,
    #[serde(default)]
    pub body: Settings,
    /// Every sensor that is fitted, by name. Left out, they are the model's and those that the behaviour needs.
    #[serde(default)]
    pub sensors: Option<Settings>,
}

impl Group {
    pub fn has(&self, sensor: &Sensor) -> bool {
        self.sensors.as_ref().is_some_and(|fitted| fitted.contains_key(sensor.name))
    }
}

fn default_model() -> String {
    MODELS[0].name.to_owned()
}

/// Where a group begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// Anywhere in the regions that the arena's `inside` names, or else in the largest in which they can move. Hiders start out of the seekers' sight.
    #[default]
    Random,
    /// As near to the arena's dock as they fit.
    Dock,
    /// On a jittered grid over the arena. One whose place is taken starts at random.
    Grid,
    /// On a lattice in the middle of the arena, a quarter of its side across.
    Middle,
    /// On that lattice, moved a quarter of the arena's width to the left.
    Left,
    /// On that lattice, moved as far to the right.
    Right,
    /// At these poses, each [x, y, heading]. Any more start at random in the first one's region.
    At(Vec<[f64; 3]>),
    /// At random inside this polygon, a list of [x, y].
    Area(Vec<[f64; 2]>),
}

/// A floor, and what stands on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ArenaSpec {
    pub floor: Floor,
    /// Solid polygons, each a list of [x, y]. They may overlap each other and the walls.
    #[serde(default)]
    pub obstacles: Vec<Vec<[f64; 2]>>,
    /// Walls with no thickness, each a chain of two or more [x, y].
    #[serde(default)]
    pub walls: Vec<Vec<[f64; 2]>>,
    /// Polygons that are cut out of the walls, the obstacles and the map, and so become floor.
    #[serde(default)]
    pub doors: Vec<Vec<[f64; 2]>>,
    /// Patches of dirt for cleaners to pick up, each [x, y, radius].
    #[serde(default)]
    pub dirt: Vec<[f64; 3]>,
    /// Balls for hunters to catch, each [x, y].
    #[serde(default)]
    pub balls: Vec<[f64; 2]>,
    /// The points that waypoint-search visits, in order, each [x, y].
    #[serde(default)]
    pub waypoints: Vec<[f64; 2]>,
    /// Polygons that robots keep out of, as if they were solid. They still count as floor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub no_go: Vec<Vec<[f64; 2]>>,
    /// The [x, y] beside which a group starts if its start is "dock". It may touch a wall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dock: Option<[f64; 2]>,
    /// Points on the floor, each [x, y]. Robots that start at random take turns in the regions that hold them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inside: Vec<[f64; 2]>,
    /// The parts of the floor that coverage is reported for. Left out, they are found from the walls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<RoomSpec>,
    /// Polygons for goals to name. No sensor sees them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub zones: BTreeMap<String, Vec<[f64; 2]>>,
    /// Tape and patches of colour, for floor sensors to see. A later one covers an earlier.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markings: Vec<MarkingSpec>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mat: Option<MatSpec>,
    /// Points for the landmarks sensor to see, each [x, y].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub landmarks: BTreeMap<String, [f64; 2]>,
    /// Things to push, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub objects: BTreeMap<String, ObjectSpec>,
    /// The zones, landmarks and objects that the seed places, each with the zone to put it in, or "anywhere".
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub shuffle: BTreeMap<String, String>,
}

/// A named part of the floor. Where two overlap, the floor belongs to the smaller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RoomSpec {
    pub name: String,
    /// A polygon, as a list of [x, y]. It may take in walls and furniture.
    pub outline: Vec<[f64; 2]>,
}

/// Everything outside the floor is solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Floor {
    /// The inside of a polygon, as a list of [x, y].
    Outline(Vec<[f64; 2]>),
    /// A square from (0, 0), sized to suit the robots.
    Square {
        #[serde(default)]
        fill: f64,
    },
    /// A square from (0, 0), halved by a wall with a door. It is 10 m across, or more for a large swarm.
    Rooms {
        #[serde(default)]
        door: f64,
    },
    /// The free cells of a grid.
    Map(MapRows),
}
