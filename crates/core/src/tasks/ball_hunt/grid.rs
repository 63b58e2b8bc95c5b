//! Drive to the wall, turn a right angle, step over, turn the same way, and repeat with the
//! opposite turns. Slow, but meant always to find the ball.
//!
//! The robot cannot tell a wall from a ball by range, so each lane ends in a catch that finds a
//! wall. When the step over meets a wall, it sweeps that last lane, and begins again at right angles.

use super::hunt::{Hunter, Lead, PLAN, RECKONING, SCAN, Search};
use super::platform::{Leg, Platform};
use super::steps;
use crate::api::behaviour::{Declaration, Setup, controllers};
use crate::base::error::Result;
use crate::base::parameter::{Parameter, Settings, joined, number, parameters};
use crate::world::geometry::Vec2;

/// A lane is driven in legs of this length, since its end is not known.
const LEG: f64 = 2.5;
/// After a sighting that came to nothing, it drives this far before it heeds another.
const DEAF: f64 = 0.12;

pub const DECLARATION: Declaration = Declaration {
    name: "grid-search",
    title: "Sweep in lanes",
    summary: "Sweeps the arena in lanes, and catches whatever it hears.",
    made_for: super::HUNTING,
    needs: super::NEEDS,
    knows: &[],
    parameters: PARAMETERS,
    layers: &[PLAN, RECKONING, SCAN],
    build: controllers::<Hunter<Grid>>,
};

pub const PARAMETERS: &[Parameter] = joined!(Params::DECLARED, steps::Params::DECLARED);

parameters! {
    struct Params {
        /// The step from one lane to the next.
        lane_spacing: f64 = number(0.35, "m", 0.02, 10.0),
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    params: Params,
    /// Known on the first tick.
    course: Option<Course>,
}

#[derive(Clone, Debug)]
struct Course {
    /// The direction of this lane, and of the step to the next.
    along: Vec2,
    over: Vec2,
    part: Part,
    leg: Leg,
    deaf_for: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Lane,
    StepOver,
    LastLane,
}

impl Grid {
    pub fn with(settings: &Settings) -> Self {
        Self { params: Params::read(settings), course: None }
    }
}

impl Search for Grid {
    fn new(setup: &Setup, _: usize) -> Result<(Self, Vec2)> {
        Ok((Self::with(setup.params), Vec2::ZERO))
    }

    fn step(&mut self, platform: &mut Platform, params: &steps::Params) -> Lead {
        let course = self.course.get_or_insert_with(|| Course::new(platform));
        let is_stepping = course.part == Part::StepOver;
        let is_listening =
            course.leg.is_aimed && course.leg.driven(platform) >= course.deaf_for - 0.01;
        if course.leg.is_aimed && (platform.is_touching || platform.sees_wall) {
            course.meet_wall(platform, self.params);
        } else if is_listening
            && platform.hears_within(if is_stepping { params.catch_range } else { params.sighting })
        {
            return Lead::Scan;
        } else if platform.drive(&mut course.leg) {
            course.begin(if is_stepping { Part::Lane } else { course.part }, platform, self.params);
        }
        Lead::None
    }

    fn resume(&mut self, platform: &Platform, was_wall: bool) {
        let Some(course) = &mut self.course else {
            return;
        };
        // A wall that it turned aside to look at is not the one at the end of the lane.
        if was_wall && platform.pose.facing.dot(course.leg.direction) > 0.7 {
            course.meet_wall(platform, self.params);
        } else {
            course.begin(
                if course.part == Part::StepOver { Part::Lane } else { course.part },
                platform,
                self.params,
            );
            course.deaf_for = DEAF;
        }
    }

    fn adopt(&mut self, fresh: Self) {
        self.params = fresh.params;
    }

    fn activity(&self) -> &'static str {
        match self.course.as_ref().map(|course| course.part) {
            Some(Part::StepOver) => "stepping over to the next lane",
            _ => "searching along a lane",
        }
    }
}

impl Course {
    /// The first lane is along whichever of the compass's axes it faces most nearly.
    fn new(platform: &Platform) -> Self {
        let Vec2 { x, y } = platform.pose.facing;
        let along = if x.abs() > y.abs() { Vec2::X * x.signum() } else { Vec2::Y * y.signum() };
        let leg = platform.leg(along, LEG);
        Self { along, over: -along.perp(), part: Part::Lane, leg, deaf_for: 0.0 }
    }

    fn meet_wall(&mut self, platform: &Platform, params: Params) {
        let next = match self.part {
            Part::Lane => {
                self.along = -self.along;
                Part::StepOver
            }
            Part::StepOver => Part::LastLane,
            Part::LastLane => {
                (self.along, self.over) = (-self.over, -self.along);
                Part::Lane
            }
        };
        self.begin(next, platform, params);
    }

    fn begin(&mut self, part: Part, platform: &Platform, params: Params) {
        let (direction, length) = if part == Part::StepOver {
            (self.over, params.lane_spacing)
        } else {
            (self.along, LEG)
        };
        (self.part, self.leg, self.deaf_for) = (part, platform.leg(direction, length), 0.0);
    }
}
