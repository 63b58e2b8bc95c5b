use super::*;
use crate::{assert_refused, grid, preset};
use botyard_core::Outcome;
use botyard_workbench::view::{Budget, Timeline};

fn errand() -> Value {
    json!([
        { "visit": "kitchen", "points": 10 },
        { "bring": "crate", "to": "Kitchen", "points": 20 },
        { "avoid": "carpet", "points": -5 },
        { "finish_in": "home", "points": 5 },
    ])
}

fn tally(report: &Report) -> (f64, f64, Option<Outcome>) {
    (report.metrics["score"], report.metrics["goals_met"], report.outcome)
}

#[test]
fn each_goal_counts_once_and_the_run_is_completed_only_when_all_are_met() {
    let whole = attempt(errand(), "drive(2); drive(-0.5); drive(0.5); drive(-2);", &[]);
    assert_eq!(tally(&whole), (30.0, 3.0, Some(Outcome::Completed)));
    assert!(whole.objects[0].name == "crate" && (whole.objects[0].x - 2.42).abs() < 0.03);
    assert_eq!(tally(&attempt(errand(), "drive(2);", &[])), (25.0, 2.0, Some(Outcome::Stopped)));
    assert_eq!(tally(&attempt(errand(), "", &[])), (0.0, 0.0, Some(Outcome::Stopped)));
    assert_eq!(tally(&attempt(errand(), "pause(99);", &[])), (0.0, 0.0, Some(Outcome::Timeout)));
}

#[test]
fn passing_through_the_finish_is_not_finishing_in_it() {
    let score = |moves| attempt(errand(), moves, &[]).metrics["score"];
    assert_eq!(score("drive(0.3); drive(-0.3); drive(0.3);"), 0.0);
    assert_eq!(score("drive(0.3); drive(-0.3);"), 5.0);
    assert_eq!(score("drive(0.3); drive(-0.3); pause(99);"), 5.0);
}

#[test]
fn to_stop_in_a_zone_it_must_stand_there_for_a_second_or_end_there() {
    let score = |moves| attempt(json!([{ "stop_in": "carpet" }]), moves, &[]).metrics["score"];
    assert_eq!(score("drive(2);"), 0.0);
    assert_eq!(score("drive(1.1); pause(0.5); drive(0.5);"), 0.0);
    assert_eq!(score("drive(1.1); pause(1.2); drive(0.5);"), 10.0);
    assert_eq!(score("drive(1.1);"), 10.0);
}

#[test]
fn a_heading_turns_a_drawn_start_and_leaves_its_place_to_the_seed() {
    let pose = |edits: &[(&str, &str)]| {
        Simulation::new(&preset("goal", edits)).unwrap().poses().next().unwrap()
    };
    let ([x, y, _], turned) = (pose(&[]), pose(&[("robots.robot.heading", "1")]));
    assert!(turned[..2] == [x, y] && (turned[2] - 1.0).abs() < 1e-12, "{turned:?}");
}

#[test]
fn in_order_a_zone_counts_only_in_its_turn() {
    let goals = || json!([{ "visit": "Kitchen" }, { "visit": "carpet" }]);
    let score = |moves, in_order| {
        attempt(goals(), moves, &[("task.params.in_order", in_order)]).metrics["score"]
    };
    assert_eq!([score("drive(2);", "false"), score("drive(2);", "true")], [20.0, 10.0]);
    assert_eq!(score("drive(2); drive(-1);", "true"), 20.0);
}

#[test]
fn a_line_must_be_driven_all_along_without_straying() {
    let score = |points: i32, moves| {
        attempt(json!([{ "stay_on": "tape", "points": points }]), moves, &[]).metrics["score"]
    };
    let detour = "drive(1); turn(PI / 2); drive(0.15); drive(-0.15); turn(-PI / 2); drive(1);";
    assert_eq!(
        [score(10, "drive(2);"), score(10, "drive(1.5);"), score(10, detour)],
        [10.0, 0.0, 0.0]
    );
    assert_eq!([score(-3, "drive(2);"), score(-3, detour)], [0.0, -3.0]);
}

#[test]
fn bumps_and_time_cost_points_and_pushing_is_no_bump() {
    let costs = [("task.params.bump_cost", "2"), ("task.params.time_cost", "0.1")];
    let report = attempt(json!([{ "visit": "Kitchen" }]), "drive(2);", &costs);
    assert!((report.metrics["score"] - (10.0 - 0.1 * report.time)).abs() < 1e-9);
    let report = attempt(json!([{ "visit": "Kitchen" }]), "drive(-1);", &costs[..1]);
    assert_eq!((report.metrics["score"], report.metrics["bumps"]), (-2.0, 1.0));
}

#[test]
fn each_robot_can_have_a_goal_of_its_own() {
    let goals = r#"[{"visit": "a", "robot": 0}, {"visit": "b", "robot": 1}]"#;
    let zones = json!({ "a": square(3.5, 0.5, 0.2), "b": square(3.5, 2.0, 0.2) }).to_string();
    let edits = [
        ("goals", goals),
        ("arena.zones", &zones),
        ("arena.objects", "{}"),
        ("arena.shuffle", "{}"),
        ("robots.robot.count", "2"),
        ("robots.robot.start", r#"{"at": [[0.5, 2, 0], [2.5, 0.5, 0]]}"#),
    ];
    let mut run = Simulation::new(&preset("goal", &edits)).unwrap();
    assert_eq!(run.finish().outcome, Some(Outcome::Completed));
    assert!(Vec::from_iter(run.poses().map(|[_, y, _]| y < 1.0)) == [true, false]);
}

#[test]
fn the_timeline_has_a_mark_for_each_goal() {
    let scenario =
        mission(errand(), "fn init() { drive(2); drive(-2); } fn tick() {}", &[]).unwrap();
    let mut timeline =
        Timeline::new(Simulation::new(&scenario).unwrap(), Budget { bytes: 1 << 20, gauge: || 0 });
    timeline.seek(40.0);
    let marks = Vec::from_iter(timeline.events().into_iter().map(|event| event.text));
    let deeds =
        ["entered carpet", "brought crate to Kitchen", "visited Kitchen", "finished in home"];
    assert_eq!(marks, deeds.map(|deed| format!("robot 0 {deed}")));
    timeline.seek(1.0);
    assert!(timeline.now.simulation.report().goals.iter().all(|goal| goal.at.is_none()));
}

#[test]
fn a_goal_that_cannot_be_met_is_reported_before_the_run() {
    let warnings = |edits: &[(&str, &str)]| {
        let goals = json!([{ "visit": "Kitchen" }, { "bring": "crate", "to": "carpet" }, { "stay_on": "tape" }]);
        Simulation::new(&mission(goals, "fn tick() {}", edits).unwrap())
            .unwrap()
            .warnings()
            .join("\n")
    };
    assert_eq!(warnings(&[]), "");
    assert_eq!(
        warnings(&[("arena.walls", "[[[1.9, 0], [1.9, 0.9]], [[1.9, 1.1], [1.9, 2]]]")]),
        ""
    );
    for (edit, words) in [
        (
            ("arena.walls", "[[[1.9, 0], [1.9, 0.95]], [[1.9, 1.05], [1.9, 2]]]"),
            "no way to Kitchen",
        ),
        (("arena.walls", "[[[1.9, 0], [1.9, 2]]]"), "a wall is in the way"),
        (("arena.walls", "[[[0.6, 0], [0.6, 2]]]"), "no robot can get to crate"),
        (("arena.walls", "[[[1, 0], [1, 2]]]"), "crate has no way to carpet"),
        (("arena.objects.crate.mass", "20"), "too heavy"),
        (("arena.objects.crate.at", "[1.4, 1, 0]"), "counts at the very start"),
        (("goals[0].robot", "3"), "no such robot"),
    ] {
        assert!(warnings(&[edit]).contains(words), "{edit:?}: {}", warnings(&[edit]));
    }
}

#[test]
fn mistakes_in_a_mission_are_named() {
    let open =
        |goals, edits: &[(&str, &str)]| Simulation::new(&mission(goals, "fn tick() {}", edits)?);
    assert_refused(
        open(json!([{ "visit": "kitchn" }]), &[]),
        "goals[0].visit names \"kitchn\", which is not a zone; did you mean \"Kitchen\"",
    );
    assert_refused(open(json!([{ "bring": "crate" }]), &[]), "must have just one of");
    assert_refused(open(json!([{ "avoid": "carpet", "points": 5 }]), &[]), "write -5");
    for (edit, words) in [
        (("arena.markings[0].colour", "blakc"), "write #rrggbb"),
        (("arena.landmarks.home", "[1, 1]"), "rename one"),
        (("arena.shuffle.crate", "shed"), "not a zone"),
        (("arena.shuffle.Kitchen", "home"), "no room for it"),
        (
            (
                "arena.mat",
                r#"{"corner": [0, 0], "width": 1, "columns": 9, "rows": 9, "pixels": "AAAA"}"#,
            ),
            "damaged",
        ),
    ] {
        assert_refused(open(errand(), &[edit]), words);
    }
}

#[test]
fn the_seed_moves_things_within_their_areas_however_the_run_is_started() {
    let scenario = preset("goal", &[("time_limit", "1")]);
    let reports = crate::runs(&scenario, 1..=20);
    for report in &reports {
        assert_eq!(*report, Simulation::new(&scenario.with_seed(report.seed)).unwrap().finish());
        assert!(report.objects.iter().all(|it| (0.7..3.3).contains(&it.x)));
    }
    assert!(reports.windows(2).all(|pair| pair[0].objects[0].x != pair[1].objects[0].x));
    let goal = |seed| {
        Simulation::new(&scenario.with_seed(seed)).unwrap().scenery().zone("goal").unwrap().centre
    };
    assert!(goal(1) != goal(2) && (3.55..3.75).contains(&goal(1).x));
}

#[test]
fn a_mission_on_a_new_floor_gets_a_goal_that_can_be_reached() {
    let map = grid(&["......@..", "......@..", "......@.."], 0.5);
    for seed in 0..10 {
        let scenario = preset("goal", &[]).with_map(&map).unwrap().with_seed(seed);
        assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario);
        assert_eq!(Simulation::new(&scenario).unwrap().finish().job_done, Some(true));
    }
}

#[test]
fn floor_sensors_read_a_mat_at_its_true_size_and_the_right_way_up() {
    // Red and blue above, and black and white below.
    let picture = b"P3 2 2 255  255 0 0  0 0 255  0 0 0  255 255 255 ";
    let source = "fn tick() { print(floor_colours()); done(); }";
    let laid =
        mission(json!([]), source, &[("arena.markings", "[]")]).unwrap().with_mat(picture).unwrap();
    for (at, seen) in
        [("0.2, 1.2", "red"), ("1.2, 1.2", "blue"), ("0.2, 0.2", "black"), ("0.2, 1.7", "white")]
    {
        let start = format!(r#"{{"at": [[{at}, 0]]}}"#);
        let scenario =
            laid.with_edits([("arena.mat.width", "1.6"), ("robots.robot.start", &*start)]).unwrap();
        let mut run = Simulation::new(&scenario).unwrap();
        run.finish();
        assert_eq!(
            botyard_workbench::view::View(&run).transcript().lines[0].text,
            format!("[{seen}, {seen}]")
        );
    }
}
