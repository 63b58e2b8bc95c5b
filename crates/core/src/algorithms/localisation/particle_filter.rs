//! The particle filter. Each particle is a guess at the pose. On each update:
//!
//! 1. **Move** every particle as the wheels say, plus noise.
//! 2. **Scout**, if the estimate has been explaining the scans badly: draw poses anywhere, match
//!    each to this scan, and let the best join. This finds a robot that starts lost or is kidnapped.
//! 3. **Weigh** each by how likely the scan is from there.
//! 4. **Resample** with low variance, to as many as the spread calls for (KLD sampling).

use super::end_points::EndPoints;
use super::scan::{self, Beam};
use super::wall_field::WallField;
use crate::algorithms::paths::{ArenaCache, FreeSpace};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::world::arena::Arena;
use crate::world::geometry::{Pose, Vec2};
use std::f64::consts::PI;
use std::sync::Arc;

/// The deviations added for each metre driven and each radian turned, and on any update.
const SLIP_PER_METRE: f64 = 0.1;
const SLIP_PER_RADIAN: f64 = 0.05;
const JITTER: f64 = 0.004;
/// A lidar's rays are thinned to about this many.
pub const MOST_BEAMS: usize = 30;
/// A scan is judged by its end points alone if it has so many beams, and the field's cells are under so
/// many metres. Otherwise its rays are cast: a few sonars say as much by what they do not hit.
const MANY_BEAMS: usize = 16;
const COARSEST_FIELD: f64 = 0.15;
/// Scouts go out while the estimate explains less than this share of the scans.
const GOOD_FIT: f64 = 0.85;
/// A scout is matched to the scan in rounds, each of which heeds points within about so many metres of a wall.
const MATCHING_ROUNDS: [f32; 6] = [1.0, 0.7, 0.4, 0.2, 0.1, 0.1];
/// This many of the best scouts join the particles.
const SCOUTS_KEPT: usize = 20;
/// The bins by which spread is counted, in metres and in radians.
const BIN: f64 = 0.2;
/// The error that KLD sampling allows, and the normal quantile of its confidence, 99%.
const KLD_ERROR: f64 = 0.02;
const KLD_QUANTILE: f64 = 2.326;
/// Particles this near to the likeliest one make up the estimate.
const CLUSTER: f64 = 0.5;

/// The map, as the filter uses it.
#[derive(Clone)]
pub struct FloorModel {
    arena: Arc<Arena>,
    space: Arc<FreeSpace>,
    walls: Arc<WallField>,
}

impl FloorModel {
    pub fn new(map: &ArenaCache, radius: f64) -> Result<Self> {
        Ok(Self {
            arena: map.arena().clone(),
            space: map.free_space(radius)?,
            walls: map.memo(&[], || Ok(WallField::new(map.arena())))?,
        })
    }

    fn likelihood(&self, beams: &[Beam], ends: &EndPoints, pose: Pose, deviation: f64) -> f64 {
        if beams.len() >= MANY_BEAMS && self.walls.cell_side() < COARSEST_FIELD {
            ends.likelihood(pose, &self.walls)
        } else {
            scan::likelihood(beams, pose, &self.arena, deviation)
        }
    }

    fn anywhere(&self, rng: &mut Rng) -> Pose {
        Pose::new(self.space.sample(rng).unwrap_or_default(), rng.between(-PI, PI))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub pose: Pose,
    /// The share of recent scans that it explains.
    pub fit: f64,
}

#[derive(Clone)]
pub struct ParticleFilter {
    floor: FloorModel,
    /// Of equal weight between updates.
    particles: Vec<Pose>,
    most_particles: usize,
    pub estimate: Estimate,
    // Working space, kept so that an update allocates nothing.
    ends: EndPoints,
    weighed: Vec<(f64, Pose)>,
    bins: Vec<[i64; 3]>,
}

impl ParticleFilter {
    /// Scatters the particles over the whole floor, unless the start is known.
    pub fn new(
        floor: FloorModel,
        most_particles: usize,
        start: Option<Pose>,
        rng: &mut Rng,
    ) -> Self {
        let particles: Vec<Pose> =
            (0..most_particles).map(|_| start.unwrap_or_else(|| floor.anywhere(rng))).collect();
        Self {
            estimate: Estimate { pose: particles[0], fit: start.map_or(0.0, |_| 1.0) },
            ends: EndPoints::with_room_for(MOST_BEAMS),
            weighed: Vec::with_capacity(most_particles),
            bins: Vec::with_capacity(most_particles),
            floor,
            particles,
            most_particles,
        }
    }

    pub fn particles(&self) -> &[Pose] {
        &self.particles
    }

    /// `moved` is the robot's pose now, as seen from its pose at the last update. `deviation` is
    /// how far a reading may be from what a good particle expects.
    pub fn update(&mut self, moved: Pose, beams: &[Beam], deviation: f64, rng: &mut Rng) {
        self.move_particles(moved, rng);
        self.ends.take(beams, deviation);
        self.weighed.clear();
        let doubt = (1.0 - self.estimate.fit / GOOD_FIT).max(0.0);
        if doubt > 0.0 {
            self.scout(beams, deviation, doubt * doubt, rng);
        }
        let (floor, prior) = (&self.floor, 1.0 / self.particles.len() as f64);
        let room = self.most_particles - self.weighed.len();
        let weigh = |&pose| (prior * floor.likelihood(beams, &self.ends, pose, deviation), pose);
        self.weighed.extend(self.particles.iter().take(room).map(weigh));

        let pose = self.best_cluster();
        let fit = scan::fit(beams, pose, &floor.arena, 2.0 * deviation);
        self.estimate = Estimate { pose, fit: (self.estimate.fit + fit) / 2.0 };
        self.resample(self.most_particles, rng);
        let needed = self.particles_needed();
        self.resample(needed, rng);
    }

    fn move_particles(&mut self, moved: Pose, rng: &mut Rng) {
        let (distance, turn) = (moved.position.length(), moved.heading());
        let slip = JITTER + SLIP_PER_METRE * distance;
        let twist = slip + SLIP_PER_RADIAN * turn.abs();
        for particle in &mut self.particles {
            let position = moved.position + Vec2::new(rng.triangular(slip), rng.triangular(slip));
            // The angle is small, so its tangent will do for it.
            let facing = moved.facing.rotate(Vec2::new(1.0, rng.triangular(twist)));
            *particle = particle.then(Pose { position, facing }).tidied();
        }
    }

    /// The scouts that join share `prior` between them, where the particles share 1.
    fn scout(&mut self, beams: &[Beam], deviation: f64, prior: f64, rng: &mut Rng) {
        let (floor, ends) = (&self.floor, &self.ends);
        self.weighed.extend((0..self.most_particles / 4).map(|_| (0.0, floor.anywhere(rng))));
        for tolerance in MATCHING_ROUNDS {
            for (_, pose) in &mut self.weighed {
                *pose = ends.matched(*pose, &floor.walls, tolerance);
            }
        }
        for (weight, pose) in &mut self.weighed {
            *weight = floor.likelihood(beams, ends, *pose, deviation) * prior / SCOUTS_KEPT as f64;
        }
        // The position breaks ties, since an unstable sort leaves their order to the platform.
        let by_place = |a: &Pose, b: &Pose| a.position.x.total_cmp(&b.position.x);
        self.weighed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(by_place(&a.1, &b.1)));
        let mut kept = 0;
        self.weighed.retain(|(_, pose)| {
            let is_kept = kept < SCOUTS_KEPT && floor.space.region_at(pose.position).is_some();
            kept += usize::from(is_kept);
            is_kept
        });
    }

    /// A mean over all the particles would fall between two rooms that look alike.
    fn best_cluster(&self) -> Pose {
        let heaviest = self.weighed.iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let best = heaviest.map_or(self.estimate.pose, |&(_, pose)| pose);
        let (mut total, mut offset, mut facing) = (0.0, Vec2::ZERO, Vec2::ZERO);
        for &(weight, pose) in &self.weighed {
            if pose.position.distance(best.position) < CLUSTER && pose.facing.dot(best.facing) > 0.8
            {
                total += weight;
                offset += (pose.position - best.position) * weight;
                facing += pose.facing * weight;
            }
        }
        Pose { position: best.position + offset / total, facing: (facing / total).normalize() }
    }

    /// One random number places a comb of evenly spaced teeth along the weights.
    fn resample(&mut self, count: usize, rng: &mut Rng) {
        let spacing = self.weighed.iter().map(|(weight, _)| weight).sum::<f64>() / count as f64;
        let mut to_next_tooth = spacing * rng.unit();
        self.particles.clear();
        for &(weight, pose) in &self.weighed {
            to_next_tooth -= weight;
            while to_next_tooth < 0.0 && self.particles.len() < count {
                self.particles.push(pose);
                to_next_tooth += spacing;
            }
        }
    }

    /// Enough that a sample follows the belief closely, given how many bins that spreads over.
    fn particles_needed(&mut self) -> usize {
        let bin = |pose: &Pose| {
            [pose.position.x, pose.position.y, pose.heading()].map(|v| (v / BIN).floor() as i64)
        };
        self.bins.clear();
        // The copies of a particle lie side by side.
        self.bins.extend(self.particles.chunk_by(Pose::eq).map(|copies| bin(&copies[0])));
        self.bins.sort_unstable();
        self.bins.dedup();
        let freedom = (self.bins.len() - 1).max(1) as f64;
        let spread = 2.0 / (9.0 * freedom);
        let root = 1.0 - spread + spread.sqrt() * KLD_QUANTILE;
        ((freedom / (2.0 * KLD_ERROR) * root * root * root) as usize).min(self.most_particles)
    }
}
