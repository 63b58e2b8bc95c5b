//! The one geometry: these walls are drawn, sensed, collided with and planned around.

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::world::geometry::sweep::{self, Impact};
use crate::world::geometry::{Bounds, Buckets, Pose, Segment, Vec2, lesser, polygon};
use openness::Openness;
use std::sync::OnceLock;

#[derive(Debug)]
pub struct Arena {
    /// The floor is on the left of each: anticlockwise around it, clockwise around obstacles.
    rings: Vec<Vec<Vec2>>,
    /// The rings from here on may overlap each other, and those before them.
    first_obstacle: usize,
    /// Those from here on are no-go areas: as solid as the rest, but no part of the building.
    first_no_go: usize,
    thin_walls: Vec<Vec<Vec2>>,
    /// The rings' edges, then from `first_thin` on the thin walls' legs.
    walls: Vec<Segment>,
    first_thin: usize,
    index: Buckets,
    /// Made on first use.
    openness: OnceLock<Openness>,
    bounds: Bounds,
    /// Where each of the scenario's fixed objects stands. They are among the obstacles.
    pub fixtures: Vec<Pose>,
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
            first_no_go: rings.len(),
            rings,
            first_obstacle,
            thin_walls,
            walls,
            first_thin,
            bounds,
            fixtures: Vec::new(),
        })
    }

    /// Each is a clockwise ring.
    pub fn with_obstacles(mut self, more: Vec<Vec<Vec2>>) -> Result<Self> {
        if more.is_empty() {
            return Ok(self);
        }
        let obstacles = [self.rings.split_off(self.first_obstacle), more].concat();
        Self::furnished(self.rings, obstacles, self.thin_walls)
    }

    /// Likewise.
    pub fn with_no_go(self, areas: Vec<Vec<Vec2>>) -> Result<Self> {
        Ok(Self { first_no_go: self.first_no_go, ..self.with_obstacles(areas)? })
    }

    pub fn without_no_go(&self) -> Result<Self> {
        let (edge, obstacles) = self.building();
        Self::furnished(edge.to_vec(), obstacles.to_vec(), self.thin_walls.clone())
    }

    /// The edge of the floor. A point is floor when these wind round it a positive number of times.
    pub fn rings(&self) -> &[Vec<Vec2>] {
        &self.rings
    }

    /// The rings that do not cross, and then those that may.
    pub fn edge_and_obstacles(&self) -> (&[Vec<Vec2>], &[Vec<Vec2>]) {
        self.rings.split_at(self.first_obstacle)
    }

    /// Likewise, without the no-go areas.
    pub fn building(&self) -> (&[Vec<Vec2>], &[Vec<Vec2>]) {
        self.rings[..self.first_no_go].split_at(self.first_obstacle)
    }

    pub fn no_go(&self) -> &[Vec<Vec2>] {
        &self.rings[self.first_no_go..]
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

    /// In square metres, with the no-go areas, and taking no account of obstacles that overlap.
    pub fn floor_area(&self) -> f64 {
        self.rings[..self.first_no_go].iter().map(|ring| polygon::signed_area(ring)).sum()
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

    /// The same, in one look-up wherever a point within the bounds is well clear of the walls.
    #[inline]
    pub fn quick_clearance(&self, point: Vec2, limit: f64) -> f64 {
        if self.is_open(point, limit) { limit } else { self.clearance(point, limit) }
    }

    /// Whether there is surely no wall within reach.
    #[inline]
    fn is_open(&self, point: Vec2, reach: f64) -> bool {
        reach < Openness::FARTHEST
            && reach < self.openness.get_or_init(|| Openness::new(self)).at(point)
    }

    /// The walls within reach of a point. One may come more than once.
    pub fn walls_near(&self, point: Vec2, reach: f64) -> impl Iterator<Item = &Segment> {
        let walls = self.index.near(point, reach).map(|wall| &self.walls[wall]);
        walls.filter(move |wall| wall.distance(point) <= reach)
    }

    /// Whether a disc here lies wholly on the floor.
    pub fn fits(&self, centre: Vec2, radius: f64) -> bool {
        self.clearance(centre, radius) >= radius && self.is_floor(centre)
    }

    /// The distance to the first wall along a unit vector, or `limit` if none is nearer.
    #[inline]
    pub fn ray(&self, origin: Vec2, direction: Vec2, limit: f64) -> f64 {
        self.ray_past(origin, direction, 0.0, limit)
    }

    /// Like [`Self::ray`], for one that is known to be clear as far as `skipped`.
    #[inline]
    fn ray_past(&self, origin: Vec2, direction: Vec2, skipped: f64, limit: f64) -> f64 {
        let hit = |wall: usize| self.walls[wall].ray_distance(origin, direction);
        self.index.cast(origin, direction, skipped, limit, hit)
    }

    /// Whether no wall lies between two points.
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let distance = from.distance(to);
        distance == 0.0 || self.ray(from, (to - from) / distance, distance) >= distance
    }

    /// The first wall that a disc touches as it moves by `motion`.
    pub fn sweep(&self, from: Vec2, motion: Vec2, radius: f64) -> Option<Impact> {
        let walls = self.index.along(Segment::new(from, from + motion), radius);
        walls
            .map(|wall| sweep::against_segment(from, motion, radius, &self.walls[wall]))
            .fold(None, sweep::earlier)
    }

    /// The lines from each end of a wall to the other walls within `width`. No disc as wide as
    /// that can get its centre across one.
    pub fn narrow_gaps(&self, width: f64) -> impl Iterator<Item = Segment> {
        let ends = self.walls.iter().flat_map(|wall| [wall.a, wall.b]);
        let gaps = ends.flat_map(move |end| {
            let walls = self.index.near(end, width);
            walls.map(move |wall| Segment::new(end, self.walls[wall].nearest_point(end)))
        });
        gaps.filter(move |gap| gap.length() < width)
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
mod fan;
mod openness;
pub mod rooms;
pub mod samples;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
