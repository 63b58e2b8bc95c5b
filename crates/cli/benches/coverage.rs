//! The figures of `docs/research/coverage.md`, on the maps in the folder that `BOTYARD_TEST_DATA` names.

use anyhow::{Context, Result};
use botyard_core::{Map, MapOptions, Outcome, Report, Scenario, Simulation};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const IPA: [&str; 7] = [
    "Freiburg52_scan",
    "Freiburg101_scan",
    "lab_a_scan",
    "lab_d_scan",
    "lab_ipa",
    "office_b",
    "office_d",
];
const ROS: [&str; 5] = [
    "aws_small_house/map",
    "turtlebot3_world/map",
    "nav2_depot/depot",
    "nobleo_basement/basement",
    "user_slam_toolbox/mymap",
];
/// Each a behaviour and a count.
const METHODS: [(&str, &str); 7] = [
    ("bounce", "1"),
    ("roomba", "1"),
    ("nearest-food", "1"),
    ("weighted-food", "1"),
    ("lanes", "1"),
    ("lanes", "4"),
    ("explore", "1"),
];

fn main() -> Result<()> {
    let data = std::env::var_os("BOTYARD_TEST_DATA")
        .context("set BOTYARD_TEST_DATA to the maps' folder")?;
    let maps = Path::new(&data).join("maps");
    let ipa = |ending: &str| IPA.map(|name| maps.join(format!("ipa/{name}{ending}.png"))).to_vec();
    let ros = ROS.map(|name| maps.join(format!("ros/{name}.yaml"))).to_vec();

    println!(
        "| Maps | Method | Ends by itself | Least coverage | Mean coverage | Path ratio | Turning, rad/m² | Bumps/m² | Time, s/m² | Dirt |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, paths) in
        [("IPA, empty", ipa("")), ("IPA, furnished", ipa("_furnitures")), ("ROS", ros)]
    {
        let scenarios =
            paths.iter().map(|path: &PathBuf| load(path)).collect::<Result<Vec<_>>>()?;
        for (behaviour, count) in METHODS {
            let edits = [("robots.cleaner.behaviour", behaviour), ("robots.cleaner.count", count)];
            let run =
                |scenario: &Scenario| Ok(Simulation::new(&scenario.with_edits(edits)?)?.finish());
            let reports = scenarios.par_iter().map(run).collect::<Result<Vec<Report>>>()?;
            let several = if count == "1" { String::new() } else { format!(" x {count}") };
            println!("| {name} | `{behaviour}`{several} | {} |", figures(&reports).join(" | "));
        }
    }
    Ok(())
}

fn load(path: &Path) -> Result<Scenario> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let beside = |image: &str| std::fs::read(path.with_file_name(image)).ok();
    let map = Map::read(&path.to_string_lossy(), &bytes, MapOptions::default(), beside)?;
    Ok(Scenario::preset("coverage")?.with_map(&map)?)
}

fn figures(reports: &[Report]) -> [String; 8] {
    let mean = |value: &dyn Fn(&Report) -> f64| {
        reports.iter().map(value).sum::<f64>() / reports.len() as f64
    };
    let metric = |name: &str| mean(&|report| report.metrics[name]);
    let per_area = |value: &dyn Fn(&Report) -> f64| {
        mean(&|report| value(report) / report.metrics["reachable_area"])
    };
    let percent = |share: f64| format!("{:.1}%", (1000.0 * share).floor() / 10.0);
    let ended = reports.iter().filter(|report| report.outcome == Some(Outcome::Completed)).count();
    [
        format!("{ended} of {}", reports.len()),
        percent(reports.iter().map(|report| report.metrics["coverage"]).fold(1.0, f64::min)),
        percent(metric("coverage")),
        format!("{:.2}", metric("path_ratio")),
        format!("{:.1}", per_area(&|report| report.metrics["turning"])),
        format!("{:.2}", per_area(&|report| report.metrics["bumps"])),
        format!("{:.1}", per_area(&|report| report.time)),
        format!("{:.0}%", 100.0 * metric("dirt_collected")),
    ]
}
