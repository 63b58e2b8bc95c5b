//! Counts the robots that are across. Each group makes for the left side of the arena, unless it
//! starts wholly on that side.

use super::{flow, pso};
use crate::api::functions::{function, maybe, record};
use crate::api::task::{
    Blank, Declaration, Display, GroupTemplate, Job, Metric, Preset, Setup, Task, Topic, Truth,
    Verdict,
};
use crate::api::{Shared, behaviour};
use crate::base::error::{Error, Result};
use crate::robot::Role;
use crate::scenario::layout::{self, Goal};
use crate::script::starter;
use crate::world::geometry::Vec2;
use crate::world::sketch::{Ink, Layer, Sketch};
use std::ops::Range;
use std::sync::Arc;

const LINE: Layer = Layer { name: "finishing line", ink: Ink::Goal };

pub const NAME: &str = "swarm";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Get every robot across to the other side.",
    metrics: &[Metric {
        name: "through",
        unit: Metric::COUNT,
        summary: "The robots that are across.",
    }],
    layers: &[LINE],
    build: |setup| Ok(Box::new(Swarm::new(setup)?)),
    topic: Topic::Teams,
    presets: &[
        Preset { name: "swarm-door", json: include_str!("swarm-door.json") },
        Preset { name: "swarm-crossing", json: include_str!("swarm-crossing.json") },
    ],
    behaviours: &[&pso::PLAIN, &pso::WITH_MEMORY, &flow::DECLARATION],
    functions: &[function(
        "goal()",
        "-> map?",
        "In the swarm task, a map of the `line`, which is the x to get past, and the `side`: 1 \
         for right and -1 for left. Otherwise `()`.",
        |call| {
            let id = call.robot()?.id();
            let goal = call.senses()?.announcement::<Goals>().and_then(|goals| goals.of(id));
            maybe(goal.map(|it| record([("line", it.line().into()), ("side", it.side.into())])))
        },
    )],
    starters: &[(Role::PLAIN, starter!("starter"))],
    display: Display {
        charts_score: true,
        shows_everyone: true,
        offers_sides: true,
        ..Display::DEFAULT
    },
    blank: Blank {
        groups: &[GroupTemplate::new("swarm", flow::DECLARATION.name, "mote")],
        ..Blank::DEFAULT
    },
    reward: |_| &[("through", 1.0), ("time", -0.1)],
    ..Declaration::DEFAULT
};

/// Each group's ids and its goal. Every robot is told.
struct Goals(Vec<(Range<u32>, Goal)>);

impl Goals {
    fn of(&self, id: u32) -> Option<Goal> {
        self.0.iter().find(|(ids, _)| ids.contains(&id)).map(|&(_, goal)| goal)
    }
}

/// The side that a group must get to.
pub fn goal_of(setup: &behaviour::Setup) -> Result<Goal> {
    let goal = setup.announced::<Goals>().and_then(|goals| goals.of(setup.ids.start));
    goal.ok_or_else(|| Error::new("this behaviour needs a side to get to; set task.name to swarm"))
}

#[derive(Clone)]
struct Swarm {
    goals: Arc<Goals>,
    south_to_north: [f64; 2],
}

impl Swarm {
    fn new(setup: &Setup) -> Result<Self> {
        let (bounds, first) = (setup.map.arena().bounds(), &setup.bodies[0]);
        let space = setup.map.free_space(first.radius)?;
        let region = space.region_at(first.pose.position).map(|it| space.regions()[it].bounds());
        let left = Goal { middle: layout::middle(bounds, region.unwrap_or(bounds)), side: -1.0 };
        let goal = |(ids, _): &(Range<u32>, Role)| {
            let is_there =
                ids.clone().all(|id| left.is_across(setup.bodies[id as usize].pose.position));
            (ids.clone(), if is_there { left.opposite() } else { left })
        };
        Ok(Self {
            goals: Arc::new(Goals(setup.roster.0.iter().map(goal).collect())),
            south_to_north: [bounds.min.y, bounds.max.y],
        })
    }

    fn through(&self, truth: &Truth) -> usize {
        let across = |(ids, goal): &(Range<u32>, Goal)| {
            ids.clone()
                .filter(|&id| goal.is_across(truth.bodies[id as usize].pose.position))
                .count()
        };
        self.goals.0.iter().map(across).sum()
    }
}

impl Task for Swarm {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        if self.through(truth) == truth.bodies.len() { Verdict::Completed } else { Verdict::PlayOn }
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        vec![Some(self.through(truth) as f64)]
    }

    fn job(&self, truth: &Truth) -> Job {
        Job::counted(self.through(truth), truth.bodies.len(), "robots across")
    }

    fn announcement(&self) -> Option<Shared> {
        Some(self.goals.clone())
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        for (_, goal) in &self.goals.0 {
            sketch.line(LINE, self.south_to_north.map(|y| Vec2::new(goal.line(), y)));
        }
    }
}
