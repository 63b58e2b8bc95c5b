//! No goal: only a measure of how freely the robots move.

use crate::task::{Aim, Declaration, Metric, Task, Truth, Verdict};

pub const DECLARATION: Declaration = Declaration {
    name: "wander",
    summary: "Keep moving until the time is up.",
    metrics: &[Metric {
        name: "mean_speed",
        unit: "m/s",
        summary: "The distance driven by all the robots, for each robot and second.",
    }],
    aim: |_| Aim::Most("mean_speed"),
    charts_score: false,
    layers: &[],
    parameters: &[],
    build: |_| Ok(Box::new(KeepMoving)),
};

#[derive(Clone)]
struct KeepMoving;

impl Task for KeepMoving {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        truth.until_done()
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let robot_seconds = truth.bodies.len() as f64 * truth.time;
        vec![Some(if robot_seconds > 0.0 { truth.travelled() / robot_seconds } else { 0.0 })]
    }
}
