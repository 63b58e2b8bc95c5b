//! Monte Carlo localisation on board. It has the map, and otherwise only the robot's own readings:
//! odometry, and lidar or else the range rays.

use super::{Rangers, Sensor};
use crate::belief::{Beam, Estimate, Filter, Ground};
use crate::geometry::Pose;
use crate::parameter::{integer, parameters, switch};
use crate::random::Rng;

pub const LOCALISER: Sensor = Sensor {
    name: "localiser",
    summary: "The pose that a particle filter works out from the map, odometry, and lidar or range rays.",
    parameters: Params::DECLARED,
};

/// The filter updates after this much driving or turning: scans from one spot tell it nothing new.
const UPDATE_DISTANCE: f64 = 0.1;
const UPDATE_TURN: f64 = 0.2;
/// A lidar's rays are thinned to about this many.
const MOST_BEAMS: usize = 30;
/// Allows for a particle that is nearly right, on top of the sensor's own noise.
const LEEWAY: f64 = 0.06;

parameters! {
    pub struct Params {
        /// The most particles. Fewer are kept once they agree.
        particles: u32 = integer(2000, 100, 50_000),
        /// Whether it is told where it starts.
        knows_start: bool = switch(false),
        /// Whether the behaviour gets this estimate in place of the true pose.
        steers: bool = switch(false),
    }
}

#[derive(Clone)]
pub struct Localiser {
    filter: Filter,
    /// The odometry at the filter's last update, and now.
    updated_at: Pose,
    odometry: Pose,
    pub updates: u32,
    beams: Vec<Beam>,
    rng: Rng,
}

impl Localiser {
    pub(super) fn new(
        ground: Ground,
        particles: u32,
        start: Option<Pose>,
        odometry: Pose,
        mut rng: Rng,
    ) -> Self {
        Self {
            filter: Filter::new(ground, particles as usize, start, &mut rng),
            updated_at: odometry,
            odometry,
            updates: 0,
            beams: Vec::with_capacity(MOST_BEAMS),
            rng,
        }
    }

    /// The filter's estimate, carried on by odometry since its last update.
    pub fn estimate(&self) -> Estimate {
        Estimate { pose: self.filter.estimate.pose.then(self.moved()), ..self.filter.estimate }
    }

    /// Likewise carried on.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Pose> {
        let moved = self.moved();
        self.filter.particles().iter().map(move |particle| particle.then(moved))
    }

    pub(super) fn measure(&mut self, odometry: Pose, rangers: &Rangers, rank: usize) {
        self.odometry = odometry;
        let moved = self.moved();
        if moved.position.length() >= UPDATE_DISTANCE || moved.facing.y.abs() >= UPDATE_TURN {
            self.update(rangers, rank);
        }
    }

    pub(super) fn update(&mut self, rangers: &Rangers, rank: usize) {
        let beams = rangers.beams(rank);
        let stride = beams.len().div_ceil(MOST_BEAMS);
        self.beams.clear();
        self.beams.extend(beams.step_by(stride));
        self.filter.update(self.moved(), &self.beams, LEEWAY + rangers.noise(), &mut self.rng);
        self.updated_at = self.odometry;
        self.updates += 1;
    }

    fn moved(&self) -> Pose {
        self.updated_at.seeing(self.odometry)
    }
}
