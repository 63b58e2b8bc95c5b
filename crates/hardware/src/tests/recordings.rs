//! A run with real robots replays without them, and changes nothing else of its scenario.

use super::*;
use botyard_core::Link;

/// Driven by hand and then by its behaviour, with a stop after each.
fn driven(mut bench: Bench) -> (Bench, Recorded) {
    for hand in [Some([1.0, 0.2]), None] {
        bench.arm(hand);
        bench.wait(3.0);
        bench.fleet.stop(bench.now);
        bench.wait(0.5);
    }
    let recorded = recorded(&bench.simulation).unwrap();
    (bench, recorded)
}

#[test]
fn a_recording_replays_to_the_same_digest_without_the_robot() {
    for &make in MAKES {
        let (bench, recorded) = driven(Bench::of(make, &[]));
        let scenario = Link::parse(&recorded.link).unwrap().scenario;
        assert_eq!(scenario, Scenario::from_json(&recorded.json).unwrap());
        let (mut replay, seats) =
            open(&scenario, &[crate::SeatRequest::new(make, Place::Kept(Some(0)))]).unwrap();
        assert_eq!(super::recorded(&replay).as_ref(), Some(&recorded));
        assert_eq!((replay.finish().digest, seats), (bench.simulation.digest(), vec![None]));
        assert_eq!(recorded.csv.lines().count(), 1 + replay.ticks() as usize);
    }
}

#[test]
fn a_replay_ends_with_its_recording_and_keeps_the_time_limit() {
    // This task counts a ball that is not home at the time limit.
    let scenario = Scenario::preset("ball-hunt").unwrap();
    let (bench, recorded) = driven(Bench::new(scenario.clone(), &[(NXT, 0)]));
    let replay = Link::parse(&recorded.link).unwrap().scenario;
    let report = Simulation::new(&replay).unwrap().finish();
    assert_eq!((report.time, report.metrics), (6.0, bench.simulation.report().metrics));

    let (again, _) = open(&replay, &[crate::SeatRequest::new(NXT, Place::Of(0))]).unwrap();
    assert_eq!(again.latest_end(), scenario.time_limit());
}

#[test]
fn a_recording_outlasts_a_new_name_but_not_a_change_to_the_run() {
    let (_, recorded) = driven(Bench::of(ROOT, &[]));
    let replay = Link::parse(&recorded.link).unwrap().scenario;
    assert_eq!(before_edits(&replay, ["name", "arena.rooms[0].name"].into_iter()), replay);
    let edited = before_edits(&replay, ["name", "robots.cleaner.behaviour"].into_iter());
    assert_eq!(edited, Scenario::preset("root").unwrap());
}

#[test]
fn an_outside_program_drives_a_real_robot_and_one_link_replays_both() {
    let mut bench = Bench::of(POWERED_UP, &[("robots.built.behaviour", "external")]);
    let start = bench.truth();
    bench.simulation.command("built", &[botyard_core::Command::drive(0.1, 0.0)]).unwrap();
    bench.arm(None);
    bench.wait(3.0);
    assert!((0.27..0.33).contains(&start.seeing(bench.truth()).position.x));

    let scenario = bench.simulation.link().unwrap().scenario;
    assert_eq!(scenario.document().recordings.len(), 2);
    assert_eq!(Simulation::new(&scenario).unwrap().finish().digest, bench.simulation.digest());
}
