//! A behaviour sees only its senses, and returns only a command.
//!
//! Whatever else it knows, it declares; the engine hands over nothing more. That is what makes
//! comparisons fair, and what lets a behaviour drive a real robot unchanged.

mod console;
mod controllers;
mod knowledge;
mod setup;

pub use super::{Command, Senses};
pub use console::{Console, Fault, Indicators, Mistake, Plot, Printed};
pub use controllers::{Controllers, controllers, step_each};
pub use knowledge::{Knowledge, Sources};
pub use setup::Setup;

use crate::base::error::Result;
use crate::base::parameter::Parameter;
use crate::base::random::Rng;
use crate::robot::Role;
use crate::robot::sensors::Sensor;
use crate::world::geometry::Vec2;
use crate::world::sketch::{Layer, Sketch};
use serde::{Serialize, Serializer};
use std::ops::{Deref, DerefMut};

/// One robot's controller. Keep all its memory in `self` and take all chance from the [`Dice`],
/// and its runs will repeat, and a snapshot will carry on as the original does.
///
/// ```
/// use botyard_core::{Behaviour, Command, Dice, Scenario, Senses, Simulation};
///
/// #[derive(Clone)]
/// struct Timid;
///
/// impl Behaviour for Timid {
///     fn step(&mut self, senses: &Senses, _: &mut Dice) -> Command {
///         let is_clear = senses.ranges().first().is_some_and(|&ahead| ahead > 0.3);
///         if is_clear { Command::drive(0.3, 0.0) } else { Command::drive(0.0, 2.0) }
///     }
/// }
///
/// let mut simulation = Simulation::new(&Scenario::preset("wander")?)?;
/// simulation.set_behaviour("bots", |_rank| Timid)?;
/// assert!(simulation.finish().metrics["mean_speed"] > 0.0);
/// # Ok::<(), botyard_core::Error>(())
/// ```
pub trait Behaviour: Clone + Send + Sync + 'static {
    /// Whether it needs a drive that can move sideways.
    const MOVES_SIDEWAYS: bool = false;

    /// Whether it measures along the compass's axes, and not along the way that it first faced.
    const USES_COMPASS_AXES: bool = true;

    /// Called once a tick.
    fn step(&mut self, senses: &Senses, dice: &mut Dice) -> Command;

    /// Called in place of `step` while the task holds the robot still with its eyes shut.
    fn wait(&mut self, _senses: &Senses, _dice: &mut Dice) {}

    /// The user asks it to take in what it sees now, without moving.
    fn look(&mut self, _senses: &Senses, _dice: &mut Dice) {}

    /// A parameter has been changed during the run, and `fresh` is how it would have started with
    /// that. Unless it knows better, it starts afresh from where it is.
    fn adopt(&mut self, fresh: Self) {
        *self = fresh;
    }

    /// The robot that it is after, if any.
    fn quarry(&self) -> Option<u32> {
        None
    }

    /// What it is doing, in a few words.
    fn activity(&self) -> &'static str {
        "running its own code"
    }

    /// Where it has worked out that it is, if it does that for itself.
    fn guess(&self) -> Option<Vec2> {
        None
    }

    /// Why it has left work undone, if the user could mend that.
    fn unfinished_reason(&self) -> Option<&'static str> {
        None
    }

    /// What it has worked out, as labels and values.
    fn notes(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Shows what it thinks, in the layers that it declares. If it knows neither its pose nor its start,
    /// it measures places from its start.
    fn draw<'a>(&'a self, _sketch: &mut Sketch<'a>) {}
}

/// A behaviour that a scenario can name.
pub trait BuiltIn: Behaviour {
    /// Makes a controller for each robot of a group, in order of rank.
    fn for_group(setup: &Setup) -> Result<Vec<Self>>;
}

/// One robot's own random stream, which the scenario's seed decides.
pub struct Dice<'a>(&'a mut Rng);

impl Dice<'_> {
    /// A uniform draw.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.between(low, high)
    }
}

impl Deref for Dice<'_> {
    type Target = Rng;

    #[inline]
    fn deref(&self) -> &Rng {
        self.0
    }
}

impl DerefMut for Dice<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Rng {
        self.0
    }
}

/// A task's name and a role in it, or `None` for any.
pub type Purpose = Option<(&'static str, Role)>;

/// All that there is to know about a behaviour without running it.
#[derive(Serialize)]
pub struct Declaration {
    pub name: &'static str,
    /// A few plain words, which the page shows before the name.
    pub title: &'static str,
    pub summary: &'static str,
    /// Where the Setup form offers it.
    pub made_for: Purpose,
    /// The sensors that the robot must have.
    #[serde(serialize_with = "names")]
    pub needs: &'static [&'static Sensor],
    pub knows: &'static [Knowledge],
    pub parameters: &'static [Parameter],
    pub layers: &'static [Layer],
    /// Always `controllers::<TheBehaviour>`.
    #[serde(skip)]
    pub build: fn(&Setup) -> Result<Box<dyn Controllers>>,
}

impl Declaration {
    pub fn suits(&self, task: &str, role: Role) -> bool {
        self.made_for.is_none_or(|made_for| made_for == (task, role))
    }

    /// What it knows, in words.
    pub fn knowledge(&self) -> String {
        Knowledge::in_words(self.knows)
    }
}

fn names<S: Serializer>(sensors: &[&Sensor], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(sensors.iter().map(|sensor| sensor.name))
}
