//! Sonars, lidar and the wall sensor: a fan of thin rays from a mount, which see walls and robots.
//!
//! ```text
//! reading = distance + N(0, noise), kept within 0..=range
//! ```
//!
//! A ray that meets nothing, or drops out, reads exactly `range`. Range rays measure from the rim
//! (from the largest circle round their mount that fits in the body), and lidar from the centre.
//! Beam width, surface, angle of incidence and scan time are left out.

use super::Sensor;
use super::rays::{Fan, LANES};
use crate::arena::Arena;
use crate::belief::Beam;
use crate::geometry::{Pose, Segment, Vec2, angle};
use crate::parameter::{Settings, integer, number, parameters};
use crate::random::Rng;
use crate::robot::motion::ElbowRoom;
use crate::robot::{Body, Crowd, mount};
use std::f64::consts::TAU;
use std::sync::Arc;
use wide::f32x8;

pub const RANGES: Sensor = Sensor {
    name: "ranges",
    summary: "A ring of sonars: short rays, measured from the rim.",
    parameters: RangeParams::DECLARED,
};

pub const LIDAR: Sensor = Sensor {
    name: "lidar",
    summary: "A scan of long rays, measured from the centre.",
    parameters: LidarParams::DECLARED,
};

pub const WALL: Sensor = Sensor {
    name: "wall",
    summary: "One very short ray to the right, measured from the rim, by which to follow a wall.",
    parameters: WallParams::DECLARED,
};

parameters! {
    struct WallParams {
        /// The way that the ray points. Negative is to the right.
        bearing: f64 = number(-1.1, "rad", -3.2, 3.2),
        /// How far it reaches past the rim.
        range: f64 = number(0.15, "m", 0.01, 10.0),
        /// The standard deviation of a reading.
        noise: f64 = number(0.0, "m", 0.0, 1.0),
    }
}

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
        /// How far ahead of the centre the ring is mounted, as a share of the radius.
        mount_ahead: f64 = number(0.0, "", -1.0, 1.0),
        /// How far left of the centre the ring is mounted, as a share of the radius.
        mount_left: f64 = number(0.0, "", -1.0, 1.0),
        /// How far the ring is turned.
        mount_angle: f64 = number(0.0, "rad", -7.0, 7.0),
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

/// What a behaviour is told of its lidar.
#[derive(Clone, Debug)]
pub struct Scanner {
    /// Unit vectors in the robot's frame, in the order of the readings.
    pub rays: Arc<[Vec2]>,
    /// The share of a full turn that they span.
    pub field_of_view: f64,
    pub range: f64,
    pub noise: f64,
}

/// What all of a group's fans have in common.
#[derive(Clone, Copy, Debug)]
struct Build {
    /// Where the rays start, in the robot's frame.
    offset: Vec2,
    /// How far from there a reading of 0 is.
    zero: f64,
    range: f64,
    noise: f64,
    dropout: f64,
}

#[derive(Clone, Debug)]
pub struct Rangers {
    build: Build,
    fan: Fan,
    /// The way that each robot's mount points, in its own frame.
    aims: Vec<Vec2>,
    streams: Vec<Rng>,
    /// By rank, each robot's in whole sets of lanes.
    readings: Vec<[f32; LANES]>,
}

impl Rangers {
    pub(super) fn ranges(settings: &Settings, streams: Vec<Rng>, radius: f64) -> Self {
        let params = RangeParams::read(settings);
        let RangeParams { rays, range, noise, dropout, .. } = params;
        let Pose { position: offset, facing } =
            mount(params.mount_ahead, params.mount_left, params.mount_angle, radius);
        let build = Build { offset, zero: radius - offset.length(), range, noise, dropout };
        let bearings = (0..rays).map(|ray| TAU * f64::from(ray) / f64::from(rays));
        Self::new(build, bearings.collect(), facing, streams)
    }

    pub(super) fn lidar(settings: &Settings, streams: Vec<Rng>) -> Self {
        let LidarParams { rays, range, field_of_view, noise, dropout } =
            LidarParams::read(settings);
        let build = Build { offset: Vec2::ZERO, zero: 0.0, range, noise, dropout };
        let bearing = |ray| TAU * field_of_view * ((f64::from(ray) + 0.5) / f64::from(rays) - 0.5);
        Self::new(build, (0..rays).map(bearing).collect(), Vec2::X, streams)
    }

    pub(super) fn wall(settings: &Settings, streams: Vec<Rng>, radius: f64) -> Self {
        let WallParams { bearing, range, noise } = WallParams::read(settings);
        let build = Build { offset: Vec2::ZERO, zero: radius, range, noise, dropout: 0.0 };
        Self::new(build, vec![bearing], Vec2::X, streams)
    }

    fn new(build: Build, bearings: Vec<f64>, aim: Vec2, streams: Vec<Rng>) -> Self {
        let fan = Fan::new(&bearings, build.zero + build.range);
        Self {
            readings: vec![[0.0; LANES]; fan.sets() * streams.len()],
            aims: vec![aim; streams.len()],
            fan,
            build,
            streams,
        }
    }

    pub fn rays(&self) -> usize {
        self.fan.rays().len()
    }

    pub fn scanner(&self) -> Scanner {
        let (rays, Build { range, noise, .. }) = (self.fan.rays(), self.build);
        let spacing = rays.get(1).map_or(0.0, |&second| angle::between(rays[0], second).abs());
        Scanner {
            rays: rays.into(),
            field_of_view: spacing * rays.len() as f64 / TAU,
            range,
            noise,
        }
    }

    pub fn range(&self) -> f64 {
        self.build.range
    }

    pub(super) fn noise(&self) -> f64 {
        self.build.noise
    }

    pub(super) fn reach(&self) -> f64 {
        self.build.zero + self.build.range
    }

    #[inline]
    pub(super) fn aim(&self, rank: usize) -> Vec2 {
        self.aims[rank]
    }

    /// For a sensor of one ray.
    pub(super) fn set(&mut self, rank: usize, seen: Option<f64>) {
        self.readings[rank][0] = seen.unwrap_or(f64::INFINITY).min(self.build.range) as f32;
    }

    pub(super) fn turn(&mut self, rank: usize, by: f64) {
        self.aims[rank] = self.aims[rank].rotate(angle::direction(by));
    }

    /// Measures for each of `robots`, and finds how much `room` each has.
    pub(super) fn measure<'a>(
        &mut self,
        robots: impl Iterator<Item = (usize, u32, &'a Body)>,
        arena: &Arena,
        crowd: &Crowd,
        room: &mut [ElbowRoom],
    ) {
        let (offset, sets) = (self.build.offset, self.fan.sets());
        for (rank, id, body) in robots {
            let eye = body.pose.then(Pose { position: offset, facing: self.aims[rank] });
            // No part of the body is farther than this from the eye.
            let extent = body.radius + (offset.x.abs() + offset.y.abs());
            let distances = &mut self.readings[rank * sets..][..sets];
            room[rank] = self.fan.cast(id, eye, arena, crowd, distances).less(extent as f32);
            self.read_off(rank);
        }
    }

    /// Turns one robot's true distances into its readings.
    #[inline]
    fn read_off(&mut self, rank: usize) {
        let Build { zero, range, noise, dropout, .. } = self.build;
        let (zero, range, reach) = (zero as f32, range as f32, self.reach() as f32);
        let (sets, rays) = (self.fan.sets(), self.rays());
        let readings = &mut self.readings[rank * sets..][..sets];
        for set in &mut *readings {
            let distances = f32x8::from_array(*set);
            let past_zero = (distances - zero).fast_max(f32x8::ZERO);
            let hits = distances.simd_lt(f32x8::splat(reach));
            *set = hits.select(past_zero, f32x8::splat(range)).to_array();
        }
        if noise > 0.0 || dropout > 0.0 {
            let (rng, readings) = (&mut self.streams[rank], readings.as_flattened_mut());
            for reading in readings[..rays].iter_mut().filter(|reading| **reading < range) {
                let noisy = (*reading + rng.normal(noise) as f32).clamp(0.0, range);
                *reading = if rng.chance(dropout) { range } else { noisy };
            }
        }
    }

    #[inline]
    pub(super) fn readings(&self, rank: usize) -> &[f32] {
        &self.readings[rank * self.fan.sets()..].as_flattened()[..self.rays()]
    }

    /// The reading of one robot's first ray, unless that sees nothing.
    pub(super) fn first_hit(&self, rank: usize) -> Option<f64> {
        let reading = self.readings(rank)[0];
        (reading < self.build.range as f32).then_some(reading.into())
    }

    /// One robot's readings, each with its ray.
    pub fn beams(&self, rank: usize) -> impl ExactSizeIterator<Item = Beam> {
        let (Build { offset, zero, range, .. }, reach) = (self.build, self.reach());
        let beam = move |(&ray, &reading): (&Vec2, &f32)| Beam {
            origin: offset,
            direction: self.aims[rank].rotate(ray),
            distance: if reading < range as f32 { zero + f64::from(reading) } else { reach },
            reach,
        };
        self.fan.rays().iter().zip(self.readings(rank)).map(beam)
    }

    /// The stretch that a beam has measured, for a robot at `pose`.
    pub fn line(&self, beam: Beam, pose: Pose) -> Segment {
        let at = |distance: f64| pose.point_to_world(beam.origin + beam.direction * distance);
        Segment::new(at(self.build.zero), at(beam.distance))
    }
}
