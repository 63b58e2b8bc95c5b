use super::{BEHAVIOUR, COUNT, cleans_and_docks, room, wall_with_door};
use crate::{fact, preset, run_until};
use botyard_core::world::sketch::Shape;
use botyard_core::{Simulation, Vec2};
use botyard_workbench::view::{Focus, View};

const EXPLORE: (&str, &str) = (BEHAVIOUR, "explore");

#[test]
fn it_cleans_the_flat_knowing_only_its_pose() {
    for seed in ["1", "2"] {
        let simulation = Simulation::new(&preset("coverage", &[EXPLORE, ("seed", seed)])).unwrap();
        assert_eq!(fact(&simulation, 0, "Knows"), "its true pose");
        assert!(cleans_and_docks(simulation, 0.985).metrics["path_ratio"] < 1.65);
    }
}

#[test]
fn its_map_shows_only_what_it_has_seen() {
    let mut simulation = room("[[[3,0],[3,3]]]", &[EXPLORE]);
    let believes = |simulation: &Simulation, x, y| {
        let marks = View(simulation).sketch(&Focus::default()).marks;
        let Shape::Areas(masks) =
            &marks.iter().find(|mark| mark.layer.name == "its map").unwrap().shape
        else {
            panic!("the map is not an area");
        };
        ["unknown", "floor", "wall"]
            [masks.iter().filter(|(mask, _)| mask.contains(Vec2::new(x, y))).count()]
    };
    run_until(&mut simulation, 0.5);
    let seen = [(2.0, 1.0), (3.01, 2.0), (4.0, 1.0)].map(|(x, y)| believes(&simulation, x, y));
    assert_eq!(seen, ["floor", "wall", "unknown"]);
    run_until(&mut simulation, 60.0);
    assert_eq!(believes(&simulation, 4.0, 1.0), "floor");
}

#[test]
fn it_finds_the_room_behind_a_door_too_tight_to_scout_through() {
    let report = cleans_and_docks(room(&wall_with_door(0.43), &[EXPLORE]), 0.98);
    assert!(report.metrics["reachable_area"] > 23.0);
}

#[test]
fn a_short_narrow_or_patchy_lidar_is_enough() {
    for (name, value) in [("range", "1.5"), ("field_of_view", "0.6"), ("dropout", "0.1")] {
        let path = format!("robots.cleaner.sensors.lidar.{name}");
        cleans_and_docks(room(&wall_with_door(0.9), &[EXPLORE, (&path, value)]), 0.97);
    }
}

#[test]
fn two_of_them_divide_the_floor() {
    let start = (super::START, r#"{"at": [[1, 2, 0], [5, 2, 0]]}"#);
    let report =
        cleans_and_docks(room(&wall_with_door(0.9), &[EXPLORE, (COUNT, "2"), start]), 0.98);
    assert!(report.metrics["path_ratio"] < 1.7, "{report:?}");
}

#[test]
fn with_a_short_lidar_it_still_scouts_every_room() {
    let edits = [("robots.robot.sensors.slam", "null"), ("robots.robot.sensors.lidar.range", "2")];
    let mut simulation = Simulation::new(&preset("slam", &edits)).unwrap();
    run_until(&mut simulation, 450.0);
    let seen: f64 = fact(&simulation, 0, "Floor seen").trim_end_matches(" m²").parse().unwrap();
    assert!(seen > 120.0, "{seen}");
}
