//! A run: the scenario brought to life, one fixed tick at a time.

mod placement;
mod report;
mod team;
#[cfg(test)]
mod tests;

pub use report::{Outcome, Report, Robot};
pub(crate) use team::Team;

use crate::arena::Arena;
use crate::error::Result;
use crate::planning::Survey;
use crate::registry;
use crate::robot::motion::Surroundings;
use crate::robot::sensors::Scene;
use crate::robot::{Body, Crowd};
use crate::scenario::Scenario;
use crate::task::{self, Metric, Task, Truth, Verdict};
use std::sync::Arc;

/// A run of a [`Scenario`], which gives the same bits on every machine.
///
/// A clone is a snapshot: it carries on exactly as the original would, and shares with it all that
/// never changes, such as the arena.
#[derive(Clone)]
pub struct Simulation {
    pub(crate) scenario: Scenario,
    pub(crate) arena: Arc<Arena>,
    /// By id.
    pub(crate) bodies: Vec<Body>,
    pub(crate) teams: Vec<Team>,
    pub(crate) task: Box<dyn Task>,
    pub(crate) task_declaration: &'static task::Declaration,
    crowd: Crowd,
    ticks: u64,
    outcome: Option<Outcome>,
}

impl Simulation {
    /// Builds the arena, places the robots and lets their behaviours plan.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let document = scenario.document();
        let arena = Arc::new(document.build_arena()?);
        let survey = Survey::new(arena.clone());
        let bodies = placement::place(document, &survey)?;
        let task_declaration = registry::task("task.name", &document.task.name)?;
        let task = (task_declaration.build)(&survey, &bodies)?;

        let mut teams: Vec<Team> = Vec::new();
        for name in document.robots.keys() {
            let first_id = teams.last().map_or(0, |team| team.ids.end);
            teams.push(Team::new(document, name, first_id, &bodies, &survey)?);
        }
        let reach = teams.iter().map(|team| team.sensors.reach()).fold(0.0, f64::max);
        let mut simulation = Self {
            scenario: scenario.clone(),
            crowd: Crowd::new(&bodies, arena.bounds(), reach),
            arena,
            bodies,
            teams,
            task,
            task_declaration,
            ticks: 0,
            outcome: None,
        };
        simulation.sense();
        simulation.check_time();
        Ok(simulation)
    }

    /// Takes one tick, unless the run has ended.
    pub fn step(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        self.decide();
        self.act();
        self.ticks += 1;
        self.judge();
        self.sense();
    }

    /// Steps until the run ends.
    pub fn finish(&mut self) -> Report {
        while self.outcome.is_none() {
            self.step();
        }
        self.report()
    }

    /// What is being run.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Ticks taken so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Simulated seconds so far.
    pub fn time(&self) -> f64 {
        // To the nanosecond, so that three ticks of 0.1 s make 0.3 s.
        (self.ticks as f64 * self.tick() * 1e9).round() / 1e9
    }

    /// `None` while the run goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each robot's `[x, y, heading]`, in order of id.
    pub fn poses(&self) -> impl ExactSizeIterator<Item = [f64; 3]> {
        let poses = self.bodies.iter().map(|body| body.pose);
        poses.map(|pose| [pose.position.x, pose.position.y, pose.heading()])
    }

    pub(crate) fn tick(&self) -> f64 {
        self.scenario.document().tick
    }

    pub(crate) fn metrics(&self) -> impl Iterator<Item = (&'static Metric, f64)> + use<> {
        let truth = truth(self.time(), &self.bodies, &self.teams);
        self.task_declaration.metrics.iter().zip(self.task.metrics(&truth))
    }

    fn decide(&mut self) {
        let time = self.time();
        for team in &mut self.teams {
            team.decide(&self.bodies, time);
        }
    }

    fn act(&mut self) {
        let tick = self.tick();
        let top_speed = self.teams.iter().map(|team| team.chassis.speed).fold(0.0, f64::max);
        let surroundings =
            Surroundings { arena: &self.arena, crowd: &self.crowd, longest_step: top_speed * tick };
        for team in &self.teams {
            team.act(&mut self.bodies, tick, &surroundings);
        }
        self.crowd.rebuild(&self.bodies);
    }

    fn judge(&mut self) {
        match self.task.judge(&truth(self.time(), &self.bodies, &self.teams)) {
            Verdict::Completed => self.outcome = Some(Outcome::Completed),
            Verdict::PlayOn => self.check_time(),
        }
    }

    fn check_time(&mut self) {
        if self.time() >= self.scenario.time_limit() {
            self.outcome = Some(Outcome::Timeout);
        }
    }

    fn sense(&mut self) {
        let tick = self.tick();
        let scene = Scene { arena: &self.arena, crowd: &self.crowd };
        for team in &mut self.teams {
            team.sense(&mut self.bodies, tick, &scene);
        }
    }
}

fn truth<'a>(time: f64, bodies: &'a [Body], teams: &[Team]) -> Truth<'a> {
    Truth { time, bodies, all_done: teams.iter().all(Team::is_done) }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (formatter.debug_struct("Simulation"))
            .field("name", &self.scenario.name())
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
