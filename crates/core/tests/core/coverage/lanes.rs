use super::{COUNT, START, cleans_and_docks, room, wall_with_door};
use crate::{fact, preset, runs};
use botyard_core::Simulation;

fn in_outline(corners: &[[f64; 2]], turned_by: f64) -> Simulation {
    let (sin, cos) = libm::sincos(turned_by);
    let turned: Vec<[f64; 2]> =
        corners.iter().map(|[x, y]| [cos * x - sin * y, sin * x + cos * y]).collect();
    let arena = format!(r#"{{"floor": {{"outline": {turned:?}}}}}"#);
    Simulation::new(&preset("coverage", &[("arena", &arena)])).unwrap()
}

#[test]
fn it_sweeps_the_flat_from_any_start_without_a_bump() {
    for seed in 1..=5 {
        let simulation = Simulation::new(&preset("coverage", &[("seed", &seed.to_string())]));
        let metrics = cleans_and_docks(simulation.unwrap(), 0.995).metrics;
        assert!(metrics["bumps"] == 0.0 && metrics["path_ratio"] < 1.3, "{metrics:?}");
    }
}

#[test]
fn each_arm_of_an_l_gets_lanes_along_it_however_the_building_is_turned() {
    let corners = [[0.0, 0.0], [14.0, 0.0], [14.0, 2.0], [2.0, 2.0], [2.0, 14.0], [0.0, 14.0]];
    for angle in [0.0, 0.5] {
        let metrics = cleans_and_docks(in_outline(&corners, angle), 0.995).metrics;
        // Lanes across either arm would make 35 U-turns in it, which is 110 rad.
        assert!(metrics["turning"] < 70.0 && metrics["path_ratio"] < 1.15, "{metrics:?}");
    }
}

#[test]
fn a_wing_at_another_angle_gets_lanes_at_that_angle() {
    let corners = [[0.0, 0.0], [12.0, 0.0], [21.0, 6.0], [19.9, 7.65], [11.4, 2.0], [0.0, 2.0]];
    let metrics = cleans_and_docks(in_outline(&corners, 0.0), 0.995).metrics;
    assert!(metrics["turning"] < 70.0, "{metrics:?}");
}

#[test]
fn it_squeezes_through_a_door_narrower_than_its_wall_gap_allows() {
    let report = cleans_and_docks(room(&wall_with_door(0.353), &[]), 0.99);
    assert!(report.metrics["reachable_area"] > 23.0);
}

#[test]
fn a_floor_with_no_room_for_lanes_or_even_the_wall_gap_still_ends() {
    for side in [0.352, 0.4, 0.7] {
        let corners = [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]];
        cleans_and_docks(in_outline(&corners, 0.3), 0.9);
    }
}

#[test]
fn four_cleaners_take_a_third_of_the_time_and_hardly_touch() {
    let alone = runs(&preset("coverage", &[]), 1..=1)[0].time;
    let (mut time, mut bumps) = (0.0, 0.0);
    for seed in 1..=6 {
        let scenario = preset("coverage", &[(COUNT, "4"), ("seed", &seed.to_string())]);
        let report = cleans_and_docks(Simulation::new(&scenario).unwrap(), 0.99);
        (time, bumps) = (time + report.time / 6.0, bumps + report.metrics["bumps"]);
    }
    assert!(time < 0.36 * alone && bumps <= 6.0, "{time} s against {alone} s, {bumps} bumps");
}

#[test]
fn cleaners_get_past_each_other_in_a_door_and_one_is_seen_to_give_way() {
    let start = r#"{"at": [[1, 1, 0], [1, 2, 0], [1, 3, 0], [2, 2.25, 0], [3, 2.25, 0]]}"#;
    let mut simulation = room(&wall_with_door(0.5), &[(COUNT, "5"), (START, start)]);
    let mut watched = simulation.clone();
    let gives_way =
        |simulation: &Simulation| (0..5).any(|id| fact(simulation, id, "Doing") == "giving way");
    while !gives_way(&watched) {
        assert!(watched.outcome().is_none());
        watched.step();
    }
    let report = simulation.finish();
    assert!(report.metrics["coverage"] > 0.99 && report.time < 400.0, "{report:?}");
}

#[test]
fn a_robot_that_never_moves_cannot_hold_it_for_ever() {
    let statue = r#"{"behaviour": "still", "model": "vacuum", "start": {"at": [[3, 2.2, 0]]}}"#;
    let mut simulation = room(&wall_with_door(0.4), &[("robots.statue", statue)]);
    while fact(&simulation, 0, "Doing") != "done" {
        assert!(simulation.outcome().is_none());
        (0..100).for_each(|_| simulation.step());
    }
    let coverage = simulation.report().metrics["coverage"];
    assert!((0.4..0.52).contains(&coverage), "{coverage}");
}

#[test]
fn carried_elsewhere_it_goes_back_to_its_course() {
    let inputs = r#"[{"tick": 2000, "action": {"respawn": {"robot": 0}}}]"#;
    cleans_and_docks(Simulation::new(&preset("coverage", &[("inputs", inputs)])).unwrap(), 0.995);
}

#[test]
fn a_watcher_sees_planning_go_forward_and_changes_nothing() {
    let (scenario, (tell, told)) = (preset("coverage", &[]), std::sync::mpsc::channel());
    let unwatched = Simulation::new(&scenario).unwrap().finish();
    botyard_core::base::progress::watch(Some(Box::new(move |_, share| tell.send(share).unwrap())));
    assert_eq!(Simulation::new(&scenario).unwrap().finish().digest, unwatched.digest);
    botyard_core::base::progress::watch(None);
    let shares = Vec::from_iter(told);
    assert!(shares.is_sorted() && shares[0] == 0.0 && shares[shares.len() - 1] > 0.99);
    assert!(shares.len() > 100);
}
