//! Nothing that comes over a radio may panic a driver, move a robot, or put it out of step for good.

use super::super::protocol::{Cut, Stream};
use super::*;
use crate::makes::{irobot, nxt, powered_up, roomba};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// What an emulated robot says in a few seconds of driving.
fn chatter(make: Make) -> Vec<Packet> {
    let mut bench = Bench::of(make, &[]);
    bench.arm(Some([1.0, 0.3]));
    bench.wait(2.0);
    bench.robots[0].heard.clone()
}

/// Whether a stream gives the same messages in these pieces as it does whole.
fn is_the_same_in_pieces<T: PartialEq>(
    bytes: &[u8],
    sizes: &[usize],
    cut: impl Fn(&[u8]) -> Cut<T>,
) -> bool {
    let (mut stream, mut rest, mut messages) = (Stream::default(), bytes, Vec::new());
    for &size in sizes.iter().cycle() {
        let (piece, after) = rest.split_at(size.min(rest.len()));
        messages.extend(stream.push(piece, &cut));
        if std::mem::replace(&mut rest, after).is_empty() {
            break;
        }
    }
    messages == Stream::default().push(bytes, &cut)
}

#[test]
fn any_bytes_in_any_pieces_are_harmless() {
    let seeded =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new(Config { cases: 150, ..seeded });
    for &make in MAKES {
        let valid = chatter(make);
        // Random bytes seldom pass a checksum, so most packets are real ones with a byte changed.
        let changed = (prop::sample::select(valid), any::<(prop::sample::Index, u8, bool)>());
        let changed = changed.prop_map(|(mut packet, (index, byte, is_changed))| {
            if is_changed && !packet.bytes.is_empty() {
                *index.get_mut(&mut packet.bytes) = byte;
            }
            packet
        });
        let random = (0..6_u8, prop::collection::vec(any::<u8>(), 0..70));
        let packet = prop_oneof![3 => changed, 1 => random.prop_map(|(channel, bytes)| Packet { channel, bytes })];
        let cases = (
            prop::collection::vec(packet, 0..60),
            prop::collection::vec(1..30_usize, 1..8),
            any::<bool>(),
        );
        let result = runner.run(&cases, |(packets, sizes, is_named)| {
            let mut fleet = Fleet::default();
            let member =
                fleet.members.entry(0).or_insert(Member { seat: Some(0), ..Member::default() });
            member.driver.open(0.0, is_named.then_some(make.family));
            for (step, packet) in (1..).zip(&packets) {
                let (now, driver) = (0.02 * f64::from(step), &mut member.driver);
                driver.receive(now, packet);
                driver.poll(now);
                driver.written(now);
                let seen = driver.telemetry(now);
                prop_assert!(seen.ahead.position.is_finite() && seen.pose.facing.is_finite());
                prop_assert_eq!(driver.state.reckoning.commanded(now).length(), 0.0);
                driver.describe(now);
            }
            let bytes: Vec<u8> = packets.iter().flat_map(|packet| packet.bytes.clone()).collect();
            prop_assert!(is_the_same_in_pieces(&bytes, &sizes, irobot::wire::Report::cut));
            prop_assert!(is_the_same_in_pieces(&bytes, &sizes, powered_up::wire::Message::cut));
            prop_assert!(is_the_same_in_pieces(&bytes, &sizes, nxt::wire::Reply::cut));
            prop_assert!(is_the_same_in_pieces(&bytes, &sizes, crate::makes::spike::cobs::cut));
            prop_assert!(is_the_same_in_pieces(
                &bytes,
                &sizes,
                crate::line_protocol::wire::Reply::cut
            ));
            let cut = |bytes: &[u8]| roomba::wire::Frame::cut(bytes, &roomba::STREAMED);
            prop_assert!(is_the_same_in_pieces(&bytes, &sizes, cut));
            Ok(())
        });
        result.unwrap();
    }
}

#[test]
fn a_driver_finds_its_way_back_after_garbage() {
    for &make in MAKES {
        let mut bench = Bench::of(make, &[]);
        bench.arm(Some([0.3, 0.0]));
        // Each looks like the start of a message that never ends.
        for bytes in
            [&[19, 31, 7][..], &[0x19, 0, 2, 6, 0], &[0x3F, 0, 0x45], b"battery-current\r\n"]
        {
            let now = bench.now;
            bench.member().driver.receive(now, &Packet::serial(bytes.to_vec()));
            bench.wait(0.5);
        }
        bench.wait(2.0);
        let twin = bench.simulation.bodies()[bench.fleet.members[&0].seat.unwrap() as usize].pose;
        assert_eq!(bench.stopped_by, None, "{make:?}");
        assert!(twin.position.distance(bench.truth().position) < 0.03, "{make:?}");
    }
}

#[test]
fn a_port_with_nothing_on_it_and_a_write_that_hangs_are_given_up() {
    for (is_written, reason) in [(true, "nothing answered"), (false, "stopped taking commands")] {
        let mut driver = Driver::default();
        driver.open(0.0, None);
        for now in (0..700).map(|step| f64::from(step) / 100.0) {
            if driver.poll(now).is_some() && is_written {
                driver.written(now);
            }
        }
        assert!(matches!(driver.phase(), Phase::Lost(why) if why.contains(reason)));
    }
}

#[test]
fn a_roomba_that_was_left_driving_is_stopped_before_anything_else_is_said() {
    let mut bench = Bench::of(ROOMBA, &[]);
    bench.arm(Some([0.5, 1.0]));
    bench.wait(1.0);
    let reloaded = bench.now;
    *bench.member() = Member::default();
    bench.connect(0);
    bench.wait(0.6);
    assert!(bench.written_since(reloaded)[0].starts_with(&[0, 0, 0, 0, 145, 0, 0, 0, 0]));
    assert!(!bench.is_moving());
}

#[test]
fn a_root_that_never_gives_its_pose_is_reckoned_from_its_commands() {
    let mut bench = Bench::of(ROOT, &[]);
    bench.robots[0].loses = |packet| packet.bytes[0] == 1;
    bench.connect(0);
    bench.wait(1.0);
    let start = bench.truth();
    bench.arm(Some([1.0, 0.0]));
    bench.wait(4.0);
    let twin = bench.simulation.bodies()[0].pose;
    assert!(bench.truth().position.distance(start.position) > 0.12);
    assert!(twin.position.distance(bench.truth().position) < 0.07);
}
