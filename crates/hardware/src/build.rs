//! How a robot that its owner built has been put together.

use super::make::{Kit, Make};
use super::reckoning::Wheels;
use botyard_core::base::error::{Error, Result, excerpt};
use botyard_core::base::parameter::{
    self, FromSetting, Kind, Parameter, Settings, choice, number, parameters, switch,
};
use serde_json::{Value, json};
use std::f64::consts::PI;

pub const PORTS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

/// LEGO's usual robot. Its two motors are mounted back to back, so they turn opposite ways.
pub const DRIVING_BASE: Kit = Kit {
    parameters: Base::DECLARED,
    ports: PORTS.len(),
    usual: || json!({"right_port": "B", "left_reversed": true}),
};

/// Counted from 0. `None` for a part that is not fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port(pub Option<u8>);

impl FromSetting for Port {
    fn from_setting(value: &Value) -> Self {
        Self(match value.as_str().map(str::as_bytes) {
            Some(&[letter @ b'A'..=b'F']) => Some(letter - b'A'),
            Some(&[digit @ b'1'..=b'4']) => Some(digit - b'1'),
            _ => None,
        })
    }
}

parameters! {
    pub struct Base {
        /// The port of the left wheel's motor.
        left_port: Port = choice(&PORTS),
        /// The port of the right wheel's motor.
        right_port: Port = choice(&PORTS),
        /// Whether the left motor must turn backward to drive the robot forward.
        left_reversed: bool = switch(false),
        /// Whether the right motor must.
        right_reversed: bool = switch(false),
        /// The wheels' diameter, times any gearing.
        wheel_size: f64 = number(56.0, "mm", 5.0, 500.0),
        /// From the middle of one tyre to the middle of the other.
        track: f64 = number(120.0, "mm", 20.0, 1000.0),
        /// How fast a motor turns at full speed. The short move measures it.
        motor_speed: f64 = number(900.0, "°/s", 50.0, 5000.0),
        /// Whether the left encoder counts against its commands. The short move finds out.
        left_counts_down: bool = switch(false),
        /// Whether the right one does.
        right_counts_down: bool = switch(false),
    }
}

parameters! {
    pub struct Fittings {
        /// The port of the hatch's motor. The hatch must be open when the robot first connects.
        hatch_port: Port = choice(&["A", "B", "C", "none"]),
        /// How far that motor turns to close the hatch. Negative is backward.
        hatch_turn: f64 = number(90.0, "°", -360.0, 360.0),
        /// The input of the touch sensor.
        touch_input: Port = choice(&["1", "2", "3", "4", "none"]),
        /// The input of the colour sensor, which looks ahead for walls.
        colour_input: Port = choice(&["1", "2", "3", "4", "none"]),
        /// The input of the HiTechnic compass.
        compass_input: Port = choice(&["1", "2", "3", "4", "none"]),
        /// The input of the ultrasonic sensor.
        ultrasonic_input: Port = choice(&["1", "2", "3", "4", "none"]),
    }
}

#[derive(Clone, Debug)]
pub struct Build {
    pub declared: Vec<Parameter>,
    pub settings: Settings,
    pub base: Base,
    pub fittings: Fittings,
    /// Whether the user has had a say in it.
    pub is_chosen: bool,
}

impl Default for Build {
    fn default() -> Self {
        Self::read(Vec::new(), Settings::new())
    }
}

impl Build {
    pub fn standard(make: Make) -> Self {
        let Some(Kit { parameters, ports, usual }) = make.build else {
            return Self::default();
        };
        let mut declared = parameters.to_vec();
        for parameter in &mut declared {
            if let Kind::Choice { options, .. } = &mut parameter.kind
                && *options == PORTS
            {
                *options = &options[..ports];
            }
        }
        let usual = usual().as_object().cloned().unwrap_or_default();
        let settings = parameter::resolve(&declared, "", &usual, &Settings::new());
        Self::read(declared, settings.unwrap_or_default())
    }

    /// A copy with these changes. A part that is given another's port swaps with it.
    pub fn with(&self, changes: &Settings) -> Result<Self> {
        let mut settings = self.settings.clone();
        for (name, value) in changes {
            let parameter = self.declared.iter().find(|parameter| parameter.name == name);
            let parameter =
                parameter.ok_or_else(|| Error::at(excerpt(name), "is not a setting"))?;
            let value = parameter.check(&name.replace('_', " "), value)?;
            let former = settings[name].clone();
            if Port::from_setting(&value).0.is_some() {
                let taken = settings.values_mut().filter(|other| **other == value);
                taken.for_each(|other| *other = former.clone());
            }
            settings[name] = value;
        }
        let build = Self { is_chosen: true, ..Self::read(self.declared.clone(), settings) };
        if build.base.left_port.0.is_some() && build.base.right_port.0.is_some() {
            return Ok(build);
        }
        Err(Error::new("each wheel needs a port of its own; choose another"))
    }

    pub fn ports(&self) -> [u8; 2] {
        [self.base.left_port, self.base.right_port].map(|port| port.0.unwrap_or_default())
    }

    /// Metres forward for each degree that each motor is told to turn.
    pub fn metres_a_degree(&self) -> Wheels {
        signs(self.base.left_reversed, self.base.right_reversed) * PI * self.base.wheel_size / 360e3
    }

    /// Metres a second for each percent of speed, whichever way.
    pub fn speed_step(&self) -> f64 {
        self.metres_a_degree().x.abs() * self.base.motor_speed / 100.0
    }

    /// Each motor's percent for these forward speeds, which are in steps.
    pub fn percents(&self, levels: [i16; 2]) -> [i8; 2] {
        let signs = self.metres_a_degree().signum();
        [0, 1].map(|wheel| (f64::from(levels[wheel]) * signs[wheel]) as i8)
    }

    /// How far forward each wheel has rolled, by its encoder.
    pub fn travel(&self, degrees: [i32; 2]) -> Wheels {
        let counting = signs(self.base.left_counts_down, self.base.right_counts_down);
        Wheels::from(degrees.map(f64::from)) * counting * self.metres_a_degree()
    }

    fn read(declared: Vec<Parameter>, settings: Settings) -> Self {
        let (base, fittings) = (Base::read(&settings), Fittings::read(&settings));
        Self { declared, settings, base, fittings, is_chosen: false }
    }
}

fn signs(left_is_negative: bool, right_is_negative: bool) -> Wheels {
    1.0 - 2.0 * Wheels::new(left_is_negative.into(), right_is_negative.into())
}
