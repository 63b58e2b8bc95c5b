//! Run and tumble, as E. coli climbs a gradient (Berg and Brown, 1972): drive on while things get
//! better, and turn at random when they do not.

use super::signal::SIGNAL;
use crate::api::behaviour::{Behaviour, BuiltIn, Declaration, Dice, Setup, controllers};
use crate::api::{Command, Senses};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::sensors::BUMPER;
use crate::robot::{Chassis, Role};
use std::f64::consts::PI;

pub const DECLARATION: Declaration = Declaration {
    name: "run-and-tumble",
    title: "Run and tumble",
    summary: "Drives on while the signal grows stronger, and turns at random when it does not.",
    made_for: Some((super::task::NAME, Role::PLAIN)),
    needs: &[&SIGNAL, &BUMPER],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[],
    build: controllers::<RunAndTumble>,
};

parameters! {
    struct Params {
        /// It compares the signal at the two ends of each run of this long.
        run: f64 = number(1.0, "s", 0.05, 60.0),
    }
}

#[derive(Clone)]
struct RunAndTumble {
    params: Params,
    chassis: Chassis,
    /// When the present run or tumble is over.
    until: f64,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    /// With the signal at the start of the run.
    Running(f64),
    /// With the rate of turn.
    Tumbling(f64),
}

impl BuiltIn for RunAndTumble {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (params, chassis) = (Params::read(setup.params), setup.chassis);
        Ok(vec![Self { params, chassis, until: 0.0, state: State::Tumbling(0.0) }; setup.ids.len()])
    }
}

impl Behaviour for RunAndTumble {
    fn step(&mut self, senses: &Senses, dice: &mut Dice) -> Command {
        let (now, signal) = (senses.time(), senses.signal().unwrap_or_default());
        let is_due = now >= self.until;
        match self.state {
            State::Running(before)
                if senses.bump_ahead().is_some() || (is_due && signal < before) =>
            {
                let (angle, rate) = (dice.between(-PI, PI), self.chassis.turn_rate);
                (self.state, self.until) =
                    (State::Tumbling(rate.copysign(angle)), now + angle.abs() / rate);
            }
            _ if is_due => {
                (self.state, self.until) = (State::Running(signal), now + self.params.run)
            }
            _ => {}
        }
        match self.state {
            State::Running(_) => Command::drive(self.chassis.speed, 0.0),
            State::Tumbling(rate) => Command::drive(0.0, rate),
        }
    }

    fn activity(&self) -> &'static str {
        if matches!(self.state, State::Running(_)) { "running" } else { "tumbling" }
    }
}
