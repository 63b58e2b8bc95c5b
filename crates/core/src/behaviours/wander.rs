//! Drive on with a random wobble, and spin while something is close ahead.

use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Controllers, Declaration, Dice, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{Settings, number, parameters};
use crate::base::random::Rng;
use crate::robot::Chassis;
use crate::robot::sensors::RANGES;
use std::ops::Range;

pub const DECLARATION: Declaration = Declaration {
    name: "wander",
    title: "Wander",
    summary: "Drives aimlessly, and spins away from whatever is close ahead.",
    made_for: None,
    needs: &[&RANGES],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[],
    build: controllers::<Wander>,
};

parameters! {
    struct Params {
        /// The share of its top speed at which it drives while the way is clear.
        pace: f64 = number(1.0, "", 0.0, 1.0),
        /// On each tick, the rate of turn is drawn from within plus or minus this.
        wobble: f64 = number(0.5, "rad/s", 0.0, 100.0),
        /// A ray within 45 degrees of ahead that reads under this blocks the way.
        keep_off: f64 = number(0.2, "m", 0.0, 100.0),
        /// The rate of turn while blocked: left for odd ids, right for even.
        spin: f64 = number(1.5, "rad/s", 0.0, 100.0),
        /// Above 0, it turns away to a random side, and by a random angle of up to this.
        scatter: f64 = number(0.0, "rad", 0.0, 10.0),
    }
}

#[derive(Clone, Debug)]
struct Wander {
    speed: f64,
    wobble: f64,
    /// Signed for this robot.
    spin: f64,
    keep_off: f32,
    /// How many rays on each side of the foremost count as looking ahead.
    flank: u16,
    blocked: bool,
    /// The longest that a random turn lasts, and when the present one ends, in seconds.
    longest_turn: f32,
    turns_until: f32,
}

/// Wanderers with the default parameters.
pub fn standard(ids: Range<u32>, chassis: Chassis, rays: usize) -> Box<dyn Controllers> {
    Box::new(wanderers(Params::read(&Settings::new()), ids, chassis, rays))
}

fn wanderers(params: Params, ids: Range<u32>, chassis: Chassis, rays: usize) -> Vec<Wander> {
    let robot = |id: u32| Wander {
        speed: params.pace * chassis.speed,
        wobble: params.wobble,
        spin: if id % 2 == 1 { params.spin } else { -params.spin },
        keep_off: params.keep_off as f32,
        flank: (rays / 8) as u16,
        blocked: false,
        longest_turn: if params.spin > 0.0 { (params.scatter / params.spin) as f32 } else { 0.0 },
        turns_until: 0.0,
    };
    ids.map(robot).collect()
}

impl Wander {
    /// Begins a random turn when the way becomes blocked, and says whether to be turning.
    #[cold]
    fn scatter(&mut self, blocked: bool, time: f64, rng: &mut Rng) -> bool {
        if blocked && !self.blocked {
            self.spin = self.spin.copysign(rng.between(-1.0, 1.0));
            self.turns_until = (time + rng.unit() * f64::from(self.longest_turn)) as f32;
        }
        blocked || time < f64::from(self.turns_until)
    }
}

impl BuiltIn for Wander {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let params = Params::read(setup.params);
        Ok(wanderers(params, setup.ids.clone(), setup.chassis, setup.range_rays()))
    }
}

impl Behaviour for Wander {
    #[inline(always)]
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let flank = i32::from(self.flank);
        // A corner can slip between two rays, and then only the bumper knows.
        let mut blocked = senses.bump().is_some();
        for steps in -flank..flank + 1 {
            blocked |= senses.range_from_ahead(steps) < self.keep_off;
        }
        self.blocked = if self.longest_turn > 0.0 {
            self.scatter(blocked, senses.time(), rng)
        } else {
            blocked
        };
        if self.blocked {
            Command::drive(0.0, self.spin)
        } else {
            Command::drive(self.speed, rng.between(-self.wobble, self.wobble))
        }
    }

    fn activity(&self) -> &'static str {
        if self.blocked { "turning away" } else { "cruising" }
    }
}
