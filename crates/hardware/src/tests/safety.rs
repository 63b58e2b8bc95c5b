//! A robot moves only while it is armed, under the cap, and stops for every cause.

use super::*;
use crate::makes::{irobot, roomba, toio};
use botyard_core::scenario::format::Action;

/// How the first write of a stop begins. An iRobot's goes on with an id.
fn stop_of(make: Make) -> &'static [u8] {
    match make.family.name {
        "iRobot" => &[1, 4],
        "Powered Up" => &[8, 0, 0x81, 0, 0x11, 0x51, 0, 127],
        "toio" => &[1, 1, 1, 0, 2, 1, 0],
        "NXT" => &[12, 0, 0x80, 4, 0xFF, 0, 7, 1, 0, 0x20, 0, 0, 0, 0],
        "Roomba" => &[145, 0, 0, 0, 0, 138, 0],
        "Home-built" | "micro:bit" => b"stop\n",
        "Pybricks" => b"\x06stop\n",
        // Any other is held to repeating what it wrote first, and to coming to rest.
        _ => &[],
    }
}

/// Driving in a tight circle.
fn moving(make: Make) -> Bench {
    let mut bench = Bench::of(make, &[]);
    bench.arm(Some([0.2, 1.0]));
    bench.wait(1.5);
    assert!(bench.is_moving(), "{make:?}");
    bench
}

fn assert_stopped(bench: &mut Bench, since: f64, reason: &str) {
    let make = bench.robots[0].make;
    bench.wait(2.5);
    assert!(
        bench.written_since(since).iter().any(|bytes| bytes.starts_with(stop_of(make))),
        "{make:?}"
    );
    assert!(!bench.is_moving() && !bench.fleet.is_armed(), "{make:?}");
    assert!(
        bench.stopped_by.as_ref().is_some_and(|why| why.contains(reason)),
        "{:?}",
        bench.stopped_by
    );
}

#[test]
fn nothing_moves_until_it_is_armed() {
    for &make in MAKES {
        let mut bench = Bench::of(make, &[]);
        let (start, seat) = (bench.truth(), bench.member().seat.unwrap());
        for _ in 0..100 {
            bench.fleet.hear(bench.now, &[(seat, Demand { speed: 1.0, ..Demand::default() })]);
            bench.robots[0].write(bench.now, &mut bench.fleet.members.get_mut(&0).unwrap().driver);
            bench.pump();
        }
        assert_eq!(bench.truth().position, start.position, "{make:?}");
    }
}

#[test]
fn the_cap_holds_whatever_the_run_asks_for() {
    for &make in MAKES {
        let mut bench = Bench::of(make, &[]);
        let (start, seat) = (bench.truth(), bench.member().seat.unwrap());
        bench.fleet.set_cap(0.1);
        bench.arm(None);
        bench.is_simulator_heard = false;
        for _ in 0..150 {
            bench.fleet.hear(bench.now, &[(seat, Demand { speed: 50.0, ..Demand::default() })]);
            bench.pump();
        }
        let share = bench.truth().position.distance(start.position) / 1.5 / make.top_speed;
        // A built robot's motors may be a tenth faster than is assumed, until they are measured.
        assert!((0.04..0.11).contains(&share), "{make:?} went at {share}");
    }
}

#[test]
fn a_stop_is_the_next_thing_written_and_is_repeated() {
    for &make in MAKES {
        let mut bench = moving(make);
        let pressed = bench.now;
        bench.fleet.stop(pressed);
        bench.wait(1.0);
        let written = bench.written_since(pressed);
        assert!(written[0].starts_with(stop_of(make)), "{make:?} wrote {:?}", written[0]);
        let stop = if stop_of(make).is_empty() { written[0] } else { stop_of(make) };
        assert_eq!(written.iter().filter(|bytes| bytes.starts_with(stop)).count(), 3);
        assert!(!bench.is_moving());
    }
}

#[test]
fn silence_from_the_robot_or_the_simulator_stops_it() {
    for &make in MAKES {
        let mut bench = moving(make);
        bench.robots[0].loses = |_| true;
        let since = bench.now;
        assert_stopped(&mut bench, since, "went silent");

        let mut bench = moving(make);
        bench.is_simulator_heard = false;
        let since = bench.now;
        assert_stopped(&mut bench, since, "the simulator went silent");
    }
}

#[test]
fn a_command_that_is_not_a_number_stops_it() {
    for &make in MAKES {
        let mut bench = moving(make);
        let (now, seat) = (bench.now, bench.member().seat.unwrap());
        let mut real_robot = bench.simulation.real_robot(seat).unwrap().clone();
        real_robot.sample.hand = None;
        let mut command = botyard_core::api::behaviour::Command::drive(f64::NAN, 0.0);
        real_robot.restrain(&mut command, &bench.simulation.groups()[0].chassis, 0.05);
        bench.fleet.hear(now, &[(seat, real_robot.demand)]);
        assert_stopped(&mut bench, now, "not a number");
    }
}

#[test]
fn on_a_lost_link_each_does_what_arming_said_and_must_be_armed_again() {
    for &make in MAKES {
        let mut bench = moving(make);
        let now = bench.now;
        let has_limit = bench.member().driver.describe(now).limit.is_some();
        bench.robots[0].is_linked = false;
        bench.member().driver.lose(now, "the link dropped");
        bench.wait(4.0);
        assert_eq!((bench.is_moving(), has_limit), (make == ROOMBA, make != ROOMBA));
        assert!(bench.stopped_by.as_ref().unwrap().ends_with("lost its link"));

        bench.connect(0);
        bench.wait(2.0);
        bench.wait_until_ready();
        assert!(bench.member().can_be_armed() && !bench.is_moving() && !bench.fleet.is_armed());
        bench.arm(Some([0.2, -1.0]));
        bench.wait(2.0);
        assert!(bench.is_moving(), "{make:?}");
    }
}

#[test]
fn an_nxts_limits_do_not_pile_up() {
    let mut bench = Bench::of(NXT, &[]);
    for turn in [1.0, -1.0, 0.4, 1.0] {
        bench.arm(Some([0.0, turn]));
        bench.wait(15.0);
    }
    bench.robots[0].is_linked = false;
    bench.wait(2.0);
    assert!(!bench.is_moving());
}

#[test]
fn the_driver_itself_halts_at_a_bump_and_lets_it_back_away() {
    for make in [ROOT, CREATE_3, NXT, ROOMBA, SPIKE_PRIME, PYBRICKS, HOME_BUILT, MICROBIT] {
        let mut bench = Bench::of(make, &[]);
        let seat = bench.member().seat.unwrap();
        bench.arm(None);
        bench.is_simulator_heard = false;
        let mut drive = |speed: f64, seconds: u32| {
            for _ in 0..100 * seconds {
                bench.fleet.hear(bench.now, &[(seat, Demand { speed, ..Demand::default() })]);
                bench.pump();
            }
            bench.robots[0].emulator.machine.wanted.element_sum()
        };
        assert_eq!(drive(1.0, 30), 0.0, "{make:?} is still pushing");
        assert!(drive(-1.0, 1) < 0.0);
    }
}

#[test]
fn a_cliff_stops_every_robot_and_leaves_only_the_way_back() {
    let scenario =
        Scenario::preset("wander").unwrap().with_edits([("robots.bots.count", "3")]).unwrap();
    let mut bench = Bench::new(scenario, &[(CREATE_3, 0), (TOIO, 2)]);
    bench.arm(Some([0.5, 0.0]));
    bench.wait(1.0);
    let now = bench.now;
    bench.member().driver.receive(now, &irobot::wire::Report::Cliff { sensors: 4 }.packet(0, 0));
    assert_stopped(&mut bench, now, "the iRobot Create 3 is at a cliff");
    assert!(
        bench.robots[1]
            .log
            .iter()
            .any(|(time, packet)| *time > now && packet.bytes == stop_of(TOIO))
    );
    for (speed, moves) in [(1.0, false), (-1.0, true)] {
        bench.arm(Some([speed, 0.0]));
        bench.wait(1.0);
        assert_eq!(bench.is_moving(), moves);
    }
}

#[test]
fn a_roomba_that_falls_to_passive_and_a_toio_that_leaves_its_mat_disarm() {
    let mut bench = moving(ROOMBA);
    let now = bench.now;
    bench.robots[0].emulator.receive(roomba::wire::Request::Start.packet());
    assert_stopped(&mut bench, now, "stopped itself");

    let mut bench = moving(TOIO);
    let now = bench.now;
    bench.member().driver.receive(now, &toio::wire::Notice::OffMat.packet());
    assert_stopped(&mut bench, now, "left its mat");
}

#[test]
fn a_real_robot_cannot_be_respawned() {
    let mut bench = Bench::of(TOIO, &[]);
    let robot = bench.member().seat.unwrap();
    let refusal = bench.simulation.input(Action::Respawn { robot }).unwrap_err();
    assert!(refusal.to_string().contains("a real robot cannot be moved"));
}
