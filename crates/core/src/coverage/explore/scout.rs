//! Drives from frontier to frontier, until nothing is left to see.

use super::chart::Chart;
use super::frontier::Outing;
use crate::behaviour::pilot::{Course, Pilot};
use crate::behaviour::{Command, Senses};
use crate::coverage::driver::{PLAN, TARGET};
use crate::coverage::traffic::{Beacon, Traffic, Urgency, stopping_point};
use crate::geometry::{Pose, angle};
use crate::random::Rng;
use crate::robot::Twist;
use crate::sketch::Sketch;
use std::f64::consts::TAU;

/// It turns on the spot through this angle before it sets out, so that no gap lies between rays.
const FIRST_LOOK: f64 = 1.0;
/// Seconds between checks that an outing is still worth making.
const REVIEW: f64 = 0.5;
/// The chance that it gives up a frontier, each time that another cleaner bars the way to it.
const GIVING_UP: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Scout {
    id: u32,
    pilot: Pilot,
    state: State,
    /// When it next thinks again.
    until: f64,
}

#[derive(Clone, Debug)]
enum State {
    LookingRound,
    Going(Outing),
    BackingOff(Course),
}

impl Scout {
    /// A lidar that spans less than a whole turn has to be turned farther to see all round.
    pub fn new(id: u32, pilot: Pilot, field_of_view: f64) -> Self {
        let until = (FIRST_LOOK + TAU * (1.0 - field_of_view)) / pilot.chassis.turn_rate;
        Self { id, pilot, state: State::LookingRound, until }
    }

    pub fn is_looking_round(&self) -> bool {
        matches!(self.state, State::LookingRound)
    }

    /// `None` once it has seen all that it can.
    pub fn step(
        &mut self,
        chart: &mut Chart,
        pose: Pose,
        senses: &Senses,
        rng: &mut Rng,
    ) -> Option<Command> {
        let (time, pilot) = (senses.time, self.pilot);
        let standing = Course::new(pose.position, Vec::new());
        let course = self.course().unwrap_or(&standing);
        // It does not give way, so it outranks those that do.
        let own = Beacon::new(self.id, Urgency::CORNERED, pilot, pose.position, course);
        let blocker =
            Traffic { own, radio: senses.readings.radio }.blocker(stopping_point(pilot, course));
        let bump = senses.readings.bump_ahead();
        let barred = blocker.map(|other| angle::between(pose.facing, other - pose.position));
        let (has_arrived, is_due) = (course.ahead().is_empty(), time >= self.until);

        match (&self.state, bump.or(barred.filter(|_| is_due))) {
            (State::Going(outing), Some(bearing)) => {
                if bump.is_some() || rng.chance(GIVING_UP) {
                    chart.dismiss(outing.frontier);
                }
                let (step, seconds) = pilot.sidestep(pose, bearing, rng);
                (self.state, self.until) = (State::BackingOff(step), time + seconds);
            }
            (State::Going(outing), None) if is_due => {
                if has_arrived || time > outing.deadline {
                    chart.dismiss(outing.frontier);
                }
                self.until = time + REVIEW;
                if !outing.is_worthwhile(chart) {
                    self.set_out(chart, pose, time)?;
                }
            }
            (State::BackingOff(_), _) if is_due || has_arrived => {
                self.set_out(chart, pose, time)?
            }
            (State::LookingRound, _) if is_due => self.set_out(chart, pose, time)?,
            _ => {}
        }

        let motion = match &mut self.state {
            State::LookingRound => Twist::new(0.0, pilot.chassis.turn_rate),
            State::Going(Outing { course, .. }) | State::BackingOff(course) => {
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
            State::BackingOff(_) => "backing off",
        }
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        if let State::Going(outing) = &self.state {
            sketch.line(PLAN, outing.course.points());
            sketch.dots(TARGET, [outing.frontier]);
        }
    }

    fn course(&self) -> Option<&Course> {
        match &self.state {
            State::LookingRound => None,
            State::Going(Outing { course, .. }) | State::BackingOff(course) => Some(course),
        }
    }

    fn set_out(&mut self, chart: &Chart, pose: Pose, time: f64) -> Option<()> {
        let outing = Outing::to_nearest_frontier(chart, self.pilot, pose.position, time)?;
        (self.state, self.until) = (State::Going(outing), time + REVIEW);
        Some(())
    }
}
