//! A made-up robot, which shows the least that a make needs. Only the tests have it.
//!
//! It has the body of a Root, two wheels without encoders, and a bumper.

mod firmware;
mod wire;

use crate::emulator::emulated;
use crate::make::{Family, Make};
use crate::protocol::{PING, Pace, Packet, Protocol, RobotState, Timer};
use crate::reckoning::{Motion, Wheels};
use botyard_core::robot::sensors::BUMPER;
use wire::{Request, SPEED_STEP, Status};

pub const SAMPLE: Make = Make {
    title: "Sample",
    model: "root",
    family: Family {
        name: "Sample",
        gatt: Some(&wire::GATT),
        protocol: || Box::<Sample>::default(),
        delay: [0.015, 0.04],
        losses: [0.02, 0.02],
    },
    track: 0.103,
    top_speed: 0.1,
    feels_a_touch: true,
    build: None,
    firmware: emulated(|| Box::<firmware::Board>::default()),
    wear: Make::USUAL_WEAR,
};

#[derive(Default)]
struct Sample {
    ping: Timer,
}

impl Protocol for Sample {
    fn receive(&mut self, _: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let Some(Status { bumper: [left, right] }) = Status::decode(packet) else {
            return false;
        };
        state.recognise(SAMPLE);
        state.telemetry.parts.set(BUMPER.name, true);
        state.feel_bumper(left, right);
        state.is_ready = true;
        true
    }

    fn ask(&mut self, now: f64, _: &mut RobotState) -> Option<Packet> {
        self.ping.is_due(now, PING).then(|| Request::Status.packet())
    }

    fn period(&self) -> f64 {
        0.05
    }

    fn drive(&mut self, _: f64, pace: &Pace, _: &RobotState) -> (Motion, Vec<Packet>) {
        let levels = pace.levels(SPEED_STEP, 100.0);
        let motion = Motion::Speeds(Wheels::from(levels.map(f64::from)) * SPEED_STEP);
        (motion, vec![Request::Wheels(levels.map(|level| level as i8)).packet()])
    }

    fn stop(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![Request::Wheels([0; 2]).packet()]
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        Some("stops by itself within a quarter of a second")
    }
}
