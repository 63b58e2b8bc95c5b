//! All that a running program can reach. It is made only from a [`Setup`] and [`Senses`], so it
//! holds nothing that a built-in behaviour would not be told.
//!
//! [`Senses`]: crate::Senses

use super::drawing::Drawing;
use super::floor::Floor;
use super::moves::Actions;
use super::store::Store;
use super::{Allowance, Handle, Outcome};
use crate::algorithms::path_following::{PATH, Pilot};
use crate::api::behaviour::{Console, Indicators, Printed, Setup};
use crate::api::{Command, OwnedSenses, Shared};
use crate::base::error::Result;
use crate::base::parameter::Settings;
use crate::base::random::Rng;
use crate::robot::sensors::Scanner;
use crate::robot::{Role, Twist};
use crate::world::geometry::{Pose, Vec2, angle};
use crate::world::sketch::{Layer, Sketch};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

/// What a group is told before the run.
pub struct RobotConfig {
    pub ids: Range<u32>,
    pub role: Role,
    pub pilot: Pilot,
    pub track: f64,
    /// The names of the functions that a challenge forbids.
    pub forbidden: Vec<String>,
    pub(super) scanner: Option<Scanner>,
    pub(super) floor: Option<Floor>,
    pub(super) starts: Option<Vec<Pose>>,
    fitted: Vec<String>,
    gathered: Vec<Shared>,
}

impl RobotConfig {
    /// `fitted` are the sensors that the scenario gives the group. A challenge may leave one silent.
    pub fn new(setup: &Setup, fitted: &Settings, forbidden: &[String]) -> Result<Self> {
        Ok(Self {
            ids: setup.ids.clone(),
            role: setup.role,
            pilot: setup.pilot(),
            track: setup.build.track,
            forbidden: forbidden.to_vec(),
            scanner: setup.scanner().ok(),
            floor: setup.map.map(|map| Floor::new(map, setup.chassis.radius)).transpose()?,
            starts: setup.starts.map(<[Pose]>::to_vec),
            fitted: fitted.keys().cloned().collect(),
            gathered: setup.gathered.clone(),
        })
    }

    pub fn has(&self, sensor: &str) -> bool {
        self.fitted.iter().any(|fitted| fitted == sensor)
    }

    /// See [`Setup::known`].
    pub fn known<T: 'static>(&self) -> Option<&T> {
        self.gathered.iter().find_map(|it| it.downcast_ref())
    }
}

/// Why a function may not be called, if it is one of these.
pub fn forbidden(function: &str, forbidden: &[String]) -> Option<String> {
    let is_forbidden = forbidden.iter().any(|name| name == function);
    is_forbidden
        .then(|| format!("this challenge does not allow {function}; write that part yourself"))
}

/// What is kept for a robot from tick to tick, beside the program's own memory.
#[derive(Clone, Default)]
pub struct State {
    pub(super) actions: Actions,
    pub(super) store: Store,
    pub(super) drawings: Vec<(Layer, Drawing)>,
    /// Its motion is ignored.
    pub command: Command,
    pub saying: Option<String>,
    pub(super) indicators: Option<Indicators>,
    pub guess: Option<Vec2>,
    /// The map that it has handed in.
    pub walls: Option<Arc<[Vec2]>>,
    /// The best that it knows of its pose.
    pub here: Pose,
    /// How it has moved since the last tick, in the frame that it then had.
    pub moved: Pose,
    /// Its true pose at the last tick, or else its odometry.
    last_fix: Option<Pose>,
    /// What its motors will have made of the last command.
    velocity: Twist,
}

impl State {
    pub fn new(config: &RobotConfig, rank: usize) -> Self {
        let start = config.starts.as_ref().map(|starts| starts[rank]);
        Self { here: start.unwrap_or_default(), ..Self::default() }
    }

    /// What it has said that it is doing, or else what its wheels are.
    pub fn activity(&self) -> &str {
        self.saying.as_deref().unwrap_or(self.actions.activity())
    }

    /// Stops, and tells the task that it has nothing left to do.
    pub fn finish(&mut self) {
        self.actions.hold(Twist::STOP);
        self.command.done = true;
    }

    /// Whether its moves were all carried out, once none is left.
    pub fn outcome_of_moves(&self) -> Option<bool> {
        (!self.actions.is_busy()).then_some(!self.actions.is_blocked)
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        for (layer, drawing) in &self.drawings {
            sketch.add(*layer, drawing.shape());
        }
        if let Some(course) = self.actions.course() {
            sketch.line(PATH, course.points());
        }
    }

    /// Drops every grid, particle set and queue but those that `held` finds the program to refer to.
    pub fn keep_only(
        &mut self,
        held: impl FnOnce() -> BTreeSet<Handle>,
        allowance: Allowance,
    ) -> Outcome<()> {
        self.store.sweep(held, allowance.cells)
    }
}

/// One robot, during one tick.
pub struct Robot {
    pub rank: usize,
    pub config: Arc<RobotConfig>,
    pub senses: OwnedSenses,
    /// Copied once a tick for the whole group.
    pub positions: Option<Arc<[Vec2]>>,
    pub state: State,
    pub rng: Rng,
    pub printed: Vec<String>,
    /// Names, each with the last value that it was given.
    pub plotted: Vec<(String, f64)>,
}

impl Robot {
    pub fn id(&self) -> u32 {
        self.config.ids.start + self.rank as u32
    }

    /// Works out where it has got to, and how far that takes its actions.
    pub fn begin_tick(&mut self) {
        let (state, senses, pilot) = (&mut self.state, self.senses.get(), self.config.pilot);
        let fix = senses.pose().or(senses.odometry_pose());
        let is_stuck = (senses.bump().filter(|_| !senses.is_pushing()))
            .is_some_and(|bearing| angle::direction(bearing).dot(state.velocity.linear) > 0.0);
        state.moved = match std::mem::replace(&mut state.last_fix, fix).zip(fix) {
            Some((last, fix)) => last.seeing(fix),
            None if is_stuck => Pose::new(Vec2::ZERO, state.velocity.turn * pilot.tick),
            None => state.velocity.carry(Pose::ORIGIN, pilot.tick),
        };
        if let (Some(rate), None) = (senses.gyro_rate(), senses.pose()) {
            state.moved.facing = angle::direction(rate * pilot.tick);
        }
        let mut reckoned = state.here.then(state.moved).tidied();
        reckoned.facing = senses.compass().map_or(reckoned.facing, angle::direction);
        let estimate = senses.estimate().filter(|_| self.config.floor.is_some());
        state.here = senses.pose().or(estimate).or(senses.slam_pose()).unwrap_or(reckoned);
        state.actions.follow_up(state.moved, state.here, is_stuck, senses.time(), pilot);
        state.command.transmit = None;
    }

    /// Passes on what it has printed and plotted.
    pub fn write_to(&mut self, console: &mut Console) {
        let (robot, time) = (self.id(), self.senses.get().time());
        for text in self.printed.drain(..) {
            console.print(Printed { time, robot, text });
        }
        for (name, value) in self.plotted.drain(..).filter(|_| self.rank == 0) {
            console.plot(name, time, value);
        }
        if self.rank == 0 {
            console.indicators = self.state.indicators.or(console.indicators);
        }
    }

    pub fn end_tick(&mut self) -> Command {
        let (state, pilot) = (&mut self.state, self.config.pilot);
        let motion = state.actions.motion(state.here, self.senses.get().time(), pilot);
        state.velocity = pilot.chassis.limit(state.velocity, motion, pilot.tick);
        Command { motion, ..state.command }
    }
}
