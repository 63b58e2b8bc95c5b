//! Behaviours that users write.

mod challenges;
mod language;
mod manual;
mod python_module;
mod safety;
mod starters;

use crate::preset;
use botyard_core::{Scenario, Simulation};
use botyard_experiments::{Comparison, Row};
use botyard_workbench::view::View;

const SEEKER: &str = include_str!("../../../../../examples/seeker.rhai");

fn scripted(name: &str, group: &str, source: &str, edits: &[(&str, &str)]) -> Scenario {
    let path = format!("robots.{group}.behaviour");
    let edits = edits.iter().copied().chain([(path.as_str(), "mine.rhai")]);
    preset(name, &[]).with_script("mine.rhai", source).unwrap().with_edits(edits).unwrap()
}

/// One robot, in the middle of a bare room of 4 m and facing along x, after this many seconds.
fn alone(source: &str, seconds: &str) -> Simulation {
    let edits = [
        ("robots.bots.count", "1"),
        ("robots.bots.start", r#"{"at": [[2, 2, 0]]}"#),
        ("arena.floor", r#"{"outline": [[0, 0], [4, 0], [4, 4], [0, 4]]}"#),
        ("time_limit", seconds),
    ];
    let mut simulation = Simulation::new(&scripted("wander", "bots", source, &edits)).unwrap();
    simulation.finish();
    simulation
}

fn printed(simulation: &Simulation) -> Vec<String> {
    View(simulation).transcript().lines.into_iter().map(|line| line.text).collect()
}

#[track_caller]
fn assert_stopped(source: &str, line: u32, words: &str) {
    let faults = alone(source, "60").report().faults;
    let is_as_said =
        |fault: &botyard_core::Fault| fault.line == line && fault.message.contains(words);
    assert!(faults.len() == 1 && is_as_said(&faults[0]), "{source}\n{faults:?}");
}

fn rows_of(comparison: &Comparison) -> Result<Vec<Row>, botyard_core::Error> {
    let row = |number| {
        let mut simulation = comparison.begin(number)?;
        simulation.run_to_end();
        Ok(comparison.row(number, &simulation))
    };
    (0..comparison.runs()).map(row).collect()
}
