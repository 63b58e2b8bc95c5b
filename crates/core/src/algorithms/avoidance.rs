//! Collision avoidance by limits on velocity.
//!
//! Each neighbour allows only a certain speed toward it, which is a half-plane of velocities. The
//! preferred velocity is projected onto each half-plane in turn, a few times over. That is the
//! simplest relative of ORCA (van den Berg and others, 2011), with one robot giving all the way.

use crate::world::geometry::{Vec2, greater};

/// How many times the velocity is fitted to each limit in turn.
const FITTINGS: usize = 3;

/// The velocities whose part along `toward` is at most `speed`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpeedLimit {
    pub toward: Vec2,
    /// If it is negative, the robot must back away.
    pub speed: f64,
}

impl SpeedLimit {
    /// For a neighbour at this offset, whose centre is to be kept at `distance`. The robot slows
    /// from its top speed over the last stretch of `braking`, and backs away likewise.
    pub fn keeping(offset: Vec2, distance: f64, braking: f64, top_speed: f64) -> Self {
        let (toward, length) = offset.normalize_and_length();
        Self { toward, speed: top_speed * greater((length - distance) / braking, -1.0) }
    }
}

/// A velocity near the preferred one that keeps to the limits. If they conflict, the first wins.
pub fn fit(preferred: Vec2, limits: &[SpeedLimit]) -> Vec2 {
    let mut velocity = preferred;
    for _ in 0..FITTINGS {
        for limit in limits.iter().rev() {
            velocity -= limit.toward * greater(velocity.dot(limit.toward) - limit.speed, 0.0);
        }
    }
    velocity
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_slides_past_a_neighbour_at_the_gap_and_backs_away_from_one_within_it() {
        let fitted = |x| fit(Vec2::ONE, &[SpeedLimit::keeping(Vec2::X * x, 1.0, 0.5, 2.0)]);
        assert_eq!([3.0, 1.0, 0.75].map(fitted), [Vec2::ONE, Vec2::Y, Vec2::new(-1.0, 1.0)]);
    }
}
