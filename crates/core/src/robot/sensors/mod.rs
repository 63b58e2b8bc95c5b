//! Sensors turn the truth into readings. Each has its own random stream on each robot, and
//! draws nothing from it while its noise is 0.
//!
//! A sensor is one file. That holds its model, its methods on [`Senses`], and the functions by which
//! scripts read it. A task may declare more of its own.
//!
//! [`Senses`]: crate::Senses

mod fitted;
mod rangefinder;
mod rays;
mod scene;
#[cfg(test)]
mod tests;

pub use bumper::{BUMPER, Bumpers};
pub use camera::{CAMERA, Cameras, Cone, Lens, Sighting};
pub use colour::COLOUR;
pub use compass::COMPASS;
pub use encoders::ENCODERS;
pub use fitted::{Fitted, Sensors};
pub use floor::FLOOR;
pub use gripper::{GRIPPER, Grippers, Jaws};
pub use gyro::GYRO;
pub use hatch::{HATCH, Hatch};
pub use landmarks::LandmarkFix;
pub use lidar::{LIDAR, Lidars};
pub use localiser::{LOCALISER, Localiser, Localisers};
pub use neighbours::{NEIGHBOURS, Neighbour};
pub use odometry::ODOMETRY;
pub use radio::{Packet, Payload, RADIO};
pub use rangefinder::{Rangefinders, Scanner};
pub use ranges::{RANGES, Sonars};
pub use scene::{Real, Scene};
pub use slam::{Mappers, SLAM};
pub use ultrasonic::{ULTRASONIC, Ultrasonic, Ultrasonics};
pub use wall::WALL;

use super::motion::Clearance;
use super::{Body, Build, Roster};
use crate::algorithms::paths::ArenaCache;
use crate::api::functions::Function;
use crate::base::digest::Digest;
use crate::base::error::Result;
use crate::base::parameter::{Parameter, Settings};
use crate::base::random::{Rng, Seed};
use crate::world::arena::Arena;
use crate::world::footprint::GIVE;
use crate::world::geometry::Vec2;
use crate::world::sketch::{Ink, Layer, Sketch};
use std::any::Any;

crate::register! {
    /// They measure in this order, so one may use the readings of those above it.
    pub static SENSORS: [&Sensor];

    mod ranges => &ranges::RANGES;
    mod lidar => &lidar::LIDAR;
    mod wall => &wall::WALL;
    mod ultrasonic => &ultrasonic::ULTRASONIC;
    mod neighbours => &neighbours::NEIGHBOURS;
    mod bumper => &bumper::BUMPER;
    mod colour => &colour::COLOUR;
    mod hatch => &hatch::HATCH;
    mod odometry => &odometry::ODOMETRY;
    mod compass => &compass::COMPASS;
    mod encoders => &encoders::ENCODERS;
    mod gyro => &gyro::GYRO;
    mod floor => &floor::FLOOR;
    mod gps => &gps::GPS;
    mod landmarks => &landmarks::LANDMARKS;
    mod gripper => &gripper::GRIPPER;
    mod camera => &camera::CAMERA;
    mod radio => &radio::RADIO;
    mod localiser => &localiser::LOCALISER;
    mod slam => &slam::SLAM;
}

pub const LAYER: Layer = Layer { name: "sensors", ink: Ink::Sense };

/// A kind of sensor, as scenarios name it.
#[derive(serde::Serialize)]
pub struct Sensor {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
    #[serde(skip)]
    pub functions: &'static [Function],
    #[serde(skip)]
    pub build: fn(&Fitting) -> Result<Box<dyn SensorArray>>,
}

/// What a group's sensors of one kind are made from.
pub struct Fitting<'a> {
    /// They have been checked against its parameters.
    pub settings: &'a Settings,
    /// The group's, by rank.
    pub bodies: &'a [Body],
    pub build: &'a Build,
    pub map: &'a ArenaCache,
    /// The settings of all the group's sensors, by name.
    fitted: &'a Settings,
    name: &'static str,
    /// The same for all the group's sensors.
    seed: Seed,
}

impl Fitting<'_> {
    /// This sensor's own random stream for each robot.
    pub fn streams(&self) -> Vec<Rng> {
        let seed = self.seed.fork(self.name);
        (0..self.count() as u32).map(|rank| seed.stream(rank)).collect()
    }

    pub fn count(&self) -> usize {
        self.bodies.len()
    }

    pub fn radius(&self) -> f64 {
        self.bodies[0].radius
    }

    /// A sensor's place on the body. On a rigid one it is drawn in, so that it is never in a wall.
    pub fn on_body(&self, place: Vec2) -> Vec2 {
        let Build { footprint, is_rigid, .. } = self.build;
        if *is_rigid { footprint.inset(GIVE).keep_inside(place) } else { place }
    }

    pub fn has(&self, other: &Sensor) -> bool {
        self.fitted.contains_key(other.name)
    }
}

/// One kind of sensor on every robot of a group. `rank` is a robot's place in the group.
pub trait SensorArray: dyn_clone::DynClone + Any + Send + Sync {
    /// Takes the readings that depend only on where things are. A sensor that finds out how much
    /// room each robot has may note it, which saves the next move the work.
    fn look(&mut self, _scene: &Scene, _room: &mut [Clearance]) {}

    /// Takes the readings that depend on what happened in the last `tick` seconds. Every sensor has
    /// looked by then.
    fn feel(&mut self, _scene: &Scene, _tick: f64, _earlier: Fitted) {}

    /// The reading in words, for the inspector.
    fn describe(&self, rank: usize, roster: &Roster) -> Option<String>;

    /// The reading, if it is one number. A learner then observes it with no more being said.
    fn number(&self, _rank: usize) -> Option<f64> {
        None
    }

    /// Shows the reading, in [`LAYER`].
    fn draw(&self, _rank: usize, _robot: &Drawn, _sketch: &mut Sketch) {}

    fn hash(&self, _rank: usize, _digest: &mut Digest) {}

    /// Puts a real robot's reading in place of the simulated one, if the robot has this part.
    fn overrule(&mut self, _rank: usize, _real: &Real) {}

    /// Whether it also sends what a command asks to be sent.
    fn transmits(&self) -> bool {
        false
    }

    /// Turns it on its mount, and says whether it has one.
    fn turn(&mut self, _rank: usize, _by: f64) -> bool {
        false
    }
}

dyn_clone::clone_trait_object!(SensorArray);

/// A robot whose sensors are being drawn, and how much of them the user wants to see.
pub struct Drawn<'a> {
    pub id: u32,
    pub body: &'a Body,
    pub arena: &'a Arena,
    pub shows_rays: bool,
    pub shows_camera: bool,
}
