//! Judges a pose by how near to walls the scan's rays would end from there. That is the likelihood
//! field model (Thrun, Burgard and Fox, 2005), which needs no ray to be cast.

use super::scan::{Beam, STRAY, power};
use super::wall_field::{Offsets, Points, WallField};
use crate::world::geometry::{Pose, Vec2};
use glam::{DMat3, DVec3};
use wide::f32x8;

/// Where the rays that met something ended, in the robot's frame.
#[derive(Clone)]
pub struct EndPoints {
    /// Eight at a time, each with 1 for a point and 0 for a lane that is left over.
    sets: Vec<(Points, f32x8)>,
    /// A point's likelihood far from any wall, and how fast it falls to that with the square of its distance.
    least: f32,
    steepness: f32,
}

impl EndPoints {
    pub fn with_room_for(beams: usize) -> Self {
        Self { sets: Vec::with_capacity(beams.div_ceil(8)), least: 0.0, steepness: 0.0 }
    }

    /// `deviation` is how far from a wall a point of a good pose may be.
    pub fn take(&mut self, beams: &[Beam], deviation: f64) {
        let hits = beams.iter().filter(|beam| beam.distance < beam.reach);
        let mut ends =
            hits.map(|beam| (beam.origin + beam.direction * beam.distance).as_vec2()).peekable();
        self.sets.clear();
        while ends.peek().is_some() {
            let eight: [_; 8] = std::array::from_fn(|_| ends.next());
            let points = [0, 1].map(|axis| eight.map(|end| end.unwrap_or_default()[axis]).into());
            self.sets.push((points, eight.map(|end| f32::from(end.is_some())).into()));
        }
        // The beam model's curve is raised to a power. This one has its peak, its curvature there and its floor.
        let least = libm::pow(STRAY, power(beams));
        let steepness =
            power(beams) * (1.0 - STRAY) / (1.0 - least) / (2.0 * deviation * deviation);
        (self.least, self.steepness) = (least as f32, steepness as f32);
    }

    /// Each point is on a wall, give or take about normal noise, or else is a stray.
    pub fn likelihood(&self, pose: Pose, walls: &WallField) -> f64 {
        let mut products = f32x8::ONE;
        for &(points, is_used) in &self.sets {
            let distance = walls.offsets(pose, turned(points, pose.facing)).distance * is_used;
            // (1 - x / 8)⁸ is near enough to exp(-x).
            let root =
                (f32x8::ONE - distance * distance * (self.steepness / 8.0)).fast_max(f32x8::ZERO);
            let agreement = (0..3).fold(root, |it, _| it * it);
            products *= agreement * (1.0 - self.least) + self.least;
        }
        products.to_array().into_iter().map(f64::from).product()
    }

    /// Slides and turns a pose to bring the points nearer to walls, by one Gauss-Newton step. A point
    /// that is `tolerance` from any wall has half its say.
    pub fn matched(&self, pose: Pose, walls: &WallField, tolerance: f32) -> Pose {
        // The normal equations. The matrix is symmetric, so half of it will do.
        let [mut xx, mut xy, mut xt, mut yy, mut yt, mut tt] = [f32x8::ZERO; 6];
        let mut slope = [f32x8::ZERO; 3];
        for &(points, is_used) in &self.sets {
            let arms = turned(points, pose.facing);
            let Offsets { away: [x, y], distance } = walls.offsets(pose, arms);
            let turn = arms[0] * y - arms[1] * x;
            let weight = is_used / (distance * distance * (1.0 / (tolerance * tolerance)) + 1.0);
            let pull = [x * weight, y * weight, turn * weight];
            (xx, xy, xt) = (xx + pull[0] * x, xy + pull[0] * y, xt + pull[0] * turn);
            (yy, yt, tt) = (yy + pull[1] * y, yt + pull[1] * turn, tt + pull[2] * turn);
            slope = std::array::from_fn(|axis| slope[axis] + pull[axis] * distance);
        }
        let (xy, xt, yt) = (total(xy), total(xt), total(yt));
        let curvature =
            DMat3::from_cols_array(&[total(xx), xy, xt, xy, total(yy), yt, xt, yt, total(tt)]);
        let slope = DVec3::new(total(slope[0]), total(slope[1]), total(slope[2]));
        // A little more curvature holds the pose still where the walls do not pin it.
        let step = -((curvature + DMat3::IDENTITY * 0.1).inverse() * slope);
        let facing = pose.facing.rotate(Vec2::new(1.0, step.z).normalize());
        Pose { position: pose.position + step.truncate(), facing }
    }
}

#[inline(always)]
fn turned([x, y]: Points, facing: Vec2) -> Points {
    let (cos, sin) = (facing.x as f32, facing.y as f32);
    [x * cos - y * sin, x * sin + y * cos]
}

/// Always in the same order, which a processor's own sum of lanes is not.
#[inline(always)]
fn total(lanes: f32x8) -> f64 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    f64::from(((a + e) + (c + g)) + ((b + f) + (d + h)))
}
