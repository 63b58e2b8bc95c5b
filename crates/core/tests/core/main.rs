//! Tests of the core through its public API, in one binary so that it is linked once.

mod coverage;
mod links;
mod map_files;
mod presets;
mod real_maps;
mod scenarios;

use botyard_core::{Map, MapOptions, Scenario};

fn preset(name: &str, edits: &[(&str, &str)]) -> Scenario {
    Scenario::preset(name).unwrap().with_edits(edits.iter().copied()).unwrap()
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
