//! A straight piece of wall or path, and what can be asked of it.

use super::{Vec2, greater, lesser};
use wide::f64x4;

/// A ray this near to a wall's end hits it, so that rounding cannot open a joint.
const GRAZE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
}

impl Segment {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    pub fn vector(&self) -> Vec2 {
        self.b - self.a
    }

    pub fn length(&self) -> f64 {
        self.vector().length()
    }

    /// The far ends of its fewest equal parts that are no longer than `longest`.
    pub fn divided(self, longest: f64) -> impl Iterator<Item = Vec2> {
        let parts = (self.length() / longest).ceil() as u32;
        let inner =
            (1..parts).map(move |part| self.a.lerp(self.b, f64::from(part) / f64::from(parts)));
        inner.chain((parts > 0).then_some(self.b))
    }

    #[inline]
    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        let along = (point - self.a).dot(self.vector());
        let length_squared = self.vector().length_squared();
        if along <= 0.0 {
            self.a
        } else if along >= length_squared {
            self.b
        } else {
            self.a + self.vector() * (along / length_squared)
        }
    }

    pub fn distance(&self, point: Vec2) -> f64 {
        self.nearest_point(point).distance(point)
    }

    /// The square of [`Self::distance`], but for rounding, and with no branch.
    #[inline]
    pub fn rough_distance_squared(&self, point: Vec2) -> f64 {
        let (offset, vector) = (point - self.a, self.vector());
        let share = lesser(greater(offset.dot(vector) / vector.length_squared(), 0.0), 1.0);
        offset.distance_squared(vector * share)
    }

    /// How far a ray travels along the unit vector `direction` before it meets the segment.
    ///
    /// The test is on which side of the ray each end lies. Two walls that share an end get the
    /// same answer for it, so a ray that misses one of them there must hit the other.
    #[inline]
    pub fn ray_distance(&self, origin: Vec2, direction: Vec2) -> Option<f64> {
        let (a, b) = (self.a - origin, self.b - origin);
        let (side_a, side_b) = (direction.perp_dot(a), direction.perp_dot(b));
        if ((side_a > GRAZE) & (side_b > GRAZE)) | ((side_a < -GRAZE) & (side_b < -GRAZE)) {
            return None;
        }
        let (along_a, along_b) = (direction.dot(a), direction.dot(b));
        if side_a.abs() <= GRAZE && side_b.abs() <= GRAZE {
            // The ray runs along the segment, and meets its nearer end.
            return (along_a.max(along_b) >= 0.0).then(|| along_a.min(along_b).max(0.0));
        }
        let share = (side_a / (side_a - side_b)).clamp(0.0, 1.0);
        let distance = along_a + (along_b - along_a) * share;
        (distance >= 0.0).then_some(distance)
    }

    /// [`Self::ray_distance`] for four rays at once, bit for bit, with infinity for a miss.
    #[inline]
    pub fn ray_distances(&self, origin: Vec2, [x, y]: [f64x4; 2]) -> f64x4 {
        let (a, b) = (self.a - origin, self.b - origin);
        let (side_a, side_b) = (x * a.y - y * a.x, x * b.y - y * b.x);
        let (along_a, along_b) = (x * a.x + y * a.y, x * b.x + y * b.y);
        let (graze, zero) = (f64x4::splat(GRAZE), f64x4::ZERO);
        let (least_side, most_side) = (side_a.fast_min(side_b), side_a.fast_max(side_b));
        let passes_by = least_side.simd_gt(graze) | most_side.simd_lt(-graze);
        let runs_along = most_side.simd_le(graze) & least_side.simd_ge(-graze);

        let share = (side_a / (side_a - side_b)).fast_max(zero).fast_min(f64x4::ONE);
        let mut distance = along_a + (along_b - along_a) * share;
        if runs_along.any() {
            let nearer_end =
                along_a.fast_min(along_b).fast_max(zero).fast_min(along_a.fast_max(along_b));
            distance = runs_along.select(nearer_end, distance);
        }
        (distance.simd_ge(zero) & !passes_by).select(distance, f64x4::splat(f64::INFINITY))
    }

    /// The x at which the segment crosses the level `y`. An end on the level counts as below it,
    /// so that a joint on the level is crossed once or not at all.
    pub fn x_at_level(&self, y: f64) -> Option<f64> {
        ((self.a.y > y) != (self.b.y > y))
            .then(|| self.a.x + self.vector().x * ((y - self.a.y) / self.vector().y))
    }

    /// Whether each has its ends on opposite sides of the other. Touching is not crossing.
    pub fn crosses(&self, other: &Self) -> bool {
        let straddles = |line: &Self, ends: &Self| {
            let side = |point: Vec2| line.vector().perp_dot(point - line.a);
            side(ends.a) * side(ends.b) < 0.0
        };
        straddles(self, other) && straddles(other, self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hit(a: [f64; 2], b: [f64; 2]) -> Option<f64> {
        Segment::new(a.into(), b.into()).ray_distance(Vec2::ZERO, Vec2::X)
    }

    #[test]
    fn a_ray_hits_what_is_ahead_and_not_what_is_behind_or_beside() {
        assert_eq!(hit([2.0, -1.0], [4.0, 1.0]), Some(3.0));
        assert_eq!(hit([-2.0, -1.0], [-2.0, 1.0]), None);
        assert_eq!(hit([2.0, 0.001], [2.0, 1.0]), None);
    }

    #[test]
    fn grazing_edge_on_and_zero_length_walls_stop_a_ray() {
        assert_eq!(hit([2.0, 1e-12], [2.0, 1.0]), Some(2.0));
        assert_eq!(hit([5.0, 0.0], [2.0, 0.0]), Some(2.0));
        assert_eq!(hit([2.0, 0.0], [2.0, 0.0]), Some(2.0));
        assert_eq!(hit([-1.0, 0.0], [1.0, 0.0]), Some(0.0));
    }
}
