//! A compass.
//!
//! ```text
//! reading = heading + N(0, noise), rounded to a multiple of `step`
//! ```
//!
//! Zero is along the x axis. No magnetic disturbance is modelled.

use super::Sensor;
use crate::geometry::angle;
use crate::parameter::{Settings, number, parameters};
use crate::random::Rng;
use crate::robot::Body;

pub const COMPASS: Sensor = Sensor {
    name: "compass",
    summary: "The heading, anticlockwise from the x axis.",
    parameters: Params::DECLARED,
};

parameters! {
    struct Params {
        /// The standard deviation of a reading.
        noise: f64 = number(0.0, "rad", 0.0, 1.0),
        /// Readings are rounded to a multiple of this; 0 leaves them exact.
        step: f64 = number(0.0, "rad", 0.0, 1.0),
    }
}

#[derive(Clone, Debug)]
pub struct Compasses {
    params: Params,
    streams: Vec<Rng>,
    readings: Vec<f64>,
}

impl Compasses {
    pub fn new(settings: &Settings, streams: Vec<Rng>) -> Self {
        Self { params: Params::read(settings), readings: vec![0.0; streams.len()], streams }
    }

    pub fn measure(&mut self, rank: usize, body: &Body) {
        let Params { noise, step } = self.params;
        let heading = angle::wrap(body.pose.heading() + self.streams[rank].normal(noise));
        let rounded = (heading / step).round() * step;
        self.readings[rank] = if rounded.is_finite() { rounded } else { heading };
    }

    pub fn set(&mut self, rank: usize, reading: f64) {
        self.readings[rank] = reading;
    }

    pub fn reading(&self, rank: usize) -> f64 {
        self.readings[rank]
    }
}
