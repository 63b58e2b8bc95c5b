//! A run: the scenario brought to life, one fixed tick at a time.

/// Borrows only the fields that it reads, so that the groups can be changed beside them.
macro_rules! tick_context {
    ($simulation:ident) => {
        $crate::simulation::group::TickContext {
            time: $simulation.time(),
            task: &*$simulation.task,
            announcement: $simulation.announcement.as_ref(),
            bodies: &$simulation.bodies,
            robot_index: &$simulation.robot_index,
        }
    };
}

mod access;
pub mod external;
pub mod group;
mod indoors;
mod inputs;
mod placement;
mod python;
mod real;
pub mod real_robot;
mod report;
mod rigid;
#[cfg(test)]
mod tests;

pub use inputs::{Overrides, TURN};
pub use report::{ObjectReport, Outcome, Report, Robot};

use crate::algorithms::paths::ArenaCache;
use crate::api::Shared;
use crate::api::task::{self, Metric, Task, Truth, Verdict};
use crate::base::error::Result;
use crate::base::random::Seed;
use crate::robot::motion::Surroundings;
use crate::robot::physics::Physics;
use crate::robot::sensors::{Packet, Scene};
use crate::robot::{Body, RobotIndex, Roster, Twist};
use crate::scenario::Scenario;
use crate::script::{Interpreter, NoPython};
use crate::world::scenery::Scenery;
use group::{RobotGroup, World};
use real_robot::RealRobot;
use std::ops::Range;
use std::sync::Arc;
use std::task::{Poll, ready};

/// A run of a [`Scenario`], which gives the same bits on every machine.
///
/// A clone is a snapshot: it carries on exactly as the original would, and shares with it all that
/// never changes, such as the arena.
#[derive(Clone)]
pub struct Simulation {
    scenario: Scenario,
    cache: Arc<ArenaCache>,
    /// By id.
    bodies: Vec<Body>,
    scenery: Arc<Scenery>,
    /// With this, the bodies move by it. Without it, they are swept as discs.
    physics: Option<Physics>,
    groups: Vec<RobotGroup>,
    roster: Arc<Roster>,
    task: Box<dyn Task>,
    /// The task's, as of the last time that it could change.
    announcement: Option<Shared>,
    task_declaration: &'static task::Declaration,
    overrides: Overrides,
    /// One for each real robot, live or recorded.
    real_robots: Vec<RealRobot>,
    warnings: Arc<[String]>,
    robot_index: RobotIndex,
    air: Vec<Packet>,
    ticks: u64,
    /// Whether a tick has begun, and waits for a Python program.
    is_mid_tick: bool,
    outcome: Option<Outcome>,
}

impl Simulation {
    /// Builds the arena, places the robots and lets their behaviours plan.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        Self::start(scenario, Arc::new(ArenaCache::new(scenario.document().build_arena()?)))
    }

    /// For many runs in one arena, which `cache` must be of, though it may be for another seed.
    #[doc(hidden)]
    pub fn in_arena(scenario: &Scenario, cache: Arc<ArenaCache>) -> Result<Self> {
        match scenario.document().arena.shuffles_obstacles() {
            true => Self::new(scenario),
            false => Self::start(scenario, cache),
        }
    }

    fn start(scenario: &Scenario, cache: Arc<ArenaCache>) -> Result<Self> {
        let document = scenario.document();
        let scenery = Arc::new(document.scenery(&cache)?);
        let bodies = placement::place(document, &cache, &scenery.objects)?;
        let (roster, task_declaration) = (Arc::new(document.roster()), document.declaration());
        let build = if bodies.is_empty() { task::unplayed } else { task_declaration.build };
        let task = build(&task::Setup {
            document,
            params: &document.task.params,
            seed: Seed::new(document.seed).fork("task"),
            map: &cache,
            scenery: &scenery,
            roster: &roster,
            bodies: &bodies,
        })?;

        let poses = |ids: &Range<u32>| ids.clone().map(|id| bodies[id as usize].pose).collect();
        let starts = Vec::from_iter(roster.0.iter().map(|(ids, _)| poses(ids)));
        let world = World {
            document,
            map: &cache,
            scenery: &scenery,
            task: &*task,
            roster: &roster,
            starts: &starts,
        };
        let group = |(index, name): (usize, &String)| RobotGroup::new(index, name, &bodies, &world);
        let groups: Vec<_> =
            document.robots.keys().enumerate().map(group).collect::<Result<_>>()?;
        let reach = groups.iter().map(|group| group.sensors.reach()).fold(0.0, f64::max);
        let radios = groups.iter().filter(|it| it.transmits).map(|group| group.ids.len()).sum();
        let incompatibilities =
            groups.iter().filter_map(|group| group.incompatibility(group.chassis.drive));
        let mut simulation = Self {
            scenario: scenario.clone(),
            robot_index: RobotIndex::new(&bodies, cache.arena().bounds(), reach),
            warnings: task.warnings().iter().cloned().chain(incompatibilities).collect(),
            announcement: task.announcement(),
            real_robots: RealRobot::replaying(document, &bodies)?,
            physics: rigid::physics(document, &bodies, &groups, &scenery)?,
            scenery,
            cache,
            bodies,
            groups,
            roster,
            task,
            task_declaration,
            overrides: Overrides::default(),
            air: Vec::with_capacity(radios),
            ticks: 0,
            is_mid_tick: false,
            outcome: None,
        };
        simulation.sense(Some(document.tick));
        simulation.end_tick();
        Ok(simulation)
    }

    /// Takes one tick, unless the run has ended.
    pub fn step(&mut self) {
        let _always_ready = self.step_with_python(&mut NoPython);
    }

    /// Likewise, with something to run the scenario's Python. If a program has not answered yet, the
    /// tick is left unfinished, and must be called for again before anything is changed.
    #[doc(hidden)]
    pub fn step_with_python(&mut self, python: &mut dyn Interpreter) -> Poll<()> {
        if self.outcome.is_some() {
            return Poll::Ready(());
        }
        if !std::mem::replace(&mut self.is_mid_tick, true) {
            self.follow_real_robots();
        }
        ready!(self.run_programs(python));
        self.is_mid_tick = false;
        self.decide();
        self.restrain_real_robots();
        self.act();
        self.lead_real_robots();
        self.ticks += 1;
        self.sense(Some(self.tick()));
        self.judge();
        self.end_tick();
        Poll::Ready(())
    }

    /// Steps until the run ends.
    pub fn finish(&mut self) -> Report {
        self.run_to_end();
        self.report()
    }

    #[doc(hidden)]
    pub fn run_to_end(&mut self) -> Outcome {
        loop {
            match self.outcome {
                Some(outcome) => return outcome,
                None => self.step(),
            }
        }
    }

    /// What is being run.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// What the user should know about a scenario that runs, but perhaps not as they meant: that
    /// a cleaner is too wide for the doors, for one.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Ticks taken so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Simulated seconds so far.
    pub fn time(&self) -> f64 {
        self.time_of(self.ticks)
    }

    #[doc(hidden)]
    pub fn time_of(&self, ticks: u64) -> f64 {
        // To the nanosecond, so that three ticks of 0.1 s make 0.3 s.
        (ticks as f64 * self.tick() * 1e9).round() / 1e9
    }

    /// `None` while the run goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each robot's `[x, y, heading]`, in order of id.
    pub fn poses(&self) -> impl ExactSizeIterator<Item = [f64; 3]> {
        self.bodies.iter().map(|body| body.pose.to_array())
    }

    #[doc(hidden)]
    pub fn tick(&self) -> f64 {
        self.scenario.document().tick
    }

    #[doc(hidden)]
    pub fn metrics(&self) -> impl Iterator<Item = (&'static Metric, Option<f64>)> + use<> {
        let values = self.task.metrics(&self.truth()).into_iter().chain(std::iter::repeat(None));
        self.task_declaration.metrics.iter().zip(values)
    }

    fn truth(&self) -> Truth<'_> {
        let (bodies, objects) = (&self.bodies, rigid::objects(&self.physics));
        Truth { time: self.time(), bodies, objects, robots: &self.groups, air: &self.air }
    }

    fn decide(&mut self) {
        let now = tick_context!(self);
        self.air.clear();
        for group in &mut self.groups {
            group.decide(now);
            self.air.extend(group.transmissions());
        }
        self.override_commands();
        for (id, _) in (0..).zip(self.task.batteries()).filter(|(_, battery)| battery.is_flat()) {
            if let Some((group, rank)) = group::find(&self.groups, id) {
                self.groups[group].commands[rank].motion = Twist::STOP;
            }
        }
    }

    fn act(&mut self) {
        if self.physics.is_some() {
            self.move_rigid_bodies();
        } else {
            self.sweep_discs();
        }
        self.robot_index.rebuild(&self.bodies);
    }

    fn sweep_discs(&mut self) {
        let tick = self.tick();
        let top_speed = self.groups.iter().map(|group| group.chassis.speed).fold(0.0, f64::max);
        let surroundings = Surroundings {
            arena: self.cache.arena(),
            robot_index: &self.robot_index,
            longest_step: top_speed * tick,
        };
        for group in &self.groups {
            group.act(&mut self.bodies, tick, &surroundings);
        }
    }

    /// With no `tick`, robots only look again: something has been moved, but no time has passed.
    pub(crate) fn sense(&mut self, tick: Option<f64>) {
        self.physics.iter_mut().for_each(|physics| physics.follow(&self.bodies));
        let scene = Scene {
            scenery: &self.scenery,
            physics: self.physics.as_ref(),
            arena: self.cache.arena(),
            robot_index: &self.robot_index,
            bodies: &self.bodies,
            air: &self.air,
            roster: &self.roster,
            objects: self.task.objects(),
            messages: self.task.messages(),
            task: &*self.task,
            ids: 0..0,
            commands: &[],
        };
        for group in &mut self.groups {
            group.sense(tick, &scene);
        }
        self.use_real_readings();
    }

    fn judge(&mut self) {
        let already_out = self.task.out_of_play().len();
        let (bodies, objects) = (&self.bodies, rigid::objects(&self.physics));
        let truth =
            Truth { time: self.time(), bodies, objects, robots: &self.groups, air: &self.air };
        // Let go of first, so that the task can change it in place.
        self.announcement = None;
        self.outcome = match self.task.judge(&truth) {
            Verdict::PlayOn => None,
            Verdict::Completed => Some(Outcome::Completed),
            Verdict::Stopped => Some(Outcome::Stopped),
        };
        self.announcement = self.task.announcement();
        for &id in &self.task.out_of_play()[already_out..] {
            self.bodies[id as usize].leave_play();
            self.robot_index.rebuild(&self.bodies);
        }
    }

    fn end_tick(&mut self) {
        self.bodies.iter_mut().for_each(Body::end_tick);
        if self.outcome.is_none() {
            self.apply_due_inputs();
            self.outcome = (self.time() >= self.latest_end()).then_some(Outcome::Timeout);
        }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (formatter.debug_struct("Simulation"))
            .field("name", &self.scenario.name())
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
