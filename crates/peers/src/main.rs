//! Takes one turn of each race between Botyard and a peer, and prints them as JSON.
//!
//! `scripts/bench` runs it. Its arguments are the folder of the real maps, and then any of the
//! races' names.

mod localisation;
mod paths;
mod planning;
mod swarm;

use anyhow::{Context, Result, bail};
use botyard_core::{Map, MapOptions};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::time::Instant;

const STATA: &str = "ros/mit_stata_basement/stata_basement.yaml";

/// The same work, done by each side.
#[derive(Serialize)]
struct Race {
    case: String,
    /// How much of it each does in a second.
    botyard: f64,
    peer: f64,
    /// What shows that it was really done.
    check: String,
}

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let maps = PathBuf::from(words.next().context("name the folder of the real maps")?);
    let mut results = serde_json::Map::new();
    for name in words {
        let result = match name.as_str() {
            "localisation" => serde_json::to_value(localisation::race(&maps)?),
            "paths" => serde_json::to_value(paths::races(&maps)?),
            "swarm" => serde_json::to_value(swarm::races()?),
            "planning" => serde_json::to_value(planning::growth()?),
            _ => bail!("there is no race called {name}"),
        };
        results.insert(name, result?);
    }
    println!("{}", serde_json::Value::from(results));
    Ok(())
}

fn read_map(path: &Path) -> Result<Map> {
    let open = |image: &str| std::fs::read(path.parent()?.join(image)).ok();
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    Ok(Map::read(&path.to_string_lossy(), &bytes, MapOptions::default(), open)?)
}

/// What the work gives, and the seconds that it takes.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}
