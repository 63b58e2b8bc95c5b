//! Scores the map that the robots hand in, and where they said that they were.

use super::{frontiers, map_error};
use crate::api::task::{
    Aim, Blank, Declaration, GroupTemplate, Job, Metric, POSE_ERROR, PoseError, Preset, Setup,
    Task, Topic, Truth, Verdict,
};
use crate::base::error::{Error, Result};
use crate::robot::Role;
use crate::robot::sensors::{LOCALISER, SLAM};
use crate::script::starter;
use crate::world::arena::Arena;
use crate::world::geometry::Vec2;
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::sync::Arc;

pub const NAME: &str = "mapping";

const HANDED_IN: Layer = Layer { name: "map handed in", ink: Ink::Target };
/// Seconds between scorings of a map that the `slam` sensor is making.
const SCORED_EVERY: f64 = 5.0;
/// A map with no more error than this has done the job.
const GOOD_ENOUGH: f64 = 0.1;

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Map the building, and know where you are in it.",
    metrics: &[
        Metric {
            name: "map_error",
            unit: Metric::SHARE,
            summary: "0 if the map has all the walls to within 10 cm and nothing else, and 1 if it \
                      has none of them.",
        },
        POSE_ERROR,
    ],
    aim: |_| Aim::Least("map_error"),
    tie_break: Some(Aim::Least(POSE_ERROR.name)),
    other_aims: &[Aim::Least(POSE_ERROR.name)],
    build: |setup| Ok(Box::new(Mapping::new(setup)?)),
    topic: Topic::Searching,
    presets: &[
        Preset { name: "mapping", json: include_str!("mapping.json") },
        Preset { name: "loop-closure", json: include_str!("loop-closure.json") },
    ],
    behaviours: &[&frontiers::DECLARATION],
    starters: &[(Role::PLAIN, starter!("starter"))],
    withheld: &[&LOCALISER, &SLAM],
    layers: &[HANDED_IN],
    blank: Blank {
        groups: &[GroupTemplate::new("robot", frontiers::DECLARATION.name, "vacuum")],
        ..Blank::DEFAULT
    },
    reward: |_| &[("map_error", -100.0)],
    ..Declaration::DEFAULT
};

#[derive(Clone)]
struct Mapping {
    arena: Arc<Arena>,
    samples: Arc<[Vec2]>,
    pose_error: PoseError,
    map_error: f64,
    handed_in: Vec<Vec2>,
    next_scoring: f64,
    time_limit: f64,
}

impl Mapping {
    fn new(setup: &Setup) -> Result<Self> {
        let document = setup.document;
        let pose_error = PoseError::new(setup, |name| {
            let group = &document.robots[name];
            group.has(&SLAM) || group.is_scripted() || group.is_external()
        });
        if pose_error.robots.is_empty() {
            return Err(Error::at(
                "task.name",
                "is \"mapping\", but no robot has slam; fit it, or write a script that calls hand_in_map",
            ));
        }
        Ok(Self {
            arena: setup.map.arena().clone(),
            samples: map_error::samples(setup.map.arena()).into(),
            pose_error,
            map_error: 1.0,
            handed_in: Vec::new(),
            next_scoring: 0.0,
            time_limit: document.time_limit,
        })
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        self.pose_error.robots.iter().map(|robot| robot.0)
    }

    /// Scores all that has been handed in as one map. Until something is, the sensors' maps stand in.
    fn score(&mut self, truth: &Truth) {
        let handed_in = Vec::from_iter(self.ids().filter_map(|id| truth.robots.walls(id)));
        self.handed_in = handed_in.concat();
        let mut sensed = Vec::new();
        for senses in self.ids().map(|id| truth.robots.readings(id)) {
            if let Some(map) = senses.slam_map().filter(|_| senses.rank == 0) {
                sensed.extend(map.walls.centres_in(map.walls.grid().bounds()));
            }
        }
        let points = if handed_in.is_empty() { &sensed } else { &self.handed_in };
        self.map_error = map_error::map_error(points, &self.arena, &self.samples);
        self.next_scoring = (truth.time + SCORED_EVERY).min(self.time_limit);
    }
}

impl Task for Mapping {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        self.pose_error.add_tick(truth);
        let has_finished = |id| truth.robots.is_done(id) || truth.robots.walls(id).is_some();
        let is_over = self.ids().all(has_finished);
        if is_over || truth.time >= self.next_scoring {
            self.score(truth);
        }
        if is_over { Verdict::Completed } else { Verdict::PlayOn }
    }

    fn metrics(&self, _: &Truth) -> Vec<Option<f64>> {
        vec![Some(self.map_error), self.pose_error.value()]
    }

    fn job(&self, _: &Truth) -> Job {
        match self.map_error {
            ..=GOOD_ENOUGH => Job::Done,
            1.0 if self.handed_in.is_empty() => Job::Short("no map was handed in".into()),
            _ => Job::Short("over a tenth of the map is wrong or missing".into()),
        }
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        sketch.add(HANDED_IN, Shape::Specks(self.handed_in.clone()));
    }
}
