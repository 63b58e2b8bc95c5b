//! Particle swarm rules, run on robots. On each axis, with r1 and r2 fresh and uniform in 0..1:
//!
//! ```text
//! v = w v + a1 r1 (P - x) + a2 r2 (G - x) + ac (x - nearest) / (squared distance to nearest + 0.0001)
//! x = x + sp v
//! ```
//!
//! A robot that is not yet across asks others at random, and the first that is across gives its
//! position as G. In `pso`, P is always the robot's own position, so the a1 term does nothing.
//! `pso-memory` keeps the best place that it has been. Neither knows that there is a wall.

use super::task::goal_of;
use super::{ATTRACTOR, VELOCITY, draw_motion};
use crate::api::Positions;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::parameter::{number, parameters};
use crate::base::random::Rng;
use crate::robot::Twist;
use crate::scenario::layout::Goal;
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;
use std::ops::Range;

pub const PLAIN: Declaration = Declaration {
    name: "pso",
    title: "Particle swarm",
    summary: "Particle swarm rules: drawn to a robot that is across, and repelled by the nearest.",
    made_for: super::SWARMING,
    needs: &[],
    knows: &[Knowledge::POSE, Knowledge::POSITIONS],
    parameters: Params::DECLARED,
    layers: &[ATTRACTOR, VELOCITY],
    build: controllers::<Pso<false>>,
};

pub const WITH_MEMORY: Declaration = Declaration {
    name: "pso-memory",
    title: "Swarm with memory",
    summary: "The same rules, but also drawn to the best place that it has been.",
    build: controllers::<Pso<true>>,
    ..PLAIN
};

parameters! {
    struct Params {
        /// Inertia: the share of its velocity that it keeps at each step.
        w: f64 = number(0.9, "", 0.0, 1.0),
        /// The pull of its own best place.
        a1: f64 = number(1.5, "", 0.0, 100.0),
        /// The pull of a robot that is across.
        a2: f64 = number(1.5, "", 0.0, 100.0),
        /// The push of the nearest robot.
        ac: f64 = number(0.01, "", 0.0, 10.0),
        /// The share of its velocity that it moves by in a step.
        sp: f64 = number(0.0001, "", 0.0, 1.0),
        /// Keeps the push finite at close range.
        softening: f64 = number(0.0001, "", 0.000_000_001, 1.0),
        /// Each part of the first velocity is uniform within plus or minus this.
        first_velocity: f64 = number(0.05, "", 0.0, 100.0),
        /// The rules' unit of length, which is the side of the published arena.
        unit: f64 = number(10.0, "m", 0.1, 1000.0),
    }
}

#[derive(Clone, Debug)]
struct Pso<const REMEMBERS: bool> {
    params: Params,
    id: u32,
    swarm: Range<u32>,
    goal: Goal,
    /// Metres a second for a velocity of 1, and the most that the body can do.
    pace: f64,
    top_speed: f64,
    particle: Option<Particle>,
}

/// Places are in metres, and the velocity in the rules' own units.
#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    own_best: Vec2,
    group_best: Vec2,
}

impl<const REMEMBERS: bool> BuiltIn for Pso<REMEMBERS> {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (count, limit) = (setup.ids.len(), limits::ASKING_ROBOTS);
        if count > limit {
            return Err(Error::new(format!(
                "count is {count}, and each robot may ask all the others; use at most {limit}, or choose flow"
            )));
        }
        let (params, goal) = (Params::read(setup.params), goal_of(setup)?);
        let robot = |id| Self {
            params,
            id,
            swarm: setup.ids.clone(),
            goal,
            pace: params.sp * params.unit / setup.tick,
            top_speed: setup.chassis.speed,
            particle: None,
        };
        Ok(setup.ids.clone().map(robot).collect())
    }
}

impl<const REMEMBERS: bool> Behaviour for Pso<REMEMBERS> {
    const MOVES_SIDEWAYS: bool = true;

    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let (Some(pose), Some(everyone)) = (senses.pose(), senses.positions()) else {
            return Command::DONE;
        };
        let (Params { w, a1, a2, ac, softening, first_velocity, unit, .. }, x) =
            (self.params, pose.position);
        let mut draw = || Vec2::new(rng.unit(), rng.unit());
        let (r1, r2) = (draw(), draw());
        let last = self.particle.unwrap_or_else(|| {
            let velocity = (2.0 * draw() - 1.0) * first_velocity;
            Particle { position: x, velocity, own_best: x, group_best: x }
        });
        let is_worse = (x.x - last.own_best.x) * self.goal.side < 0.0;
        let own_best = if REMEMBERS && is_worse { last.own_best } else { x };
        let group_best = self.particle.and_then(|_| self.ask_around(x, everyone, rng)).unwrap_or(x);
        let away = everyone.nearest_to(self.id).map_or(Vec2::ZERO, |nearest| (x - nearest) / unit);

        let velocity = w * last.velocity
            + a1 * r1 * (own_best - x) / unit
            + a2 * r2 * (group_best - x) / unit
            + ac * away / (away.length_squared() + softening);
        self.particle = Some(Particle { position: x, velocity, own_best, group_best });
        Command::moving(Twist { linear: pose.vector_to_local(velocity * self.pace), turn: 0.0 })
    }

    fn adopt(&mut self, fresh: Self) {
        *self = Self { particle: self.particle, ..fresh };
    }

    fn activity(&self) -> &'static str {
        match self.particle {
            Some(particle) if self.goal.is_across(particle.position) => "across, and drifting",
            Some(particle) if particle.group_best != particle.position => {
                "drawn to a robot that is across"
            }
            _ => "drifting, with none across",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        if let Some(Particle { position, velocity, own_best, group_best }) = self.particle {
            draw_motion(
                sketch,
                position,
                (velocity * self.pace).clamp_length_max(self.top_speed),
                group_best,
            );
            sketch.dots(ATTRACTOR, (own_best != position).then_some(own_best));
        }
    }
}

impl<const REMEMBERS: bool> Pso<REMEMBERS> {
    fn ask_around(&self, here: Vec2, everyone: Positions, rng: &mut Rng) -> Option<Vec2> {
        let count = if self.goal.is_across(here) { 0 } else { self.swarm.len() as u32 };
        let asked = (0..count).map(|_| self.swarm.start + (rng.unit() * f64::from(count)) as u32);
        asked.map(|id| everyone.of(id)).find(|&position| self.goal.is_across(position))
    }
}
