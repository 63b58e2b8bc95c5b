//! Sensors turn the truth into readings. Each has its own random stream on each robot, and
//! draws nothing from it while its noise is 0.

mod bumper;
mod compass;
mod odometry;
mod ranger;
mod rays;
#[cfg(test)]
mod tests;

pub use ranger::Rangers;

use super::motion::ElbowRoom;
use super::{Body, Crowd};
use crate::arena::Arena;
use crate::geometry::Pose;
use crate::parameter::{Parameter, Settings};
use crate::random::{Rng, Seed};
use bumper::Bumpers;
use compass::Compasses;
use odometry::Odometers;

/// A kind of sensor, as scenarios name it.
#[derive(Debug, serde::Serialize)]
pub struct Sensor {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
}

pub use bumper::BUMPER;
pub use compass::COMPASS;
pub use odometry::ODOMETRY;
pub use ranger::{LIDAR, RANGES};

pub const SENSORS: &[&Sensor] = &[&RANGES, &LIDAR, &BUMPER, &ODOMETRY, &COMPASS];

/// What one robot's sensors say. One that is not fitted says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings<'a> {
    /// Metres from the rim along each range ray.
    pub ranges: &'a [f32],
    /// Metres from the centre along each lidar ray.
    pub lidar: &'a [f32],
    /// The bearing of what the robot touched in the last tick.
    pub bump: Option<f64>,
    /// Where the wheels say the robot is, measured from its start.
    pub odometry: Option<Pose>,
    /// The heading.
    pub compass: Option<f64>,
}

/// What there is to sense.
pub struct Scene<'a> {
    pub arena: &'a Arena,
    pub crowd: &'a Crowd,
}

/// The sensors of a whole group, in flat arrays by each robot's rank in it.
#[derive(Clone, Debug)]
pub struct Sensors {
    pub ranges: Option<Rangers>,
    pub lidar: Option<Rangers>,
    bumpers: Option<Bumpers>,
    odometers: Option<Odometers>,
    compasses: Option<Compasses>,
}

impl Sensors {
    /// `fitted` holds each sensor's checked settings, by its name.
    pub fn new(fitted: &Settings, radius: f64, count: u32, seed: Seed) -> Self {
        let fit = |sensor: &Sensor| {
            let settings = fitted.get(sensor.name)?.as_object()?;
            let seed = seed.fork(sensor.name);
            let streams: Vec<Rng> = (0..count).map(|rank| seed.stream(rank)).collect();
            Some((settings, streams))
        };
        Self {
            ranges: fit(&RANGES).map(|(set, rngs)| Rangers::ranges(set, rngs, radius)),
            lidar: fit(&LIDAR).map(|(set, rngs)| Rangers::lidar(set, rngs)),
            bumpers: fit(&BUMPER).map(|(set, rngs)| Bumpers::new(set, rngs)),
            odometers: fit(&ODOMETRY).map(|(set, rngs)| Odometers::new(set, rngs)),
            compasses: fit(&COMPASS).map(|(set, rngs)| Compasses::new(set, rngs)),
        }
    }

    pub fn has_bumper(&self) -> bool {
        self.bumpers.is_some()
    }

    /// How far from a robot's centre its shortest rays reach.
    pub fn reach(&self) -> f64 {
        (self.ranges.as_ref().or(self.lidar.as_ref())).map_or(0.0, Rangers::reach)
    }

    /// Takes one robot's readings, `tick` seconds after its last. Casting rays also finds how
    /// much room the robot has, which saves its next move the work.
    #[inline]
    pub fn measure(
        &mut self,
        rank: usize,
        id: u32,
        body: &Body,
        tick: f64,
        scene: &Scene,
    ) -> ElbowRoom {
        let mut room = ElbowRoom::default();
        for rangers in [&mut self.lidar, &mut self.ranges].into_iter().flatten() {
            room = rangers.measure(rank, id, body, scene);
        }
        if let Some(bumpers) = &mut self.bumpers {
            bumpers.measure(rank, body);
        }
        if let Some(odometers) = &mut self.odometers {
            odometers.measure(rank, body, tick);
        }
        if let Some(compasses) = &mut self.compasses {
            compasses.measure(rank, body);
        }
        room
    }

    #[inline(always)]
    pub fn readings(&self, rank: usize) -> Readings<'_> {
        Readings {
            ranges: self.ranges.as_ref().map_or(&[], |all| all.readings(rank)),
            lidar: self.lidar.as_ref().map_or(&[], |all| all.readings(rank)),
            bump: self.bumpers.as_ref().and_then(|all| all.reading(rank)),
            odometry: self.odometers.as_ref().map(|all| all.reading(rank)),
            compass: self.compasses.as_ref().map(|all| all.reading(rank)),
        }
    }
}
