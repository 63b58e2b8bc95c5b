//! The self-check, answered by someone who watches the emulated robot.

use super::*;

fn prompt(bench: &mut Bench) -> (&'static str, Prompt) {
    let now = bench.now;
    bench.member().driver.describe(now).self_check.unwrap()
}

/// Gives the report, and the seconds that it took.
fn watched(bench: &mut Bench) -> (String, f64) {
    bench.arm(Some([0.0; 2]));
    let began = bench.now;
    bench.member().driver.begin_self_check(began);
    loop {
        let before = bench.robots[0].emulator.machine.travel;
        while matches!(prompt(bench).1, Prompt::Watch(_)) {
            bench.wait(0.1);
        }
        let rolled = bench.robots[0].emulator.machine.travel - before;
        let [left, right] = rolled.to_array().map(|it| (it / 0.025).trunc().clamp(-1.0, 1.0));
        let verdict = |is_so| if is_so { Verdict::Passed } else { Verdict::Failed };
        let verdict = match prompt(bench) {
            (_, Prompt::Report(report)) => return (report, bench.now - began),
            ("Left wheel", Prompt::Ask(_)) => verdict((left, right) == (1.0, 0.0)),
            ("Right wheel", Prompt::Ask(_)) => verdict((left, right) == (0.0, 1.0)),
            (_, Prompt::Ask(_)) => verdict(right == 1.0 && !bench.is_moving()),
            _ => Verdict::Skipped,
        };
        assert_eq!(bench.stopped_by, None);
        let now = bench.now;
        bench.member().driver.judge_step(now, verdict);
    }
}

#[test]
fn every_make_passes_but_one_that_would_drive_on_is_never_left_without_its_link() {
    for &make in MAKES {
        let (report, seconds) = watched(&mut Bench::of(make, &[]));
        let link = if make == ROOMBA { "Lost link: not tried" } else { "Lost link: passed" };
        for line in ["Left wheel: passed", "Right wheel: passed", "Stop: passed", link, make.title]
        {
            assert!(report.contains(line), "{report}");
        }
        assert!(seconds < 30.0);
    }
}

#[test]
fn crossed_wheels_are_in_the_report_with_the_set_up() {
    let mut bench = Bench::of(PYBRICKS, &[]);
    let now = bench.now;
    bench.member().driver.set_up(now, "left_port", "B").unwrap();
    let (report, _) = watched(&mut bench);
    assert!(report.contains("Left wheel: FAILED") && report.contains("left_port=B"), "{report}");
}

#[test]
fn a_sensor_passes_by_itself_once_it_notices() {
    let mut bench = Bench::of(ROOT, &[]);
    bench.arm(Some([0.0; 2]));
    let driver = &mut bench.member().driver;
    driver.begin_self_check(3.0);
    (0..2).for_each(|_| driver.judge_step(3.0, Verdict::Skipped));
    bench.wait(2.0);
    assert!(matches!(prompt(&mut bench), ("Bumper", Prompt::Act(_))));
    let pressed = makes::irobot::wire::Report::Bumper { left: true, right: false }.packet(0, 0);
    bench.member().driver.receive(5.0, &pressed);
    bench.wait(2.0);
    assert_eq!((prompt(&mut bench), bench.is_moving()), (("Stop", Prompt::Begin), false));
}

#[test]
fn a_stop_ends_the_feigned_loss_of_link_and_arming_does_not_resume_it() {
    let mut bench = Bench::of(NXT, &[]);
    bench.arm(Some([0.0; 2]));
    bench.member().driver.begin_self_check(3.0);
    while prompt(&mut bench).0 != "Lost link" {
        bench.member().driver.judge_step(3.0, Verdict::Skipped);
    }
    bench.wait(1.9);
    assert!(bench.is_moving() && bench.written_since(4.7).is_empty());
    bench.fleet.stop(bench.now);
    bench.wait(0.5);
    assert!(!bench.is_moving());
    bench.arm(Some([0.0; 2]));
    bench.wait(1.0);
    assert_eq!((prompt(&mut bench), bench.is_moving()), (("Lost link", Prompt::Begin), false));
}
