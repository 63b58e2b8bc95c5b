//! Botyard's own protocol, in lines of text. A home-built robot speaks it directly, and a LEGO hub
//! through a small program that its driver uploads.

pub mod board;
pub mod wire;

use crate::make::Make;
use crate::protocol::{Pace, Packet, Protocol, RobotState, Stream, Timer};
use crate::reckoning::{MOTOR_LAG, Motion, Wheels};
use botyard_core::base::parameter::Settings;
use botyard_core::robot::sensors::{BUMPER, ODOMETRY, ULTRASONIC};
use wire::{Description, Readings, Reply, Request};

/// Three commands in a row must be lost for one to run out.
pub const PERIOD: f64 = 0.08;
pub const LIMIT: &str = "stops by itself within half a second";
/// Every line is answered with readings, so they are asked for only after this many idle seconds.
const IDLE: f64 = 0.12;
const HELLO: f64 = 0.4;
/// Seconds for a command to get there and its answer to get back.
const ROUND_TRIP: f64 = 0.07;

pub struct Session {
    make: Make,
    /// Puts a line in a packet.
    wrap: fn(Vec<u8>) -> Packet,
    stream: Stream,
    robot: Option<Description>,
    hello: Timer,
    wrote_at: f64,
}

impl Session {
    pub fn new(make: Make, wrap: fn(Vec<u8>) -> Packet) -> Self {
        let (stream, robot, hello, wrote_at) = Default::default();
        Self { make, wrap, stream, robot, hello, wrote_at }
    }

    fn packet(&self, request: &Request) -> Packet {
        (self.wrap)(request.line())
    }

    fn meet(&mut self, robot: Description, state: &mut RobotState) {
        state.recognise(self.make);
        let sizes =
            [("wheel_size", robot.wheel), ("track", robot.track), ("motor_speed", robot.speed)];
        let given = sizes.into_iter().filter_map(|(name, size)| Some((name.into(), size?.into())));
        state.suggest(&Settings::from_iter(given));
        let parts = &mut state.telemetry.parts;
        parts.set(ODOMETRY.name, robot.has_encoders);
        parts.set(ULTRASONIC.name, robot.has_echo);
        parts.set(BUMPER.name, robot.has_bumper);
        (state.name, state.motors) = (robot.name.clone(), robot.motors.clone());
        self.robot = Some(robot);
        self.refit(state);
    }
}

fn note(robot: &Description, readings: Readings, as_of: f64, state: &mut RobotState) {
    let [left, right] = state.build.ports().map(|port| readings.degrees[usize::from(port)]);
    state.degrees = left.zip(right).map(Into::into).filter(|_| robot.has_encoders);
    if let Some(degrees) = state.degrees {
        state.reckoning.count(state.build.travel(degrees), [as_of; 2]);
    }
    if robot.has_echo {
        state.hear_echo(readings.echo.map(|range| f64::from(range) / 1000.0), as_of);
    }
    state.feel_bumper(readings.is_pressed, readings.is_pressed);
    state.battery = Some(match readings.millivolts {
        Some(millivolts) => format!("{:.1} V", f64::from(millivolts) / 1000.0),
        None => "not measured".into(),
    });
}

impl Protocol for Session {
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let replies = self.stream.push(&packet.bytes, Reply::cut);
        let is_heard = !replies.is_empty();
        for reply in replies {
            match (reply, &self.robot) {
                (Reply::Robot(robot), _) => self.meet(robot, state),
                (Reply::State(readings), Some(robot)) => {
                    note(robot, readings, now - ROUND_TRIP - MOTOR_LAG, state);
                }
                (Reply::State(_), None) => {}
            }
        }
        is_heard
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        // A hub looks again for motors whenever it is greeted.
        if !state.is_ready {
            return self.hello.is_due(now, HELLO).then(|| self.packet(&Request::Hello));
        }
        (now - self.wrote_at >= IDLE).then(|| {
            self.wrote_at = now;
            self.packet(&Request::Read)
        })
    }

    fn period(&self) -> f64 {
        PERIOD
    }

    fn drive(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        let (build, step) = (&state.build, state.build.speed_step());
        let levels = pace.levels(step, 100.0);
        if levels != [0; 2] {
            self.wrote_at = now;
        }
        let go = Request::Go(build.ports().into_iter().zip(build.percents(levels)).collect());
        (Motion::Speeds(Wheels::from(levels.map(f64::from)) * step), vec![self.packet(&go)])
    }

    fn stop(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![self.packet(&Request::Stop)]
    }

    fn turn_motor(&mut self, port: u8, percent: i8) -> Option<Packet> {
        Some(self.packet(&Request::Go(vec![(port, percent)])))
    }

    fn refit(&mut self, state: &mut RobotState) {
        self.robot.iter().for_each(|robot| state.find_wheels(&robot.motors));
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        Some(LIMIT)
    }
}
