//! A behaviour sees only its senses, and returns only a command.
//!
//! Whatever else it knows, it declares; the engine hands over nothing more. That is what makes
//! comparisons fair, and what lets a behaviour drive a real robot unchanged.

mod minds;
pub mod pilot;

pub use minds::{Minds, minds};

use crate::error::{Error, Result};
use crate::geometry::Pose;
use crate::parameter::{Parameter, Settings};
use crate::planning::Survey;
use crate::random::Rng;
use crate::robot::sensors::{Readings, Sensor};
use crate::robot::{Chassis, Twist};
use crate::sketch::{Layer, Sketch};
use serde::{Serialize, Serializer};

/// One robot's controller. All its memory is in `self`, so a clone carries on identically.
pub trait Behaviour: Clone + Send + Sync + 'static {
    /// Makes a controller for each robot of a group, in order of rank.
    fn team(briefing: &Briefing) -> Result<Vec<Self>>;

    /// Called once a tick. `rng` is this robot's own stream.
    fn step(&mut self, senses: &Senses, rng: &mut Rng) -> Command;

    /// What it is doing, in a few words.
    fn activity(&self) -> &'static str;

    /// Shows its mind, in the layers that it declares.
    fn draw(&self, _sketch: &mut Sketch) {}
}

/// All that there is to know about a behaviour without running it.
#[derive(Serialize)]
pub struct Declaration {
    pub name: &'static str,
    pub summary: &'static str,
    /// The sensors that the robot must have.
    #[serde(serialize_with = "names")]
    pub needs: &'static [&'static Sensor],
    pub knows: &'static [Knowledge],
    pub parameters: &'static [Parameter],
    pub layers: &'static [Layer],
    /// Always `minds::<TheBehaviour>`.
    #[serde(skip)]
    pub build: fn(&Briefing) -> Result<Box<dyn Minds>>,
}

impl Declaration {
    /// What it knows, in words.
    pub fn knowledge(&self) -> String {
        let known: Vec<&str> = self.knows.iter().map(|each| each.description()).collect();
        if known.is_empty() { "only what it senses".to_owned() } else { known.join(", ") }
    }
}

fn names<S: Serializer>(sensors: &[&Sensor], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(sensors.iter().map(|sensor| sensor.name))
}

/// Something that no sensor tells a robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Knowledge {
    Map,
    Pose,
    Starts,
}

impl Knowledge {
    pub fn description(self) -> &'static str {
        match self {
            Self::Map => "the map",
            Self::Pose => "its true pose",
            Self::Starts => "where its group starts",
        }
    }
}

/// What a group is told before the run.
pub struct Briefing<'a> {
    pub params: &'a Settings,
    pub chassis: Chassis,
    /// Seconds between steps.
    pub tick: f64,
    /// The robots' ids, in order of rank.
    pub ids: std::ops::Range<u32>,
    /// The bearing of each range ray.
    pub range_bearings: &'a [f64],
    /// For a behaviour that declares [`Knowledge::Map`].
    pub map: Option<&'a Survey>,
    /// For a behaviour that declares [`Knowledge::Starts`].
    pub starts: Option<&'a [Pose]>,
}

impl Briefing<'_> {
    pub fn map(&self) -> Result<&Survey> {
        self.map.ok_or_else(|| undeclared(Knowledge::Map))
    }

    pub fn starts(&self) -> Result<&[Pose]> {
        self.starts.ok_or_else(|| undeclared(Knowledge::Starts))
    }
}

fn undeclared(knowledge: Knowledge) -> Error {
    Error::new(format!("the behaviour uses {} without declaring it", knowledge.description()))
}

/// What one robot is told on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Senses<'a> {
    /// Seconds since the start.
    pub time: f64,
    pub readings: Readings<'a>,
    /// For a behaviour that declares [`Knowledge::Pose`].
    pub pose: Option<Pose>,
}

/// What one robot asks for on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// The chassis does as much of this as it can.
    pub motion: Twist,
    /// Tells the task that the robot has nothing left to do.
    pub done: bool,
}

impl Command {
    pub const DONE: Self = Self { motion: Twist::STOP, done: true };

    pub const fn drive(speed: f64, turn: f64) -> Self {
        Self { motion: Twist::new(speed, turn), done: false }
    }
}
