use crate::{grid, preset};
use botyard_core::view::View;
use botyard_core::{Outcome, Report, Simulation};
use std::f64::consts::PI;

const RADIUS: f64 = 0.175;
/// What a disc cannot touch in the four corners of a room.
const CORNERS: f64 = (4.0 - PI) * RADIUS * RADIUS;

fn in_room(walls: &str, edits: &[(&str, &str)]) -> Report {
    let arena =
        format!(r#"{{"floor": {{"outline": [[0,0],[6,0],[6,4],[0,4]]}}, "walls": {walls}}}"#);
    let room = [("arena", arena.as_str()), ("robots.cleaner.start", r#"{"at": [[1, 2, 0]]}"#)];
    Simulation::new(&preset("coverage", &[&room, edits].concat())).unwrap().finish()
}

#[test]
fn reachable_floor_leaves_out_corners_and_what_lies_behind_a_narrow_door() {
    let area = |walls| in_room(walls, &[("time_limit", "0")]).metrics["reachable_area"];
    assert!((area("[]") - (24.0 - CORNERS)).abs() < 0.01);
    assert!((area("[[[3,0],[3,4]]]") - (12.0 - CORNERS)).abs() < 0.01);
    assert!((area("[[[3,0],[3,2]], [[3,2.3],[3,4]]]") - 12.0).abs() < 0.05);
    assert!((area("[[[3,0],[3,2]], [[3,2.4],[3,4]]]") - 24.0).abs() < 0.1);
}

#[test]
fn a_straight_run_sweeps_the_robot_s_own_width() {
    let metrics =
        in_room("[]", &[("robots.cleaner.behaviour", "bounce"), ("time_limit", "10")]).metrics;
    let strip = metrics["path_length"] * 2.0 * RADIUS;
    let swept = metrics["coverage"] * metrics["reachable_area"];
    assert!((metrics["path_length"] - 2.96).abs() < 0.01);
    assert!((swept - strip - PI * RADIUS * RADIUS).abs() < 0.01);
    assert!((metrics["path_ratio"] - strip / swept).abs() < 1e-9);
}

#[test]
fn bounce_follows_the_law_of_diminishing_returns() {
    let metrics =
        in_room("[]", &[("robots.cleaner.behaviour", "bounce"), ("time_limit", "600")]).metrics;
    let expected = 1.0 - libm::exp(-metrics["path_length"] * 2.0 * RADIUS / 24.0);
    assert!((metrics["coverage"] - expected).abs() < 0.1, "{metrics:?}, not {expected}");
}

#[test]
fn lanes_sweeps_the_flat_from_any_start_without_a_bump() {
    for seed in 1..=5 {
        let mut simulation =
            Simulation::new(&preset("coverage", &[("seed", &seed.to_string())])).unwrap();
        let report = simulation.finish();
        assert_eq!(report.outcome, Some(Outcome::Completed));
        assert!(report.metrics["coverage"] > 0.99, "{:?}", report.metrics);
        assert_eq!(View(&simulation).bodies()[0].bumps, 0);
    }
}

#[test]
fn lanes_squeezes_through_a_door_narrower_than_its_wall_gap_allows() {
    let report = in_room("[[[3,0],[3,2]], [[3,2.353],[3,4]]]", &[]);
    assert!(report.metrics["reachable_area"] > 23.0 && report.metrics["coverage"] > 0.99);
}

#[test]
fn several_cleaners_share_the_work_and_all_finish() {
    let alone = Simulation::new(&preset("coverage", &[])).unwrap().finish();
    for seed in 1..=5 {
        let edits = [("robots.cleaner.count", "3"), ("seed", &seed.to_string())];
        let report = Simulation::new(&preset("coverage", &edits)).unwrap().finish();
        assert_eq!(report.outcome, Some(Outcome::Completed));
        assert!(report.metrics["coverage"] > 0.97 && report.time < 0.6 * alone.time, "{report:?}");
    }
}

#[test]
fn a_new_map_starts_the_robot_in_its_largest_region_with_a_scaled_limit() {
    let map = grid(&["..@....", "..@....", "..@...."], 1.0);
    let flat = preset("coverage", &[]);
    let flat_area = View(&Simulation::new(&flat).unwrap()).arena().floor_area();
    let scenario = flat.with_map(&map).unwrap();
    assert_eq!(scenario.time_limit(), (flat.time_limit() * 18.0 / flat_area).round());
    for seed in 0..20 {
        let seeded = scenario.with_edits([("seed", seed.to_string().as_str())]).unwrap();
        assert!(Simulation::new(&seeded).unwrap().poses().all(|[x, _, _]| x >= 3.0 + RADIUS));
    }
}
