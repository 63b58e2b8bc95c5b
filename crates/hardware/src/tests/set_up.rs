//! The short moves put a wrong set-up right, from what a user would see.

use super::*;
use botyard_core::base::parameter::{Settings, plain};

/// Makes the move, and answers as someone who watches the floor would. Returns what they saw.
fn check(bench: &mut Bench, motion: Move) -> Seen {
    let (before, now) = (bench.truth(), bench.now);
    bench.member().driver.check(now, motion);
    bench.wait(6.0);
    let moved = before.seeing(bench.truth());
    let seen = match (motion, moved.position.x, moved.heading()) {
        (_, ..-0.03, _) => Seen::Backward,
        (Move::Forward, 0.03.., _) => Seen::Measured(100.0 * moved.position.x),
        (Move::Forward, _, 0.0..) => Seen::TurnedLeft,
        (Move::Turn, _, angle @ 0.0..) => Seen::Measured(angle.to_degrees()),
        _ => Seen::TurnedRight,
    };
    let now = bench.now;
    bench.member().driver.answer(now, seen);
    bench.wait(0.5);
    seen
}

#[test]
fn crossed_ports_a_reversed_motor_and_wrong_sizes_are_all_found() {
    for make in [POWERED_UP, NXT, SPIKE_PRIME, PYBRICKS] {
        let group = if make == NXT { "hunter" } else { "built" };
        let start = (&*format!("robots.{group}.start"), r#"{"at": [[0.6, 0.7, 0]]}"#);
        let mut bench = Bench::of(make, &[start]);
        let right = if make == NXT { "C" } else { "B" };
        let wrong = [
            ("left_port", right),
            ("wheel_size", "80"),
            ("track", "150"),
            ("left_reversed", "true"),
        ];
        for (name, value) in wrong {
            let now = bench.now;
            bench.member().driver.set_up(now, name, value).unwrap();
        }
        bench.wait(1.0);
        bench.arm(Some([0.0; 2]));
        for motion in [Move::Forward, Move::Turn] {
            assert!((0..3).any(|_| matches!(check(&mut bench, motion), Seen::Measured(_))));
        }
        let base = bench.member().driver.state.build.base;
        let motor_speed = if make == POWERED_UP { 980.0 } else { 1000.0 };
        for (found, truth) in
            [(base.wheel_size, 56.0), (base.track, 120.0), (base.motor_speed, motor_speed)]
        {
            assert!((found / truth - 1.0).abs() < 0.04, "{make:?} has {base:?}");
        }

        let saved = bench.member().driver.saved_build().unwrap();
        let mut again = Bench::of(make, &[]);
        let settings: Settings = serde_json::from_str(&saved).unwrap();
        let as_text = settings.iter().map(|(name, value)| (name.clone(), plain(value)));
        again.member().driver.restore_build(3.0, as_text.collect()).unwrap();
        assert_eq!(again.member().driver.saved_build(), Some(saved));
    }
}

#[test]
fn a_measurement_that_is_no_number_is_asked_for_again() {
    let mut bench = Bench::of(NXT, &[]);
    let driver = &mut bench.member().driver;
    for size in [f64::NAN, 0.0] {
        driver.answer(3.0, Seen::Measured(size));
        assert_eq!(driver.complaint.take().unwrap(), "give what you measured as a number above 0");
    }
}

#[test]
fn a_bad_setting_is_refused_and_changes_nothing() {
    let mut bench = Bench::of(NXT, &[]);
    let driver = &mut bench.member().driver;
    for (name, value) in
        [("track", "0"), ("left_port", "D"), ("wheel_size", "NaN"), ("colour", "1")]
    {
        assert!(driver.set_up(3.0, name, value).is_err());
    }
    assert!(driver.restore_build(3.0, vec![("track".into(), "[1".into())]).is_err());
    assert_eq!(driver.saved_build(), None);
}

#[test]
fn a_hub_with_no_motor_on_a_wheels_port_says_so_and_cannot_be_armed() {
    let mut bench = Bench::of(POWERED_UP, &[]);
    bench.member().driver.set_up(3.0, "right_port", "D").unwrap();
    bench.wait(1.0);
    assert!(bench.member().driver.describe(4.0).obstacle.unwrap().contains("no motor on port D"));
    assert!(!bench.member().can_be_armed());
}

#[test]
fn turning_each_motor_finds_which_is_which_wheel_and_which_way_it_turns() {
    for make in [SPIKE_PRIME, PYBRICKS, HOME_BUILT, POWERED_UP] {
        let mut bench = Bench::of(make, &[]);
        let truth = bench.member().driver.state.build.settings.clone();
        let arm = if bench.member().driver.state.motors.len() > 2 { "C" } else { "B" };
        for (name, value) in [("left_port", arm), ("right_port", "A"), ("right_reversed", "true")] {
            let now = bench.now;
            bench.member().driver.set_up(now, name, value).unwrap();
        }
        bench.wait(1.0);
        bench.arm(Some([0.0; 2]));
        for port in bench.member().driver.state.motors.clone() {
            let (before, now) = (bench.robots[0].emulator.machine.travel, bench.now);
            bench.member().driver.check(now, Move::Motor(port));
            bench.wait(2.0);
            let rolled = bench.robots[0].emulator.machine.travel - before;
            let seen = match rolled.to_array().iter().position(|it| it.abs() > 0.015) {
                Some(side) => Seen::Wheel { is_left: side == 0, went_forward: rolled[side] > 0.0 },
                None => Seen::NoWheel,
            };
            assert!(!bench.is_moving());
            bench.member().driver.answer(now + 2.0, seen);
        }
        assert_eq!(bench.member().driver.state.build.settings, truth, "{make:?}");
    }
}
