//! `botyard slam`.

use crate::arguments::MapLog;
use crate::output_file::OutputFile;
use crate::{input, output};
use anyhow::{Context, Result, bail};
use botyard_core::algorithms::slam::Occupancy;
use botyard_core::base::limits::LOG_BYTES;
use botyard_core::world::geometry::polygon;
use botyard_core::{Cell, Map};
use botyard_logs::{Log, Mapping};
use indicatif::ProgressBar;
use serde_json::json;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

const PICTURE_SIDE: u32 = 1600;

pub fn map_log(arguments: &MapLog) -> Result<()> {
    let log = read(&arguments.log, arguments.topic.as_deref())
        .with_context(|| format!("cannot read the log {}", arguments.log.display()))?;
    log.warnings.iter().for_each(|warning| output::note("warning", warning));
    let poses_file = arguments.poses.as_deref().map(OutputFile::create).transpose()?;
    let map_files = arguments.map_out.as_deref().map(create_map_files).transpose()?;
    let picture_file = arguments.picture.as_deref().map(OutputFile::create_png).transpose()?;

    let (mut mapping, progress) = (Mapping::new(&log), ProgressBar::new(log.sweeps.len() as u64));
    while !mapping.is_done() {
        mapping.step().context("cannot map the log")?;
        progress.inc(1);
    }
    progress.finish_and_clear();

    poses_file.map(|file| save(file, mapping.poses_csv().as_bytes())).transpose()?;
    let occupancy = Occupancy::new(&mapping.slam);
    let map = occupancy.to_map().context("cannot make a map of the log")?;
    if let Some((yaml_file, image_file, image_name)) = map_files {
        let (yaml, image) = map.to_ros(&image_name);
        save(image_file, &image)?;
        save(yaml_file, yaml.as_bytes())?;
    }
    if let Some(file) = picture_file {
        let picture = mapping.picture(&occupancy, PICTURE_SIDE).context("cannot draw the map")?;
        save(file, &picture.encode_png()?)?;
    }
    report(&log, &mapping, &map, arguments.json)
}

/// A bag may be a folder of several files.
fn read(path: &Path, topic: Option<&str>) -> Result<Log> {
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        paths =
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "mcap" || it == "db3"));
        // Copying a folder on a Mac can leave a hidden twin of each file.
        paths.retain(|path| {
            path.file_name().is_some_and(|it| !it.to_string_lossy().starts_with('.'))
        });
        paths.sort();
    }
    if paths.is_empty() {
        bail!("it is a folder with no .mcap file in it");
    }
    let mut files: Vec<Vec<u8>> = Vec::new();
    for path in paths {
        files.push(input::read_file(&path, LOG_BYTES - files.iter().map(Vec::len).sum::<usize>())?);
    }
    Ok(Log::read(&Vec::from_iter(files.iter().map(Vec::as_slice)), topic)?)
}

/// The YAML, and beside it the image, with its name as YAML must quote it.
fn create_map_files(path: &Path) -> Result<(OutputFile, OutputFile, String)> {
    if !path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"))
    {
        bail!(
            "a ROS map is a YAML and an image, so name it {}",
            path.with_extension("yaml").display()
        );
    }
    let image = path.with_extension("pgm");
    let name = json!(image.file_name().unwrap_or_default().to_string_lossy()).to_string();
    Ok((OutputFile::create(path)?, OutputFile::create(&image)?, name))
}

fn save(mut file: OutputFile, bytes: &[u8]) -> Result<()> {
    file.write(|writer| writer.write_all(bytes))?;
    file.finish()
}

fn report(log: &Log, mapping: &Mapping, map: &Map, is_json: bool) -> Result<()> {
    let (scans, seconds, slam) = (log.sweeps.len(), log.duration(), &mapping.slam);
    let (keyframes, loop_closures) = (slam.keyframes.len(), slam.loop_closures().count());
    let distance = polygon::chain_length(&Vec::from_iter(mapping.poses().map(|it| it.1.position)));
    let floor_area = map.count(Cell::Free) as f64 * map.resolution() * map.resolution();
    if is_json {
        return output::print_json(&json!({
            "scans": scans, "duration": seconds, "distance": distance, "keyframes": keyframes,
            "loop_closures": loop_closures, "floor_area": floor_area, "warnings": log.warnings,
        }));
    }
    output::print_table(&[
        ("Scans".into(), format!("{scans}, over {seconds:.0} s and {distance:.0} m")),
        ("Keyframes".into(), keyframes.to_string()),
        ("Loop closures".into(), loop_closures.to_string()),
        ("Floor seen".into(), format!("{floor_area:.0} m²")),
    ])
}
