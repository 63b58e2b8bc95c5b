//! Tests of the core through its public API, in one binary so that it is linked once.

mod ball_hunt;
mod convoy;
mod coverage;
mod external;
mod hide_and_seek;
mod inputs;
mod links;
mod localisation;
mod map_files;
mod missions;
mod physics;
mod plans;
mod presets;
mod real_maps;
mod real_plans;
mod scenarios;
mod scripts;
mod slam;
mod soak;
mod stored;
mod strange_floors;
mod swarm;
mod verdicts;
mod workbench;

use botyard_core::{Map, MapOptions, Report, Scenario, Simulation};
use botyard_experiments::Launcher;
use botyard_workbench::view::View;

fn preset(name: &str, edits: &[(&str, &str)]) -> Scenario {
    Scenario::preset(name).unwrap().with_edits(edits.iter().copied()).unwrap()
}

/// One of other people's files or folders, if the folder that `BOTYARD_TEST_DATA` names has it.
fn test_data(name: &str) -> Option<std::path::PathBuf> {
    let data = std::env::var_os("BOTYARD_TEST_DATA");
    let path = data.map(|data| std::path::Path::new(&data).join(name)).filter(|it| it.exists());
    if path.is_none() {
        // Unlike `eprintln!`, this is shown even though the test passes.
        let note = format!("skipped a test: BOTYARD_TEST_DATA names no folder with {name}\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    path
}

/// A run of each seed, sharing the work of preparing the arena.
fn runs(scenario: &Scenario, seeds: std::ops::RangeInclusive<u64>) -> Vec<Report> {
    let launcher = Launcher::new(scenario).unwrap();
    seeds.map(|seed| launcher.start(scenario, seed).unwrap().finish()).collect()
}

fn run_until(simulation: &mut Simulation, time: f64) {
    while simulation.time() < time && simulation.outcome().is_none() {
        simulation.step();
    }
}

/// A line of a robot's inspector.
fn fact(simulation: &Simulation, id: u32, label: &str) -> String {
    let mut facts =
        View(simulation).inspect(id).unwrap().parts.into_iter().flat_map(|(_, facts)| facts);
    facts.find(|fact| fact.label == label).map(|fact| fact.value).unwrap_or_default()
}

/// A Moving AI map of these rows.
fn grid(rows: &[&str], resolution: f64) -> Map {
    let (height, width) = (rows.len(), rows[0].len());
    let text = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n", rows.join("\n"));
    let mut options = MapOptions::default();
    options.resolution = Some(resolution);
    Map::read("grid", text.as_bytes(), options, |_| None).unwrap()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, botyard_core::Error>, words: &str) {
    let message = result.err().expect("it should be refused").to_string();
    assert!(message.contains(words), "\"{message}\" does not say \"{words}\"");
}
