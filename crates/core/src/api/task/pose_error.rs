//! How far robots are from where they think that they are.

use super::{Metric, Truth};
use crate::world::geometry::Vec2;

pub const POSE_ERROR: Metric = Metric {
    name: "pose_error",
    unit: "m",
    summary: "The root mean square, over the run, of how far a robot that maps is from where it \
              thinks that it is.",
};

#[derive(Clone, Debug, Default)]
pub struct PoseError {
    /// Each one's id and start, which stands in for its guess until it makes one.
    pub robots: Vec<(u32, Vec2)>,
    squares: f64,
    count: f64,
}

impl PoseError {
    /// For the robots of the groups that `is_scored` picks by name.
    pub fn new(setup: &super::Setup, is_scored: impl Fn(&str) -> bool) -> Self {
        let groups = setup.document.robots.keys().zip(&setup.roster.0);
        let ids = groups.filter(|(name, _)| is_scored(name)).flat_map(|(_, (ids, _))| ids.clone());
        let robots = ids.map(|id| (id, setup.bodies[id as usize].pose.position)).collect();
        Self { robots, ..Self::default() }
    }

    pub fn add_tick(&mut self, truth: &Truth) {
        for &(id, start) in &self.robots {
            let guess = truth.robots.guess(id).unwrap_or(start);
            self.squares += guess.distance_squared(truth.bodies[id as usize].pose.position);
            self.count += 1.0;
        }
    }

    /// `None` if no robot is scored.
    pub fn value(&self) -> Option<f64> {
        (!self.robots.is_empty()).then(|| (self.squares / self.count.max(1.0)).sqrt())
    }
}
