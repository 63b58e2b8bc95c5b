//! An emulated Roomba. Like some real ones it reports its mode one too high, and like all of them
//! it drives on when the link drops.

use super::wire::{self, COUNT, ENCODERS, Frame, PASSIVE, Request, SAFE, SPEED_STEP};
use crate::emulator::{Firmware, Machine};
use crate::protocol::{Packet, Stream, Timer};
use crate::reckoning::Wheels;

const FRAME_INTERVAL: f64 = 0.015;
/// The rightmost light bumper's bearing, and how far it sees.
const LIGHT: (f64, f64) = (-1.1, 0.05);

#[derive(Default)]
pub struct Roomba {
    stream: Stream,
    mode: i32,
    streamed: Vec<u8>,
    frames: Timer,
}

impl Firmware for Roomba {
    fn receive(&mut self, _: f64, packet: &Packet, machine: &mut Machine) -> Vec<Packet> {
        for request in self.stream.push(&packet.bytes, Request::cut) {
            match request {
                Request::Start => (self.mode, machine.wanted) = (PASSIVE, Wheels::ZERO),
                _ if self.mode == 0 => {}
                Request::Quit => (self.mode, self.streamed, machine.wanted) = Default::default(),
                Request::Safe => self.mode = SAFE,
                Request::Stream(ids) => self.streamed = ids,
                Request::Drive { right, left } if self.mode == SAFE => {
                    let speeds = Wheels::new(left.into(), right.into()) / 1000.0;
                    machine.wanted = (speeds / SPEED_STEP).round() * SPEED_STEP;
                }
                Request::Drive { .. } | Request::Brushes(_) => {}
            }
        }
        Vec::new()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        if self.streamed.is_empty() || !self.frames.is_due(now, FRAME_INTERVAL) {
            return Vec::new();
        }
        let ([left, right], grains) = (machine.bumper(), std::mem::take(&mut machine.grains));
        let value = |id: u8| match id {
            wire::BUMPS_AND_DROPS => i32::from(left) << 1 | i32::from(right),
            wire::DIRT => grains.min(255) as i32,
            wire::MODE => self.mode + 1,
            wire::LIGHT_BUMPER => i32::from(machine.gap(LIGHT.0) < LIGHT.1) << 5,
            wire::VOLTAGE => (16_000.0 * machine.voltage()) as i32,
            wire::CHARGE => (2_696.0 * machine.charge) as i32,
            wire::CAPACITY => 2_696,
            _ if ENCODERS.contains(&id) => {
                (machine.travel[usize::from(id - ENCODERS[0])] / COUNT).round() as i32
            }
            _ => 0,
        };
        vec![Frame(self.streamed.iter().map(|&id| (id, value(id))).collect()).packet()]
    }
}
