//! Ties a real robot to its twin: the body that stands for it in the arena.
//!
//! Behaviours expect a command to take effect within the tick, and over a radio it cannot. So the
//! twin obeys at once, as any simulated body does, and the robot is asked to copy its motion. The
//! driver says where the robot will be once it has caught up, and the twin is eased to there. The
//! delay is then outside the behaviour's loop (a Smith predictor), and only true errors reach it.

use crate::api::behaviour::Command;
use crate::base::error::Result;
use crate::base::limits;
use crate::robot::sensors::Real;
use crate::robot::telemetry::{CAP, Demand, Failure, Row, Sample};
use crate::robot::{Body, Chassis, Twist};
use crate::scenario::feed::Feed;
use crate::scenario::format::{Document, Recorded};
use crate::scenario::recording::Entry;
use crate::world::arena::Arena;
use crate::world::geometry::{Pose, Vec2};
use std::collections::VecDeque;

/// Seconds in which the twin makes up most of an error. It smooths a late or coarse reading.
const EASING: f64 = 0.2;
/// A robot this many radii or radians from its twin has been picked up, and the twin jumps.
const CARRIED: (f64, f64) = (2.0, 1.0);
/// No radio can steer a quicker turn than this.
const QUICKEST_TURN: f64 = 4.0;
/// An echo from before a drive of this many metres, or a turn of this many radians, is stale.
const STALE_ECHO: (f64, f64) = (0.01, 0.06);
const PATH_POINTS: usize = 3_000;

#[derive(Clone)]
pub struct RealRobot {
    pub id: u32,
    /// Its readings: live, or from a recording.
    pub feed: Feed<Entry>,
    /// Whether it has been disarmed since the last tick. A run pauses while its robots come to
    /// rest, so the next tick is taken as disarmed, and the twin comes to rest in that.
    pub was_stopped: bool,
    pub sample: Sample,
    pub real: Real,
    pub demand: Demand,
    /// What the motors would do if no drawn wall were in the way.
    unhindered: Twist,
    is_pushing: bool,
    /// Whether its behaviour last asked for its top speed, and for its top rate of turn.
    is_flat_out: [bool; 2],
    /// The twin's pose in the driver's frame, and its first.
    estimate: Option<Pose>,
    origin: Pose,
    /// A perfect robot that is given the same commands, and never corrected.
    pub ghost: Pose,
    pub ghost_path: VecDeque<Vec2>,
    /// Each point with whether it was measured.
    pub reported_path: VecDeque<(Vec2, bool)>,
}

/// How the twin must move to agree with its robot.
pub enum Correction {
    Ease(Pose),
    Jump(Pose),
}

impl RealRobot {
    /// It replays whatever the scenario has recorded of it, until readings are handed in.
    pub fn new(id: u32, document: &Document, bodies: &[Body]) -> Result<Self> {
        Ok(Self {
            id,
            feed: Feed::new(document, id..id + 1, limits::RECORDED_TICKS)?,
            was_stopped: false,
            sample: Sample::default(),
            real: Real::default(),
            demand: Demand::default(),
            unhindered: Twist::STOP,
            is_pushing: false,
            is_flat_out: [false; 2],
            estimate: None,
            origin: Pose::ORIGIN,
            ghost: bodies[id as usize].pose,
            ghost_path: VecDeque::new(),
            reported_path: VecDeque::new(),
        })
    }

    pub fn replaying(document: &Document, bodies: &[Body]) -> Result<Vec<Self>> {
        let recordings = document.recordings_of(Recorded::Readings);
        recordings.map(|recording| Self::new(recording.robot, document, bodies)).collect()
    }

    pub fn is_live(&self) -> bool {
        self.feed.live().is_some()
    }

    /// Takes its newest readings. The next tick uses them.
    pub(super) fn hear(&mut self, row: Row) {
        self.feed.hand_in([Entry::new(row, self.demand)]);
        if row[CAP] <= 0 {
            self.was_stopped |= self.sample.cap > 0.0;
            self.demand.failure = None;
        }
    }

    /// Records the readings that this tick has used, with what it has asked of the robot.
    pub(super) fn record(&mut self, tick: u64) {
        let (demand, was_stopped) = (self.demand, std::mem::take(&mut self.was_stopped));
        self.feed.record(tick as usize, |entry| Entry::new(as_used(entry, was_stopped), demand));
    }

    /// Takes in this tick's sample. Past the end of a recording, the robot is disarmed.
    pub fn listen(
        &mut self,
        tick: u64,
        twin: &mut Body,
        arena: &Arena,
        seconds: f64,
    ) -> Correction {
        let row = self.feed.entry(0, || tick as usize).map(|it| as_used(it, self.was_stopped));
        let sample = row.map_or(Sample { cap: 0.0, ..self.sample }, |row| Sample::from_row(&row));
        let (now, is_first) = (sample.telemetry, self.estimate.is_none());
        let before = if is_first { now } else { self.sample.telemetry };

        let estimate = self.estimate_for(&sample, twin, arena);
        let error = estimate.seeing(now.ahead);
        let is_carried =
            error.position.length() > CARRIED.0 * twin.radius || error.heading().abs() > CARRIED.1;
        // While it stands still there is nothing to smooth, and the ghost starts from there.
        let is_at_rest = self.sample.cap == 0.0;
        let share = if is_carried || is_at_rest { 1.0 } else { seconds / (seconds + EASING) };
        let step = Pose::new(error.position * share, error.heading() * share);
        let (estimate, target) = (estimate.then(step).tidied(), twin.pose.then(step).tidied());
        if is_first {
            self.origin = estimate;
        }
        if is_carried || is_at_rest {
            self.ghost = target;
        }
        // As in simulation, it does not feel what merely lies against it.
        let is_bumped = now.bumps != before.bumps || (now.is_pressed && self.is_pushing);
        self.real = Real {
            telemetry: now,
            odometry: self.origin.seeing(estimate),
            heading: target.heading(),
            bump: is_bumped.then_some(now.bearing),
            grains: now.dirt.saturating_sub(before.dirt),
        };
        twin.bumps += u32::from(now.bumps != before.bumps);
        (self.sample, self.estimate) = (sample, Some(estimate));
        if is_carried && now.is_measured {
            Correction::Jump(target)
        } else {
            Correction::Ease(target)
        }
    }

    /// A pose can be foretold, but an echo cannot. So a behaviour that steers by one is kept waiting
    /// for a fresh one when it eases off, since it is then near the end of a move and about to look.
    pub fn awaits_echo(&self) -> bool {
        let seen = self.sample.telemetry;
        (seen.echo_drive.abs() > STALE_ECHO.0 && !self.is_flat_out[0])
            || (seen.echo_turn.abs() > STALE_ECHO.1 && !self.is_flat_out[1])
    }

    /// Even while no tick is being taken.
    pub fn newest(&self) -> Sample {
        self.feed.live().map_or(self.sample, |live| Sample::from_row(&live[0].readings))
    }

    /// Where in the arena the robot says that it is.
    pub fn reported(&self, sample: &Sample, twin: &Body, arena: &Arena) -> Pose {
        twin.pose.then(self.estimate_for(sample, twin, arena).seeing(sample.telemetry.pose))
    }

    /// Holds a behaviour's command to what the user allows.
    pub fn restrain(&mut self, command: &mut Command, chassis: &Chassis, seconds: f64) {
        let Sample { cap, hand, telemetry, .. } = self.sample;
        let most = [chassis.speed, chassis.turn_rate.min(QUICKEST_TURN)].map(|top| top * cap);
        let [mut speed, turn] = match hand {
            Some([speed, turn]) => [speed * most[0], turn * most[1]],
            None => [command.motion.linear.x, command.motion.turn],
        };
        let is_held = hand.is_some() || cap == 0.0;
        if is_held {
            command.closes_hatch = self.demand.closes_hatch;
            command.done &= hand.is_none();
        }
        if !(speed + turn).is_finite() {
            self.demand.failure = Some(Failure::NotANumber);
        }
        self.is_pushing = speed > 0.0;
        self.is_flat_out = [speed.abs() >= chassis.speed, turn.abs() >= chassis.turn_rate];
        if telemetry.is_pressed {
            speed = speed.min(0.0);
        }
        // Both slow down alike, so that an arc keeps its shape.
        let share = (most[0] / speed.abs()).min(most[1] / turn.abs()).min(1.0);
        let wanted = Twist::new(speed * share, turn * share);
        self.unhindered = if cap == 0.0 || (telemetry.is_pressed && self.is_pushing) {
            chassis.limit(Twist::STOP, wanted, seconds)
        } else {
            chassis.limit(self.demand.twist(), wanted, seconds)
        };
        command.motion = self.unhindered;
    }

    /// Once the twin has moved, sets the robot to do the same.
    pub fn lead(&mut self, twin: &mut Body, arena: &Arena, seconds: f64) {
        let is_at_wall =
            arena.clearance(twin.pose.position, 2.0 * twin.radius) < 1.001 * twin.radius;
        if is_at_wall && twin.in_play && !self.sample.is_fenced {
            // The real wall will be felt where it really is. The twin waits here until then.
            (twin.velocity, twin.contact) = (self.unhindered, None);
        }
        let motion = twin.velocity;
        (self.demand.speed, self.demand.turn) = (motion.linear.x, motion.turn);
        self.estimate = self.estimate.map(|estimate| motion.carry(estimate, seconds));

        let (step, facing) = motion.arc(&self.ghost, seconds);
        let is_free = arena.sweep(self.ghost.position, step, twin.radius).is_none();
        self.ghost.position += step * f64::from(is_free);
        self.ghost.facing = facing;
        self.extend_paths(twin, arena);
        (self.real.bump, self.real.grains) = (None, 0);
        (self.real.odometry, self.real.heading) =
            (motion.carry(self.real.odometry, seconds), twin.pose.heading());
    }

    fn extend_paths(&mut self, twin: &Body, arena: &Arena) {
        let is_new = |last: Option<Vec2>, point: Vec2| {
            last.is_none_or(|last| last.distance(point) > twin.radius / 6.0)
        };
        let reported = self.reported(&self.sample, twin, arena).position;
        if is_new(self.reported_path.back().map(|last| last.0), reported) {
            self.reported_path.push_back((reported, self.sample.telemetry.is_measured));
        }
        if is_new(self.ghost_path.back().copied(), self.ghost.position) {
            self.ghost_path.push_back(self.ghost.position);
        }
        self.reported_path.drain(..self.reported_path.len().saturating_sub(PATH_POINTS));
        self.ghost_path.drain(..self.ghost_path.len().saturating_sub(PATH_POINTS));
    }

    /// A mat lies square to the arena, with its centre on the arena's.
    fn estimate_for(&self, sample: &Sample, twin: &Body, arena: &Arena) -> Pose {
        if sample.telemetry.is_measured {
            Pose { position: twin.pose.position - arena.bounds().centre(), ..twin.pose }
        } else {
            self.estimate.unwrap_or(sample.telemetry.ahead)
        }
    }
}

fn as_used(entry: &Entry, was_stopped: bool) -> Row {
    let mut row = entry.readings;
    row[CAP] *= i32::from(!was_stopped);
    row
}
