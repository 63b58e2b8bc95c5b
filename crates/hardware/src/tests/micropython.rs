//! The true firmware and hub programs, under a true MicroPython, against the true driver. A hub's
//! program is whatever was uploaded to it. `micropython.py` fakes the pins, motors, radio and clock.

use super::*;
use crate::emulator::{Firmware, Machine};
use crate::line_protocol::board::Program;
use crate::makes::{home_built, pybricks, spike};
use crate::reckoning::Wheels;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// It takes one step for each line that it is sent, so its time is the bench's.
struct MicroPython {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl MicroPython {
    fn run(board: &str, program: &[u8]) -> Box<dyn Program> {
        let harness = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/micropython.py");
        let mut command = Command::new("micropython");
        command.args([harness, board]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        writeln!(process.stdin.as_ref().unwrap(), "{}", json!(program)).unwrap();
        Box::new(Self { answers: BufReader::new(process.stdout.take().unwrap()), process })
    }
}

impl Program for MicroPython {
    fn step(&mut self, now: f64, heard: &[u8], machine: &mut Machine) -> Vec<u8> {
        let world = json!({
            "now": (now * 1e3).round() as i64,
            "heard": heard,
            "travel": machine.travel.to_array(),
            "echo": machine.echo(),
            "is_pressed": machine.touch().is_some(),
        });
        writeln!(self.process.stdin.as_ref().unwrap(), "{world}").unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        let (speeds, said): ([f64; 2], _) = serde_json::from_str(&answer).expect(&answer);
        machine.wanted = Wheels::from(speeds);
        said
    }
}

impl Drop for MicroPython {
    fn drop(&mut self) {
        drop((self.process.kill(), self.process.wait()));
    }
}

/// With every sensor wired, as its comments say to.
fn main_py(link: &str) -> Box<dyn Firmware> {
    let mut source = include_str!("../../../../firmware/main.py").to_owned();
    for (setting, wired) in [
        ("int]] = {}", r#"int]] = {"A": (21, 22), "B": (26, 27)}"#),
        ("int] | None = None", "int] | None = (4, 5)"),
        ("PIN: int | None = None", "PIN: int | None = 13"),
    ] {
        assert_eq!(source.matches(setting).count(), 1);
        source = source.replace(setting, wired);
    }
    Box::new(home_built::firmware::Uart::running(MicroPython::run(link, source.as_bytes())))
}

fn drives_senses_and_stops_without_its_link(
    make: Make,
    is_on_cable: bool,
    firmware: fn() -> Box<dyn Firmware>,
) {
    if Command::new("micropython").args(["-c", ""]).status().is_err() {
        return eprintln!("skipped: there is no micropython on the path");
    }
    let mut bench = Bench::of(make, &[("robots.built.start", r#"{"at": [[0.5, 0.5, 3.14159]]}"#)]);
    bench.robots[0].emulator.firmware = firmware();
    *bench.member() = Member { seat: Some(0), is_fenced: Some(false), ..Member::default() };
    bench.connect(0);
    if is_on_cable {
        let now = bench.now;
        bench.member().driver.open(now, None);
    }
    bench.wait_until_ready();
    bench.wait(0.5);
    assert_eq!((bench.member().driver.make(), bench.member().can_be_armed()), (Some(make), true));
    let seen = |bench: &mut Bench| bench.member().driver.state.telemetry;
    assert!((seen(&mut bench).echo.unwrap() - 0.4).abs() < 0.04);

    bench.arm(Some([1.0, 0.0]));
    bench.wait(2.0);
    let odometry = bench.member().driver.state.degrees.unwrap();
    let counted = bench.member().driver.state.build.travel(odometry);
    assert!(counted.abs_diff_eq(Wheels::splat(0.27), 0.03), "{counted}");
    assert!((bench.truth().position.x - 0.21).abs() < 0.03, "{:?}", bench.truth());
    bench.wait(2.0);
    assert!(seen(&mut bench).is_pressed);

    bench.arm(Some([-1.0, 0.0]));
    bench.wait(1.0);
    assert!(bench.is_moving());
    bench.robots[0].is_linked = false;
    bench.wait(0.5);
    assert_eq!(bench.robots[0].emulator.machine.wanted, Wheels::ZERO);
    assert!(bench.robots[0].emulator.machine.body().unwrap().velocity.linear.length() < 0.01);

    bench.wait(2.0);
    bench.connect(0);
    bench.wait_until_ready();
    bench.arm(Some([-1.0, 0.0]));
    bench.wait(0.5);
    assert!(bench.is_moving());
}

#[test]
fn spike_prime() {
    drives_senses_and_stops_without_its_link(SPIKE_PRIME, false, || {
        Box::new(spike::firmware::Hub::launching(|file| MicroPython::run("spike", file)))
    });
}

#[test]
fn pybricks_hub() {
    drives_senses_and_stops_without_its_link(PYBRICKS, false, || {
        Box::new(pybricks::firmware::Hub::launching(|mpy| MicroPython::run("pybricks", mpy)))
    });
}

#[test]
fn home_built_by_radio() {
    drives_senses_and_stops_without_its_link(HOME_BUILT, false, || main_py("radio"));
}

#[test]
fn home_built_by_cable() {
    drives_senses_and_stops_without_its_link(HOME_BUILT, true, || main_py("cable"));
}
