//! Bump and turn: drive until contact, spin for a random time, repeat.
//!
//! The mapless baseline. After driving `d` with a tool of width `w`, it has swept about
//! `1 - exp(-d * w / A)` of an open floor of area `A`, and less of one with doors.

use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::sensors::BUMPER;

pub const DECLARATION: Declaration = Declaration {
    name: "bounce",
    title: "Bump and turn",
    summary: "Drives straight until it bumps, spins for a random time, and repeats.",
    made_for: super::CLEANING,
    needs: &[&BUMPER],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[],
    build: controllers::<Bounce>,
};

parameters! {
    struct Params {
        /// The rate of turn after a bump.
        spin: f64 = number(1.5, "rad/s", 0.01, 100.0),
        /// The shortest spin.
        shortest_spin: f64 = number(1.0, "s", 0.0, 60.0),
        /// The longest spin.
        longest_spin: f64 = number(3.0, "s", 0.0, 60.0),
    }
}

#[derive(Clone, Debug)]
struct Bounce {
    params: Params,
    speed: f64,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Cruising,
    /// Timed, so that it works on a robot with no compass.
    Turning {
        until: f64,
    },
}

impl BuiltIn for Bounce {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let robot = Self {
            params: Params::read(setup.params),
            speed: setup.chassis.speed,
            state: State::Cruising,
        };
        Ok(vec![robot; setup.ids.len()])
    }
}

impl Behaviour for Bounce {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Params { spin, shortest_spin, longest_spin } = self.params;
        self.state = match self.state {
            State::Cruising if senses.bump().is_some() => {
                State::Turning { until: senses.time() + rng.between(shortest_spin, longest_spin) }
            }
            State::Turning { until } if senses.time() >= until => State::Cruising,
            unchanged => unchanged,
        };
        match self.state {
            State::Cruising => Command::drive(self.speed, 0.0),
            State::Turning { .. } => Command::drive(0.0, spin),
        }
    }

    fn activity(&self) -> &'static str {
        match self.state {
            State::Cruising => "cruising",
            State::Turning { .. } => "turning after a bump",
        }
    }
}
