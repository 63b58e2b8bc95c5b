//! No goal: only a measure of how freely the robots move.

use crate::api::task::{Aim, Declaration, Metric, Preset, Setup, Task, Topic, Truth, Verdict};
use crate::world::geometry::Vec2;

/// The length of the line on which a robot tows a point, in radii.
const TOW_LINE: f64 = 4.0;
/// The points are moved only this often, in seconds, since large crowds run this task.
const TOW_INTERVAL: f64 = 1.0;

pub const DECLARATION: Declaration = Declaration {
    name: "wander",
    summary: "Keep moving until the time is up.",
    metrics: &[
        Metric {
            name: "mean_speed",
            unit: "m/s",
            summary: "The distance driven by all the robots, for each robot and second.",
        },
        HEADWAY,
    ],
    aim: |_| Aim::Most(HEADWAY.name),
    build: |setup| Ok(Box::new(KeepMoving::new(setup))),
    unhashed: &[HEADWAY.name],
    topic: Topic::Teams,
    presets: &[Preset { name: "wander", json: include_str!("wander.json") }],
    reward: |_| &[("own_distance", 1.0), ("own_bumps", -1.0)],
    ..Declaration::DEFAULT
};

const HEADWAY: Metric = Metric {
    name: "headway",
    unit: "m/s",
    summary: "The mean speed of a point towed four radii behind each robot. \
              Shaking or circling on the spot makes none.",
};

#[derive(Clone)]
struct KeepMoving {
    /// By id.
    towed: Vec<Vec2>,
    /// How far they have been towed, all together, and up to what time.
    distance: f64,
    towed_at: f64,
    time_limit: f64,
}

impl KeepMoving {
    fn new(setup: &Setup) -> Self {
        let towed = setup.bodies.iter().map(|body| body.pose.position).collect();
        Self { towed, distance: 0.0, towed_at: 0.0, time_limit: setup.document.time_limit }
    }
}

impl Task for KeepMoving {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        if truth.time >= self.towed_at + TOW_INTERVAL {
            self.towed_at = truth.time;
            for (point, body) in self.towed.iter_mut().zip(truth.bodies) {
                let line = body.pose.position - *point;
                let pull = line - line.clamp_length_max(TOW_LINE * body.radius);
                *point += pull;
                self.distance += pull.length();
            }
        }
        truth.until_done()
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let speed = |distance: f64, seconds: f64| {
            let robot_seconds = truth.bodies.len() as f64 * seconds;
            Some(if robot_seconds > 0.0 { distance / robot_seconds } else { 0.0 })
        };
        // Robots that give up after one dash stand still for the rest of the time.
        let seconds = if truth.robots.all_done() { self.time_limit } else { truth.time };
        vec![speed(truth.travelled(), truth.time), speed(self.distance, seconds)]
    }
}
