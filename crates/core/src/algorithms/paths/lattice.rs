//! Whole-number coordinates, on which "left of" is exact and no case is a near miss.

use crate::world::geometry::{Bounds, Vec2};

pub type Point = i_overlay::i_float::int::point::IntPoint<i32>;

/// Points stay within this of the middle, so that a cross product fits in 64 bits.
const EXTENT: f64 = (1 << 29) as f64;

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    middle: Vec2,
    /// Metres between neighbouring points.
    pub unit: f64,
}

impl Lattice {
    pub fn covering(bounds: Bounds) -> Self {
        let half_side = (bounds.size().max_element() / 2.0) as u64 + 1;
        Self { middle: bounds.centre(), unit: half_side.next_power_of_two() as f64 / EXTENT }
    }

    pub fn snap(&self, point: Vec2) -> Point {
        let units = ((point - self.middle) / self.unit).round();
        let units = units.clamp(Vec2::splat(-EXTENT), Vec2::splat(EXTENT));
        Point::new(units.x as i32, units.y as i32)
    }

    pub fn world(&self, point: Point) -> Vec2 {
        self.middle + Vec2::new(point.x.into(), point.y.into()) * self.unit
    }
}

/// The step from one lattice point to another.
#[derive(Clone, Copy, Debug)]
pub struct Step(i64, i64);

impl Step {
    pub fn new(from: Point, to: Point) -> Self {
        Self((to.x - from.x).into(), (to.y - from.y).into())
    }

    /// Positive when `other` points to the left of this, and zero when they are parallel.
    pub fn cross(self, other: Self) -> i64 {
        self.0 * other.1 - self.1 * other.0
    }

    /// Turned by about a quarter of a degree: to the left for 1, and to the right for -1.
    pub fn nudged(self, side: i64) -> Self {
        // A short step is lengthened first, or the turn would round to nothing.
        let scale = if self.0.abs().max(self.1.abs()) < 256 { 256 } else { 1 };
        let (x, y) = (scale * self.0, scale * self.1);
        Self(x - side * y / 256, y + side * x / 256)
    }

    /// In lattice units.
    pub fn length(self) -> f64 {
        ((self.0 * self.0 + self.1 * self.1) as f64).sqrt()
    }
}
