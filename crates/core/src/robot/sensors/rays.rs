//! The hot loop: true distances along a fan of rays, to walls and to other robots.
//!
//! Positions are double precision, but offsets from the robot are small, so rays meet robots in
//! single precision, eight at a time. Only IEEE-exact operations are used.

use super::Scene;
use crate::geometry::{Pose, Vec2, angle};
use crate::robot::Member;
use crate::robot::motion::ElbowRoom;
use wide::f32x8;

const LANES: usize = 8;

#[derive(Clone, Debug)]
pub struct Fan {
    /// Unit vectors in the robot's frame.
    rays: Vec<Vec2>,
    /// The same, as lanes of x and of y. The last ray is repeated to fill them.
    lanes: Vec<[f32x8; 2]>,
    reach: f64,
    distances: Vec<[f32; LANES]>,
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
            rays,
            reach,
        }
    }

    pub fn rays(&self) -> &[Vec2] {
        &self.rays
    }

    /// The distance from `eye` along each ray, at most the fan's reach. All of robot `id` lies
    /// within `extent` of the eye.
    #[inline]
    pub fn cast(&mut self, id: u32, eye: Pose, extent: f64, scene: &Scene) -> (&[f32], ElbowRoom) {
        let (position, facing) = (eye.position, eye.facing);
        self.distances.fill([self.reach as f32; LANES]);
        let distances = self.distances.as_flattened_mut();
        let to_walls = scene.arena.fan(position, facing, &self.rays, self.reach, distances);

        // In a crowd, long rays end early. So look nearby first, and farther only while some do not.
        let largest = scene.crowd.largest_radius();
        let mut searched = self.reach.min(2.0 * scene.crowd.cell());
        let nearest_centre = loop {
            let nearest = self.cast_at_robots(id, eye, searched + largest, scene);
            if searched >= self.reach
                || self.ray_distances().iter().all(|&d| f64::from(d) < searched)
            {
                break nearest;
            }
            searched = self.reach.min(2.0 * searched);
        };
        let room = ElbowRoom {
            to_walls: (to_walls - extent) as f32,
            to_robots: nearest_centre - (extent + largest) as f32,
        };
        (self.ray_distances(), room)
    }

    #[inline]
    fn ray_distances(&self) -> &[f32] {
        &self.distances.as_flattened()[..self.rays.len()]
    }

    /// Casts at the robots whose centres are within `reach`. Returns the distance to the nearest.
    #[inline]
    fn cast_at_robots(&mut self, id: u32, eye: Pose, reach: f64, scene: &Scene) -> f32 {
        let mut nearest_squared = (reach * reach) as f32;
        let [cos, sin] = eye.facing.to_array().map(|part| f32x8::splat(part as f32));
        scene.crowd.sift(
            eye.position,
            reach,
            id,
            #[inline(always)]
            |others| {
                for (&[x, y], distances) in self.lanes.iter().zip(&mut self.distances) {
                    let (ray_x, ray_y) = (x * cos - y * sin, x * sin + y * cos);
                    let mut nearest = f32x8::from_array(*distances);
                    for &Member { position, radius, .. } in scene.crowd.selected(others) {
                        let [x, y] = (position - eye.position).as_vec2().to_array();
                        let squared = x * x + y * y;
                        nearest_squared =
                            if squared < nearest_squared { squared } else { nearest_squared };

                        let along = ray_x * x + ray_y * y;
                        let across = ray_x * y - ray_y * x;
                        // A ray that misses gets the root of a negative number, which compares as false.
                        let distance =
                            along - (f32x8::splat(radius * radius) - across * across).sqrt();
                        let hits = distance.simd_lt(nearest) & along.simd_gt(f32x8::ZERO);
                        nearest = hits.select(distance, nearest);
                    }
                    *distances = nearest.to_array();
                }
            },
        );
        nearest_squared.sqrt()
    }
}
