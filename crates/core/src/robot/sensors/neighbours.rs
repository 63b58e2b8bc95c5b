//! A range-and-bearing sensor for the robots close by, which tells its own group from others.
//!
//! ```text
//! reading = the offset between the centres + N(0, noise) on each axis
//! ```
//!
//! Walls hide robots, and robots do not hide each other.

use super::{Scene, Sensor};
use crate::geometry::Vec2;
use crate::parameter::{integer, number, parameters};
use crate::random::Rng;
use std::ops::Range;

pub const NEIGHBOURS: Sensor = Sensor {
    name: "neighbours",
    summary: "Where the nearest robots are, and whether each is of its own group.",
    parameters: Neighbours::DECLARED,
};

parameters! {
    pub struct Neighbours {
        /// How far it sees, from centre to centre.
        range: f64 = number(0.5, "m", 0.01, 20.0),
        /// It reports only this many of the nearest.
        most: u32 = integer(10, 1, 32),
        /// The standard deviation of each coordinate.
        noise: f64 = number(0.0, "m", 0.0, 1.0),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    /// In the robot's own frame.
    pub offset: Vec2,
    pub is_kin: bool,
    id: u32,
}

impl Neighbours {
    /// Fills `seen`, nearest first. `kin` are the ids of the robot's own group.
    pub(super) fn measure(
        &self,
        id: u32,
        kin: Range<u32>,
        scene: &Scene,
        rng: &mut Rng,
        seen: &mut Vec<Neighbour>,
    ) {
        let pose = scene.bodies[id as usize].pose;
        let is_in_the_open = scene.arena.clearance(pose.position, self.range) >= self.range;
        seen.clear();
        for other in scene.crowd.near(pose.position, self.range).flatten() {
            let offset = pose.point_to_local(other.position);
            let key = (offset.length_squared(), other.id);
            if key.0 > self.range * self.range || other.id == id {
                continue;
            }
            let place =
                seen.partition_point(|known| (known.offset.length_squared(), known.id) < key);
            let is_listed = seen.get(place).is_some_and(|known| known.id == other.id);
            if place < self.most as usize
                && !is_listed
                && (is_in_the_open || scene.arena.is_clear(pose.position, other.position))
            {
                seen.truncate(self.most as usize - 1);
                seen.insert(
                    place,
                    Neighbour { offset, is_kin: kin.contains(&other.id), id: other.id },
                );
            }
        }
        for neighbour in seen {
            neighbour.offset += Vec2::new(rng.normal(self.noise), rng.normal(self.noise));
        }
    }
}
