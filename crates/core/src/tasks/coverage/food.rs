//! Eating dots, after Luke Garrigan's Roomba sketch.
//!
//! A lattice of dots covers the room, furniture included. The robot heads for the cheapest, and
//! eats those under its body. For `nearest-food` the cost is distance; `weighted-food` adds the
//! turn to the dot, which gives straighter lanes. Neither plans a path: a dot that the robot stops
//! getting nearer to is given up, and that is how whole rooms come to be missed.

use super::dots::Dots;
use crate::algorithms::path_following::Pilot;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::parameter::{number, parameters};
use crate::world::geometry::{Pose, Vec2, angle};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};

const DOTS: Layer = Layer { name: "dots", ink: Ink::Belief };
const GIVEN_UP: Layer = Layer { name: "dots given up", ink: Ink::Thing };
const CHOSEN: Layer = Layer { name: "chosen dot", ink: Ink::Target };

/// With the dot farther to the side than this, the robot is still turning toward it.
const TURNED: f64 = 0.05;

pub const NEAREST: Declaration = Declaration {
    name: "nearest-food",
    title: "Nearest dot",
    summary: "Heads for the nearest of a lattice of dots, and eats those that it passes over.",
    made_for: super::CLEANING,
    needs: &[],
    knows: &[Knowledge::MAP, Knowledge::POSE],
    parameters: Params::DECLARED.split_at(Params::DECLARED.len() - 1).0,
    layers: &[DOTS, GIVEN_UP, CHOSEN],
    build: controllers::<Food<false>>,
};

pub const WEIGHTED: Declaration = Declaration {
    name: "weighted-food",
    title: "Dots ahead first",
    summary: "Eats dots like nearest-food, but prefers those straight ahead.",
    parameters: Params::DECLARED,
    build: controllers::<Food<true>>,
    ..NEAREST
};

parameters! {
    struct Params {
        /// The distance between dots. Denser dots leave fewer gaps.
        spacing: f64 = number(1.0, "radii", 0.2, 10.0),
        /// A dot is given up after this long with no progress toward it.
        patience: f64 = number(0.1, "s", 0.001, 60.0),
        /// Getting this much nearer is progress.
        progress: f64 = number(0.001, "m", 0.0001, 1.0),
        /// With the dot farther to the side than this, the robot turns on the spot.
        aim: f64 = number(0.5, "rad", 0.01, 1.5),
        /// The distance that is as costly as a radian of turning.
        turn_weight: f64 = number(1.7, "radii", 0.0, 20.0),
    }
}

#[derive(Clone, Debug)]
struct Food<const WEIGHTED: bool> {
    params: Params,
    pilot: Pilot,
    dots: Dots,
    given_up: Vec<Vec2>,
    chase: Option<Chase>,
}

#[derive(Clone, Copy, Debug)]
struct Chase {
    from: Vec2,
    dot: Vec2,
    /// The distance at the last progress, and the ticks of driving since.
    nearest: f64,
    idle_ticks: u32,
}

impl<const WEIGHTED: bool> BuiltIn for Food<WEIGHTED> {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (count, limit) = (setup.ids.len(), limits::CLEANERS);
        if count > limit {
            return Err(Error::new(format!(
                "count is {count}, and at most {limit} can eat dots; lower it"
            )));
        }
        let (params, chassis) = (Params::read(setup.params), setup.chassis);
        let robot = Self {
            params,
            pilot: Pilot { chassis, tick: setup.tick },
            dots: Dots::over(setup.map()?.arena(), params.spacing * chassis.radius)?,
            given_up: Vec::new(),
            chase: None,
        };
        Ok(vec![robot; setup.ids.len()])
    }
}

impl<const WEIGHTED: bool> Behaviour for Food<WEIGHTED> {
    fn step(&mut self, senses: &Senses, _: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        self.dots.remove_near(pose.position, self.pilot.chassis.radius);
        self.chase =
            self.chase.and_then(|chase| self.kept_up(chase, pose)).or_else(|| self.choose(pose));
        let Some(chase) = &mut self.chase else {
            return Command::DONE;
        };
        let error = angle::between(pose.facing, chase.dot - pose.position);
        let is_facing = error.abs() <= self.params.aim;
        chase.from = pose.position;
        chase.idle_ticks += u32::from(error.abs() <= TURNED);
        let speed = if is_facing { self.pilot.chassis.speed } else { 0.0 };
        Command::drive(speed, self.pilot.turn_rate_for(error))
    }

    fn activity(&self) -> &'static str {
        if self.chase.is_some() { "heading for a dot" } else { "out of dots" }
    }

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![("Dots", format!("{} left, {} given up", self.dots.count(), self.given_up.len()))]
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.add(DOTS, Shape::Specks(self.dots.all().collect()));
        sketch.add(GIVEN_UP, Shape::Crosses(self.given_up.clone()));
        if let Some(chase) = self.chase {
            sketch.line(CHOSEN, [chase.from, chase.dot]);
            sketch.dots(CHOSEN, [chase.dot]);
        }
    }
}

impl<const WEIGHTED: bool> Food<WEIGHTED> {
    fn choose(&self, pose: Pose) -> Option<Chase> {
        let weight =
            if WEIGHTED { self.params.turn_weight * self.pilot.chassis.radius } else { 0.0 };
        let extra = |dot: Vec2| weight * angle::between(pose.facing, dot - pose.position).abs();
        let (from, dot) = (pose.position, self.dots.cheapest(pose.position, extra)?);
        Some(Chase { from, dot, nearest: dot.distance(from), idle_ticks: 0 })
    }

    /// The chase, unless its dot has been eaten or is now given up.
    fn kept_up(&mut self, chase: Chase, pose: Pose) -> Option<Chase> {
        let distance = chase.dot.distance(pose.position);
        let patience = (self.params.patience / self.pilot.tick).round().max(1.0);
        if !self.dots.has(chase.dot) {
            None
        } else if distance <= chase.nearest - self.params.progress {
            Some(Chase { nearest: distance, idle_ticks: 0, ..chase })
        } else if f64::from(chase.idle_ticks) < patience {
            // Coasting away from the dot while turning must not count against it.
            Some(Chase { nearest: chase.nearest.max(distance), ..chase })
        } else {
            self.dots.remove_near(chase.dot, 1e-6);
            self.given_up.push(chase.dot);
            None
        }
    }
}
