//! Finds and reads the scenario or map that the arguments name.

use crate::arguments::{MapReading, ScenarioChoice};
use crate::{files_in_use, output};
use anyhow::{Context, Result, anyhow, bail};
use botyard_core::base::limits::{MAP_FILE_BYTES, SCENARIO_BYTES, SCRIPT_BYTES};
use botyard_core::base::text::decode;
use botyard_core::scenario::is_link;
use botyard_core::script::is_script_name;
use botyard_core::world::map::tracing::{Picture, Traced, Tracing};
use botyard_core::{Link, Map, MapOptions, Scenario};
use botyard_workbench::view::Code;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// A pipe does not tell its size, so it must be read to be refused.
const MOST_PIPED_BYTES: usize = 128 << 20;

pub fn scenario(choice: &ScenarioChoice) -> Result<Scenario> {
    Ok(unedited(choice)?.with_edits(edits(choice))?)
}

/// The scenario in its chosen arena, before [`edits`].
pub fn unedited(choice: &ScenarioChoice) -> Result<Scenario> {
    let scenario = with_map(source(&choice.source)?, choice.map.as_deref(), &choice.reading)?;
    let scenario = choice.mat.iter().try_fold(scenario, |scenario, file| {
        let laid = read_file(file, MAP_FILE_BYTES).and_then(|bytes| Ok(scenario.with_mat(&bytes)?));
        laid.with_context(|| format!("cannot read the mat {}", file.display()))
    })?;
    with_scripts(scenario, edits(choice))
}

pub fn with_map(scenario: Scenario, file: Option<&Path>, reading: &MapReading) -> Result<Scenario> {
    match (file, reading) {
        (Some(file), reading) => Ok(scenario.with_map(&map(file, reading)?)?),
        (None, reading) if *reading == MapReading::default() => Ok(scenario),
        (None, _) => bail!(
            "--resolution, --threshold, --inside and --no-furniture say how to read a map; \
             add --map FILE"
        ),
    }
}

/// Takes in each script file that these edits name as a behaviour.
pub fn with_scripts<'a>(
    mut scenario: Scenario,
    edits: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Scenario> {
    for (path, name) in edits.into_iter().map(|(path, value)| (path.trim(), value.trim())) {
        let is_script = path.ends_with(".behaviour") && is_script_name(name);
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
    let room = 2 * SCRIPT_BYTES + 2;
    let is_vast = fs::metadata(path).is_ok_and(|found| found.len() > room as u64);
    let text = if is_vast { Err(too_large(SCRIPT_BYTES)) } else { text_file(path, room) };
    text.with_context(|| format!("cannot read the script {}", path.display()))
}

pub fn text_file(path: &Path, limit: usize) -> Result<String> {
    Ok(decode(&read_file(path, limit)?).into_owned())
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
        "-" => {
            // The shell may have given it a file.
            files_in_use::note_input(Path::new("/dev/stdin"));
            read_at_most(io::stdin(), SCENARIO_BYTES)
        }
        _ => read_file(path, SCENARIO_BYTES),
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
        let text = decode(&bytes);
        if is_link(&text) { link(&text) } else { Ok(Scenario::from_json_with(&text, beside)?) }
    };
    parse().context(source.to_owned())
}

fn link(url: &str) -> Result<Scenario> {
    let link = Link::parse(url)?;
    link.warning().inspect(|warning| output::note("warning", warning));
    Ok(link.scenario)
}

pub fn map(file: &Path, reading: &MapReading) -> Result<Map> {
    Ok(traced_map(file, reading)?.1.map)
}

pub fn traced_map(file: &Path, reading: &MapReading) -> Result<(Picture, Traced)> {
    let read = |path: &Path| read_file(path, MAP_FILE_BYTES);
    let bytes = read(file).with_context(|| format!("cannot read the map {}", file.display()))?;
    let mut options = MapOptions::default();
    options.resolution = reading.resolution;
    options.threshold = reading.threshold;
    let (inside, omits_furniture) = (reading.inside.clone(), reading.no_furniture);
    let tracing = Tracing { inside, omits_furniture, ..options.into() };

    let folder = file.parent().unwrap_or(Path::new(""));
    let mut unreadable = None;
    let open_image = |name: &str| {
        let path = in_any_case(&folder.join(name))?;
        let failed =
            |error: anyhow::Error| error.context(format!("cannot read {}", path.display()));
        read(&path).map_err(|error| unreadable = Some(failed(error))).ok()
    };
    let picture = Picture::open(&file.display().to_string(), &bytes, open_image);
    let picture = picture.map_err(|error| unreadable.unwrap_or(error.into()))?;
    let traced = picture.trace(&tracing)?;
    for warning in traced.map.warnings() {
        output::note("warning", warning);
    }
    if reading.resolution.is_none() && traced.style.is_some() && traced.building[0] > 0.0 {
        output::note("note", &about_scale(&traced));
    }
    Ok((picture, traced))
}

fn about_scale(traced: &Traced) -> String {
    let ([width, height], used) = (traced.building, traced.resolution);
    let remedy = match traced.guessed_resolution.filter(|&guess| guess != used) {
        Some(guess) => format!("its doors suggest --resolution {guess}"),
        None => "if that is wrong, give another".to_owned(),
    };
    format!(
        "no scale was given, and at --resolution {used} the building is \
         {width:.1} x {height:.1} m; {remedy}"
    )
}

/// The plain file of this name, or else the only one that differs in case, as Windows would find it.
///
/// A YAML from a stranger may name a device or a pipe, which would never end.
fn in_any_case(path: &Path) -> Option<PathBuf> {
    if path.is_file() {
        return Some(path.to_owned());
    }
    let folded = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
    let neighbours = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let mut alike = (neighbours.flatten().map(|entry| entry.path()))
        .filter(|other| folded(other) == folded(path) && other.is_file());
    alike.next().filter(|_| alike.next().is_none())
}

pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    files_in_use::note_input(path);
    let file = File::open(path)?;
    let found = file.metadata()?;
    if found.len() > limit as u64 {
        return Err(too_large(limit));
    }
    read_at_most(file, if found.is_file() { limit } else { limit.min(MOST_PIPED_BYTES) })
}

fn read_at_most(source: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

fn too_large(limit: usize) -> anyhow::Error {
    match limit >> 20 {
        0 => anyhow!("it is too large, over the limit of {} KiB", limit >> 10),
        mebibytes => anyhow!("it is too large, over the limit of {mebibytes} MiB"),
    }
}
