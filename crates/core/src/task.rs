//! A task is the referee: it sees the truth, keeps the score and ends the run.

use crate::error::Result;
use crate::planning::Survey;
use crate::robot::Body;
use crate::sketch::{Layer, Sketch};
use serde::Serialize;

pub trait Task: dyn_clone::DynClone + Send + Sync {
    /// Called after every tick.
    fn judge(&mut self, truth: &Truth) -> Verdict;

    /// The value of each declared metric, in order.
    fn metrics(&self, truth: &Truth) -> Vec<f64>;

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
    /// Whether every behaviour says that it is done.
    pub all_done: bool,
}

impl Truth<'_> {
    /// Metres driven by all the robots together.
    pub fn travelled(&self) -> f64 {
        self.bodies.iter().map(|body| body.travelled).sum()
    }

    /// The verdict of a task that lasts until the robots say that they are done.
    pub fn until_done(&self) -> Verdict {
        if self.all_done { Verdict::Completed } else { Verdict::PlayOn }
    }
}

/// Makes a task from the arena and the robots at their starts.
pub type Build = fn(&Survey, &[Body]) -> Result<Box<dyn Task>>;

/// All that there is to know about a task without running it.
#[derive(Serialize)]
pub struct Declaration {
    pub name: &'static str,
    pub summary: &'static str,
    /// The first is the score.
    pub metrics: &'static [Metric],
    pub layers: &'static [Layer],
    #[serde(skip)]
    pub build: Build,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Metric {
    pub name: &'static str,
    /// [`Metric::SHARE`] for 0..1.
    pub unit: &'static str,
    pub summary: &'static str,
}

impl Metric {
    pub const SHARE: &str = "share";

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
            unit => format!("{value:.decimals$} {unit}").trim_end().to_owned(),
        }
    }
}
