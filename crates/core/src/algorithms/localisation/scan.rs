//! How well a pose explains a scan, by casting each of its rays on the map.

use crate::world::arena::Arena;
use crate::world::geometry::{Pose, Vec2};

/// The chance of a reading that the map cannot explain, such as another robot.
pub(super) const STRAY: f64 = 0.05;
/// Beams are not independent, so however many there are, they count for no more than this many.
const INDEPENDENT_BEAMS: f64 = 12.0;

/// One ray's reading, in the robot's frame.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub origin: Vec2,
    pub direction: Vec2,
    /// Equal to `reach` if the ray met nothing.
    pub distance: f64,
    pub reach: f64,
}

impl Beam {
    /// What it would read at this pose, if there were only walls.
    pub fn expected(&self, pose: Pose, arena: &Arena) -> f64 {
        arena.ray(pose.point_to_world(self.origin), pose.facing.rotate(self.direction), self.reach)
    }

    /// 1 if the reading is just as expected, falling to 0 a few `deviation`s away.
    fn agreement(&self, pose: Pose, arena: &Arena, deviation: f64) -> f64 {
        let error = (self.distance - self.expected(pose, arena)) / deviation;
        libm::exp(-error * error / 2.0)
    }
}

/// The beam model: each reading is the expected one plus normal noise, or else a stray.
pub fn likelihood(beams: &[Beam], pose: Pose, arena: &Arena, deviation: f64) -> f64 {
    let product: f64 = (beams.iter())
        .map(|beam| STRAY + (1.0 - STRAY) * beam.agreement(pose, arena, deviation))
        .product();
    libm::pow(product, power(beams))
}

/// What each beam's likelihood is raised to.
pub(super) fn power(beams: &[Beam]) -> f64 {
    (INDEPENDENT_BEAMS / beams.len() as f64).min(1.0)
}

/// The share of the scan that this pose explains.
pub fn fit(beams: &[Beam], pose: Pose, arena: &Arena, deviation: f64) -> f64 {
    beams.iter().map(|beam| beam.agreement(pose, arena, deviation)).sum::<f64>()
        / beams.len() as f64
}
