//! The one geometry: these walls are drawn, sensed, collided with and planned around.

use crate::error::{Error, Result};
use crate::geometry::sweep::{self, Impact};
use crate::geometry::{Bounds, Buckets, Segment, Vec2, lesser, polygon};
use crate::limits;
use openness::Openness;
use std::sync::OnceLock;
use wide::{f32x4, f64x4};

/// Up to this many nearby walls, trying each on every ray beats walking each ray through the index.
const FEW_WALLS: usize = 16;

#[derive(Debug)]
pub struct Arena {
    /// The floor is on the left of each: anticlockwise around it, clockwise around obstacles.
    rings: Vec<Vec<Vec2>>,
    /// The rings from here on may overlap each other, and those before them.
    first_obstacle: usize,
    thin_walls: Vec<Vec<Vec2>>,
    /// The rings' edges, then from `first_thin` on the thin walls' legs.
    walls: Vec<Segment>,
    first_thin: usize,
    index: Buckets,
    /// Made on first use.
    openness: OnceLock<Openness>,
    bounds: Bounds,
}

impl Arena {
    /// From rings that do not cross.
    pub fn new(edge: Vec<Vec<Vec2>>, thin_walls: Vec<Vec<Vec2>>) -> Result<Self> {
        Self::furnished(edge, Vec::new(), thin_walls)
    }

    pub fn furnished(
        mut rings: Vec<Vec<Vec2>>,
        obstacles: Vec<Vec<Vec2>>,
        thin_walls: Vec<Vec<Vec2>>,
    ) -> Result<Self> {
        let first_obstacle = rings.len();
        rings.extend(obstacles);
        if rings.iter().all(|ring| polygon::signed_area(ring) <= 0.0) {
            return Err(Error::at(
                "arena",
                "has no floor; if it is a map, check its thresholds and whether it is negated",
            ));
        }
        let bounds = Bounds::around(rings.iter().chain(&thin_walls).flatten().copied());
        let side = bounds.size().max_element();
        if side > limits::ARENA_SIDE {
            let limit = limits::ARENA_SIDE;
            let complaint =
                format!("is {side:.0} m across, over the limit of {limit} m; check its units");
            return Err(Error::at("arena", complaint));
        }
        let mut walls: Vec<Segment> = rings.iter().flat_map(|r| polygon::edges(r)).collect();
        let first_thin = walls.len();
        walls.extend(thin_walls.iter().flat_map(|chain| polygon::legs(chain)));
        let ends: Vec<[Vec2; 2]> = walls.iter().map(|wall| [wall.a, wall.b]).collect();
        Ok(Self {
            index: Buckets::new(&ends),
            openness: OnceLock::new(),
            rings,
            first_obstacle,
            thin_walls,
            walls,
            first_thin,
            bounds,
        })
    }

    /// The edge of the floor. A point is floor when these wind round it a positive number of times.
    pub fn rings(&self) -> &[Vec<Vec2>] {
        &self.rings
    }

    /// The rings that do not cross, and then those that may.
    pub fn edge_and_obstacles(&self) -> (&[Vec<Vec2>], &[Vec<Vec2>]) {
        self.rings.split_at(self.first_obstacle)
    }

    /// Open chains with no thickness.
    pub fn thin_walls(&self) -> &[Vec<Vec2>] {
        &self.thin_walls
    }

    /// Every edge of every ring, and every leg of every thin wall.
    pub fn walls(&self) -> &[Segment] {
        &self.walls
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// In square metres, taking no account of obstacles that overlap.
    pub fn floor_area(&self) -> f64 {
        self.rings.iter().map(|ring| polygon::signed_area(ring)).sum()
    }

    pub fn is_floor(&self, point: Vec2) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        let eastward = Segment::new(point, self.bounds.max.with_y(point.y));
        let mut crossed: Vec<usize> = (self.index.along(eastward, 0.0))
            .filter(|&wall| wall < self.first_thin)
            .filter(|&wall| self.walls[wall].x_at_level(point.y) > Some(point.x))
            .collect();
        crossed.sort_unstable();
        crossed.dedup();
        let upward = crossed.iter().filter(|&&w| self.walls[w].vector().y > 0.0);
        2 * upward.count() > crossed.len()
    }

    /// The distance to the nearest wall, or `limit` if none is nearer.
    #[inline]
    pub fn clearance(&self, point: Vec2, limit: f64) -> f64 {
        let walls = self.index.near(point, limit);
        walls.fold(limit, |least, wall| lesser(self.walls[wall].distance(point), least))
    }

    /// Whether a disc here lies wholly on the floor.
    pub fn fits(&self, centre: Vec2, radius: f64) -> bool {
        self.clearance(centre, radius) >= radius && self.is_floor(centre)
    }

    /// The distance to the first wall along a unit vector, or `limit` if none is nearer.
    #[inline]
    pub fn ray(&self, origin: Vec2, direction: Vec2, limit: f64) -> f64 {
        let hit = |wall: usize| self.walls[wall].ray_distance(origin, direction);
        self.index.cast(origin, direction, limit, hit)
    }

    /// Whether no wall lies between two points.
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let distance = from.distance(to);
        distance == 0.0 || self.ray(from, (to - from) / distance, distance) >= distance
    }

    /// Shortens each of `distances` to the first wall along that ray, as [`Self::ray`] would.
    /// `rays` are unit vectors in the frame whose x axis is `facing`; none goes past `reach`.
    ///
    /// Returns a distance within which there is no wall.
    #[inline]
    pub fn fan(
        &self,
        origin: Vec2,
        facing: Vec2,
        rays: &[Vec2],
        reach: f64,
        distances: &mut [f32],
    ) -> f64 {
        if reach < Openness::FARTHEST
            && reach < self.openness.get_or_init(|| Openness::new(self)).at(origin)
        {
            return reach;
        }
        self.fan_near_walls(origin, facing, rays, reach, distances)
    }

    fn fan_near_walls(
        &self,
        origin: Vec2,
        facing: Vec2,
        rays: &[Vec2],
        reach: f64,
        distances: &mut [f32],
    ) -> f64 {
        let Some((nearby, count)) = self.few_walls_near(origin, reach) else {
            for (ray, distance) in rays.iter().zip(distances) {
                *distance = lesser(self.ray(origin, facing.rotate(*ray), reach) as f32, *distance);
            }
            return 0.0;
        };
        let mut least_squared = f64::INFINITY;
        for wall in nearby[..count].iter().map(|&wall| &self.walls[wall as usize]) {
            let distance_squared = wall.nearest_point(origin).distance_squared(origin);
            if distance_squared >= reach * reach {
                continue;
            }
            least_squared = lesser(distance_squared, least_squared);
            let (fours, rest) = rays.as_chunks::<4>();
            let (own, others) = distances.split_at_mut(4 * fours.len());
            for (four, distances) in fours.iter().zip(own.as_chunks_mut::<4>().0) {
                let [x, y] = [0, 1].map(|axis| f64x4::from_array(four.map(|ray| ray[axis])));
                let turned = [x * facing.x - y * facing.y, x * facing.y + y * facing.x];
                let hits = wall.ray_distances(origin, turned).to_array().map(|hit| hit as f32);
                *distances = f32x4::from_array(*distances).fast_min(hits.into()).to_array();
            }
            for (ray, distance) in rest.iter().zip(others) {
                if let Some(hit) = wall.ray_distance(origin, facing.rotate(*ray)) {
                    *distance = lesser(hit as f32, *distance);
                }
            }
        }
        lesser(least_squared.sqrt(), reach)
    }

    /// The walls that may be within reach, and how many there are, unless they are many.
    #[inline]
    fn few_walls_near(&self, point: Vec2, reach: f64) -> Option<([u32; FEW_WALLS], usize)> {
        // In a bare room, trying every wall is quicker than asking the index.
        if self.walls.len() <= FEW_WALLS / 2 {
            return Some((std::array::from_fn(|wall| wall as u32), self.walls.len()));
        }
        let (mut nearby, mut count) = ([0; FEW_WALLS], 0);
        for row in self.index.rows_within(Bounds::at(point).grown(reach)) {
            if count + row.len() > FEW_WALLS {
                return None;
            }
            for &wall in row {
                if !nearby[..count].contains(&wall) {
                    nearby[count] = wall;
                    count += 1;
                }
            }
        }
        Some((nearby, count))
    }

    /// The first wall that a disc touches as it moves by `motion`.
    pub fn sweep(&self, from: Vec2, motion: Vec2, radius: f64) -> Option<Impact> {
        let walls = self.index.along(Segment::new(from, from + motion), radius);
        walls
            .map(|wall| sweep::against_segment(from, motion, radius, &self.walls[wall]))
            .fold(None, sweep::earlier)
    }

    /// Whether more than `limit` pairs of walls lie within about `reach` of each other.
    pub fn has_more_close_pairs_than(&self, limit: u64, reach: f64) -> bool {
        let mut pairs = 0;
        self.walls.iter().any(|&wall| {
            pairs += self.index.along(wall, reach).count() as u64;
            pairs > 2 * limit
        })
    }
}

mod doors;
mod openness;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
