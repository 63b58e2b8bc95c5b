//! Finds and reads the scenario or map that the arguments name.

use crate::arguments::{MapReading, ScenarioChoice};
use crate::output;
use anyhow::{Context, Result, bail};
use botyard_core::view::{
    Code, MOST_MAP_FILE_BYTES, MOST_SCENARIO_BYTES, MOST_SCRIPT_BYTES, SCRIPT_ENDING, decode_text,
};
use botyard_core::{Link, Map, MapOptions, Scenario};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path};

pub fn scenario(choice: &ScenarioChoice) -> Result<Scenario> {
    Ok(unedited(choice)?.with_edits(edits(choice))?)
}

/// The scenario in its chosen arena, before [`edits`].
pub fn unedited(choice: &ScenarioChoice) -> Result<Scenario> {
    let mut scenario = source(&choice.source)?;
    match (&choice.map, &choice.reading) {
        (Some(file), reading) => scenario = scenario.with_map(&map(file, reading)?)?,
        (None, MapReading { resolution: None, threshold: None }) => {}
        (None, _) => bail!("--resolution and --threshold say how to read a map; add --map FILE"),
    }
    with_scripts(scenario, edits(choice))
}

/// Takes in each script file that these edits name as a behaviour.
pub fn with_scripts<'a>(
    mut scenario: Scenario,
    edits: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Scenario> {
    for (path, name) in edits.into_iter().map(|(path, value)| (path.trim(), value.trim())) {
        let is_script = path.ends_with(".behaviour") && name.ends_with(SCRIPT_ENDING);
        // With no such file, it may be one that the scenario holds already.
        let is_held = || Code::of(&scenario).scripts.iter().any(|held| held.name == name);
        if is_script && (Path::new(name).exists() || !is_held()) {
            scenario = scenario.with_script(name, &script(Path::new(name))?)?;
        }
    }
    Ok(scenario)
}

pub fn script(path: &Path) -> Result<String> {
    // UTF-16 takes two bytes for each letter.
    let text = text_file(path, 2 * MOST_SCRIPT_BYTES + 2);
    text.with_context(|| format!("cannot read the script {}", path.display()))
}

pub fn text_file(path: &Path, limit: usize) -> Result<String> {
    let bytes = read_at_most(File::open(path)?, limit)?;
    if bytes.len() > limit {
        bail!("it is too large");
    }
    Ok(decode_text(&bytes)?.into_owned())
}

pub fn edits(choice: &ScenarioChoice) -> Vec<(&str, &str)> {
    let flags = [("seed", &choice.seed), ("time_limit", &choice.time)];
    let flags = flags.into_iter().filter_map(|(path, value)| Some((path, value.as_deref()?)));
    let sets = choice.set.iter().map(|(path, value)| (path.as_str(), value.as_str()));
    sets.chain(flags).collect()
}

fn source(source: &str) -> Result<Scenario> {
    let (preset, path) = (Scenario::preset(source), Path::new(source));
    let exists = path.exists() && !path.is_dir();
    if preset.is_ok() || !(exists || source == "-" || source.contains(['.', '/', '\\', '#'])) {
        return Ok(preset?);
    }
    if !exists && is_link(source) {
        return link(source);
    }
    let bytes = match source {
        "-" => read_at_most(io::stdin(), MOST_SCENARIO_BYTES),
        _ => File::open(path).and_then(|file| read_at_most(file, MOST_SCENARIO_BYTES)),
    };
    let bytes = bytes.with_context(|| format!("cannot read the scenario {source}"))?;
    // A stranger's file must not take in a script from elsewhere, nor a device that never ends.
    let beside = |name: &str| {
        let is_within = Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        script(&Some(path.parent()?.join(name)).filter(|file| is_within && file.is_file())?).ok()
    };
    let parse = || {
        let text = decode_text(&bytes)?;
        if is_link(&text) { link(&text) } else { Ok(Scenario::from_json_with(&text, beside)?) }
    };
    parse().context(source.to_owned())
}

fn is_link(text: &str) -> bool {
    let text = text.trim_start();
    !text.starts_with('{') && ["://", "#v", "%23v"].iter().any(|sign| text.contains(sign))
}

fn link(url: &str) -> Result<Scenario> {
    let link = Link::parse(url)?;
    link.warning().inspect(|warning| output::note("warning", warning));
    Ok(link.scenario)
}

pub fn map(file: &Path, reading: &MapReading) -> Result<Map> {
    let read = |path: &Path| read_at_most(File::open(path)?, MOST_MAP_FILE_BYTES);
    let bytes = read(file).with_context(|| format!("cannot read the map {}", file.display()))?;
    let mut options = MapOptions::default();
    options.resolution = reading.resolution;
    options.threshold = reading.threshold;

    let folder = file.parent().unwrap_or(Path::new(""));
    // A YAML from a stranger may name a device or a pipe, which would never end.
    let open_image =
        |name: &str| read(Some(&folder.join(name)).filter(|path| path.is_file())?).ok();
    let map = Map::read(&file.display().to_string(), &bytes, options, open_image)?;
    for warning in map.warnings() {
        output::note("warning", warning);
    }
    Ok(map)
}

/// Reads one byte past the limit, so that the core can see that it was passed.
fn read_at_most(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
