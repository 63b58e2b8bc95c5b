//! A laser scan, thinned to even spacing, with the direction of the surface at each point.

use crate::world::geometry::{Pose, Vec2};

/// Returns that are nearer to each other than this many metres are averaged into one point.
const SPACING: f64 = 0.06;
/// What is farther away is too sparse to match, and would make every grid vast.
pub const REACH: f64 = 30.0;
/// A surface is fitted to this many points on each side, and to more if noise hides its line.
const NEIGHBOURS: [usize; 3] = [2, 4, 8];
/// Points join up if the gap is under so many metres, plus a share of their range.
const GAP: (f64, f64) = (0.15, 0.06);
/// They are on a line if their variance across it is at most this share of that along it.
const FLAT: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub position: Vec2,
    /// Out of the surface, toward the laser. A chair's leg or a corner has none, and this is zero.
    pub normal: Vec2,
}

/// In the robot's frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scan {
    pub laser: Vec2,
    pub points: Vec<Point>,
}

impl Point {
    pub fn to_world(self, pose: Pose) -> Self {
        Self {
            position: pose.point_to_world(self.position),
            normal: pose.facing.rotate(self.normal),
        }
    }
}

impl Scan {
    /// From where the laser is mounted, and where its rays ended, in the order in which it swept them.
    pub fn new(laser: Vec2, returns: impl IntoIterator<Item = Vec2>) -> Self {
        let places = thinned(returns.into_iter().filter(|end| end.distance(laser) < REACH));
        let is_joined = |a: &Vec2, b: &Vec2| a.distance(*b) < GAP.0 + GAP.1 * a.distance(laser);
        let mut points = Vec::with_capacity(places.len());
        for surface in places.chunk_by(is_joined) {
            for (index, &position) in surface.iter().enumerate() {
                let around = |count: usize| {
                    &surface[index.saturating_sub(count)..(index + count + 1).min(surface.len())]
                };
                let normal = NEIGHBOURS
                    .into_iter()
                    .find_map(|count| normal_of(around(count)))
                    .unwrap_or_default();
                points.push(Point {
                    position,
                    normal: normal * normal.dot(laser - position).signum(),
                });
            }
        }
        Self { laser, points }
    }

    pub fn seen_from(&self, pose: Pose) -> impl Iterator<Item = Point> + Clone {
        self.points.iter().map(move |point| point.to_world(pose))
    }
}

fn thinned(returns: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut clusters: Vec<(Vec2, Vec2, f64)> = Vec::new();
    for end in returns {
        match clusters.last_mut().filter(|(first, ..)| first.distance(end) < SPACING) {
            Some((_, sum, count)) => (*sum, *count) = (*sum + end, *count + 1.0),
            None => clusters.push((end, end, 1.0)),
        }
    }
    clusters.into_iter().map(|(_, sum, count)| sum / count).collect()
}

/// Of the line that they lie on, if they do.
fn normal_of(places: &[Vec2]) -> Option<Vec2> {
    let mean = places.iter().sum::<Vec2>() / places.len() as f64;
    let line = main_axis(places.iter().map(|&place| place - mean), FLAT);
    Some(line.filter(|_| places.len() >= 3)?.perp())
}

/// The principal component of some vectors, if the other has under this share of its variance.
pub fn main_axis(vectors: impl Iterator<Item = Vec2>, share: f64) -> Option<Vec2> {
    let (mut doubled, mut total) = (Vec2::ZERO, 0.0);
    for vector in vectors {
        // As complex numbers, their squares point at twice the axis's angle, whichever way they point.
        doubled += vector.rotate(vector);
        total += vector.length_squared();
    }
    let difference = doubled.length();
    (total - difference < share * (total + difference))
        .then(|| (doubled + Vec2::X * difference).normalize_or(Vec2::Y))
}
