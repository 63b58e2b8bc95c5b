//! Follows a dark line with a PD controller, from the floor sensors on either side of it.

use crate::api::behaviour::{Behaviour, BuiltIn, Declaration, Dice, Setup, controllers};
use crate::api::{Command, Senses};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::Role;
use crate::robot::sensors::FLOOR;

pub const DECLARATION: Declaration = Declaration {
    name: "follow-line",
    title: "Follow the line",
    summary: "Keeps a dark line between its floor sensors, and turns back for it when it is lost.",
    made_for: Some((super::task::NAME, Role::PLAIN)),
    needs: &[&FLOOR],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[],
    build: controllers::<FollowLine>,
};

/// With less darkness than this under every sensor, there is no line.
const FAINTEST: f64 = 0.12;

parameters! {
    struct Params {
        /// Its speed on a straight, as a share of the top speed.
        pace: f64 = number(0.9, "", 0.05, 1.0),
        /// How fast it turns when the line is wholly under the outermost sensor.
        proportional: f64 = number(2.2, "rad/s", 0.0, 100.0),
        /// How much it turns against a drift toward one side.
        derivative: f64 = number(0.03, "rad", 0.0, 10.0),
    }
}

#[derive(Clone)]
struct FollowLine {
    params: Params,
    top_speed: f64,
    tick: f64,
    /// Where the line was last seen, from -1 on the right to 1 on the left.
    offset: Option<f64>,
    is_lost: bool,
}

impl BuiltIn for FollowLine {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (params, top_speed, tick) =
            (Params::read(setup.params), setup.chassis.speed, setup.tick);
        Ok(vec![Self { params, top_speed, tick, offset: None, is_lost: false }; setup.ids.len()])
    }
}

impl Behaviour for FollowLine {
    fn step(&mut self, senses: &Senses, _: &mut Dice) -> Command {
        let Params { pace, proportional, derivative } = self.params;
        let seen = offset_of_line(senses);
        self.is_lost = seen.is_none();
        match (seen, self.offset) {
            (Some(offset), last) => {
                self.offset = seen;
                let drift = (offset - last.unwrap_or(offset)) / self.tick;
                let speed = pace * self.top_speed * (1.0 - 0.7 * offset * offset);
                Command::drive(speed, proportional * offset + derivative * drift)
            }
            (None, Some(last)) => Command::drive(0.0, proportional.copysign(last)),
            (None, None) => Command::drive(0.5 * self.top_speed, 0.0),
        }
    }

    fn activity(&self) -> &'static str {
        if self.is_lost { "looking for the line" } else { "following the line" }
    }
}

/// The middle of the darkness. With a single sensor, it follows the line's left edge.
fn offset_of_line(senses: &Senses) -> Option<f64> {
    let darkness = || senses.reflectance().map(|bright| 1.0 - bright);
    let sides = || senses.floor_sensors().iter().map(|place| place.y);
    let (right, left) = (sides().reduce(f64::min)?, sides().reduce(f64::max)?);
    if left == right {
        return darkness().next().map(|dark| 2.0 * dark - 1.0);
    }
    let moment: f64 =
        darkness().zip(sides()).map(|(dark, y)| dark * (y - left.midpoint(right))).sum();
    let total: f64 = darkness().sum();
    darkness().any(|dark| dark > FAINTEST).then(|| 2.0 * moment / (total * (left - right)))
}
