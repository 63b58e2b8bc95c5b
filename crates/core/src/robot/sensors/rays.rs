//! The hot loop: true distances along a fan of rays, to walls and to other robots.
//!
//! Positions are double precision, but offsets from the robot are small, so rays meet robots in
//! single precision, eight at a time. Only IEEE-exact operations are used.

use super::Scene;
use crate::geometry::{Vec2, angle};
use crate::robot::Body;
use crate::robot::motion::ElbowRoom;
use wide::f32x8;

const LANES: usize = 8;
/// Neighbours are gathered in batches of this many, so that the buffer never grows.
const BATCH: usize = 32;

#[derive(Clone, Debug)]
pub struct Fan {
    /// Unit vectors in the robot's frame.
    rays: Vec<Vec2>,
    /// The same, as lanes of x and of y. The last ray is repeated to fill them.
    lanes: Vec<[f32x8; 2]>,
    reach: f64,
    distances: Vec<[f32; LANES]>,
    batch: [Neighbour; BATCH],
}

/// Another robot, measured from this one's centre along the world's axes.
#[derive(Clone, Copy, Debug, Default)]
struct Neighbour {
    x: f32,
    y: f32,
    radius: f32,
}

impl Fan {
    pub fn new(bearings: &[f64], reach: f64) -> Self {
        let rays: Vec<Vec2> = bearings.iter().copied().map(angle::direction).collect();
        let lanes = |chunk: &[Vec2]| {
            let ray = |lane: usize| chunk[lane.min(chunk.len() - 1)];
            [0, 1].map(|axis| f32x8::from_array(std::array::from_fn(|lane| ray(lane)[axis] as f32)))
        };
        Self {
            lanes: rays.chunks(LANES).map(lanes).collect(),
            distances: vec![[0.0; LANES]; rays.len().div_ceil(LANES)],
            batch: [Neighbour::default(); BATCH],
            rays,
            reach,
        }
    }

    pub fn rays(&self) -> &[Vec2] {
        &self.rays
    }

    /// The distance from the robot's centre along each ray, at most the fan's reach.
    #[inline]
    pub fn cast(&mut self, id: u32, body: &Body, scene: &Scene) -> (&[f32], ElbowRoom) {
        let (position, facing) = (body.pose.position, body.pose.facing);
        self.distances.fill([self.reach as f32; LANES]);
        let distances = self.distances.as_flattened_mut();
        let to_walls = scene.arena.fan(position, facing, &self.rays, self.reach, distances);

        // In a crowd, long rays end early. So look nearby first, and farther only while some do not.
        let largest = scene.crowd.largest_radius();
        let mut searched = self.reach.min(2.0 * scene.crowd.cell());
        let nearest_centre = loop {
            let nearest = self.cast_at_robots(id, body, searched + largest, scene);
            if searched >= self.reach || self.ray_distances().iter().all(|&d| f64::from(d) < searched) {
                break nearest;
            }
            searched = self.reach.min(2.0 * searched);
        };
        let room = ElbowRoom {
            to_walls: (to_walls - body.radius) as f32,
            to_robots: nearest_centre - (body.radius + largest) as f32,
        };
        (self.ray_distances(), room)
    }

    #[inline]
    fn ray_distances(&self) -> &[f32] {
        &self.distances.as_flattened()[..self.rays.len()]
    }

    /// Casts at the robots whose centres are within `reach`. Returns the distance to the nearest.
    #[inline]
    fn cast_at_robots(&mut self, id: u32, body: &Body, reach: f64, scene: &Scene) -> f32 {
        let position = body.pose.position;
        let mut nearest_squared = (reach * reach) as f32;
        let mut count = 0;
        scene.crowd.near(position, reach, |members| {
            for member in members {
                let offset = member.position - position;
                // Writing each and counting only some avoids a branch that cannot be predicted.
                self.batch[count % BATCH] = Neighbour {
                    x: offset.x as f32,
                    y: offset.y as f32,
                    radius: member.radius,
                };
                count += usize::from((member.id != id) & (offset.length_squared() < reach * reach));
                if count == BATCH {
                    nearest_squared = self.cast_at_batch(BATCH, body, nearest_squared);
                    count = 0;
                }
            }
        });
        self.cast_at_batch(count, body, nearest_squared).sqrt()
    }

    #[inline]
    fn cast_at_batch(&mut self, count: usize, body: &Body, mut nearest_squared: f32) -> f32 {
        let [cos, sin] = body.pose.facing.to_array().map(|part| f32x8::splat(part as f32));
        for (&[x, y], distances) in self.lanes.iter().zip(&mut self.distances) {
            let (ray_x, ray_y) = (x * cos - y * sin, x * sin + y * cos);
            let mut nearest = f32x8::from_array(*distances);
            for &Neighbour { x, y, radius } in &self.batch[..count] {
                let along = ray_x * x + ray_y * y;
                let across = ray_x * y - ray_y * x;
                let half_chord_squared = f32x8::splat(radius * radius) - across * across;
                let distance = along - half_chord_squared.abs().sqrt();
                let hits = half_chord_squared.simd_ge(f32x8::ZERO) & along.simd_gt(f32x8::ZERO);
                nearest = hits.select(distance, nearest).fast_min(nearest);

                let squared = x * x + y * y;
                nearest_squared = if squared < nearest_squared { squared } else { nearest_squared };
            }
            *distances = nearest.to_array();
        }
        nearest_squared
    }
}
