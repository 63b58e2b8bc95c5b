//! An emulated NXT, built as the driver expects at first: hatch on A, wheels on B and C, and touch,
//! colour, compass and ultrasonic on inputs 1 to 4. Its motors run on when the link drops.

use super::wire::{ALL_MOTORS, FULL_SPEED, I2C, PENDING, Reply, Request};
use crate::emulator::{DEGREE, Firmware, Machine};
use crate::protocol::{Cut, Packet, Stream, field};

/// Degrees a second that a loaded motor can reach, whatever it is regulated to.
const MOTOR_SPEED: f64 = 840.0;
/// The hatch is closed past this many degrees.
const CLOSED: f64 = 60.0;
const TRANSFER_TIME: f64 = 0.02;
/// Where north is, anticlockwise from the arena's x axis, in degrees.
const NORTH: f64 = 70.0;
const NOT_SET_UP: u8 = 0xE0;

#[derive(Default)]
pub struct Brick {
    stream: Stream,
    motors: [Motor; 3],
    inputs: [Option<[u8; 2]>; 4],
    /// For each input: when its transfer is over, and what it has read.
    transfers: [Option<(f64, Vec<u8>)>; 4],
    clock: f64,
}

#[derive(Clone, Copy, Default)]
struct Motor {
    power: i8,
    is_running: bool,
    is_limited: bool,
    /// All three are counted from where it was switched on.
    target: f64,
    degrees: f64,
    reset_at: f64,
}

impl Brick {
    fn obey(&mut self, now: f64, request: Request, machine: &Machine) -> Option<Reply> {
        let refusal = |status| Reply::Refused { opcode: request.opcode(), status };
        match request {
            Request::Motor { port, power, limit } => {
                for motor in self.motors_on(port) {
                    motor.target += f64::from(limit) * if power > 0 { 1.0 } else { -1.0 };
                    (motor.power, motor.is_running, motor.is_limited) = (power, true, limit > 0);
                }
            }
            Request::Coast { port } => {
                self.motors_on(port).for_each(|motor| motor.is_running = false)
            }
            Request::ResetCount { port } => {
                let motor = self.motors.get_mut(usize::from(port))?;
                (motor.target, motor.reset_at) = (motor.degrees, motor.degrees);
            }
            Request::InputMode { port, kind } => {
                *self.inputs.get_mut(usize::from(port))? = Some(kind)
            }
            Request::MotorState { port } => {
                let Motor { is_running, degrees, reset_at, .. } =
                    *self.motors.get(usize::from(port))?;
                let [tacho, rotation] = [degrees - reset_at, degrees].map(|it| it.round() as i32);
                return Some(Reply::MotorState { port, is_running, tacho, rotation });
            }
            Request::Input { port } => {
                let is_valid = port < 2 && self.inputs[usize::from(port)].is_some();
                let colour = if machine.sees_wall() { 6 } else { 1 };
                let scaled = if port == 0 { machine.touch().is_some().into() } else { colour };
                return Some(Reply::Input { port, is_valid, scaled });
            }
            Request::Battery => {
                return Some(Reply::Battery { millivolts: (8_100.0 * machine.voltage()) as u16 });
            }
            Request::KeepAlive => return Some(Reply::KeepAlive { sleep_milliseconds: 600_000 }),
            Request::I2cWrite { port, wants_reply, .. } => {
                let bearing =
                    (NORTH - machine.compass().to_degrees()).round().rem_euclid(360.0) as u16;
                let data = match port {
                    2 => vec![(bearing / 2) as u8, (bearing % 2) as u8],
                    3 => vec![machine.echo().map_or(255, |echo| (echo * 100.0).round() as u8)],
                    _ => return None,
                };
                let is_set_up = self.inputs[usize::from(port)] == Some(I2C);
                self.transfers[usize::from(port)] =
                    is_set_up.then_some((now + TRANSFER_TIME, data));
                return wants_reply.then_some(Reply::I2cWritten);
            }
            Request::I2cStatus { port } | Request::I2cRead { port } => {
                let transfer = self.transfers.get_mut(usize::from(port))?;
                return Some(match transfer {
                    None => refusal(NOT_SET_UP),
                    Some((over_at, _)) if now < *over_at => refusal(PENDING),
                    Some((_, data)) if request == (Request::I2cStatus { port }) => {
                        Reply::I2cStatus { ready: data.len() as u8 }
                    }
                    Some(_) => Reply::I2cRead(transfer.take()?.1),
                });
            }
        }
        None
    }

    fn motors_on(&mut self, port: u8) -> impl Iterator<Item = &mut Motor> {
        let motors = (0..).zip(&mut self.motors);
        motors.filter(move |(own, _)| port == *own || port == ALL_MOTORS).map(|(_, motor)| motor)
    }
}

impl Firmware for Brick {
    fn receive(&mut self, now: f64, packet: &Packet, machine: &mut Machine) -> Vec<Packet> {
        let requests = self.stream.push(&packet.bytes, telegram).into_iter().flatten();
        requests.filter_map(|request| Some(self.obey(now, request, machine)?.packet())).collect()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        let seconds = now - std::mem::replace(&mut self.clock, now);
        let speeds = self.motors.each_mut().map(|motor| {
            let is_there = (motor.degrees - motor.target) * f64::from(motor.power) >= 0.0;
            motor.is_running &= !(motor.is_limited && is_there);
            let speed = f64::from(motor.is_running) * f64::from(motor.power) / 100.0 * FULL_SPEED;
            speed.clamp(-MOTOR_SPEED, MOTOR_SPEED)
        });
        self.motors[0].degrees += speeds[0] * seconds;
        machine.closes_hatch = self.motors[0].degrees > CLOSED;
        for wheel in 0..2 {
            self.motors[wheel + 1].degrees = machine.travel[wheel] / DEGREE;
            machine.wanted[wheel] = speeds[wheel + 1] * DEGREE;
        }
        Vec::new()
    }
}

/// A brick believes every length, so bytes that are not a telegram put it out of step.
fn telegram(bytes: &[u8]) -> Cut<Option<Request>> {
    let length = field(bytes, 0).map(|length| 2 + usize::from(u16::from_le_bytes(length)));
    match length.and_then(|length| bytes.get(..length)).map(|it| (Request::cut(it), it.len())) {
        Some((Cut::Message(request, _), length)) => Cut::Message(Some(request), length),
        Some((_, length)) => Cut::Message(None, length),
        None => Cut::Incomplete,
    }
}
