//! A robot built on a LEGO Powered Up hub, with LEGO's own firmware.

pub mod firmware;
pub mod wire;

use crate::build::DRIVING_BASE;
use crate::emulator::emulated;
use crate::make::{Family, Kit, Make};
use crate::protocol::{Cut, PING, Pace, Packet, Protocol, RobotState, Stream, Timer};
use crate::reckoning::{MOTOR_LAG, Motion, Wheels};
use botyard_core::robot::sensors::{COLOUR, ODOMETRY, ULTRASONIC};
use std::collections::BTreeMap;
use wire::{ACKNOWLEDGED, BATTERY, BRAKE, Device, Message, REQUEST_ONCE, UPDATE};

pub const POWERED_UP: Make = Make {
    title: "LEGO Powered Up",
    model: "powered-up",
    family: FAMILY,
    track: 0.12,
    top_speed: 0.3,
    feels_a_touch: true,
    build: Some(Kit { ports: PORTS, ..DRIVING_BASE }),
    firmware: emulated(|| Box::<firmware::Hub>::default()),
    wear: Make::USUAL_WEAR,
};

pub const FAMILY: Family = Family {
    name: "Powered Up",
    gatt: Some(&wire::GATT),
    protocol: || Box::<Hub>::default(),
    delay: [0.015, 0.04],
    losses: [0.02, 0.02],
};

/// Two commands each time, and the questions, keep under 20 messages a second.
const PERIOD: f64 = 0.12;
const COMMAND_MILLISECONDS: i16 = 400;
/// Seconds for a command to get there and a report to get back.
const ROUND_TRIP: f64 = 0.07;
const PORTS: usize = 4;
const NO_ECHO: i32 = 0xFFFF;
const NO_COLOUR: i32 = 255;

#[derive(Default)]
pub struct Hub {
    stream: Stream,
    ports: BTreeMap<u8, Plugged>,
    ping: Timer,
}

struct Plugged {
    device: Device,
    /// A motor with no timer may still be running on a command from before the link was lost.
    needs_brake: bool,
    subscription: Timer,
    is_subscribed: bool,
    value: Option<i32>,
}

impl Protocol for Hub {
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool {
        // There is no checksum. But a notification that is one whole message is not the rest of another.
        if matches!(Message::cut(&packet.bytes), Cut::Message(_, size) if size == packet.bytes.len())
        {
            self.stream.clear();
        }
        let messages = self.stream.push(&packet.bytes, Message::cut);
        for message in &messages {
            state.recognise(POWERED_UP);
            self.note(message, state);
        }
        if !messages.is_empty() {
            self.refit(state);
            self.read_ports(now, state);
        }
        !messages.is_empty()
    }

    fn ask(&mut self, now: f64, _: &mut RobotState) -> Option<Packet> {
        if let Some((&port, motor)) = self.ports.iter_mut().find(|(_, it)| it.needs_brake) {
            motor.needs_brake = false;
            return Some(sure_brake(port));
        }
        let mut waiting = self.ports.iter_mut().filter(|(_, plugged)| !plugged.is_subscribed);
        let subscription = waiting.find_map(|(&port, plugged)| {
            let (mode, delta, _) = plugged.device.mode()?;
            let message = Message::Subscribe { port, mode, delta, is_confirmation: false };
            plugged.subscription.is_due(now, 1.0).then_some(message)
        });
        // A value that does not change sends nothing, so silence would not show a lost link.
        let ping = Message::Property { property: BATTERY, operation: REQUEST_ONCE, value: None };
        Some(subscription.or_else(|| self.ping.is_due(now, PING).then_some(ping))?.packet())
    }

    fn period(&self) -> f64 {
        PERIOD
    }

    fn drive(&mut self, _: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        let (build, step) = (&state.build, state.build.speed_step());
        let levels = pace.levels(step, 100.0);
        let command = |(port, speed): (u8, i8)| match self.device(port) {
            Some(Device::EncoderMotor) => {
                Message::SpeedForTime { port, milliseconds: COMMAND_MILLISECONDS, speed }.packet()
            }
            _ => Message::Power { port, power: speed }.packet(),
        };
        let packets = build.ports().into_iter().zip(build.percents(levels)).map(command).collect();
        (Motion::Speeds(Wheels::from(levels.map(f64::from)) * step), packets)
    }

    fn stop(&mut self, state: &RobotState) -> Vec<Packet> {
        // Until it has said what is plugged in, a power could go to a light or a sensor.
        let wheels = state.build.ports().into_iter().filter(|&port| self.is_motor(port));
        wheels.map(|port| Message::Power { port, power: BRAKE }.packet()).collect()
    }

    fn leave(&mut self, state: &RobotState) -> Vec<Packet> {
        let wheels = state.build.ports().into_iter().filter(|&port| self.is_motor(port));
        wheels.map(sure_brake).collect()
    }

    fn refit(&mut self, state: &mut RobotState) {
        let motors: Vec<u8> =
            self.ports.keys().copied().filter(|&port| self.is_motor(port)).collect();
        state.find_wheels(&motors);
        state.motors = motors;
        state.motors.retain(|&port| self.device(port) == Some(Device::EncoderMotor));
    }

    fn turn_motor(&mut self, port: u8, speed: i8) -> Option<Packet> {
        Some(Message::SpeedForTime { port, milliseconds: COMMAND_MILLISECONDS, speed }.packet())
    }

    fn limit(&self, state: &RobotState) -> Option<&'static str> {
        let is_timed = |&port: &u8| self.device(port) == Some(Device::EncoderMotor);
        state.build.ports().iter().all(is_timed).then_some("stops by itself within 0.4 seconds")
    }
}

impl Hub {
    fn device(&self, port: u8) -> Option<Device> {
        self.ports.get(&port).map(|plugged| plugged.device)
    }

    fn is_motor(&self, port: u8) -> bool {
        matches!(self.device(port), Some(Device::PlainMotor | Device::EncoderMotor))
    }

    fn note(&mut self, message: &Message, state: &mut RobotState) {
        match *message {
            Message::Property { property: BATTERY, operation: UPDATE, value: Some(percent) } => {
                state.battery = Some(format!("{percent}%"));
            }
            Message::Leaving => state.alarm = Some("is switching off"),
            Message::Attached { port, device } if usize::from(port) < PORTS => {
                let (subscription, is_subscribed, value) = Default::default();
                match device.and_then(Device::of) {
                    Some(device) => {
                        let needs_brake = device == Device::PlainMotor;
                        let plugged =
                            Plugged { device, needs_brake, subscription, is_subscribed, value };
                        self.ports.insert(port, plugged)
                    }
                    None => self.ports.remove(&port),
                };
                state.reckoning.forget_counts();
            }
            Message::Error { code: 7, .. } => state.alarm = Some("has a motor that is overloaded"),
            // 1 and 2 are acknowledgements.
            Message::Error { command, code: code @ 3.. } => {
                state.notes.insert("Last error", format!("code {code}, to message {command:#04x}"));
            }
            Message::Subscribe { port, mode, is_confirmation: true, .. } => {
                if let Some(plugged) = self.ports.get_mut(&port) {
                    plugged.is_subscribed = plugged.device.mode().is_some_and(|own| own.0 == mode);
                }
            }
            Message::Values(ref values) => {
                let mut rest = &values[..];
                while let Some((port, bytes)) = rest.split_first()
                    && let Some(plugged) = self.ports.get_mut(port).filter(|it| it.is_subscribed)
                    && let Some((value, after)) = plugged.device.read(bytes)
                {
                    (plugged.value, rest) = (Some(value), after);
                }
            }
            _ => {}
        }
    }

    /// A value is sent whenever it changes, so the last of each still holds.
    fn read_ports(&self, now: f64, state: &mut RobotState) {
        let as_of = now - ROUND_TRIP - MOTOR_LAG;
        let first = |device| self.ports.values().find(|plugged| plugged.device == device)?.value;
        let (distance, colour) = (first(Device::Ultrasonic), first(Device::Colour));
        let degrees = state.build.ports().map(|port| {
            self.ports.get(&port).filter(|plugged| plugged.device == Device::EncoderMotor)?.value
        });
        state.degrees = degrees[0].zip(degrees[1]).map(Into::into);
        if let Some(degrees) = state.degrees {
            state.reckoning.count(state.build.travel(degrees), [as_of; 2]);
        }
        let range = distance.filter(|&it| it != NO_ECHO).map(|it| f64::from(it) / 1000.0);
        state.hear_echo(range, as_of);
        let seen = &mut state.telemetry;
        seen.parts.set(ODOMETRY.name, state.degrees.is_some());
        seen.parts.set(ULTRASONIC.name, distance.is_some());
        seen.parts.set(COLOUR.name, colour.is_some());
        seen.sees_wall = colour.is_some_and(|colour| colour != NO_COLOUR);
    }
}

fn sure_brake(port: u8) -> Packet {
    Packet { channel: ACKNOWLEDGED, ..Message::Power { port, power: BRAKE }.packet() }
}
