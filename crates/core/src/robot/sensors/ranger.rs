//! Range rays and lidar: a fan of thin rays from the robot's centre, which see walls and robots.
//!
//! ```text
//! reading = distance + N(0, noise), kept within 0..=range
//! ```
//!
//! A ray that meets nothing, or drops out, reads exactly `range`. Range rays measure from the rim
//! and lidar from the centre. Beam width, surface, angle of incidence and scan time are left out.

use super::rays::Fan;
use super::{Scene, Sensor};
use crate::geometry::{Pose, Segment, Vec2};
use crate::parameter::{Settings, integer, number, parameters};
use crate::random::Rng;
use crate::robot::Body;
use crate::robot::motion::ElbowRoom;
use std::f64::consts::TAU;

pub const RANGES: Sensor = Sensor {
    name: "ranges",
    summary: "A ring of short rays, measured from the rim.",
    parameters: RangeParams::DECLARED,
};

pub const LIDAR: Sensor = Sensor {
    name: "lidar",
    summary: "A scan of long rays, measured from the centre.",
    parameters: LidarParams::DECLARED,
};

parameters! {
    struct RangeParams {
        /// Rays are evenly spaced, anticlockwise from straight ahead.
        rays: u32 = integer(8, 1, 64),
        /// How far a ray reaches past the rim.
        range: f64 = number(1.0, "m", 0.01, 100.0),
        /// The standard deviation of a reading.
        noise: f64 = number(0.0, "m", 0.0, 1.0),
        /// The chance that a ray sees nothing.
        dropout: f64 = number(0.0, "", 0.0, 1.0),
    }
}

parameters! {
    struct LidarParams {
        /// Rays are evenly spaced across the field of view, from right to left.
        rays: u32 = integer(180, 1, 4096),
        /// How far a ray reaches.
        range: f64 = number(10.0, "m", 0.01, 100.0),
        /// The share of a full turn that is scanned, centred on straight ahead.
        field_of_view: f64 = number(1.0, "turns", 0.001, 1.0),
        /// The standard deviation of a reading.
        noise: f64 = number(0.0, "m", 0.0, 1.0),
        /// The chance that a ray sees nothing.
        dropout: f64 = number(0.0, "", 0.0, 1.0),
    }
}

#[derive(Clone, Debug)]
pub struct Rangers {
    fan: Fan,
    bearings: Vec<f64>,
    /// How far from the centre a reading of 0 is.
    zero: f64,
    range: f64,
    noise: f64,
    dropout: f64,
    streams: Vec<Rng>,
    /// One run of rays after another, by rank.
    readings: Vec<f32>,
}

impl Rangers {
    pub(super) fn ranges(settings: &Settings, streams: Vec<Rng>, radius: f64) -> Self {
        let RangeParams { rays, range, noise, dropout } = RangeParams::read(settings);
        let bearing = |ray| TAU * f64::from(ray) / f64::from(rays);
        Self::new((0..rays).map(bearing).collect(), radius, range, noise, dropout, streams)
    }

    pub(super) fn lidar(settings: &Settings, streams: Vec<Rng>) -> Self {
        let LidarParams { rays, range, field_of_view, noise, dropout } =
            LidarParams::read(settings);
        let bearing = |ray| TAU * field_of_view * ((f64::from(ray) + 0.5) / f64::from(rays) - 0.5);
        Self::new((0..rays).map(bearing).collect(), 0.0, range, noise, dropout, streams)
    }

    fn new(
        bearings: Vec<f64>,
        zero: f64,
        range: f64,
        noise: f64,
        dropout: f64,
        streams: Vec<Rng>,
    ) -> Self {
        Self {
            fan: Fan::new(&bearings, zero + range),
            readings: vec![0.0; bearings.len() * streams.len()],
            bearings,
            zero,
            range,
            noise,
            dropout,
            streams,
        }
    }

    /// Each ray's angle from straight ahead.
    pub fn bearings(&self) -> &[f64] {
        &self.bearings
    }

    pub(super) fn reach(&self) -> f64 {
        self.zero + self.range
    }

    #[inline]
    pub(super) fn measure(
        &mut self,
        rank: usize,
        id: u32,
        body: &Body,
        scene: &Scene,
    ) -> ElbowRoom {
        let (zero, range, reach) = (self.zero as f32, self.range as f32, self.reach() as f32);
        let rays = self.bearings.len();
        let (distances, room) = self.fan.cast(id, body, scene);
        let readings = &mut self.readings[rank * rays..][..rays];
        for (reading, &distance) in readings.iter_mut().zip(distances) {
            let past_zero = if distance > zero { distance - zero } else { 0.0 };
            *reading = if distance < reach { past_zero } else { range };
        }
        if self.noise > 0.0 || self.dropout > 0.0 {
            let rng = &mut self.streams[rank];
            for reading in readings.iter_mut().filter(|reading| **reading < range) {
                let noisy = (*reading + rng.normal(self.noise) as f32).clamp(0.0, range);
                *reading = if rng.chance(self.dropout) { range } else { noisy };
            }
        }
        room
    }

    #[inline]
    pub(super) fn readings(&self, rank: usize) -> &[f32] {
        let rays = self.bearings.len();
        &self.readings[rank * rays..][..rays]
    }

    /// Each of one robot's readings as a line in the world, and whether it ends at something.
    pub fn lines(&self, rank: usize, pose: Pose) -> impl Iterator<Item = (Segment, bool)> {
        let line = move |(&ray, &reading): (&Vec2, &f32)| {
            let at = |distance: f64| pose.point_to_world(ray * (self.zero + distance));
            (Segment::new(at(0.0), at(reading.into())), reading < self.range as f32)
        };
        self.fan.rays().iter().zip(self.readings(rank)).map(line)
    }
}
