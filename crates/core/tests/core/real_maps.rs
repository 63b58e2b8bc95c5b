//! Against other people's maps, which are in the folder that `BOTYARD_TEST_DATA` names.

use crate::{preset, test_data};
use botyard_core::{Cell, Map, MapOptions, Outcome, Planner, Simulation};
use serde_json::Value;
use std::path::{Path, PathBuf};

fn read(path: &Path) -> Map {
    let open = |image: &str| std::fs::read(path.parent()?.join(image)).ok();
    let (name, bytes) = (path.to_string_lossy(), std::fs::read(path).unwrap());
    Map::read(&name, &bytes, MapOptions::default(), open).unwrap()
}

/// The ROS and IPA maps of real buildings whose paths hold any of these words.
fn floors(words: &[&str]) -> Vec<(PathBuf, Map)> {
    let list = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let ros = test_data("maps/ros").into_iter().flat_map(list).flat_map(list);
    let ros = ros.filter(|path| path.extension().is_some_and(|it| it == "yaml"));
    let mut paths = Vec::from_iter(ros.chain(test_data("maps/ipa").into_iter().flat_map(list)));
    let has =
        |path: &Path, words: &[&str]| words.iter().any(|it| path.to_string_lossy().contains(it));
    // These are test patterns and masks.
    paths.retain(|path| has(path, words) && !has(path, &["grupp", "speed", "testmap"]));
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), read(&path))).collect()
}

/// Each map of a kind, with what `expected.json` says of it. None without the data.
fn maps(kind: &str) -> Vec<(PathBuf, Map, Value)> {
    let Some(list) = test_data("maps/expected.json") else { return Vec::new() };
    let expected: Value = serde_json::from_slice(&std::fs::read(&list).unwrap()).unwrap();
    let load = |(name, expected): (&String, &Value)| {
        let path = list.with_file_name(name);
        let map = read(&path);
        assert_eq!(
            [map.width(), map.height()],
            ["width", "height"].map(|key| expected[key].as_u64().unwrap() as u32)
        );
        (path, map, expected.clone())
    };
    expected[kind].as_object().unwrap().iter().map(load).collect()
}

/// In the binary PGM beside a YAML, which ends with one byte for each cell.
fn grey_at(yaml: &Path, map: &Map, probe: &Value) -> u8 {
    let image = std::fs::read(yaml.with_extension("pgm")).unwrap();
    let [column, row] = ["col", "row"].map(|key| probe[key].as_u64().unwrap() as usize);
    image[image.len() - (map.height() as usize - row) * map.width() as usize + column]
}

fn assert_counts_and_probes(path: &Path, map: &Map, counts: &Value, expected: &Value) {
    for kind in [Cell::Free, Cell::Occupied, Cell::Unknown, Cell::Partial] {
        assert_eq!(map.count(kind), counts[kind.name()].as_u64().unwrap_or(0), "{path:?} {kind:?}");
    }
    for probe in expected["probes"].as_array().unwrap() {
        let cell = map.cell_at(["x", "y"].map(|axis| probe[axis].as_f64().unwrap()));
        // The probes are nav2's, which takes a saver's unexplored grey for floor.
        let is_unexplored = expected.get("as_saved").is_some() && grey_at(path, map, probe) == 205;
        let class = if is_unexplored { "unknown" } else { probe["class"].as_str().unwrap() };
        assert_eq!(cell.unwrap().name(), class, "{path:?} {probe}");
    }
}

#[test]
fn ros_maps_agree_with_their_savers_and_newer_nav2() {
    for (path, map, expected) in maps("ros") {
        assert_counts_and_probes(
            &path,
            &map,
            expected.get("as_saved").or(expected.get("newer_nav2")).unwrap_or(&expected),
            &expected,
        );
        assert_eq!(map.resolution(), expected["resolution"]);
        assert_eq!(Value::from(map.origin()), expected["origin"]);
    }
}

#[test]
fn ipa_plans_agree_with_their_own_rule() {
    for (path, map, expected) in maps("ipa") {
        assert_counts_and_probes(&path, &map, &expected["native"], &expected);
    }
}

#[test]
fn stage_bitmaps_keep_every_line() {
    for (path, map, expected) in maps("stage") {
        assert_eq!(map.count(Cell::Free), expected["native"]["free"], "{path:?}");
    }
}

#[test]
fn moving_ai_paths_are_the_shortest() {
    for (path, map, expected) in maps("movingai") {
        assert_eq!(map.count(Cell::Free), expected["passable"]);
        let (planner, height) = (Planner::new(&map, 0.0).unwrap(), f64::from(map.height()));
        let queries = std::fs::read_to_string(path.with_extension("anyangle.csv")).unwrap();
        for query in queries.lines().skip(1) {
            let row: Vec<f64> =
                query.split(',').take(5).map(|cell| cell.parse().unwrap()).collect();
            let found = planner.path([row[0], height - row[1]], [row[2], height - row[3]]).unwrap();
            let allowed = row[4] - 0.001..=row[4] * 1.001;
            assert!(allowed.contains(&found.length), "{path:?} {query}: {}", found.length);
        }
    }
}

#[test]
fn lanes_sweeps_real_floors_and_ends_by_itself() {
    for (path, map) in floors(&["ros", "ipa"]) {
        let report =
            Simulation::new(&preset("coverage", &[]).with_map(&map).unwrap()).unwrap().finish();
        assert_eq!(report.outcome, Some(Outcome::Completed), "{path:?}");
        assert!(report.metrics["coverage"] >= 0.99, "{path:?} {:?}", report.metrics);
    }
}

fn assert_explore_sweeps(map: &Map, share: f64) {
    let scenario = preset("coverage", &[("robots.cleaner.behaviour", "explore")]);
    let report = Simulation::new(&scenario.with_map(map).unwrap()).unwrap().finish();
    assert_eq!(report.outcome, Some(Outcome::Completed));
    let metrics = &report.metrics;
    assert!(metrics["coverage"] >= share && metrics["path_ratio"] <= 1.6, "{metrics:?}");
}

#[test]
fn explore_sweeps_a_furnished_floor_by_slam() {
    for (_, map) in floors(&["lab_ipa_furnitures"]) {
        let report =
            Simulation::new(&preset("slam", &[]).with_map(&map).unwrap()).unwrap().finish();
        let metrics = &report.metrics;
        assert!(metrics["coverage"] >= 0.97 && metrics["pose_error"] <= 0.1, "{metrics:?}");
    }
}

#[test]
fn explore_maps_and_sweeps_noisy_real_floors() {
    for (_, map) in floors(&["turtlebot3"]) {
        assert_explore_sweeps(&map, 0.98);
    }
    for (path, map) in floors(&["slam_toolbox"]) {
        // With the unexplored grey as floor.
        let image = std::fs::read(path.with_extension("pgm")).unwrap();
        let mut options = MapOptions::default();
        options.threshold = Some(200);
        assert_explore_sweeps(&Map::read("map.pgm", &image, options, |_| None).unwrap(), 0.98);
        // As saved it is 10 m² of clutter, of which the strip along the walls is a larger share.
        assert_explore_sweeps(&map, 0.975);
    }
}

#[test]
fn two_swarms_change_sides_among_chair_legs() {
    for (path, map) in floors(&["Freiburg52_scan_furn", "Freiburg101_scan_furn"]) {
        let scenario = preset("swarm-crossing", &[]).with_map(&map).unwrap();
        let scenario = scenario.with_edits([("time_limit", "300")]).unwrap();
        let report = Simulation::new(&scenario).unwrap().finish();
        assert_eq!(report.shortfall, None, "{path:?}");
    }
}
