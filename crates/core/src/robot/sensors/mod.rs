//! Sensors turn the truth into readings. Each has its own random stream on each robot, and
//! draws nothing from it while its noise is 0.

mod bumper;
mod camera;
mod compass;
mod dirt;
mod kit;
mod localiser;
mod neighbours;
mod odometry;
mod radio;
mod ranger;
mod rays;
mod real;
#[cfg(test)]
mod tests;
mod ultrasonic;

pub use bumper::BUMPER;
pub use camera::{CAMERA, Camera, Cone, Lens, Sighting};
pub use compass::COMPASS;
pub use dirt::DIRT;
pub use kit::{COLOUR, HATCH, Hatch, Kit, LINK};
pub use localiser::{LOCALISER, Localiser};
pub use neighbours::{NEIGHBOURS, Neighbour};
pub use odometry::ODOMETRY;
pub use radio::{Packet, Payload, RADIO};
pub use ranger::{LIDAR, RANGES, Rangers, Scanner, WALL};
pub use real::Real;
pub use ultrasonic::{ULTRASONIC, Ultrasonic};

use super::motion::ElbowRoom;
use super::{Ball, Body, Crowd};
use crate::arena::Arena;
use crate::belief::Ground;
use crate::error::{Error, Result};
use crate::geometry::{Pose, Vec2, angle};
use crate::parameter::{Parameter, Settings};
use crate::planning::Survey;
use crate::random::{Rng, Seed};
use bumper::Bumpers;
use compass::Compasses;
use dirt::DirtSensor;
use odometry::Odometers;
use radio::Radio;
use std::collections::BTreeMap;
use std::ops::Range;

/// A kind of sensor, as scenarios name it.
#[derive(Debug, serde::Serialize)]
pub struct Sensor {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
}

pub const SENSORS: &[&Sensor] = &[
    &RANGES,
    &LIDAR,
    &WALL,
    &ULTRASONIC,
    &NEIGHBOURS,
    &BUMPER,
    &COLOUR,
    &HATCH,
    &DIRT,
    &ODOMETRY,
    &COMPASS,
    &CAMERA,
    &RADIO,
    &LINK,
    &LOCALISER,
];

/// What one robot's sensors say. One that is not fitted says nothing.
#[derive(Clone, Copy, Default)]
pub struct Readings<'a> {
    /// Metres from the rim along each range ray.
    pub ranges: &'a [f32],
    /// The way that the first range ray points, in the robot's frame.
    pub ranges_aim: Vec2,
    /// Metres from the centre along each lidar ray.
    pub lidar: &'a [f32],
    /// Metres from the rim along the wall sensor's ray, if it sees anything.
    pub wall: Option<Option<f64>>,
    /// Grains picked up just now.
    pub dirt: Option<u32>,
    /// The bearing of what the robot touched in the last tick.
    pub bump: Option<f64>,
    /// Where the wheels say the robot is, measured from its start.
    pub odometry: Option<Pose>,
    /// The heading.
    pub compass: Option<f64>,
    pub camera: Option<&'a Camera>,
    pub radio: &'a [Packet],
    pub localiser: Option<&'a Localiser>,
    pub kit: Option<&'a Kit>,
}

impl<'a> Readings<'a> {
    /// The reading of the range ray that is this many to the left of the foremost one, however the
    /// ring is turned. `steps` is less than a whole turn either way.
    #[inline(always)]
    pub fn range_from_ahead(&self, steps: i32) -> f32 {
        let rays = self.ranges.len() as i32;
        let mut index = if steps < 0 { steps + rays } else { steps };
        if self.ranges_aim != Vec2::X {
            index = turned_back(index, rays, self.ranges_aim);
        }
        self.ranges[index as usize]
    }

    /// The bearing of a bump on the front half of the body.
    pub fn bump_ahead(&self) -> Option<f64> {
        self.bump.filter(|bearing| bearing.abs() < std::f64::consts::FRAC_PI_2)
    }

    pub fn sightings(&self) -> &'a [Sighting] {
        self.camera.map_or(&[], |camera| &camera.sightings)
    }
}

/// Which ray of a ring that is turned to `aim` points as ray `index` would if it were not.
#[cold]
fn turned_back(index: i32, rays: i32, aim: Vec2) -> i32 {
    let turned = angle::of(aim) / std::f64::consts::TAU * f64::from(rays);
    (index - turned.round() as i32).rem_euclid(rays)
}

/// What there is to sense.
pub struct Scene<'a> {
    pub arena: &'a Arena,
    pub crowd: &'a Crowd,
    pub bodies: &'a [Body],
    /// The packets sent in the last tick.
    pub air: &'a [Packet],
    /// The dirt that each robot has just picked up. Empty if there is none.
    pub grains: &'a [u32],
    pub balls: &'a [Ball],
    /// What the link has just brought, each with the robot that it is for.
    pub mail: &'a [(u32, Payload)],
}

impl<'a> Scene<'a> {
    /// The rank, id and body of each robot of a group that is in play.
    #[inline]
    fn playing(&self, ids: Range<u32>) -> impl Iterator<Item = (usize, u32, &'a Body)> {
        let own = self.bodies[ids.start as usize..ids.end as usize].iter().enumerate();
        own.filter(|(_, body)| body.in_play)
            .map(move |(rank, body)| (rank, ids.start + rank as u32, body))
    }
}

/// The sensors of a whole group, in flat arrays by each robot's rank in it.
#[derive(Clone)]
pub struct Sensors {
    pub ranges: Option<Rangers>,
    pub lidar: Option<Rangers>,
    pub wall: Option<Rangers>,
    bumpers: Option<Bumpers>,
    odometers: Option<Odometers>,
    compasses: Option<Compasses>,
    /// Empty if none is fitted, as are the next three.
    cameras: Vec<Camera>,
    radios: Vec<Radio>,
    dirt: Vec<DirtSensor>,
    pub kits: Vec<Kit>,
    /// Any robot may be given one during a run.
    localisers: BTreeMap<usize, Localiser>,
    /// Whether the localiser was fitted from the start, and whether the robot steers by it.
    pub localises: bool,
    pub steers_by_estimate: bool,
    seed: Seed,
}

impl Sensors {
    /// `fitted` holds each sensor's checked settings, by its name. `bodies` are the group's.
    pub fn new(fitted: &Settings, bodies: &[Body], seed: Seed, map: &Survey) -> Result<Self> {
        let radius = bodies[0].radius;
        let fit = |sensor: &Sensor| {
            let settings = fitted.get(sensor.name)?.as_object()?;
            let seed = seed.fork(sensor.name);
            let streams: Vec<Rng> =
                (0..bodies.len() as u32).map(|rank| seed.stream(rank)).collect();
            Some((settings, streams))
        };
        let each = |sensor| {
            fit(sensor)
                .into_iter()
                .flat_map(|(set, rngs)| rngs.into_iter().map(move |rng| (set, rng)))
        };
        let localiser = fit(&LOCALISER).map(|(settings, _)| localiser::Params::read(settings));
        let mut sensors = Self {
            ranges: fit(&RANGES).map(|(set, rngs)| Rangers::ranges(set, rngs, radius)),
            lidar: fit(&LIDAR).map(|(set, rngs)| Rangers::lidar(set, rngs)),
            wall: fit(&WALL).map(|(set, rngs)| Rangers::wall(set, rngs, radius)),
            dirt: each(&DIRT).map(|(set, rng)| DirtSensor::new(set, rng)).collect(),
            bumpers: fit(&BUMPER).map(|(set, rngs)| Bumpers::new(set, rngs)),
            odometers: fit(&ODOMETRY).map(|(set, rngs)| Odometers::new(set, rngs)),
            compasses: fit(&COMPASS).map(|(set, rngs)| Compasses::new(set, rngs)),
            cameras: each(&CAMERA).map(|(set, rng)| Camera::new(set, rng, radius)).collect(),
            radios: each(&RADIO).map(|(set, rng)| Radio::new(set, rng)).collect(),
            kits: (0..bodies.len() as u32).map_while(|rank| Kit::new(fitted, seed, rank)).collect(),
            localisers: BTreeMap::new(),
            localises: localiser.is_some(),
            steers_by_estimate: localiser.is_some_and(|params| params.steers),
            seed,
        };
        if let Some(params) = localiser {
            for (rank, body) in bodies.iter().enumerate() {
                let start = params.knows_start.then_some(body.pose);
                sensors.scatter(rank, params.particles, start, Ground::new(map, radius)?, 0)?;
            }
        }
        Ok(sensors)
    }

    pub fn has_bumper(&self) -> bool {
        self.bumpers.is_some()
    }

    pub fn has_radio(&self) -> bool {
        !self.radios.is_empty() || self.kits.first().is_some_and(|kit| kit.mail.is_some())
    }

    /// How far from a robot's centre its shortest rays reach.
    pub fn reach(&self) -> f64 {
        (self.ranges.as_ref().or(self.lidar.as_ref())).map_or(0.0, Rangers::reach)
    }

    /// The rays that a localiser uses.
    pub fn scanner(&self) -> Option<&Rangers> {
        best_of(&self.lidar, &self.ranges)
    }

    /// Takes the readings that depend only on where things are, for the group of robots `ids`.
    /// Casting rays also finds how much `room` each has, which saves its next move the work.
    pub fn look(&mut self, ids: Range<u32>, scene: &Scene, room: &mut [ElbowRoom]) {
        let robots = || scene.playing(ids.clone());
        for rangers in [&mut self.wall, &mut self.lidar, &mut self.ranges].into_iter().flatten() {
            rangers.measure(robots(), scene.arena, scene.crowd, room);
        }
        if let Some(compasses) = &mut self.compasses {
            robots().for_each(|(rank, _, body)| compasses.measure(rank, body));
        }
        if !self.cameras.is_empty() {
            robots().for_each(|(rank, id, _)| self.cameras[rank].measure(id, scene));
        }
        if !self.kits.is_empty() {
            robots().for_each(|(rank, id, _)| self.kits[rank].look(id, ids.clone(), scene));
        }
    }

    /// Takes the readings that depend on what happened in the last `tick` seconds. Look first.
    pub fn feel(&mut self, ids: Range<u32>, tick: f64, scene: &Scene) {
        let robots = || scene.playing(ids.clone());
        if let Some(bumpers) = &mut self.bumpers {
            robots().for_each(|(rank, _, body)| bumpers.measure(rank, body));
        }
        if !self.dirt.is_empty() {
            let grains = |id: u32| scene.grains.get(id as usize).copied().unwrap_or_default();
            robots().for_each(|(rank, id, _)| self.dirt[rank].measure(grains(id)));
        }
        if !self.kits.is_empty() {
            robots().for_each(|(rank, id, _)| self.kits[rank].receive(id, scene));
        }
        if !self.radios.is_empty() {
            robots().for_each(|(rank, id, _)| self.radios[rank].measure(id, scene));
        }
        if let Some(odometers) = &mut self.odometers {
            let scanner = best_of(&self.lidar, &self.ranges);
            for (rank, _, body) in robots() {
                odometers.measure(rank, body, tick);
                if let Some((localiser, scanner)) = self.localisers.get_mut(&rank).zip(scanner) {
                    localiser.measure(odometers.reading(rank), scanner, rank);
                }
            }
        }
    }

    #[inline(always)]
    pub fn readings(&self, rank: usize) -> Readings<'_> {
        Readings {
            ranges: self.ranges.as_ref().map_or(&[], |all| all.readings(rank)),
            ranges_aim: self.ranges.as_ref().map_or(Vec2::X, |all| all.aim(rank)),
            lidar: self.lidar.as_ref().map_or(&[], |all| all.readings(rank)),
            wall: self.wall.as_ref().map(|all| all.first_hit(rank)),
            dirt: self.dirt.get(rank).map(|sensor| sensor.reading),
            bump: self.bumpers.as_ref().and_then(|all| all.reading(rank)),
            odometry: self.odometers.as_ref().map(|all| all.reading(rank)),
            compass: self.compasses.as_ref().map(|all| all.reading(rank)),
            camera: self.cameras.get(rank),
            radio: self.radios.get(rank).map_or(&[], |radio| &radio.inbox),
            localiser: if self.localisers.is_empty() { None } else { self.localisers.get(&rank) },
            kit: self.kits.get(rank),
        }
    }

    /// Turns one robot's camera and range rays on their mounts.
    pub fn turn_mounts(&mut self, rank: usize, by: f64) -> Result<()> {
        if self.ranges.is_none() && self.cameras.is_empty() {
            return Err(Error::new("this robot has no camera and no sonars to turn"));
        }
        self.ranges.iter_mut().for_each(|ranges| ranges.turn(rank, by));
        if let Some(Camera { lens, .. }) = self.cameras.get_mut(rank) {
            lens.mount.facing = lens.mount.facing.rotate(angle::direction(by));
        }
        Ok(())
    }

    /// Gives one robot a fresh localiser. Each `occasion` scatters the particles differently.
    pub fn scatter(
        &mut self,
        rank: usize,
        particles: u32,
        start: Option<Pose>,
        ground: Ground,
        occasion: u32,
    ) -> Result<()> {
        let (Some(odometers), Some(_)) = (&self.odometers, self.scanner()) else {
            return Err(Error::new("a localiser needs odometry, and lidar or ranges; fit them"));
        };
        let rng = self.seed.fork(&format!("particles {occasion}")).stream(rank as u32);
        self.localisers
            .insert(rank, Localiser::new(ground, particles, start, odometers.reading(rank), rng));
        Ok(())
    }

    /// Makes one robot's localiser use its present readings, though it has not moved.
    pub fn update_localiser(&mut self, rank: usize) -> Result<()> {
        let scanner = best_of(&self.lidar, &self.ranges);
        let (localiser, scanner) =
            (self.localisers.get_mut(&rank).zip(scanner)).ok_or_else(|| {
                Error::new("this robot has no localisation particles; scatter some first")
            })?;
        localiser.update(scanner, rank);
        Ok(())
    }
}

/// Borrows only the two fields, so that a localiser can be changed beside them.
fn best_of<'a>(lidar: &'a Option<Rangers>, ranges: &'a Option<Rangers>) -> Option<&'a Rangers> {
    lidar.as_ref().or(ranges.as_ref())
}
