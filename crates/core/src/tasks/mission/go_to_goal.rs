//! Drives toward the goal, and steers round what it finds on the way.

use super::goal_sensor::GOAL;
use super::navigator::{Navigator, OBSTACLES};
use crate::api::behaviour::{Behaviour, BuiltIn, Declaration, Dice, Setup, controllers};
use crate::api::{Command, Senses};
use crate::base::error::Result;
use crate::robot::Role;
use crate::robot::sensors::{BUMPER, ENCODERS, GYRO, ULTRASONIC};
use crate::world::geometry::angle;
use crate::world::sketch::Sketch;

pub const DECLARATION: Declaration = Declaration {
    name: "go-to-goal",
    title: "Head for the goal",
    summary: "Heads for its goal, and steers round what it has heard or bumped into. It has no map, so a maze defeats it.",
    made_for: Some((super::task::NAME, Role::PLAIN)),
    needs: &[&GOAL, &ULTRASONIC, &BUMPER, &ENCODERS, &GYRO],
    knows: &[],
    parameters: &[],
    layers: &[OBSTACLES],
    build: controllers::<GoToGoal>,
};

#[derive(Clone)]
struct GoToGoal {
    navigator: Navigator,
    has_goal: bool,
}

impl BuiltIn for GoToGoal {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        Ok(vec![Self { navigator: Navigator::new(setup)?, has_goal: true }; setup.ids.len()])
    }
}

impl Behaviour for GoToGoal {
    const USES_COMPASS_AXES: bool = false;

    fn step(&mut self, senses: &Senses, _: &mut Dice) -> Command {
        self.navigator.reckon(senses);
        self.has_goal = senses.goal().is_some();
        let Some([distance, bearing]) = senses.goal() else {
            return Command::DONE;
        };
        let place = self.navigator.pose.point_to_world(angle::direction(bearing) * distance);
        Command::moving(self.navigator.head_for(place, senses))
    }

    fn activity(&self) -> &'static str {
        match (self.has_goal, self.navigator.is_retreating()) {
            (false, _) => "standing still, with no goal to go to",
            (_, true) => "backing away from a bump",
            _ => "heading for the goal",
        }
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        self.navigator.draw(sketch);
    }
}
