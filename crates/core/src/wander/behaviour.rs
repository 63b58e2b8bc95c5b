//! Drive on with a random wobble, and spin while something is close ahead.

use crate::behaviour::{Behaviour, Briefing, Command, Declaration, Senses, minds};
use crate::error::Result;
use crate::geometry::angle;
use crate::parameter::{number, parameters};
use crate::random::Rng;
use crate::robot::sensors::RANGES;
use std::f64::consts::FRAC_PI_4;

pub const DECLARATION: Declaration = Declaration {
    name: "wander",
    summary: "Drives aimlessly, and spins away from whatever is close ahead.",
    needs: &[&RANGES],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[],
    build: minds::<Wander>,
};

parameters! {
    struct Params {
        /// The speed while the way is clear.
        speed: f64 = number(0.3, "m/s", 0.0, 100.0),
        /// On each tick, the rate of turn is drawn from within plus or minus this.
        wobble: f64 = number(0.5, "rad/s", 0.0, 100.0),
        /// A ray within 45 degrees of ahead that reads under this blocks the way.
        keep_off: f64 = number(0.2, "m", 0.0, 100.0),
        /// The rate of turn while blocked: left for odd ids, right for even.
        spin: f64 = number(1.5, "rad/s", 0.0, 100.0),
    }
}

#[derive(Clone, Debug)]
struct Wander {
    /// With `spin` signed for this robot.
    params: Params,
    /// How many rays on each side of the first count as looking ahead.
    flanking_rays: u32,
    blocked: bool,
}

impl Behaviour for Wander {
    fn team(briefing: &Briefing) -> Result<Vec<Self>> {
        let params = Params::read(briefing.params);
        let looks_ahead = |bearing: &&f64| angle::wrap(**bearing).abs() <= FRAC_PI_4 + 1e-9;
        let flanking_rays = briefing.range_bearings.iter().filter(looks_ahead).count() as u32 / 2;
        let robot = |id: u32| Self {
            params: Params { spin: if id % 2 == 1 { params.spin } else { -params.spin }, ..params },
            flanking_rays,
            blocked: false,
        };
        Ok(briefing.ids.clone().map(robot).collect())
    }

    fn step(&mut self, senses: &Senses, rng: &mut Rng) -> Command {
        let Params { speed, wobble, keep_off, spin } = self.params;
        let (ranges, flank) = (senses.readings.ranges, self.flanking_rays as usize);
        let ahead = ranges[..=flank].iter().chain(&ranges[ranges.len() - flank..]);
        // A corner can slip between two rays, and then only the bumper knows.
        let bumped = senses.readings.bump.is_some();
        self.blocked = ahead.fold(bumped, |blocked, &range| blocked | (range < keep_off as f32));
        if self.blocked {
            Command::drive(0.0, spin)
        } else {
            Command::drive(speed, rng.between(-wobble, wobble))
        }
    }

    fn activity(&self) -> &'static str {
        if self.blocked { "turning away" } else { "cruising" }
    }
}
