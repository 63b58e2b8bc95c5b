//! Iterative closest point, with the distance measured to the surface's line (Censi, 2008).
//!
//! Pair each point with the nearest on the map, find the small move that brings the pairs together,
//! and repeat. Along a bare corridor no move is better than another, so there the odometry decides.

use super::pose_graph::{Estimate, moved};
use super::scan::Point;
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
    pub estimate: Estimate,
    /// The share of the points that lie on a surface.
    pub share: f64,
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
        for _ in 0..ITERATIONS {
            let pose = fit.estimate.pose;
            let mut information = prior.information;
            let mut gradient = information * DVec3::from(prior.pose.seeing(pose).to_array());
            let mut fitting = 0.0;
            for local in points {
                let point = local.to_world(pose);
                let Some(nearest) = self.nearest(point) else {
                    continue;
                };
                let offset = point.position - nearest.position;
                let normal = (point.normal + nearest.normal).try_normalize();
                let distance = normal.map_or(offset.length(), |normal| offset.dot(normal).abs());
                let noise = if normal.is_some() { NOISE } else { LONE_NOISE };
                // Cauchy's weight, so that a person or a door that has moved counts for little.
                let weight = 1.0 / (noise * noise + (2.0 * distance) * (2.0 * distance));
                let axes = normal.map_or([Vec2::X, Vec2::Y], |normal| [normal, Vec2::ZERO]);
                for axis in axes {
                    let way = pose.vector_to_local(axis);
                    let slope = way.extend(local.position.perp_dot(way));
                    information += outer(slope * weight, slope);
                    gradient += slope * weight * offset.dot(axis);
                }
                fitting += f64::from(distance < FITS);
            }
            let step = -(information.inverse() * gradient);
            let share = fitting / points.len().max(1) as f64;
            fit = Fit { estimate: Estimate { pose: moved(pose, step), information }, share };
            if step.abs().max_element() < SETTLED {
                break;
            }
        }
        fit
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
