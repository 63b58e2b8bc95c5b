//! Iterative closest point, with the distance measured to the surface's line (Censi, 2008).
//!
//! Pair each point with the nearest on the map, find the small move that brings the pairs together,
//! and repeat. Along a bare corridor no move is better than another, so there the odometry decides.

use super::pose_graph::{Estimate, moved};
use super::scan::{Point, main_axis};
use crate::world::geometry::{Bounds, Grid, Pose, Vec2};
use glam::{DMat3, DVec3};

/// Metres: the farthest that a pair can be apart.
const PAIRING: f64 = 0.25;
/// A pair whose surfaces differ by more than 45° is of two things, such as the two sides of a wall.
const ALIKE: f64 = 0.7;
/// Metres: how far a point strays from a line, and from another lone point.
const NOISE: f64 = 0.03;
const LONE_NOISE: f64 = 0.07;
/// Metres within which all of the map's points count about alike.
const BLUR: f64 = 0.03;
/// A point fits if it is this near.
const FITS: f64 = 0.07;
/// A scan is of a corridor if it says less than this share as much about one way as about the other.
const CORRIDOR: f64 = 0.1;
/// A surface faces along a corridor if its normal has this much in that direction.
const FACING: f64 = 0.5;
const ITERATIONS: u32 = 30;
const SETTLED: f64 = 2e-4;

/// Points, sorted into cells so that the nearest is quick to find.
#[derive(Clone, Debug)]
pub struct Surfaces {
    grid: Grid,
    /// Where each cell's points begin.
    starts: Vec<u32>,
    points: Vec<Point>,
}

pub struct Fit {
    /// Its information is that of the scan alone.
    pub estimate: Estimate,
    /// The share of the points that lie on a surface.
    pub share: f64,
}

/// A point of the scan and the surface beside it, in the robot's frame.
struct Pair {
    position: Vec2,
    offset: Vec2,
    normal: Option<Vec2>,
    weight: f64,
    fits: bool,
}

impl Pair {
    /// The directions in which its offset counts. Noise tilts the normals of a corridor's walls, so
    /// that they seem to say how far along it the robot is, and would hold it back. There, only a
    /// surface that really faces along the corridor has a say in that.
    fn axes(&self, corridor: Option<Vec2>) -> [Vec2; 2] {
        match (self.normal, corridor) {
            (Some(normal), Some(along)) if normal.dot(along).abs() < FACING => {
                [along.perp(), Vec2::ZERO]
            }
            (Some(normal), _) => [normal, Vec2::ZERO],
            (None, Some(along)) => [along.perp(), Vec2::ZERO],
            (None, None) => [Vec2::X, Vec2::Y],
        }
    }
}

impl Surfaces {
    pub fn new(unsorted: &[Point]) -> Self {
        let grid = Grid::over(Bounds::around(unsorted.iter().map(|point| point.position)), PAIRING);
        let mut starts = vec![0; grid.cells() + 1];
        unsorted.iter().for_each(|point| starts[grid.cell_at(point.position)] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut points = unsorted.to_vec();
        for &point in unsorted {
            let start = &mut starts[grid.cell_at(point.position)];
            *start -= 1;
            points[*start as usize] = point;
        }
        Self { grid, starts, points }
    }

    /// Improves on `start`, which must be within a few centimetres. `prior` is what else is known.
    pub fn align(&self, points: &[Point], start: Pose, prior: Estimate) -> Fit {
        let mut fit = Fit { estimate: Estimate { pose: start, ..prior }, share: 0.0 };
        let mut pairs = Vec::with_capacity(points.len());
        for _ in 0..ITERATIONS {
            let pose = fit.estimate.pose;
            pairs.clear();
            pairs.extend(points.iter().filter_map(|point| self.pair(point, pose)));
            let corridor = corridor(&pairs);
            let mut information = DMat3::ZERO;
            let mut gradient = prior.information * DVec3::from(prior.pose.seeing(pose).to_array());
            for pair in &pairs {
                for axis in pair.axes(corridor) {
                    let slope = axis.extend(pair.position.perp_dot(axis));
                    information += outer(slope * pair.weight, slope);
                    gradient += slope * pair.weight * pair.offset.dot(axis);
                }
            }
            let step = -((information + prior.information).inverse() * gradient);
            let share =
                pairs.iter().filter(|pair| pair.fits).count() as f64 / points.len().max(1) as f64;
            fit = Fit { estimate: Estimate { pose: moved(pose, step), information }, share };
            if step.abs().max_element() < SETTLED {
                break;
            }
        }
        fit
    }

    fn pair(&self, local: &Point, pose: Pose) -> Option<Pair> {
        let point = local.to_world(pose);
        let nearest = self.nearest(point)?;
        let offset = pose.vector_to_local(point.position - nearest.position);
        let normal = pose.vector_to_local(point.normal + nearest.normal).try_normalize();
        let distance = normal.map_or(offset.length(), |normal| offset.dot(normal).abs());
        let noise = if normal.is_some() { NOISE } else { LONE_NOISE };
        // Cauchy's weight, so that a person or a door that has moved counts for little.
        let weight = 1.0 / (noise * noise + (2.0 * distance) * (2.0 * distance));
        Some(Pair { position: local.position, offset, normal, weight, fits: distance < FITS })
    }

    /// The surface beside a point, as the mean of the points there, the nearest counting for most.
    /// The nearest alone would be whichever has the same noise, and would hold the scan where it is.
    fn nearest(&self, point: Point) -> Option<Point> {
        let near = Bounds::at(point.position).grown(PAIRING);
        let [low, high] = [near.min, near.max].map(|corner| self.grid.cell_at(corner));
        let width = (high - low) % self.grid.columns + 1;
        let (mut position, mut normal, mut total) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        for first in (low..=high).step_by(self.grid.columns) {
            for other in
                &self.points[self.starts[first] as usize..self.starts[first + width] as usize]
            {
                let squared = other.position.distance_squared(point.position);
                let likeness = other.normal.dot(point.normal);
                if squared < PAIRING * PAIRING && (likeness > ALIKE || likeness == 0.0) {
                    let spread = squared + BLUR * BLUR;
                    let weight = 1.0 / (spread * spread * spread);
                    position += other.position * weight;
                    normal += other.normal * weight;
                    total += weight;
                }
            }
        }
        let is_flat = normal.length() > total / 2.0;
        let normal = if is_flat { normal.normalize() } else { Vec2::ZERO };
        (total > 0.0).then(|| Point { position: position / total, normal })
    }
}

fn outer(column: DVec3, row: DVec3) -> DMat3 {
    DMat3::from_cols(column * row.x, column * row.y, column * row.z)
}

/// The direction along the walls, if nearly all of them are parallel.
fn corridor(pairs: &[Pair]) -> Option<Vec2> {
    let normals = pairs.iter().filter_map(|pair| Some(pair.normal? * pair.weight.sqrt()));
    Some(main_axis(normals, CORRIDOR)?.perp())
}
