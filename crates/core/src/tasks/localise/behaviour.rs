//! Roams from room to room, so that the robot's localiser has something new to see.
//!
//! It steers by its sonars alone, toward open space, so a wrong estimate cannot trap it.

use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::Chassis;
use crate::robot::sensors::{BUMPER, LOCALISER, RANGES};

/// An estimate that explains this share of the scans is trusted.
const TRUSTED: f64 = 0.85;

pub const DECLARATION: Declaration = Declaration {
    name: "localise",
    title: "Roam and locate",
    summary: "Roams while a particle filter works out where it is.",
    made_for: super::LOCALISING,
    needs: &[&LOCALISER, &RANGES, &BUMPER],
    knows: &[Knowledge::MAP],
    parameters: Params::DECLARED,
    layers: &[],
    build: controllers::<Localise>,
};

parameters! {
    struct Params {
        /// It turns away from what is nearer than this ahead.
        keep_off: f64 = number(0.3, "m", 0.0, 10.0),
    }
}

#[derive(Clone)]
struct Localise {
    params: Params,
    chassis: Chassis,
    /// The rate at which it is turning away, and the least time for which it goes on.
    turning: Option<(f64, f64)>,
    is_sure: bool,
}

impl BuiltIn for Localise {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let robot = Self {
            params: Params::read(setup.params),
            chassis: setup.chassis,
            turning: None,
            is_sure: false,
        };
        Ok(vec![robot; setup.ids.len()])
    }
}

impl Behaviour for Localise {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        self.is_sure =
            senses.localiser().is_some_and(|localiser| localiser.estimate().fit >= TRUSTED);
        let eighth = senses.ranges().len() as i32 / 8;
        let [right, ahead, left] =
            [-eighth, 0, eighth].map(|steps| f64::from(senses.range_from_ahead(steps)));
        let is_blocked =
            senses.bump().is_some() || ahead.min(2.0 * left.min(right)) < self.params.keep_off;

        self.turning.take_if(|(_, until)| senses.time() >= *until && !is_blocked);
        if is_blocked && self.turning.is_none() {
            let rate = self.chassis.turn_rate.copysign(left - right);
            self.turning = Some((rate, senses.time() + rng.between(0.3, 2.0) / rate.abs()));
        }
        match self.turning {
            Some((rate, _)) => Command::drive(0.0, rate),
            // Leaning to the more open side lines it up with doors.
            None => Command::drive(
                self.chassis.speed,
                0.3 * self.chassis.turn_rate * (left - right) / (left + right + 0.1),
            ),
        }
    }

    fn activity(&self) -> &'static str {
        if self.is_sure { "roaming, sure of where it is" } else { "roaming, and lost" }
    }
}
