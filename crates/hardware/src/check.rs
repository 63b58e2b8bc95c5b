//! The short moves that check a built robot's set-up, and what is learnt from each.

use super::build::{Build, PORTS};
use super::protocol::RobotState;
use super::reckoning::Wheels;
use botyard_core::base::error::{Error, Result};
use botyard_core::base::parameter::Settings;
use serde_json::{Value, json};
use std::f64::consts::FRAC_PI_2;

const DISTANCE: f64 = 0.2;
pub const SPEED: f64 = 0.08;
/// Seconds for the robot to come to rest and be heard from.
const SETTLING: f64 = 0.8;
/// Seconds for which one motor turns. It may be an arm, with little room.
const NUDGE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A small turn of the motor on this port, to see whether it is a wheel's.
    Motor(u8),
    Forward,
    /// A quarter turn to the left.
    Turn,
}

/// What the user saw the robot do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    /// One motor has rolled this wheel this way.
    Wheel {
        is_left: bool,
        went_forward: bool,
    },
    NoWheel,
    Backward,
    TurnedLeft,
    TurnedRight,
    /// It did as it should, by this many centimetres or degrees.
    Measured(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub motion: Move,
    /// The commanded travel, and the encoders, at the start.
    from: Wheels,
    degrees: Option<[i32; 2]>,
    began: f64,
    stopped_at: Option<f64>,
    /// Once it is over: how far the wheels say that it went, in centimetres or degrees.
    pub result: Option<f64>,
}

impl Check {
    pub fn new(motion: Move, now: f64, state: &RobotState) -> Self {
        let (from, degrees) = (state.reckoning.commanded(now), state.degrees);
        Self { motion, from, degrees, began: now, stopped_at: None, result: None }
    }

    /// The port whose motor it wants turned now, in place of the wheels.
    pub fn turning_motor(self, now: f64) -> Option<u8> {
        match self.motion {
            Move::Motor(port) if now - self.began < NUDGE => Some(port),
            _ => None,
        }
    }

    /// The speeds that it wants now, or `None` once it is over.
    pub fn speeds(&mut self, now: f64, state: &RobotState) -> Option<Wheels> {
        let (way, length) = match self.motion {
            Move::Motor(_) => return (now - self.began < NUDGE + SETTLING).then_some(Wheels::ZERO),
            Move::Forward => (Wheels::ONE, DISTANCE),
            Move::Turn => (Wheels::new(-1.0, 1.0), FRAC_PI_2 * state.reckoning.track / 2.0),
        };
        if (state.reckoning.commanded(now) - self.from).y < length {
            // A turn is over in a short way, so it is taken more slowly.
            return Some(way * SPEED.min(length / 2.0));
        }
        (now - *self.stopped_at.get_or_insert(now) < SETTLING).then_some(Wheels::ZERO)
    }

    /// Ends it, and gives what the encoders have shown about the motors.
    pub fn finish(&mut self, now: f64, state: &RobotState) -> Result<Settings> {
        if let Move::Motor(_) = self.motion {
            self.result = Some(0.0);
            return Ok(Settings::new());
        }
        let (commanded, build) = (state.reckoning.commanded(now) - self.from, &state.build);
        let turned = self.degrees.zip(state.degrees).map(|(from, to)| {
            Wheels::from([0, 1].map(|wheel| f64::from(to[wheel].wrapping_sub(from[wheel]))))
        });
        let ratios =
            turned.map_or(Wheels::ONE, |turned| turned * build.metres_a_degree() / commanded);
        if ratios.abs().min_element() < 0.2 {
            return Err(Error::new("a wheel hardly turned; check its port, and that it is free"));
        }
        let travel = (commanded * ratios).abs().element_sum() / 2.0;
        self.result = Some(match self.motion {
            Move::Turn => (2.0 * travel / state.reckoning.track).to_degrees(),
            _ => 100.0 * travel,
        });
        Ok(settings(json!({
            "motor_speed": (build.base.motor_speed * ratios.abs().element_sum() / 2.0).round(),
            "left_counts_down": ratios.x < 0.0,
            "right_counts_down": ratios.y < 0.0,
        })))
    }

    /// The changes that put right what the user saw.
    pub fn mend(&self, seen: Seen, build: &Build) -> Settings {
        let (base, counted) = (build.base, self.result.unwrap_or_default());
        let tenths = |size: f64| (size * 10.0).round() / 10.0;
        settings(match (self.motion, seen) {
            (Move::Motor(port), Seen::Wheel { is_left, went_forward }) => {
                let side = if is_left { "left" } else { "right" };
                json!({
                    format!("{side}_port"): PORTS[usize::from(port)],
                    format!("{side}_reversed"): !went_forward,
                })
            }
            (Move::Forward, Seen::Measured(distance)) => {
                json!({ "wheel_size": tenths(base.wheel_size * distance / counted) })
            }
            (Move::Turn, Seen::Measured(angle)) => {
                json!({ "track": tenths(base.track * counted / angle) })
            }
            (Move::Forward, Seen::Backward) => {
                json!({"left_reversed": !base.left_reversed, "right_reversed": !base.right_reversed})
            }
            // It spins toward the wheel that ran backward.
            (Move::Forward, Seen::TurnedLeft) => json!({ "left_reversed": !base.left_reversed }),
            (Move::Forward, Seen::TurnedRight) => json!({ "right_reversed": !base.right_reversed }),
            (Move::Turn, Seen::TurnedRight) => json!({
                "left_port": build.settings["right_port"],
                "left_reversed": base.right_reversed,
                "right_reversed": base.left_reversed,
                "left_counts_down": base.right_counts_down,
                "right_counts_down": base.left_counts_down,
            }),
            _ => json!({}),
        })
    }
}

fn settings(object: Value) -> Settings {
    object.as_object().cloned().unwrap_or_default()
}
