//! The robot's side of the protocol, emulated.

use super::wire::{Description, LIFETIME, Readings, Reply, Request};
use crate::emulator::Machine;
use crate::protocol::Stream;
use crate::reckoning::Wheels;
use std::f64::consts::PI;

/// Until it has been spoken to, it describes itself this often.
const ANNOUNCING: f64 = 0.5;

/// What an emulated robot runs. Tests put the true program here, under MicroPython.
pub trait Program {
    /// Takes what has arrived since its last step, and gives what it says.
    fn step(&mut self, now: f64, heard: &[u8], machine: &mut Machine) -> Vec<u8>;
}

/// Starts what has been uploaded to a hub.
pub type Launch = fn(&[u8]) -> Box<dyn Program>;

/// Its left wheel is on port A, and its right on B.
pub struct Board {
    robot: Description,
    /// Metres forward for each degree of each motor.
    degree: Wheels,
    /// A motor with no regulator slows as the battery sags.
    is_regulated: bool,
    millivolts: Option<f64>,
    stream: Stream,
    percents: Wheels,
    runs_until: f64,
    announces_at: Option<f64>,
}

impl Board {
    /// LEGO's driving base, with an arm on port C.
    pub fn on_hub() -> Self {
        let robot = Description {
            motors: vec![0, 1, 2],
            speed: Some(1000),
            has_encoders: true,
            has_echo: true,
            has_bumper: true,
            ..Description::default()
        };
        Self {
            degree: Wheels::new(-1.0, 1.0) * PI * 0.056 / 360.0,
            is_regulated: true,
            millivolts: Some(8_200.0),
            announces_at: Some(0.0),
            ..Self::home_built(robot)
        }
    }

    pub fn home_built(robot: Description) -> Self {
        Self {
            degree: Wheels::splat(PI * f64::from(robot.wheel.unwrap_or_default()) / 360e3),
            robot,
            is_regulated: false,
            millivolts: None,
            stream: Stream::default(),
            percents: Wheels::ZERO,
            runs_until: 0.0,
            announces_at: None,
        }
    }

    fn obey(&mut self, now: f64, request: Request, machine: &Machine) -> Reply {
        match request {
            Request::Hello => return Reply::Robot(self.robot.clone()),
            Request::Go(motors) => {
                let percent = |port| motors.iter().find(|it| it.0 == port).map_or(0, |it| it.1);
                self.percents = Wheels::new(percent(0).into(), percent(1).into());
                self.runs_until = now + LIFETIME;
            }
            Request::Stop => self.runs_until = now,
            Request::Read => {}
        }
        let mut readings = Readings {
            echo: machine.echo().filter(|_| self.robot.has_echo).map(|it| (it * 1e3) as i32),
            is_pressed: self.robot.has_bumper && machine.touch().is_some(),
            millivolts: self.millivolts.map(|full| (full * machine.voltage()) as i32),
            ..Readings::default()
        };
        let turned = (machine.travel / self.degree).round().to_array();
        for &port in self.robot.motors.iter().filter(|_| self.robot.has_encoders) {
            let port = usize::from(port);
            readings.degrees[port] = Some(turned.get(port).map_or(0, |&it| it as i32));
        }
        Reply::State(readings)
    }
}

impl Program for Board {
    fn step(&mut self, now: f64, heard: &[u8], machine: &mut Machine) -> Vec<u8> {
        let mut said = Vec::new();
        for request in self.stream.push(heard, Request::cut).into_iter().flatten() {
            self.announces_at = None;
            said.extend(self.obey(now, request, machine).line());
        }
        if let Some(due) = self.announces_at.as_mut().filter(|due| now >= **due) {
            *due = now + ANNOUNCING;
            said.extend(Reply::Robot(self.robot.clone()).line());
        }
        let supply = if self.is_regulated { 1.0 } else { machine.voltage() };
        let full = f64::from(self.robot.speed.unwrap_or_default()) * supply * self.degree;
        machine.wanted = self.percents / 100.0 * full * f64::from(now < self.runs_until);
        said
    }
}
