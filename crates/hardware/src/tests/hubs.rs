//! Robots that run a program: the bytes that upload one, and what follows if that goes wrong.

use super::*;
use crate::line_protocol::wire::{Description, Reply};
use crate::makes::{pybricks, spike};
use crate::protocol::Stream;
use serde_json::Value;

/// What the makers' own clients write, for a file of every byte value and a long run.
fn clients() -> (Value, Vec<u8>) {
    let file = (0..=255).chain([7; 171]).chain([0, 0, 1, 2]).collect();
    (serde_json::from_str(include_str!("hubs.json")).unwrap(), file)
}

fn hex(bytes: &[u8]) -> Value {
    String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))).into()
}

#[test]
fn an_upload_to_a_spike_prime_has_the_bytes_of_legos_client() {
    use spike::wire::{Info, Notice, Request};
    let (clients, file) = clients();
    let mut requests = vec![Request::Info, Request::Stop(19)];
    requests.extend(spike::wire::upload(&file, 19, 300));
    requests.push(Request::Tunnel(b"stop\n".into()));
    let notices = [
        Notice::Info(Info { firmware: [1, 8], packet_size: 509, chunk_size: 1000 }),
        Notice::Answer { request: 16, is_accepted: true },
        Notice::Answer { request: 70, is_accepted: false },
        Notice::Flow { is_running: false },
        Notice::Console(b"hi".into()),
    ];
    assert_eq!(clients["spike"], Value::from_iter(requests.iter().map(|it| hex(&it.frame()))));
    assert_eq!(clients["spike_hub"], Value::from_iter(notices.iter().map(|it| hex(&it.frame()))));

    let unpacked =
        |frame: Vec<u8>| Stream::default().push(&frame, spike::cobs::cut)[0].clone().unwrap();
    assert!(requests.iter().all(|it| Request::decode(&unpacked(it.frame())).as_ref() == Some(it)));
    assert!(notices.iter().all(|it| Notice::decode(&unpacked(it.frame())).as_ref() == Some(it)));
}

#[test]
fn an_upload_to_a_pybricks_hub_has_the_bytes_of_pybricksdev() {
    use pybricks::wire::{Capabilities, Command, Event, image, upload};
    let (clients, file) = clients();
    let mut commands = upload(&image(&file), 158);
    commands.extend([Command::Stdin(b"stop\n".into()), Command::Stop]);
    assert_eq!(
        clients["pybricks"],
        Value::from_iter(commands.iter().map(|it| hex(&it.packet().bytes)))
    );
    let events = [
        Event::Capabilities(Capabilities {
            write_size: 158,
            program_size: 16_000,
            runs_mpy_6: true,
        }),
        Event::Status { is_running: true },
        Event::Stdout(b"hi".into()),
    ];
    assert_eq!(
        clients["pybricks_hub"],
        Value::from_iter(events.iter().map(|it| hex(&it.packet().bytes)))
    );
    assert!(events.iter().all(|it| Event::decode(&it.packet()).as_ref() == Some(it)));
}

#[test]
fn a_spike_prime_is_ready_in_the_end_whichever_packets_are_lost() {
    for seed in 1..=40 {
        let mut bench = Bench::of(SPIKE_PRIME, &[("seed", &seed.to_string())]);
        assert!(bench.member().can_be_armed());
    }
}

#[test]
fn a_hub_whose_button_ends_the_program_disarms_and_says_so() {
    let stop = Packet::serial(spike::wire::Request::Stop(19).frame());
    for (make, stop) in [(SPIKE_PRIME, stop), (PYBRICKS, pybricks::wire::Command::Stop.packet())] {
        let mut bench = Bench::of(make, &[]);
        bench.arm(Some([0.5, 0.0]));
        bench.wait(1.0);
        let Emulator { firmware, machine, .. } = &mut bench.robots[0].emulator;
        let said = firmware.receive(0.0, &stop, machine);
        let now = bench.now;
        said.iter().for_each(|packet| bench.member().driver.receive(now, packet));
        bench.wait(3.0);
        assert!(!bench.is_moving() && !bench.fleet.is_armed() && !bench.member().can_be_armed());
        assert!(
            bench.member().driver.describe(now).obstacle.unwrap().contains("program has stopped")
        );
    }
}

#[test]
fn a_pybricks_upload_in_which_a_write_fails_begins_again() {
    let mut bench = Bench::of(PYBRICKS, &[]);
    let since = bench.now;
    bench.connect(0);
    while !bench.written_since(since).iter().any(|bytes| bytes[0] == 4) {
        bench.pump();
    }
    bench.member().driver.write_failed();
    bench.wait_until_ready();
    let count = |bytes: &[u8]| bench.written_since(since).iter().filter(|it| **it == bytes).count();
    assert_eq!((count(&[3, 0, 0, 0, 0]), count(&[1])), (2, 1));
}

fn program(bench: &mut Bench) -> (ProgramStage, String) {
    bench.member().driver.describe(0.0).program.unwrap()
}

#[test]
fn a_program_of_the_users_is_sent_heard_and_stopped_and_gets_no_commands() {
    let mut bench = Bench::of(PYBRICKS, &[]);
    let since = bench.now;
    bench.member().driver.run_program(since, vec![7; 400]);
    bench.wait(3.0);
    bench.fleet.stop(bench.now);
    bench.wait(1.0);
    let (stage, output) = program(&mut bench);
    assert!(stage == ProgramStage::Running && output.starts_with("robot motors=ABC"), "{output}");
    assert!(bench.fleet.runs_programs() && !bench.member().can_be_armed());
    assert!(bench.written_since(since + 0.1).iter().all(|bytes| bytes[0] != 6));

    let pressed = bench.now;
    bench.fleet.stop_programs(pressed);
    bench.wait(1.0);
    assert_eq!((bench.written_since(pressed)[0], bench.fleet.runs_programs()), (&[0][..], false));
    assert_eq!(program(&mut bench).0, ProgramStage::Ended);

    bench.connect(0);
    bench.wait_until_ready();
    assert!(bench.member().can_be_armed());
}

#[test]
fn a_program_that_is_stopped_on_its_way_or_is_too_large_never_starts() {
    for (size, is_stopped) in [(5_000, true), (20_000, false)] {
        let mut bench = Bench::of(PYBRICKS, &[]);
        let since = bench.now;
        bench.member().driver.run_program(since, vec![7; size]);
        bench.wait(1.0);
        if is_stopped {
            bench.fleet.stop_programs(bench.now);
        }
        bench.wait(5.0);
        let (stage, output) = program(&mut bench);
        assert_eq!(
            (stage, output.contains("this hub holds 16000")),
            (ProgramStage::Ended, !is_stopped)
        );
        assert!(!bench.written_since(since).contains(&&[1][..]));
    }
}

#[test]
fn a_uart_that_answers_neither_question_is_taken_for_nothing() {
    let mut driver = Driver::default();
    driver.open(0.0, Some(ROOT.family));
    for now in (0..700).map(|step| f64::from(step) / 100.0) {
        driver.poll(now);
        driver.written(now);
        driver.receive(now, &Packet { channel: 1, bytes: b"temperature 21\n".into() });
    }
    assert!(driver.make().is_none() && matches!(driver.phase(), Phase::Lost(_)));
}

#[test]
fn a_robot_describes_its_own_build_until_its_owner_has_a_say() {
    let example = b"robot motors=CD wheel=42 track=95 speed=600 sensors=echo name=Tiny Tim *";
    let sum = example[..example.len() - 2].iter().fold(0_u8, |sum, it| sum.wrapping_add(*it));
    let line =
        Packet::serial([b"boot: ok\r\n", &example[..], format!("{sum}\r\n").as_bytes()].concat());
    let mut driver = Driver::default();
    driver.open(0.0, None);
    (0..2).for_each(|_| driver.receive(0.0, &line));
    let base = driver.state.build.base;
    assert_eq!((driver.state.build.ports(), base.wheel_size, base.track), ([2, 3], 42.0, 95.0));
    assert_eq!(
        (driver.name(), driver.phase(), driver.saved_build()),
        (Some("Tiny Tim"), &Phase::Ready, None)
    );

    driver.set_up(0.0, "track", "100").unwrap();
    driver.receive(0.0, &line);
    assert_eq!(driver.state.build.base.track, 100.0);
    driver.receive(0.0, &Packet::serial(Reply::Robot(Description::default()).line()));
    assert!(driver.describe(0.0).obstacle.unwrap().contains("no motor on port C"));
}
