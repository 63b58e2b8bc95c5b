//! Shows the building to the robot's `slam` sensor, by scouting as `explore` does before it sweeps.

use super::task;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::robot::Role;
use crate::robot::sensors::{BUMPER, LIDAR, ODOMETRY, RADIO, SLAM};
use crate::tasks::coverage::explore::{Memory, PLAN, SCOUTING_STRIDE, Scout, TARGET, most_cells};
use crate::world::sketch::Sketch;

pub const DECLARATION: Declaration = Declaration {
    name: "frontiers",
    title: "Go and see",
    summary: "Keeps going to the nearest edge of what it has seen, and steers by SLAM.",
    made_for: Some((task::NAME, Role::PLAIN)),
    needs: &[&LIDAR, &ODOMETRY, &SLAM, &BUMPER, &RADIO],
    knows: &[Knowledge::STARTS],
    parameters: &[],
    layers: &[PLAN, TARGET],
    build: controllers::<Frontiers>,
};

#[derive(Clone)]
struct Frontiers {
    memory: Memory,
    /// `None` once it has seen all that it can.
    scout: Option<Scout>,
}

impl BuiltIn for Frontiers {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (pilot, scanner) = (setup.pilot(), setup.scanner()?);
        let robots = setup.ids.clone().zip(setup.starts()?).map(|(id, start)| Self {
            memory: Memory::new(start.position, pilot, scanner.clone(), most_cells(setup)),
            scout: Some(Scout::new(id, pilot, scanner.field_of_view)),
        });
        Ok(robots.collect())
    }
}

impl Behaviour for Frontiers {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some((scout, pose)) = self.scout.as_mut().zip(senses.slam_pose()) else {
            return Command::DONE;
        };
        let stride = if scout.is_looking_round() { 0.0 } else { SCOUTING_STRIDE };
        self.memory.note(pose, senses, stride);
        scout.step(&mut self.memory, pose, senses, rng).unwrap_or_else(|| {
            self.scout = None;
            Command::DONE
        })
    }

    fn activity(&self) -> &'static str {
        self.scout.as_ref().map_or("done", Scout::activity)
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        self.scout.iter().for_each(|scout| scout.draw(sketch));
    }
}
