//! Drives from frontier to frontier, until nothing is left to see.
//!
//! Frontiers alone would turn it round as soon as it had seen across the last gap of a loop, and
//! SLAM can only close a loop that has been driven. So it first drives to any earlier place that is
//! near by but far away by the graph (Stachniss, Hähnel and Burgard, 2004).

use super::Memory;
use crate::algorithms::occupancy::{OccupancyMap, Outing};
use crate::algorithms::path_following::{Course, Pilot};
use crate::api::behaviour::{Command, Senses};
use crate::base::random::Rng;
use crate::robot::Twist;
use crate::tasks::coverage::driver::{PLAN, TARGET};
use crate::tasks::coverage::traffic::{Beacon, Traffic, Urgency, stopping_point};
use crate::world::geometry::{Pose, Segment, Vec2, angle, polygon};
use crate::world::sketch::Sketch;
use std::f64::consts::TAU;

/// It turns on the spot through this angle before it sets out, so that no gap lies between rays.
const FIRST_LOOK: f64 = 1.0;
/// Seconds between checks that an outing is still worth making.
const REVIEW: f64 = 0.5;
/// The chance that it gives up a frontier, each time that another cleaner bars the way to it.
const GIVING_UP: f64 = 0.1;
/// A loop is worth closing if its gap is under so many metres, and it is over so many keyframes long.
const WIDEST_GAP: f64 = 5.0;
const SHORTEST_LOOP: usize = 40;
/// Until it closes, the robot follows its old track in steps of so many metres, up to so many times.
const REVISIT_STEP: f64 = 1.2;
const REVISITS: usize = 5;

#[derive(Clone, Debug)]
pub struct Scout {
    id: u32,
    pilot: Pilot,
    state: State,
    /// When it next thinks again.
    until: f64,
    /// Where it has gone to close loops.
    revisited: Vec<Vec2>,
}

#[derive(Clone, Debug)]
enum State {
    LookingRound,
    Going(Outing),
    Returning(Outing),
    BackingOff(Course),
}

impl Scout {
    /// A lidar that spans less than a whole turn has to be turned farther to see all round.
    pub fn new(id: u32, pilot: Pilot, field_of_view: f64) -> Self {
        let until = (FIRST_LOOK + TAU * (1.0 - field_of_view)) / pilot.chassis.turn_rate;
        Self { id, pilot, state: State::LookingRound, until, revisited: Vec::new() }
    }

    pub fn is_looking_round(&self) -> bool {
        matches!(self.state, State::LookingRound)
    }

    /// `None` once it has seen all that it can.
    pub fn step(
        &mut self,
        memory: &mut Memory,
        pose: Pose,
        senses: &Senses,
        rng: &mut Rng,
    ) -> Option<Command> {
        let (time, pilot) = (senses.time(), self.pilot);
        if memory.follow_loop_closure(senses) {
            self.set_out(memory, pose, senses)?;
        }
        let standing = Course::new(pose.position, Vec::new());
        let course = self.course().unwrap_or(&standing);
        // It does not give way, so it outranks those that do.
        let own = Beacon::new(self.id, Urgency::CORNERED, pilot, pose.position, course);
        let blocker =
            Traffic { own, radio: senses.packets() }.blocker(stopping_point(pilot, course));
        let bump = senses.bump_ahead();
        let barred = blocker.map(|other| angle::between(pose.facing, other - pose.position));
        let (has_arrived, is_due) = (course.ahead().is_empty(), time >= self.until);

        match (&self.state, bump.or(barred.filter(|_| is_due))) {
            (State::Going(outing) | State::Returning(outing), Some(bearing)) => {
                if bump.is_some() || rng.chance(GIVING_UP) {
                    memory.map.dismiss(outing.place);
                }
                let (step, seconds) = pilot.sidestep(pose, bearing, rng);
                (self.state, self.until) = (State::BackingOff(step), time + seconds);
            }
            (State::Going(outing) | State::Returning(outing), None) if is_due => {
                let is_over = has_arrived || time > outing.deadline;
                if is_over {
                    memory.map.dismiss(outing.place);
                }
                let has_purpose = match self.state {
                    State::Going(_) => outing.leads_to_frontier(&memory.map),
                    _ => !is_over,
                };
                self.until = time + REVIEW;
                if !has_purpose || outing.is_blocked(&memory.map) {
                    self.set_out(memory, pose, senses)?;
                }
            }
            (State::BackingOff(_), _) if is_due || has_arrived => {
                self.set_out(memory, pose, senses)?
            }
            (State::LookingRound, _) if is_due => self.set_out(memory, pose, senses)?,
            _ => {}
        }

        let motion = match &mut self.state {
            State::LookingRound => Twist::new(0.0, pilot.chassis.turn_rate),
            State::Going(Outing { course, .. })
            | State::Returning(Outing { course, .. })
            | State::BackingOff(course) => {
                let motion = pilot.steer(course, pose).unwrap_or_default();
                if blocker.is_some() { Twist::new(0.0, motion.turn) } else { motion }
            }
        };
        Some(Command { transmit: Some(own.encode()), ..Command::moving(motion) })
    }

    pub fn activity(&self) -> &'static str {
        match self.state {
            State::LookingRound => "looking round",
            State::Going(_) => "mapping",
            State::Returning(_) => "closing a loop",
            State::BackingOff(_) => "backing off",
        }
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        if let State::Going(outing) | State::Returning(outing) = &self.state {
            sketch.line(PLAN, outing.course.points());
            sketch.dots(TARGET, [outing.place]);
        }
    }

    fn course(&self) -> Option<&Course> {
        match &self.state {
            State::LookingRound => None,
            State::Going(Outing { course, .. })
            | State::Returning(Outing { course, .. })
            | State::BackingOff(course) => Some(course),
        }
    }

    fn set_out(&mut self, memory: &Memory, pose: Pose, senses: &Senses) -> Option<()> {
        let (map, here, time) = (&memory.map, pose.position, senses.time());
        let returning = self.far_end_of_loop(map, here, senses).and_then(|place| {
            self.revisited.push(place);
            let wanted = map.grid.cell_at(place);
            let outing = Outing::to_nearest(&|cell| cell == wanted, map, self.pilot, here, time)?;
            // It may see through a gap that it does not fit through.
            let length = polygon::chain_length(&Vec::from_iter(outing.course.points()));
            (length < 2.0 * WIDEST_GAP).then_some(outing)
        });
        self.state = match returning {
            Some(outing) => State::Returning(outing),
            None => State::Going(Outing::to_nearest_frontier(map, self.pilot, here, time)?),
        };
        self.until = time + REVIEW;
        Some(())
    }

    /// The oldest keyframe across the gap of a loop that is still open.
    fn far_end_of_loop(&self, map: &OccupancyMap, here: Vec2, senses: &Senses) -> Option<Vec2> {
        let graph = &senses.steering_slam()?.graph;
        let mut linked = vec![false; graph.poses.len()];
        let nearest = graph.nearest(senses.slam_place()?.keyframe);
        for (keyframe, _) in nearest.take_while(|&(_, steps)| steps <= SHORTEST_LOOP) {
            linked[keyframe] = true;
        }
        let tries = |place: Vec2, reach: f64| {
            self.revisited.iter().filter(|it| it.distance(place) < reach).count()
        };
        let is_untried =
            |place| tries(place, REVISIT_STEP) == 0 && tries(place, WIDEST_GAP) < REVISITS;
        let is_in_sight = |place: Vec2| {
            let mut line = Segment::new(here, place).divided(map.grid.side / 2.0);
            line.all(|point| map.is_open(map.grid.cell_at(point)))
        };
        let unlinked = graph.poses.iter().zip(linked).filter(|it| !it.1).map(|it| it.0.position);
        let mut near = unlinked.filter(|place| place.distance(here) < WIDEST_GAP);
        near.find(|&place| is_untried(place) && is_in_sight(place))
    }
}
