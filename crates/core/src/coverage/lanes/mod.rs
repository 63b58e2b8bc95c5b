//! With the map and its pose known: follow every wall, then sweep what is left in lanes.
//!
//! That leaves nothing out. Floor within a radius of the edge of free space is swept by the wall
//! pass. Any other spot has free space for a radius all round it, so its nearest lane, which is
//! no farther than that, runs past it.
//!
//! `strokes` draws the wall loops and the lanes, `tour` puts them in order, and this file drives.

mod strokes;
mod tour;

use crate::behaviour::pilot::{Course, Pilot};
use crate::behaviour::router::Router;
use crate::behaviour::{Behaviour, Briefing, Command, Declaration, Knowledge, Senses, minds};
use crate::error::Result;
use crate::geometry::Pose;
use crate::parameter::{number, parameters};
use crate::random::Rng;
use crate::robot::sensors::BUMPER;
use crate::sketch::{Ink, Layer, Sketch};

const PLAN: Layer = Layer { name: "plan", ink: Ink::Plan };
const TARGET: Layer = Layer { name: "next waypoint", ink: Ink::Target };

pub const DECLARATION: Declaration = Declaration {
    name: "lanes",
    summary: "Follows every wall, then sweeps the rest in parallel lanes.",
    made_for: super::CLEANING,
    needs: &[&BUMPER],
    knows: &[Knowledge::Map, Knowledge::Pose, Knowledge::Starts],
    parameters: Params::DECLARED,
    layers: &[PLAN, TARGET],
    build: minds::<Lanes>,
};

parameters! {
    struct Params {
        /// The share of the robot's width by which each lane overlaps the last.
        overlap: f64 = number(0.02, "", 0.0, 0.9),
        /// The gap kept to walls. A wider one allows faster corners, and leaves a strip unswept.
        wall_gap: f64 = number(0.005, "m", 0.001, 0.5),
        /// The wall pass drives straight past dents shallower than this.
        smoothing: f64 = number(0.01, "m", 0.0, 0.5),
    }
}

#[derive(Clone, Debug)]
struct Lanes {
    pilot: Pilot,
    router: Router,
    course: Course,
    /// The wall pass is over when only this many waypoints are left.
    lane_waypoints: usize,
    /// Bumps since the robot last passed a waypoint.
    setbacks: u32,
    /// Stretches that another robot was standing on. Each gets one more try at the end.
    postponed: Vec<Course>,
    is_retrying: bool,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    OnCourse,
    /// Getting out of another robot's way.
    Sidestepping {
        step: Course,
        until: f64,
    },
    /// Going back to where it left its course.
    Rejoining(Course),
    Done,
}

impl Behaviour for Lanes {
    fn team(briefing: &Briefing) -> Result<Vec<Self>> {
        let (map, chassis) = (briefing.map()?, briefing.chassis);
        let params = Params::read(briefing.params);
        let router = Router::new(map, chassis.radius, params.wall_gap)?;
        let shares = tour::plan(map.arena(), &router, chassis.radius, params, briefing.starts()?)?;
        let robot = |share: tour::Share| Self {
            pilot: Pilot { chassis, tick: briefing.tick },
            router: router.clone(),
            course: share.course,
            lane_waypoints: share.lane_waypoints,
            setbacks: 0,
            postponed: Vec::new(),
            is_retrying: false,
            state: State::OnCourse,
        };
        Ok(shares.into_iter().map(robot).collect())
    }

    fn step(&mut self, senses: &Senses, rng: &mut Rng) -> Command {
        let Some(pose) = senses.pose else {
            return Command::DONE;
        };
        if let (Some(bearing), State::OnCourse | State::Rejoining(_)) =
            (senses.readings.bump, &self.state)
        {
            self.state = self.recover(pose, bearing, senses.time, rng);
        }
        let waypoints_left = self.course.ahead().len();
        let motion = match &mut self.state {
            State::OnCourse => self.pilot.steer(&mut self.course, pose),
            State::Sidestepping { until, .. } if senses.time >= *until => None,
            State::Sidestepping { step: way, .. } | State::Rejoining(way) => {
                self.pilot.steer(way, pose)
            }
            State::Done => return Command::DONE,
        };
        if self.course.ahead().len() < waypoints_left {
            self.setbacks = 0;
        }
        if motion.is_none() {
            self.state = match self.state {
                State::Rejoining(_) => State::OnCourse,
                _ => self.rejoin(pose),
            };
        }
        Command::moving(motion.unwrap_or_default())
    }

    fn activity(&self) -> &'static str {
        match self.state {
            State::OnCourse if self.is_retrying => "going back for what it missed",
            State::OnCourse if self.course.ahead().len() > self.lane_waypoints => {
                "following the walls"
            }
            State::OnCourse => "sweeping lanes",
            State::Sidestepping { .. } => "giving way",
            State::Rejoining(_) => "returning to its course",
            State::Done => "done",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        let course = match &self.state {
            State::OnCourse => &self.course,
            State::Sidestepping { step: way, .. } | State::Rejoining(way) => way,
            State::Done => return,
        };
        sketch.line(PLAN, self.course.points());
        sketch.dots(TARGET, course.ahead().first().map(|waypoint| waypoint.position));
    }
}

impl Lanes {
    /// A first bump may be a graze in a tight door, and a fresh path mends that. More mean that a
    /// robot is in the way: step aside, and put off twice as much course each time, so that even
    /// one that never moves cannot hold this one for ever.
    fn recover(&mut self, pose: Pose, bump_bearing: f64, time: f64, rng: &mut Rng) -> State {
        self.setbacks += 1;
        if self.setbacks == 1 {
            return self.rejoin(pose);
        }
        let chassis = self.pilot.chassis;
        let skipped = self.course.skip(libm::ldexp(chassis.radius, self.setbacks as i32 - 2));
        if !self.is_retrying {
            self.postponed.push(skipped);
        }

        let (step, seconds) = self.pilot.sidestep(pose, bump_bearing, rng);
        State::Sidestepping { step, until: time + seconds }
    }

    fn rejoin(&mut self, pose: Pose) -> State {
        while self.course.ahead().is_empty() {
            if self.postponed.is_empty() {
                return State::Done;
            }
            (self.course, self.setbacks, self.is_retrying) = (self.postponed.remove(0), 0, true);
        }
        let way = self.router.route(pose.position, self.course.reached(), f64::INFINITY);
        way.map_or(State::Done, |way| State::Rejoining(Course::new(pose.position, way.waypoints)))
    }
}
