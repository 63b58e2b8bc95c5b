//! An emulated Technic hub, with two large motors back to back on A and B, and a distance sensor on C.

use super::wire::{BATTERY, BRAKE, Device, Message, UPDATE};
use crate::emulator::{DEGREE, Firmware, Machine};
use crate::protocol::{Cut, Packet, Stream, Timer};

const LARGE_MOTOR: u16 = 46;
const DISTANCE_SENSOR: u16 = 62;
/// Which way each motor turns to drive forward.
const SIGNS: [f64; 2] = [-1.0, 1.0];
/// Degrees a second at full speed, which the driver does not know.
const MOTOR_SPEED: f64 = 980.0;
const REPORT_INTERVAL: f64 = 0.03;

pub struct Hub {
    devices: [u16; 3],
    stream: Stream,
    has_announced: bool,
    runs_until: [Option<f64>; 2],
    /// For each port that is subscribed to: the change that is worth a report, and the last value.
    subscriptions: [Option<(u32, Option<i32>)>; 3],
    reports: Timer,
}

impl Default for Hub {
    fn default() -> Self {
        Self::with_motors(LARGE_MOTOR)
    }
}

impl Hub {
    pub fn with_motors(kind: u16) -> Self {
        let (stream, has_announced, runs_until, subscriptions, reports) = Default::default();
        let devices = [kind, kind, DISTANCE_SENSOR];
        Self { devices, stream, has_announced, runs_until, subscriptions, reports }
    }
}

impl Firmware for Hub {
    fn receive(&mut self, now: f64, packet: &Packet, machine: &mut Machine) -> Vec<Packet> {
        let mut answers = Vec::new();
        for message in self.stream.push(&packet.bytes, Message::cut) {
            let (port, percent, until) = match message {
                Message::Property { property: BATTERY, .. } => {
                    answers.push(Message::Property {
                        property: BATTERY,
                        operation: UPDATE,
                        value: Some(machine.percent()),
                    });
                    continue;
                }
                Message::Subscribe { port: port @ ..3, mode, delta, .. } => {
                    self.subscriptions[usize::from(port)] = Some((delta, None));
                    answers.push(Message::Subscribe { port, mode, delta, is_confirmation: true });
                    continue;
                }
                Message::Power { port: port @ ..2, power } => {
                    (port, if power == BRAKE { 0 } else { power }, None)
                }
                Message::SpeedForTime { port: port @ ..2, milliseconds, speed } => {
                    (port, speed, Some(now + f64::from(milliseconds) / 1000.0))
                }
                _ => {
                    answers.push(Message::Error { command: packet.bytes[0], code: 6 });
                    continue;
                }
            };
            let wheel = usize::from(port);
            machine.wanted[wheel] =
                f64::from(percent) / 100.0 * MOTOR_SPEED * DEGREE * SIGNS[wheel];
            self.runs_until[wheel] = until;
        }
        answers.iter().map(Message::packet).collect()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        for (wheel, until) in self.runs_until.iter_mut().enumerate() {
            if until.take_if(|until| now >= *until).is_some() {
                machine.wanted[wheel] = 0.0;
            }
        }
        if !std::mem::replace(&mut self.has_announced, true) {
            let attached =
                |(port, device)| Message::Attached { port, device: Some(device) }.packet();
            return (0..).zip(self.devices).map(attached).collect();
        }
        if !self.reports.is_due(now, REPORT_INTERVAL) {
            return Vec::new();
        }
        let degrees = |wheel: usize| (machine.travel[wheel] / DEGREE * SIGNS[wheel]).round() as i32;
        let values =
            [degrees(0), degrees(1), machine.echo().map_or(0xFFFF, |echo| (echo * 1e3) as i32)];
        let report = |port: usize| {
            let (delta, last) = self.subscriptions[port].as_mut()?;
            let size = Device::of(self.devices[port])?.mode()?.2;
            last.is_none_or(|last| last.abs_diff(values[port]) >= *delta).then(|| {
                *last = Some(values[port]);
                Message::Values([&[port as u8], &values[port].to_le_bytes()[..size]].concat())
                    .packet()
            })
        };
        (0..values.len()).filter_map(report).collect()
    }

    fn is_news(&self, packet: &Packet) -> bool {
        matches!(Message::cut(&packet.bytes), Cut::Message(Message::Attached { .. }, _))
    }

    fn link_opened(&mut self) {
        (self.has_announced, self.subscriptions) = Default::default();
    }
}
