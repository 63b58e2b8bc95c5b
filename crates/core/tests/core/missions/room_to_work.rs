use super::*;
use crate::{preset, runs};
use botyard_workbench::view::View;

const A_STAR: &str = include_str!("../../../../../examples/a-star.rhai");

fn finished(source: &str, seconds: &str) -> Simulation {
    let mut run =
        Simulation::new(&mission(json!([]), source, &[("time_limit", seconds)]).unwrap()).unwrap();
    run.finish();
    run
}

#[test]
fn a_students_a_star_crosses_a_maze_of_40_by_30_cells_in_one_thought() {
    let edits = [
        ("arena.floor", r#"{"outline": [[0, 0], [4, 0], [4, 3], [0, 3]]}"#),
        ("arena.walls", "[[[1, 0], [1, 2.4]], [[2, 3], [2, 0.6]], [[3, 0], [3, 2.4]]]"),
        ("arena.objects", "{}"),
        ("arena.shuffle", r#"{"goal": "far side"}"#),
        ("time_limit", "200"),
        ("robots.robot.behaviour", "a-star.rhai"),
    ];
    let scenario = preset("goal", &[]).with_script("a-star.rhai", A_STAR).unwrap();
    let mut run = Simulation::new(&scenario.with_edits(edits).unwrap()).unwrap();
    run.step();
    let steps: u64 = crate::fact(&run, 0, "Steps").split(' ').next().unwrap().parse().unwrap();
    let report = run.finish();
    assert!(steps > 200_000 && report.metrics["score"] == 10.0, "{steps} steps: {report:?}");
    let on_the_preset = runs(&scenario.with_edits([edits[5]]).unwrap(), 1..=5);
    assert!(
        on_the_preset.iter().all(|report| report.metrics["score"] == 10.0),
        "{on_the_preset:?}"
    );
}

#[test]
fn a_long_thought_is_paid_for_by_the_ticks_around_it() {
    let think = |when: &str| {
        finished(
            &format!(
                "fn tick() {{ if {when} {{ let a = list(19000, 0); for n in 0..12000 {{ a; }} }} }}"
            ),
            "6",
        )
    };
    assert_eq!(think("time() % 2 == 0").report().faults, []);
    let greedy = think("true").report().faults;
    assert!(greedy[0].time == 0.1 && greedy[0].message.contains("reserve"), "{greedy:?}");
}

#[test]
fn a_queue_gives_the_lowest_first_and_lasts_from_tick_to_tick() {
    let source = r#"
        fn init() {
            this.open = queue();
            for it in [["c", 2.5], [[1, 2], -1], ["d", 2.5], [point(1, 0), 0]] { this.open.push(it[0], it[1]); }
        }
        fn tick() { print(`${this.open.pop()} ${this.open.len()} ${this.open.is_empty()}`); }"#;
    let lines = Vec::from_iter(
        View(&finished(source, "0.25")).transcript().lines.into_iter().map(|it| it.text),
    );
    assert_eq!(lines, ["[1, 2] 3 false", "(1, 0) 2 false", "c 1 false", "d 0 true", "() 0 true"]);
    let hoard = finished("fn tick() { let q = queue(); loop { q.push(list(999, 0), 0); } }", "1");
    assert!(hoard.report().faults[0].message.contains("cells in all"));
}

#[test]
fn a_plot_keeps_the_newest_values_and_its_room_is_bounded() {
    let plots = View(&finished(r#"fn tick() { plot("t", time()); plot("less", -1); }"#, "30"))
        .transcript()
        .plots;
    assert_eq!(
        Vec::from_iter(plots.iter().map(|it| (&*it.name, it.points.len()))),
        [("t", 400), ("less", 400)]
    );
    assert_eq!(plots[0].points[399], [29.95, 29.95]);
    assert_eq!(View(&finished("fn tick() { plot(time(), 1); }", "5")).transcript().plots.len(), 6);
}

#[test]
fn wheels_are_driven_one_by_one() {
    let run = finished("fn tick() { wheels(0.1, 0.2); }", "3");
    let [left, right] = run.readings(0).encoders().unwrap();
    assert!((left - 0.3).abs() < 0.01 && (right - 0.6).abs() < 0.015, "{left} {right}");
    assert!((run.readings(0).gyro().unwrap() - (right - left) / 0.112).abs() < 0.05);
}
