//! The robot API by name: every function that a program can call, whatever its language.
//!
//! A function takes and gives plain [`Value`]s. The interpreter, the editor's completions and the
//! reference all come from these declarations. Sensors and tasks declare their own beside their code.

mod about;
mod budget;
mod call;
mod drawing;
mod floor;
mod grids;
mod indicators;
mod map;
mod maths;
mod motion;
mod moves;
mod particles;
mod points;
mod queues;
mod robot;
mod store;
mod value;

pub use budget::{Allowance, Budget};
pub use call::{Call, DONE, Function, Outcome, function, give, maybe, record};
pub use drawing::LAYERS;
pub use motion::MOVES;
pub use robot::{Robot, RobotConfig, State, forbidden};
pub use store::Handle;
pub use value::Value;

use crate::registry;
use crate::tasks::TASKS;

/// One heading of the reference.
pub struct Section {
    pub title: &'static str,
    pub introduction: &'static str,
    pub functions: Vec<&'static Function>,
}

/// Functions that do a job which a student may be asked to do instead. A challenge can forbid them.
pub struct Helpers {
    pub name: &'static str,
    pub title: &'static str,
    pub functions: &'static [&'static str],
}

pub const HELPERS: &[Helpers] = &[
    Helpers {
        name: "planning",
        title: "Path planning",
        functions: &["go_to", "path", "path_length", "distances"],
    },
    Helpers {
        name: "moves",
        title: "Whole moves",
        functions: &["go_to", "follow", "drive", "turn", "face"],
    },
    Helpers {
        name: "reckoning",
        title: "Dead reckoning",
        functions: &["here", "moved", "bearing", "odometry"],
    },
    Helpers { name: "filters", title: "Particle filters", functions: &["particles", "estimate"] },
    Helpers { name: "grids", title: "Grids", functions: &["grid"] },
    Helpers { name: "queues", title: "Priority queues", functions: &["queue"] },
];

const SENSING: &str = "A sensor must be fitted, which `//! needs:` sees to. Bearings are from \
     straight ahead, and positive to the left. A reading that is missing is `()`, so write \
     `echo() ?? 9` for a default.";
const IN_TASKS: &str = "These tell a robot about its task. Some need the knowledge that they name.";

pub fn all() -> impl Iterator<Item = &'static Function> {
    sections().into_iter().flat_map(|section| section.functions)
}

pub fn sections() -> Vec<Section> {
    let of = |title, introduction, functions: &'static [Function]| Section {
        title,
        introduction,
        functions: functions.iter().collect(),
    };
    let of_sensors = registry::sensors().flat_map(|sensor| sensor.functions).collect();
    let of_tasks = TASKS.iter().flat_map(|task| task.functions).collect();
    vec![
        of("Moving", motion::INTRODUCTION, motion::FUNCTIONS),
        of("The robot", about::INTRODUCTION, about::FUNCTIONS),
        Section { title: "Sensors and radio", introduction: SENSING, functions: of_sensors },
        of("The map, and other knowledge", map::INTRODUCTION, map::FUNCTIONS),
        Section { title: "The task", introduction: IN_TASKS, functions: of_tasks },
        of("Grids", grids::INTRODUCTION, grids::FUNCTIONS),
        of("Priority queues", queues::INTRODUCTION, queues::FUNCTIONS),
        of("Particles", particles::INTRODUCTION, particles::FUNCTIONS),
        of("Printing and drawing", drawing::INTRODUCTION, drawing::FUNCTIONS),
        of("Light, display and speaker", indicators::INTRODUCTION, indicators::FUNCTIONS),
        of("Points and poses", points::INTRODUCTION, points::FUNCTIONS),
        of("Numbers and chance", maths::INTRODUCTION, maths::FUNCTIONS),
    ]
}
