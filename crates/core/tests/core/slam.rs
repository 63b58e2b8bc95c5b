//! The `slam` sensor, and the task that scores a map.

use crate::{assert_refused, fact, preset, run_until};
use botyard_core::{Outcome, Scenario, Simulation};
use botyard_workbench::view::{Focus, View};

fn finished(scenario: &Scenario) -> botyard_core::Report {
    Simulation::new(scenario).unwrap().finish()
}

#[test]
fn explore_cleans_by_slam_and_is_lost_without_it() {
    let mut simulation = Simulation::new(&preset("slam", &[])).unwrap();
    assert!(!fact(&simulation, 0, "Knows").contains("true pose"));
    let start = simulation.bodies()[0].pose;
    let report = simulation.finish();
    assert_eq!(report.outcome, Some(Outcome::Completed));
    assert!(report.metrics["coverage"] > 0.97 && report.metrics["pose_error"] < 0.05, "{report:?}");

    let by_wheels = start.then(simulation.readings(0).odometry_pose().unwrap());
    assert!(by_wheels.position.distance(simulation.bodies()[0].pose.position) > 1.0);
}

#[test]
fn two_explorers_make_one_map_and_close_loops_in_it() {
    let starts = r#"{"at": [[2.5, 2, 0], [13, 9, 0]]}"#;
    let edits = [("robots.robot.count", "2"), ("robots.robot.start", starts)];
    let mut simulation = Simulation::new(&preset("slam", &edits)).unwrap();
    run_until(&mut simulation, 5.0);
    let map = simulation.readings(0).slam_map().unwrap();
    assert!(map.seen.contains([2.5, 2.0].into()) && map.seen.contains([13.0, 9.0].into()));

    run_until(&mut simulation, 200.0);
    let marks = View(&simulation).sketch(&Focus::default()).marks;
    assert!(marks.iter().any(|mark| mark.layer.name == "loop closures"));
    let report = simulation.finish();
    assert!(report.metrics["coverage"] > 0.97 && report.metrics["pose_error"] < 0.05, "{report:?}");
}

#[test]
fn slam_says_which_sensors_it_lacks() {
    let scenario = Scenario::preset("goal").unwrap();
    let fitted = scenario.with_edits([("robots.robot.sensors.slam", "true")]);
    assert_refused(fitted.and_then(|it| Simulation::new(&it)), "needs odometry and a lidar");
}

#[test]
fn frontiers_maps_the_building() {
    let report = finished(&preset("mapping", &[]));
    assert!(
        report.metrics["map_error"] < 0.02 && report.metrics["pose_error"] < 0.05,
        "{report:?}"
    );
}

#[test]
fn closing_the_loop_puts_right_a_map_that_has_drifted() {
    let mut simulation = Simulation::new(&preset("loop-closure", &[])).unwrap();
    let error = |simulation: &Simulation| {
        let believed = simulation.readings(0).slam_pose().unwrap().position;
        believed.distance(simulation.bodies()[0].pose.position)
    };
    run_until(&mut simulation, 120.0);
    assert!(error(&simulation) > 0.3 && simulation.report().metrics["map_error"] > 0.3);
    run_until(&mut simulation, 150.0);
    assert!(error(&simulation) < 0.05 && simulation.report().metrics["map_error"] < 0.05);
}

/// The map's and the pose's error, for a script that stands at (1, 1) in a bare room of 4 x 2 m.
fn errors(body: &str) -> [f64; 2] {
    let room = r#"{"floor": {"outline": [[0,0],[4,0],[4,2],[0,2]]}}"#;
    let source = format!(
        "fn wall(a, b) {{
            let points = [];
            for step in 0..100 {{ points.push(a + (b - a) * (step / 100)); }}
            points
        }}
        fn tick() {{ {body} }}"
    );
    let edits = [
        ("arena", room),
        ("robots.robot.behaviour", "it.rhai"),
        ("robots.robot.sensors.slam", "null"),
        ("robots.robot.start", r#"{"at": [[1, 1, 0]]}"#),
        ("time_limit", "1"),
    ];
    let scenario = preset("mapping", &[]).with_script("it.rhai", &source).unwrap();
    let report = finished(&scenario.with_edits(edits).unwrap());
    assert!(report.faults.is_empty(), "{report:?}");
    ["map_error", "pose_error"].map(|name| report.metrics[name])
}

#[test]
fn a_map_is_scored_on_what_it_lacks_and_on_what_it_makes_up() {
    let long = "wall(point(0, 0), point(4, 0)) + wall(point(4, 2), point(0, 2))";
    let short = "wall(point(4, 0), point(4, 2)) + wall(point(0, 2), point(0, 0))";
    let made_up = "wall(point(1, 0.5), point(3, 0.5)) + wall(point(1, 1.5), point(3, 1.5))";
    let error = |walls: String| errors(&format!("hand_in_map({walls});"))[0];
    assert!(error(format!("{long} + {short}")) < 0.001);
    // Two thirds of the walls are found, or two thirds of the points are right.
    assert!((error(long.into()) - 0.2).abs() < 0.03);
    assert!((error(format!("{long} + {short} + {made_up}")) - 0.2).abs() < 0.03);
    assert_eq!([error(made_up.into()), errors("")[0]], [1.0; 2]);
}

#[test]
fn the_pose_that_a_script_states_is_scored() {
    assert!((errors("guess(point(1.3, 1.4));")[1] - 0.5).abs() < 1e-9);
}
