//! The run's side of the link: it trades readings for demands, and keeps the record.

use crate::robot::telemetry::{Demand, Row};
use crate::scenario::recording;
use crate::{Simulation, limits};
use serde::{Deserialize, Serialize};

/// A run with real robots, to be replayed without them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    pub seconds: f64,
    /// Whether it reached its limit before the run ended.
    pub is_cut_short: bool,
    pub json: String,
    pub csv: String,
}

pub fn hear(simulation: &mut Simulation, samples: &[(u32, Row)]) {
    samples.iter().for_each(|&(seat, row)| simulation.hear_real_robot(seat, row));
}

/// What the last tick asked of each seat. Once the run is over, that is to stand still.
pub fn demands(simulation: &Simulation) -> Vec<(u32, Demand)> {
    let standing =
        |demand: Demand| Demand { closes_hatch: demand.closes_hatch, ..Demand::default() };
    let demand = |demand| if simulation.outcome().is_some() { standing(demand) } else { demand };
    simulation.tethers.iter().map(|tether| (tether.id, demand(tether.demand))).collect()
}

/// `None` until a live robot has taken a tick.
pub fn recorded(simulation: &Simulation) -> Option<Recorded> {
    let live = simulation.tethers.iter().filter(|tether| tether.live.is_some());
    let ticks: usize = live.map(|tether| tether.tape.len()).sum();
    let scenario = (ticks > 0).then(|| simulation.recorded())?;
    Some(Recorded {
        seconds: scenario.time_limit(),
        is_cut_short: ticks + limits::REAL_ROBOTS > limits::RECORDED_TICKS,
        json: scenario.to_json(),
        csv: recording::csv(scenario.document()).ok()?,
    })
}
