//! The run's side of the link: it trades readings for demands, and keeps the record.

use botyard_core::base::limits;
use botyard_core::robot::telemetry::{Demand, Row};
use botyard_core::scenario::recording;
use botyard_core::simulation::external::Incoming;
use botyard_core::simulation::real_robot::RealRobot;
use botyard_core::{Link, Scenario, Simulation};
use serde::{Deserialize, Serialize};

/// A run with real robots, to be replayed without them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    pub seconds: f64,
    /// Whether it reached its limit before the run ended.
    pub is_cut_short: bool,
    /// The scenario that replays it, and how many timed inputs that holds.
    pub link: String,
    pub inputs: usize,
    pub json: String,
    pub csv: String,
}

/// Readings for a seat that this run does not have are from before it opened, and are dropped.
pub fn hear(simulation: &mut Simulation, samples: &[(u32, Row)]) {
    for &(seat, row) in samples {
        if simulation.real_robot(seat).is_some() {
            drop(simulation.hand_in(Incoming::Readings(seat, row)));
        }
    }
}

/// Whether any live robot was armed when it was last heard of.
pub fn is_armed(simulation: &Simulation) -> bool {
    simulation
        .real_robots()
        .iter()
        .any(|real_robot| real_robot.is_live() && real_robot.newest().cap > 0.0)
}

/// What the last tick asked of each seat. After a stop or the end, that is to stand still.
pub fn demands(simulation: &Simulation) -> Vec<(u32, Demand)> {
    let demand = |real_robot: &RealRobot| {
        let is_spent = simulation.outcome().is_some() || real_robot.was_stopped;
        (real_robot.id, if is_spent { real_robot.demand.standing() } else { real_robot.demand })
    };
    simulation.real_robots().iter().map(demand).collect()
}

/// What live robots have done so far, or what is being replayed. `None` if that is nothing.
pub fn recorded(simulation: &Simulation) -> Option<Recorded> {
    let lengths = || simulation.real_robots().iter().map(|real_robot| real_robot.feed.ticks());
    let longest = lengths().max().filter(|&ticks| ticks > 0)?;
    let scenario = simulation.link().ok()?.scenario;
    Some(Recorded {
        seconds: simulation.time_of(longest as u64),
        is_cut_short: lengths().sum::<usize>() + limits::REAL_ROBOTS > limits::RECORDED_TICKS,
        inputs: scenario.document().inputs.len(),
        json: scenario.to_json(),
        csv: recording::csv(scenario.document()).ok()?,
        link: Link::new(scenario).url(""),
    })
}

/// What edits to these paths start from. A recording is of one run, so it is left behind by any
/// edit that would make another.
pub fn before_edits<'a>(scenario: &Scenario, mut paths: impl Iterator<Item = &'a str>) -> Scenario {
    let is_wording = |path: &str| {
        matches!(path, "name" | "summary")
            || (path.starts_with("arena.rooms") && path.ends_with(".name"))
    };
    if paths.all(is_wording) { scenario.clone() } else { without_recording(scenario) }
}

/// The timed inputs go with it, since they were made in that run.
pub fn without_recording(scenario: &Scenario) -> Scenario {
    if scenario.document().recordings.is_empty() { scenario.clone() } else { scenario.blank() }
}
