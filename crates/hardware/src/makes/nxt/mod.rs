//! The LEGO NXT, as the ball hunter: two wheels, a hatch, and touch, colour, compass and ultrasonic
//! sensors.
//!
//! It speaks only when asked, one question at a time, and an answer takes up to 60 ms. So a round
//! of questions takes a third of a second, and the compass is asked only in every fourth.

pub mod firmware;
mod motors;
pub mod wire;

use crate::build::{Base, Fittings};
use crate::emulator::emulated;
use crate::make::{Family, Kit, Make};
use crate::protocol::{Pace, Packet, Protocol, RobotState, Stream, Timer};
use crate::reckoning::{MOTOR_LAG, Motion, Wheels};
use botyard_core::base::parameter::joined;
use botyard_core::robot::sensors::{BUMPER, COLOUR, COMPASS, HATCH, ODOMETRY};
use botyard_core::robot::telemetry::Parts;
use botyard_core::world::geometry::angle;
use motors::Motors;
use serde_json::json;
use std::collections::VecDeque;
use wire::{ALL_MOTORS, PENDING, Reply, Request};

pub const NXT: Make = Make {
    title: "LEGO NXT",
    model: "nxt",
    family: FAMILY,
    track: 0.12,
    top_speed: 0.2,
    feels_a_touch: true,
    build: Some(Kit {
        parameters: joined!(Base::DECLARED, Fittings::DECLARED),
        ports: 3,
        usual: || {
            json!({
                "left_port": "B", "right_port": "C", "motor_speed": wire::FULL_SPEED,
                "colour_input": "2", "compass_input": "3", "ultrasonic_input": "4",
            })
        },
    }),
    firmware: emulated(|| Box::<firmware::Brick>::default()),
    wear: Make::USUAL_WEAR,
};

pub const FAMILY: Family = Family {
    name: "NXT",
    gatt: None,
    protocol: || Box::<Brick>::default(),
    delay: [0.02, 0.03],
    losses: [0.0, 0.005],
};

const REPLY_TIMEOUT: f64 = 0.4;
/// How often the status of an I2C transfer is asked for again.
const RETRIES: u32 = 2;
/// Only this resets its power-off timer.
const KEEP_ALIVE: f64 = 50.0;
/// The share of each compass reading that is believed, and the fastest turn in which one is.
const COMPASS_TRUST: f64 = 0.25;
const STEADY: f64 = 0.05;
/// The colour sensor calls nothing black.
const BLACK: i16 = 1;
const NO_ECHO: u8 = 255;

#[derive(Default)]
pub struct Brick {
    stream: Stream,
    motors: Motors,
    has_set_inputs: bool,
    round: VecDeque<Request>,
    rounds: u32,
    /// The question that is out, and when it was asked.
    asked: Option<(Request, f64)>,
    retries: u32,
    transfer_began: f64,
    left: Option<(i32, f64)>,
    /// The reckoned heading of the compass's north.
    north: Option<f64>,
    battery: Timer,
    keep_alive: Timer,
}

impl Protocol for Brick {
    fn receive(&mut self, _: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let replies = self.stream.push(&packet.bytes, Reply::cut);
        for reply in &replies {
            let opcode = reply.packet().bytes[3];
            if let Some((request, asked_at)) =
                self.asked.take_if(|asked| asked.0.opcode() == opcode)
            {
                self.note(request, asked_at, reply, state);
            }
        }
        !replies.is_empty()
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        if let Some(request) = self.motors.work_hatch(now, state) {
            return Some(request.packet());
        }
        if self.asked.take_if(|asked| now - asked.1 > REPLY_TIMEOUT).is_some() {
            self.stream.clear();
        }
        if self.asked.is_some() {
            return None;
        }
        if self.round.is_empty() {
            self.plan_round(now, state);
        }
        let request = self.round.pop_front()?;
        match request {
            Request::InputMode { .. } => {}
            Request::ResetCount { port } => self.motors.forget(port),
            Request::I2cWrite { .. } => (self.transfer_began, self.retries) = (now, 0),
            _ => self.asked = Some((request, now)),
        }
        Some(request.packet())
    }

    fn period(&self) -> f64 {
        0.08
    }

    fn drive(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        let (build, step) = (&state.build, state.build.speed_step());
        let levels = pace.levels(step, 100.0);
        let motion = Motion::Speeds(Wheels::from(levels.map(f64::from)) * step);
        if levels == [0; 2] {
            return (motion, Vec::new());
        }
        let wheels = build.ports().into_iter().zip(build.percents(levels));
        let requests = wheels.filter_map(|(port, power)| {
            self.motors.drive(now, port, power, build.base.motor_speed)
        });
        (motion, requests.map(Request::packet).collect())
    }

    fn stop(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![self.motors.stop().packet()]
    }

    fn rest(&mut self, state: &RobotState) -> Vec<Packet> {
        self.motors.rest(state.build.ports()).into_iter().map(Request::packet).collect()
    }

    fn leave(&mut self, _: &RobotState) -> Vec<Packet> {
        // A braked motor draws current for as long as the brick is on.
        vec![Request::Coast { port: ALL_MOTORS }.packet()]
    }

    fn refit(&mut self, state: &mut RobotState) {
        (self.has_set_inputs, self.round, self.rounds, self.left, self.north) = Default::default();
        state.zeroed_hatch.take_if(|port| Some(*port) != state.build.fittings.hatch_port.0);
        state.notes.clear();
        (state.telemetry.parts, state.telemetry.is_pressed) = (Parts::default(), false);
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        Some(
            "rolls on for about a second, to the end of its wheels' limits, unless a wheel is held",
        )
    }
}

impl Brick {
    fn plan_round(&mut self, now: f64, state: &RobotState) {
        let (parts, [left, right]) = (state.build.fittings, state.build.ports());
        let (touch, colour) = (parts.touch_input.0, parts.colour_input.0);
        let (compass, ultrasonic) = (parts.compass_input.0, parts.ultrasonic_input.0);
        let round = &mut self.round;
        if !std::mem::replace(&mut self.has_set_inputs, true) {
            // The brick still holds whatever was left of the limits that it was last given.
            round.extend([left, right].map(|port| Request::ResetCount { port }));
            let inputs = [touch, colour, compass, ultrasonic];
            let kinds = inputs.into_iter().zip([wire::TOUCH, wire::COLOUR, wire::I2C, wire::I2C]);
            round.extend(
                kinds.filter_map(|(port, kind)| Some(Request::InputMode { port: port?, kind })),
            );
        }
        round.extend(self.battery.is_due(now, 10.0).then_some(Request::Battery));
        round.extend(self.keep_alive.is_due(now, KEEP_ALIVE).then_some(Request::KeepAlive));
        round.extend([left, right].map(|port| Request::MotorState { port }));
        // Each transfer runs while a plain sensor is being asked. So the colour, which tells a
        // wall from a ball, is never older than the echo.
        let compass = compass.filter(|_| self.rounds.is_multiple_of(4));
        for (i2c, length, plain) in [(ultrasonic, 1, colour), (compass, 2, touch)] {
            round.extend(i2c.map(|port| Request::I2cWrite { port, length, wants_reply: false }));
            round.extend(plain.map(|port| Request::Input { port }));
            round.extend(i2c.map(|port| Request::I2cStatus { port }));
        }
        self.rounds += 1;
    }

    fn note(&mut self, request: Request, asked_at: f64, reply: &Reply, state: &mut RobotState) {
        let (fittings, seen) = (state.build.fittings, &mut state.telemetry);
        match (request, reply) {
            (_, &Reply::MotorState { port, is_running, tacho, rotation }) => {
                self.motors.count(port, tacho, is_running, asked_at);
                self.count(port, (rotation, asked_at - MOTOR_LAG), state);
            }
            (_, &Reply::Input { port, is_valid: true, scaled }) => {
                if Some(port) == fittings.touch_input.0 {
                    seen.parts.set(BUMPER.name, true);
                    state.feel_bumper(scaled == 1, scaled == 1);
                } else if Some(port) == fittings.colour_input.0 {
                    seen.parts.set(COLOUR.name, true);
                    seen.sees_wall = scaled > BLACK;
                }
            }
            (_, &Reply::Battery { millivolts }) => {
                state.battery = Some(format!("{:.1} V", f64::from(millivolts) / 1000.0));
            }
            (Request::I2cStatus { port }, Reply::I2cStatus { ready: 1.. }) => {
                self.round.push_front(Request::I2cRead { port });
            }
            (
                Request::I2cStatus { .. },
                Reply::I2cStatus { .. } | Reply::Refused { status: PENDING, .. },
            ) if self.retries < RETRIES => {
                self.retries += 1;
                self.round.push_front(request);
            }
            (Request::I2cRead { port }, Reply::I2cRead(data)) => match data[..] {
                [centimetres] if Some(port) == fittings.ultrasonic_input.0 => {
                    let range = (centimetres != NO_ECHO).then(|| f64::from(centimetres) / 100.0);
                    state.hear_echo(range, self.transfer_began - MOTOR_LAG);
                }
                [halves @ ..180, odd @ ..2] if Some(port) == fittings.compass_input.0 => {
                    self.take_bearing(2 * u16::from(halves) + u16::from(odd), state);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn count(&mut self, port: u8, count: (i32, f64), state: &mut RobotState) {
        let [left_port, right_port] = state.build.ports();
        if port == left_port {
            self.left = Some(count);
        } else if let Some(left) = self.left.take().filter(|_| port == right_port) {
            state.degrees = Some([left.0, count.0]);
            state.reckoning.count(state.build.travel([left.0, count.0]), [left.1, count.1]);
            state.telemetry.parts.set(ODOMETRY.name, true);
            state.telemetry.parts.set(HATCH.name, state.build.fittings.hatch_port.0.is_some());
            state.is_ready = true;
        }
    }

    /// The compass is slow, and the wheels drift. So the compass steers the wheels' heading.
    fn take_bearing(&mut self, degrees: u16, state: &mut RobotState) {
        state.notes.insert("Compass", format!("{degrees}° from north"));
        state.telemetry.parts.set(COMPASS.name, true);
        let (reckoning, moment) = (&mut state.reckoning, self.transfer_began - MOTOR_LAG);
        let [before, heading] =
            [moment - 0.2, moment].map(|time| reckoning.expected(time).heading());
        if angle::wrap(heading - before).abs() < STEADY {
            let clockwise = f64::from(degrees).to_radians();
            let north = *self.north.get_or_insert(heading + clockwise);
            reckoning.steer_toward(north - clockwise, moment, COMPASS_TRUST);
        }
    }
}
