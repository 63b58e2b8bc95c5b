//! Go downhill on the floor plan's distance field, and give way to whoever is farther along.
//!
//! A jam at a door is an arch of robots that each wait for the next. Here no such ring can form,
//! because the distance still to go puts all the robots in one order, which each can work out for
//! its neighbours. The foremost heeds nobody; every other keeps a gap to those before it, and
//! backs away to make one. So they queue and take turns. Past the door the field goes on falling,
//! and they clear the exit. A robot of another group is taken to be going the other way, and passed
//! on the right.
//!
//! Among furniture, one that should give way may have no room to. So a robot that keeps pushing and
//! gets nowhere tries a random direction for a moment.

use super::field::Field;
use super::task::goal_of;
use super::{ATTRACTOR, VELOCITY, draw_motion};
use crate::algorithms::avoidance::{self, SpeedLimit};
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::sensors::{NEIGHBOURS, Neighbour};
use crate::robot::{Chassis, Twist};
use crate::scenario::layout::Goal;
use crate::world::geometry::{Pose, Vec2, angle};
use crate::world::sketch::Sketch;
use std::f64::consts::PI;
use std::sync::Arc;

/// The attractor is drawn this many radii ahead.
const LOOK_AHEAD: f64 = 6.0;

pub const DECLARATION: Declaration = Declaration {
    name: "flow",
    title: "Queue at the door",
    summary: "Follows the floor plan to the door, queues, takes its turn, and clears the exit.",
    made_for: super::SWARMING,
    needs: &[&NEIGHBOURS],
    knows: &[Knowledge::MAP, Knowledge::POSE],
    parameters: Params::DECLARED,
    layers: &[ATTRACTOR, VELOCITY],
    build: controllers::<Flow>,
};

parameters! {
    struct Params {
        /// The gap that it keeps to a robot that goes before it.
        gap: f64 = number(0.5, "radii", 0.05, 5.0),
        /// It closes up to that gap, or opens it, in the time that it takes to drive this far.
        reaction: f64 = number(0.3, "radii", 0.01, 10.0),
        /// How strongly it bears right on meeting a robot that is going the other way.
        keep_right: f64 = number(0.7, "", 0.0, 5.0),
        /// It tries a random direction once it has pushed in vain for as long as it takes to drive this far.
        patience: f64 = number(8.0, "radii", 1.0, 1e6),
    }
}

#[derive(Clone, Debug)]
struct Flow {
    params: Params,
    chassis: Chassis,
    goal: Goal,
    /// Toward its own goal, and toward the other.
    fields: [Arc<Field>; 2],
    position: Vec2,
    downhill: Vec2,
    velocity: Vec2,
    stall: Stall,
}

/// Notices that a robot is getting nowhere, and picks its way out.
#[derive(Clone, Debug, Default)]
struct Stall {
    /// Where it has been, to within a radius, and since when it has been pushing there.
    place: Vec2,
    since: f64,
    /// The direction that it is trying, and until when.
    escape: Vec2,
    until: f64,
}

impl BuiltIn for Flow {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (map, goal, chassis) = (setup.map()?, goal_of(setup)?, setup.chassis);
        let field = |goal: Goal| {
            map.memo(&[chassis.radius, goal.line(), goal.side], || {
                Ok(Field::new(map.arena(), &*map.free_space(chassis.radius)?, chassis.radius, goal))
            })
        };
        let robot = Self {
            params: Params::read(setup.params),
            chassis,
            goal,
            fields: [field(goal)?, field(goal.opposite())?],
            position: Vec2::ZERO,
            downhill: Vec2::ZERO,
            velocity: Vec2::ZERO,
            stall: Stall::default(),
        };
        Ok(vec![robot; setup.ids.len()])
    }
}

impl Behaviour for Flow {
    const MOVES_SIDEWAYS: bool = true;

    fn step(&mut self, senses: &Senses, dice: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        let (to_go, downhill) = self.fields[0].at(pose.position);
        let downhill = downhill.normalize_or_zero();
        let Params { gap, reaction, keep_right, .. } = self.params;
        let Chassis { radius, speed, .. } = self.chassis;

        // In its own frame: the way to each robot that goes first, and how fast it may close on it.
        let mut limits = [SpeedLimit::default(); 32];
        let mut preferred = pose.vector_to_local(downhill);
        // One that is farther off could be closed on at top speed.
        let heeded = (2.0 + gap + reaction) * radius;
        let close =
            senses.neighbours().iter().filter(|it| it.offset.length_squared() < heeded * heeded);
        let seniors = close.filter(|other| self.goes_after(other, pose, to_go));
        let mut count = 0;
        for (limit, other) in limits.iter_mut().zip(seniors) {
            *limit =
                SpeedLimit::keeping(other.offset, (2.0 + gap) * radius, reaction * radius, speed);
            count += 1;
        }
        if senses
            .neighbours()
            .iter()
            .any(|other| !other.is_kin && other.offset.dot(preferred) > 0.0)
        {
            preferred = (preferred - keep_right * preferred.perp()).normalize_or_zero();
        }
        if let Some(escape) = self.escape(pose.position, to_go, senses, dice) {
            preferred = pose.vector_to_local(escape);
        }

        let linear = avoidance::fit(preferred * speed, &limits[..count]).clamp_length_max(speed);
        (self.position, self.downhill, self.velocity) =
            (pose.position, downhill, pose.facing.rotate(linear));
        Command::moving(Twist { linear, turn: 0.0 })
    }

    fn activity(&self) -> &'static str {
        match self.velocity.dot(self.downhill) / self.chassis.speed {
            _ if self.goal.is_across(self.position) => "clearing the exit",
            0.5.. => "heading for the door",
            -0.1.. => "queueing",
            _ => "giving way",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        let ahead = self.position + self.downhill * LOOK_AHEAD * self.chassis.radius;
        draw_motion(sketch, self.position, self.velocity, ahead);
    }
}

impl Flow {
    fn escape(
        &mut self,
        position: Vec2,
        to_go: f64,
        senses: &Senses,
        dice: &mut Dice,
    ) -> Option<Vec2> {
        let (Chassis { radius, speed, .. }, stall) = (self.chassis, &mut self.stall);
        let (now, patience) = (senses.time(), self.params.patience * radius / speed);
        // One that waits its turn is not stuck, and nor is one that has arrived and is in nobody's way.
        let is_waiting = self.velocity.length() < 0.1 * speed;
        let has_arrived = to_go <= 0.0 && senses.neighbours().iter().all(|other| other.is_kin);
        if is_waiting || has_arrived || position.distance(stall.place) > radius {
            (stall.place, stall.since) = (position, now);
        } else if now - stall.since > patience {
            stall.escape = angle::direction(dice.between(-PI, PI));
            stall.until = now + dice.between(0.0, patience);
            stall.since = stall.until;
        }
        (now < stall.until).then_some(stall.escape)
    }

    fn goes_after(&self, other: &Neighbour, pose: Pose, to_go: f64) -> bool {
        let there = pose.point_to_world(other.offset);
        let (others_to_go, _) = self.fields[usize::from(!other.is_kin)].at(there);
        // Both must come to the same answer, even when they are exactly level.
        (others_to_go, there.y, there.x) < (to_go, pose.position.y, pose.position.x)
    }
}
