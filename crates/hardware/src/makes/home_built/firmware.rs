//! An emulated board, with two plain motors.

use crate::emulator::{Firmware, Machine};
use crate::line_protocol::board::{Board, Program};
use crate::line_protocol::wire::Description;
use crate::protocol::Packet;

/// Bytes in a notification, on a link that has agreed on no more.
const NOTIFICATION: usize = 20;

pub struct Uart {
    program: Box<dyn Program>,
    heard: Vec<u8>,
}

impl Uart {
    pub fn running(program: Box<dyn Program>) -> Self {
        Self { program, heard: Vec::new() }
    }

    /// Every one has a bumper. The sensors are encoders and an ultrasonic sensor.
    pub fn with_sensors(has_sensors: bool) -> Self {
        Self::running(Box::new(Board::home_built(Description {
            motors: vec![0, 1],
            wheel: Some(65),
            track: Some(130),
            speed: Some(700),
            has_encoders: has_sensors,
            has_echo: has_sensors,
            has_bumper: true,
            name: None,
        })))
    }
}

impl Firmware for Uart {
    fn receive(&mut self, _: f64, packet: &Packet, _: &mut Machine) -> Vec<Packet> {
        self.heard.extend(&packet.bytes);
        Vec::new()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        let said = self.program.step(now, &std::mem::take(&mut self.heard), machine);
        said.chunks(NOTIFICATION).map(|bytes| Packet { channel: 1, bytes: bytes.into() }).collect()
    }
}
