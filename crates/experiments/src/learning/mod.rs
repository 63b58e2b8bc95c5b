//! Worlds for a learner: rows of numbers in, and rows of numbers and a reward out.

mod action;
mod observation;
mod reward;
#[cfg(test)]
mod tests;

pub use observation::Column;

use action::Controls;
use botyard_core::api::behaviour::Knowledge;
use botyard_core::base::error::{Error, Result, excerpt, suggest};
use botyard_core::base::random::{Rng, Seed};
use botyard_core::script::Interpreter;
use botyard_core::simulation::external::Incoming;
use botyard_core::{Command, Outcome, Scenario, Simulation};
use observation::Observer;
use reward::{Reward, Tally};
use std::ops::Range;
use std::sync::Arc;

/// Seeds that are drawn lie here, so that small ones, which people type, are never trained on.
const DRAWN_SEEDS: Range<f64> = 1e6..4e9;
const MOST_REPEATS: u32 = 10_000;

/// What the user chooses. Each that is `None` has a default.
#[derive(Default)]
pub struct Choices {
    /// Those that learn. By default, the leading group.
    pub groups: Option<Vec<String>>,
    /// "pose", "positions", both or neither. By default, what the group's own behaviour knows.
    pub knows: Option<Vec<String>>,
    /// Weights, by the name of a measure. By default, the task's.
    pub reward: Option<Vec<(String, f64)>>,
    /// The ticks for which an action holds. By default, one.
    pub repeat: Option<u32>,
}

/// A group that learns.
pub struct Team {
    pub name: String,
    pub ids: Range<u32>,
    /// Its place among all the groups.
    index: usize,
    observer: Observer,
    controls: Controls,
    reward: Reward,
}

impl Team {
    /// Of one robot's observation.
    pub fn columns(&self) -> &[Column] {
        &self.observer.columns
    }

    /// The names of the numbers in one robot's action, each of which is from -1 to 1.
    pub fn actions(&self) -> &[&'static str] {
        &self.controls.names
    }
}

/// One run after another of a scenario. Its rows are team by team, and then by rank.
#[derive(Clone)]
pub struct World {
    pub simulation: Simulation,
    teams: Arc<[Team]>,
    repeat: u32,
    /// The most commands that are recorded for a link.
    room: usize,
    seeds: Rng,
    // Kept to save allocating them.
    tally: Tally,
    commands: Vec<Command>,
}

impl World {
    pub fn new(scenario: &Scenario, choices: &Choices) -> Result<Self> {
        let repeat = choices.repeat.unwrap_or(1);
        if !(1..=MOST_REPEATS).contains(&repeat) {
            return Err(Error::at("repeat", format!("is {repeat}; give 1 to {MOST_REPEATS}")));
        }
        let names = group_names(scenario, choices.groups.as_deref())?;
        let mut driven = scenario.blank();
        for name in &names {
            driven = driven.with_external(name, &knowledge(scenario, name, choices)?);
        }
        driven.check_scripts()?;
        let simulation = Simulation::new(&driven)?;
        let groups = simulation
            .groups()
            .iter()
            .enumerate()
            .filter(|(_, it)| names.iter().any(|name| *name == *it.name));
        let teams = groups.map(|(index, group)| {
            Ok(Team {
                name: group.name.to_string(),
                ids: group.ids.clone(),
                index,
                observer: Observer::new(&simulation, group),
                controls: Controls::new(&simulation, group),
                reward: Reward::new(&simulation, group.role, choices.reward.as_deref())?,
            })
        });
        Ok(Self {
            teams: teams.collect::<Result<_>>()?,
            repeat,
            room: usize::MAX,
            seeds: Seed::new(scenario.seed()).fork("episodes").stream(0),
            tally: Tally::new(&simulation),
            commands: Vec::new(),
            simulation,
        })
    }

    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    /// From the next reset on, an episode of more commands than this has no link.
    pub fn limit_recording(&mut self, commands: usize) {
        self.room = commands;
    }

    /// A seed gives the run that the scenario has with that seed, and decides the episodes after it too.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<()> {
        if let Some(seed) = seed {
            self.seeds = Seed::new(seed).fork("episodes").stream(0);
        }
        let seed =
            seed.unwrap_or_else(|| self.seeds.between(DRAWN_SEEDS.start, DRAWN_SEEDS.end) as u64);
        self.simulation.reset(seed).map_err(|error| error.within(&format!("seed {seed}")))?;
        self.simulation.limit_recording(self.room);
        self.tally = Tally::new(&self.simulation);
        Ok(())
    }

    pub fn observe(&self, mut rows: &mut [f32]) {
        for team in &*self.teams {
            for (id, senses) in team.ids.clone().zip(self.simulation.observe_by_index(team.index)) {
                let row;
                (row, rows) = rows.split_at_mut(team.columns().len());
                team.observer.write(id, &senses, row);
            }
        }
    }

    /// Gives each robot its reward. `python` runs the programs of the groups that do not learn.
    pub fn step(
        &mut self,
        mut actions: &[f32],
        rewards: &mut [f64],
        python: &mut dyn Interpreter,
    ) -> Result<()> {
        for team in &*self.teams {
            let (own, width) = (team.ids.len() * team.actions().len(), team.actions().len());
            self.commands.clear();
            self.commands.extend(actions[..own].chunks(width).map(|it| team.controls.command(it)));
            self.simulation.hand_in(Incoming::Commands(team.index, &self.commands))?;
            actions = &actions[own..];
        }
        for _ in 0..self.repeat {
            while self.simulation.step_with_python(python).is_pending() {}
            if self.is_terminated() {
                break;
            }
        }
        let (before, mut rewards) = (&mut self.tally, rewards.iter_mut());
        let gains = before.advance(&self.simulation);
        for team in &*self.teams {
            let each = team.ids.clone().zip(&mut rewards);
            each.for_each(|(id, reward)| *reward = team.reward.of(id, gains));
        }
        Ok(())
    }

    /// Whether the task has ended the episode, or has taken every learner out of play.
    pub fn is_terminated(&self) -> bool {
        let (bodies, mut ids) =
            (self.simulation.bodies(), self.teams.iter().flat_map(|team| team.ids.clone()));
        self.simulation.outcome().is_some_and(|outcome| outcome != Outcome::Timeout)
            || ids.all(|id| !bodies[id as usize].in_play)
    }

    /// Whether only the time limit has ended it.
    pub fn is_truncated(&self) -> bool {
        self.simulation.outcome().is_some() && !self.is_terminated()
    }

    /// The time, and then the task's metrics. One that has no value is NaN.
    pub fn measures(&self) -> &[f64] {
        self.tally.measures()
    }

    pub fn measure_names(&self) -> Vec<&'static str> {
        reward::measure_names(&self.simulation)
    }
}

fn group_names(scenario: &Scenario, wanted: Option<&[String]>) -> Result<Vec<String>> {
    let document = scenario.document();
    let entry = document.challenge.as_ref().map(|challenge| &challenge.group);
    let leading = entry.or(document.groups_by_importance().first().map(|group| group.0));
    let names = wanted.map_or(Vec::from_iter(leading.cloned()), <[String]>::to_vec);
    if let Some(name) = names.iter().find(|name| !document.robots.contains_key(*name)) {
        let remedy = suggest(name, document.robots.keys().map(String::as_str));
        return Err(Error::new(format!("there is no group \"{}\"; {remedy}", excerpt(name))));
    }
    match names.iter().find(|name| document.robots[*name].count == 0) {
        None if !names.is_empty() => Ok(names),
        _ => Err(Error::new("each group that learns must have a robot")),
    }
}

/// Never more than a script in its place could declare.
fn knowledge(scenario: &Scenario, group: &str, choices: &Choices) -> Result<Vec<Knowledge>> {
    let (document, offered) = (scenario.document(), [Knowledge::POSE, Knowledge::POSITIONS]);
    let allowed =
        Vec::from_iter(document.may_know(group).into_iter().filter(|it| offered.contains(it)));
    let Some(names) = &choices.knows else {
        let own = document.method(group)?.knows(&document.robots[group].params);
        return Ok(own.into_iter().filter(|kind| allowed.contains(kind)).collect());
    };
    let find = |name: &String| {
        allowed.iter().copied().find(|kind| kind.name == name).ok_or_else(|| {
            let remedy = suggest(name, allowed.iter().map(|kind| kind.name));
            Error::at(
                "knows",
                format!("has \"{}\", which {group} may not; {remedy}", excerpt(name)),
            )
        })
    };
    names.iter().map(find).collect()
}
