//! A run and its arena as files.

use super::View;
use botyard_core::base::error::{Error, Result};
use botyard_core::scenario::format::Floor;
use botyard_core::world::map::Map;
use botyard_core::{Scenario, Simulation};
use std::fmt::Write;

pub const TRACE_HEADER: &str = "t,id,x,y,heading\n";
/// Rows in a file that is made in memory. The command line writes a trace of any length.
const MOST_ROWS: f64 = 2e6;

impl View<'_> {
    /// Adds each robot's row for this tick.
    pub fn trace_rows(self, csv: &mut String) {
        let time = self.0.time();
        for (id, [x, y, heading]) in self.0.poses().enumerate() {
            let _ = writeln!(csv, "{time},{id},{x},{y},{heading}");
        }
    }

    /// The YAML, and the PGM that it names `image`.
    pub fn ros_map(self, image: &str) -> Result<(String, Vec<u8>)> {
        Ok(self.map()?.to_ros(image))
    }

    /// The arena, in the cells of the map that it came from, if it did.
    pub fn map(self) -> Result<Map> {
        let imported = match &self.0.scenario().document().arena.floor {
            Floor::Map(rows) => Some(rows.decode()?),
            _ => None,
        };
        Map::of_arena(self.arena(), imported.as_ref())
    }
}

/// Every robot on every tick, from the start to `until`.
pub fn trace_csv(scenario: &Scenario, until: f64) -> Result<String> {
    let mut simulation = Simulation::new(scenario)?;
    let most_ticks = MOST_ROWS / simulation.bodies().len() as f64;
    // Only playing it tells whether the run ends in time.
    let is_too_long = |mut trial: Simulation| {
        let limit = most_ticks * trial.tick();
        replay(&mut trial, limit, |_, _| {});
        trial.time() >= limit
    };
    if until / simulation.tick() > most_ticks && is_too_long(simulation.clone()) {
        return Err(Error::new(format!(
            "the trace would have over {MOST_ROWS} rows; export it from an earlier moment, or use botyard run --trace"
        )));
    }
    let mut csv = TRACE_HEADER.to_owned();
    replay(&mut simulation, until, |simulation, _| View(simulation).trace_rows(&mut csv));
    Ok(csv)
}

/// The task's figures once a second, and at `until`. One with no value yet is left empty.
pub fn metrics_csv(scenario: &Scenario, until: f64) -> Result<String> {
    let mut simulation = Simulation::new(scenario)?;
    let names: Vec<&str> = simulation.metrics().map(|(metric, _)| metric.name).collect();
    let (mut csv, mut next) = (format!("t,{}\n", names.join(",")), 0.0);
    replay(&mut simulation, until, |simulation, is_last| {
        if simulation.time() >= next || is_last {
            let values = simulation.metrics().map(|(_, value)| value.map(|it| it.to_string()));
            let values: Vec<String> = values.map(Option::unwrap_or_default).collect();
            let _ = writeln!(csv, "{},{}", simulation.time(), values.join(","));
            next = simulation.time().floor() + 1.0;
        }
    });
    Ok(csv)
}

fn replay(simulation: &mut Simulation, until: f64, mut note: impl FnMut(&Simulation, bool)) {
    loop {
        let is_last = simulation.time() >= until || simulation.outcome().is_some();
        note(simulation, is_last);
        if is_last {
            return;
        }
        simulation.step();
    }
}
