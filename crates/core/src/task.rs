//! A task is the referee: it sees the truth, keeps the score and ends the run.

use crate::error::{Error, Result};
use crate::parameter::{Parameter, Settings};
use crate::planning::Survey;
use crate::random::Seed;
use crate::robot::sensors::Readings;
use crate::robot::{Body, Role};
use crate::sketch::{Layer, Sketch};
use serde::Serialize;

pub trait Task: dyn_clone::DynClone + Send + Sync {
    /// Called after every tick.
    fn judge(&mut self, truth: &Truth) -> Verdict;

    /// The value of each declared metric, in order, unless it has none yet.
    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>>;

    /// What the user should know about a scenario that runs, but perhaps not as they meant.
    fn warnings(&self) -> &[String] {
        &[]
    }

    /// The grains of dirt that each robot took in the last tick, by id, if there is dirt.
    fn grains_picked_up(&self) -> &[u32] {
        &[]
    }

    /// Robots of this role are held still, with their eyes shut, until this time.
    fn release_time(&self, _role: Role) -> f64 {
        0.0
    }

    /// The robots that have left play, in the order in which they did.
    fn out_of_play(&self) -> &[u32] {
        &[]
    }

    /// The robots that are to be found, in order of id. Every robot is told.
    fn targets(&self) -> &[u32] {
        &[]
    }

    /// Adds a target or drops one, at the user's wish.
    fn set_target(&mut self, _id: u32, _wanted: bool) -> Result<()> {
        Err(Error::new("this task has no targets"))
    }

    /// Shows the score, in the layers that it declares.
    fn draw<'a>(&'a self, _sketch: &mut Sketch<'a>) {}
}

dyn_clone::clone_trait_object!(Task);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    PlayOn,
    Completed,
}

pub struct Truth<'a> {
    pub time: f64,
    /// By id.
    pub bodies: &'a [Body],
    pub robots: &'a dyn Witness,
}

/// What the robots themselves have to say.
pub trait Witness {
    fn readings(&self, id: u32) -> Readings<'_>;

    /// Whether every behaviour says that it is done.
    fn all_done(&self) -> bool;
}

impl Truth<'_> {
    /// Metres driven by all the robots together.
    pub fn travelled(&self) -> f64 {
        self.bodies.iter().map(|body| body.travelled).sum()
    }

    /// The verdict of a task that lasts until the robots say that they are done.
    pub fn until_done(&self) -> Verdict {
        if self.robots.all_done() { Verdict::Completed } else { Verdict::PlayOn }
    }
}

/// What a task is made from.
pub struct Briefing<'a> {
    pub params: &'a Settings,
    /// The task's own, apart from every robot's.
    pub seed: Seed,
    pub tick: f64,
    pub time_limit: f64,
    /// The arena's patches, each `[x, y, radius]`.
    pub dirt: &'a [[f64; 3]],
    pub map: &'a Survey,
    /// How many groups have a localiser fitted.
    pub localisers: usize,
    /// At their starts.
    pub bodies: &'a [Body],
}

/// All that there is to know about a task without running it.
#[derive(Serialize)]
pub struct Declaration {
    pub name: &'static str,
    pub summary: &'static str,
    /// The first is the score.
    pub metrics: &'static [Metric],
    /// Whether the score is shown over time.
    #[serde(skip)]
    pub charts_score: bool,
    pub layers: &'static [Layer],
    pub parameters: &'static [Parameter],
    #[serde(skip)]
    pub build: fn(&Briefing) -> Result<Box<dyn Task>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Metric {
    pub name: &'static str,
    /// [`Metric::SHARE`] for 0..1, and [`Metric::COUNT`] for a whole number.
    pub unit: &'static str,
    pub summary: &'static str,
}

impl Metric {
    pub const SHARE: &str = "share";
    pub const COUNT: &str = "count";

    /// A value as people should read it.
    pub fn display(&self, value: f64) -> String {
        let decimals = match value.abs() {
            100.0.. => 0,
            10.0.. => 1,
            1.0.. => 2,
            _ => 3,
        };
        match self.unit {
            // Rounding down keeps "100.0%" for a job that is whole.
            Self::SHARE => format!("{:.1}%", (value * 1000.0).floor() / 10.0),
            Self::COUNT => value.to_string(),
            unit => format!("{value:.decimals$} {unit}").trim_end().to_owned(),
        }
    }
}
