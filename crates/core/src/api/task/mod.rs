//! A task is the referee: it sees the truth, keeps the score and ends the run.
//!
//! The engine knows no particular task. It offers general things, such as objects, messages and
//! events, and learns all the rest from the task's [`Declaration`].

mod action;
mod declaration;
mod metric;
mod panel;
mod pose_error;

pub use action::{ActionKind, Answer, Control, Playback, ROBOT, TaskAction};
pub use declaration::{Beginning, Blank, Declaration, Display, GroupTemplate, Preset, Tool, Topic};
pub use metric::{Aim, GoalReport, Job, Metric, RoomReport};
pub use panel::{Button, LogEntry, Widget};
pub use pose_error::{POSE_ERROR, PoseError};

use super::{Senses, Shared};
use crate::algorithms::paths::ArenaCache;
use crate::base::error::Result;
use crate::base::parameter::Settings;
use crate::base::random::Seed;
use crate::base::text::Fact;
use crate::robot::physics::RigidBody;
use crate::robot::sensors::{Packet, Payload};
use crate::robot::{Battery, Body, Role, Roster};
use crate::scenario::format::Document;
use crate::world::geometry::Vec2;
use crate::world::object::Object;
use crate::world::scenery::Scenery;
use crate::world::sketch::Sketch;
use std::any::Any;
use std::sync::Arc;

/// A robot, and what it did.
pub type Event = (u32, std::borrow::Cow<'static, str>);

/// Only the first two methods are required.
pub trait Task: dyn_clone::DynClone + Any + Send + Sync {
    /// Called after every tick.
    fn judge(&mut self, truth: &Truth) -> Verdict;

    /// The value of each declared metric, in order, unless it has none yet.
    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>>;

    // What it adds to the world.

    /// What lies on the floor, for sensors to find.
    fn objects(&self) -> &[Object] {
        &[]
    }

    /// What it delivers now, each with the robot that it is for.
    fn messages(&self) -> &[(u32, Payload)] {
        &[]
    }

    /// What it tells every robot. Its own behaviours and functions know the type.
    fn announcement(&self) -> Option<Shared> {
        None
    }

    /// Each robot's battery, by id, if they have any. One that is flat cannot move.
    fn batteries(&self) -> &[Battery] {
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

    /// Where a robot should go next, if the task can tell.
    fn destination(&self, _robot: u32) -> Option<Vec2> {
        None
    }

    /// Carries out one of its declared actions, or changes nothing.
    fn act(&mut self, _action: &TaskAction) -> Result<()> {
        Ok(())
    }

    // What it shows.

    /// Whether the job has been done, which a run can end without.
    fn job(&self, _truth: &Truth) -> Job {
        Job::Endless
    }

    /// Whether a declared metric means anything in this run.
    fn uses(&self, _metric: &Metric) -> bool {
        true
    }

    /// How many there are in all, for a metric that counts some of them.
    fn out_of(&self, _metric: &Metric) -> Option<usize> {
        None
    }

    /// The score in a line, with all that is needed to read it rightly.
    fn headline(&self, _truth: &Truth) -> Option<String> {
        None
    }

    /// One plain sentence on what is happening and who is winning, for someone who has just arrived.
    fn commentary(&self, _truth: &Truth, _is_over: bool) -> Option<String> {
        None
    }

    /// The score goal by goal.
    fn goals(&self) -> Vec<GoalReport> {
        Vec::new()
    }

    /// The score room by room.
    fn rooms(&self) -> Vec<RoomReport> {
        Vec::new()
    }

    /// Each room's name, and a place in it.
    fn room_labels(&self) -> Vec<(&str, Vec2)> {
        Vec::new()
    }

    /// What the user should know about a scenario that runs, but perhaps not as they meant.
    fn warnings(&self) -> &[String] {
        &[]
    }

    /// What has happened that is worth a mark on the timeline, in order.
    fn events(&self) -> &[Event] {
        &[]
    }

    /// What only it knows of a robot, for the inspector.
    fn facts(&self, _id: u32) -> Vec<Fact> {
        Vec::new()
    }

    /// What its declared panel holds now.
    fn panel(&self) -> Vec<Widget> {
        Vec::new()
    }

    /// Shows the score, in the layers that it declares.
    fn draw<'a>(&'a self, _sketch: &mut Sketch<'a>) {}
}

dyn_clone::clone_trait_object!(Task);

/// Stands in for any task while a scenario has no robots. It is over at once, with no score.
pub fn unplayed(_: &Setup) -> Result<Box<dyn Task>> {
    #[derive(Clone)]
    struct Unplayed;

    impl Task for Unplayed {
        fn judge(&mut self, _: &Truth) -> Verdict {
            Verdict::Completed
        }

        fn metrics(&self, _: &Truth) -> Vec<Option<f64>> {
            Vec::new()
        }

        fn job(&self, _: &Truth) -> Job {
            Job::Short("there are no robots".into())
        }
    }
    Ok(Box::new(Unplayed))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    PlayOn,
    Completed,
    /// The robots have given up.
    Stopped,
}

pub struct Truth<'a> {
    pub time: f64,
    /// By id.
    pub bodies: &'a [Body],
    /// Those of the scenery, as they now lie.
    pub objects: &'a [RigidBody],
    pub robots: &'a dyn RobotReports,
    /// What they sent in this tick.
    pub air: &'a [Packet],
}

/// What the robots themselves have to say.
pub trait RobotReports {
    fn readings(&self, id: u32) -> Senses<'_>;

    /// Where a robot thinks that it is.
    fn guess(&self, id: u32) -> Option<Vec2>;

    /// The points of wall in the map that it has handed in.
    fn walls(&self, id: u32) -> Option<&[Vec2]>;

    fn is_done(&self, id: u32) -> bool;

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
pub struct Setup<'a> {
    /// The whole scenario.
    pub document: &'a Document,
    pub params: &'a Settings,
    /// The task's own, apart from every robot's.
    pub seed: Seed,
    pub map: &'a ArenaCache,
    pub scenery: &'a Arc<Scenery>,
    pub roster: &'a Roster,
    /// At their starts.
    pub bodies: &'a [Body],
}
