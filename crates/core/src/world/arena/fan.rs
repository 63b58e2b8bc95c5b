//! A fan of rays against the walls. It picks among three ways, which give the same readings:
//! - among few walls, every wall is tried on every ray, four rays at a time;
//! - in a scan of many rays, each near wall is tried on just the rays that point at it;
//! - any ray that is left walks through the index.

use super::Arena;
use crate::world::geometry::{Bounds, Pose, Spokes, Vec2, lesser};
use wide::{f32x4, f64x4};

/// Up to this many nearby walls, it is quickest to try each on every ray.
const FEW_WALLS: usize = 16;
/// With fewer rays than this, most walls would fall between them.
const MANY_RAYS: usize = 32;
/// A scan takes walls one by one as far out as the index lists this many for each ray.
const WALLS_PER_RAY: usize = 2;
/// How far out that may be, as shares of the reach. Each covers half the area of the last.
const SCANNED_SHARES: [f64; 7] = [1.0, 0.71, 0.5, 0.35, 0.25, 0.18, 0.125];
/// How many walls a scan remembers having tried. To try one again only costs time.
const REMEMBERED: usize = 128;
/// More than rounding can put a rough distance out by, in metres.
const ROUNDING: f64 = 1e-9;

impl Arena {
    /// Shortens each of `distances` to the first wall along that ray, as [`Self::ray`] would.
    /// `spokes` are in the frame of `eye`; none goes past `reach`.
    ///
    /// Returns a distance within which there is no wall.
    #[inline]
    pub fn fan(&self, eye: Pose, spokes: &Spokes, reach: f64, distances: &mut [f32]) -> f64 {
        if self.is_open(eye.position, reach) {
            return reach;
        }
        self.fan_near_walls(eye, spokes, reach, distances)
    }

    fn fan_near_walls(&self, eye: Pose, spokes: &Spokes, reach: f64, distances: &mut [f32]) -> f64 {
        if let Some((nearby, count)) = self.few_walls_near(eye.position, reach) {
            return self.try_every_pair(&nearby[..count], eye, spokes.rays(), reach, distances);
        }
        let scanned = self.worth_scanning(eye.position, reach, spokes.rays().len());
        if scanned > 0.0 {
            self.scan_wall_by_wall(eye, spokes, scanned, distances);
        }
        if scanned < reach {
            for (&ray, distance) in spokes.rays().iter().zip(distances) {
                if *distance >= scanned as f32 {
                    let hit = self.ray_past(eye.position, eye.facing.rotate(ray), scanned, reach);
                    *distance = lesser(hit as f32, *distance);
                }
            }
        }
        0.0
    }

    /// How far out the walls are few enough to take one by one.
    fn worth_scanning(&self, point: Vec2, reach: f64, rays: usize) -> f64 {
        if rays < MANY_RAYS {
            return 0.0;
        }
        let is_sparse = |&within: &f64| {
            let rows = self.index.rows_within(Bounds::at(point).grown(within));
            rows.map(<[u32]>::len).sum::<usize>() <= WALLS_PER_RAY * rays
        };
        SCANNED_SHARES.iter().map(|share| share * reach).find(is_sparse).unwrap_or(0.0)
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

    /// Returns a distance within which there is none of `walls`.
    #[inline]
    fn try_every_pair(
        &self,
        walls: &[u32],
        Pose { position: origin, facing }: Pose,
        rays: &[Vec2],
        reach: f64,
        distances: &mut [f32],
    ) -> f64 {
        // This has no branch, since which walls are in reach is hard to foretell.
        let (mut in_reach, mut count, mut least_squared) = ([0; FEW_WALLS], 0, reach * reach);
        for &wall in walls {
            let distance_squared = self.walls[wall as usize].rough_distance_squared(origin);
            in_reach[count] = wall;
            count += usize::from(distance_squared < reach * reach);
            least_squared = lesser(distance_squared, least_squared);
        }
        if count == 0 {
            return reach - ROUNDING;
        }
        let in_reach = || in_reach[..count].iter().map(|&wall| &self.walls[wall as usize]);
        let (fours, rest) = rays.as_chunks::<4>();
        let (own, others) = distances.split_at_mut(4 * fours.len());
        for (four, distances) in fours.iter().zip(own.as_chunks_mut::<4>().0) {
            let [x, y] = [0, 1].map(|axis| f64x4::from_array(four.map(|ray| ray[axis])));
            let turned = [x * facing.x - y * facing.y, x * facing.y + y * facing.x];
            let hits = in_reach().map(|wall| wall.ray_distances(origin, turned));
            let nearest = hits.fold(f64x4::splat(f64::INFINITY), f64x4::fast_min);
            let nearest = nearest.to_array().map(|hit| hit as f32);
            *distances = f32x4::from_array(*distances).fast_min(nearest.into()).to_array();
        }
        for (&ray, distance) in rest.iter().zip(others) {
            for hit in in_reach().filter_map(|wall| wall.ray_distance(origin, facing.rotate(ray))) {
                *distance = lesser(hit as f32, *distance);
            }
        }
        least_squared.sqrt() - ROUNDING
    }

    /// Tries each nearby wall on the rays that point at it.
    #[inline(never)]
    fn scan_wall_by_wall(&self, eye: Pose, spokes: &Spokes, reach: f64, distances: &mut [f32]) {
        let (origin, rays) = (eye.position, spokes.rays());
        let mut tried = [usize::MAX; REMEMBERED];
        self.index.near(origin, reach).for_each(|number| {
            if std::mem::replace(&mut tried[number % REMEMBERED], number) == number {
                return;
            }
            let wall = &self.walls[number];
            let try_ray = |ray: usize| {
                if let Some(hit) = wall.ray_distance(origin, eye.facing.rotate(rays[ray])) {
                    distances[ray] = lesser(hit as f32, distances[ray]);
                }
            };
            let distance_squared = wall.nearest_point(origin).distance_squared(origin);
            if distance_squared < Spokes::NEAREST * Spokes::NEAREST {
                (0..rays.len()).for_each(try_ray);
            } else if distance_squared < reach * reach {
                let towards =
                    spokes.towards(eye.point_to_local(wall.a), eye.point_to_local(wall.b));
                towards.iter().map(|&ray| ray as usize).for_each(try_ray);
            }
        });
    }
}
