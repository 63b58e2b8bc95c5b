//! Dead reckoning from two wheels, one on each side of the rim.
//!
//! ```text
//! wheel speed read = true speed * (1 + bias + N(0, noise))      on each tick, for each wheel
//! ```
//!
//! Each wheel's bias is drawn once, uniformly within ± `bias`. A holonomic robot's sideways speed
//! is read like a third wheel. Wheels never slip: a robot that pushes on a wall reads no motion.

use super::Sensor;
use crate::geometry::{Pose, Vec2};
use crate::parameter::{Settings, number, parameters};
use crate::random::Rng;
use crate::robot::{Body, Twist};

pub const ODOMETRY: Sensor = Sensor {
    name: "odometry",
    summary: "The pose that the wheels add up to, measured from the start.",
    parameters: Params::DECLARED,
};

parameters! {
    struct Params {
        /// The standard deviation of each wheel's reading on each tick, as a share of it.
        noise: f64 = number(0.0, "", 0.0, 1.0),
        /// The most by which a wheel's size is misjudged, as a share of it.
        bias: f64 = number(0.0, "", 0.0, 0.5),
    }
}

#[derive(Clone, Debug)]
pub struct Odometers {
    noise: f64,
    odometers: Vec<Odometer>,
}

#[derive(Clone, Debug)]
struct Odometer {
    rng: Rng,
    /// Left, right and sideways.
    biases: [f64; 3],
    estimate: Pose,
}

impl Odometers {
    pub fn new(settings: &Settings, streams: Vec<Rng>) -> Self {
        let Params { noise, bias } = Params::read(settings);
        let odometer = |mut rng: Rng| Odometer {
            biases: [(); 3].map(|()| rng.between(-bias, bias)),
            rng,
            estimate: Pose::ORIGIN,
        };
        Self { noise, odometers: streams.into_iter().map(odometer).collect() }
    }

    pub fn measure(&mut self, rank: usize, body: &Body, tick: f64) {
        let Odometer { rng, biases, estimate } = &mut self.odometers[rank];
        let Twist { linear, turn } = body.velocity;
        let mut read =
            |wheel: usize, speed: f64| speed * (1.0 + biases[wheel] + rng.normal(self.noise));
        let left = read(0, linear.x - turn * body.radius);
        let right = read(1, linear.x + turn * body.radius);
        let measured = Twist {
            linear: Vec2::new((left + right) / 2.0, read(2, linear.y)),
            turn: (right - left) / (2.0 * body.radius),
        };
        *estimate = measured.carry(*estimate, tick);
    }

    pub fn set(&mut self, rank: usize, reading: Pose) {
        self.odometers[rank].estimate = reading;
    }

    pub fn reading(&self, rank: usize) -> Pose {
        self.odometers[rank].estimate
    }
}
