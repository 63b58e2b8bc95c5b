//! A bumper all round the body.
//!
//! ```text
//! reading = the bearing of the tick's first contact + N(0, noise), or nothing with chance `miss`
//! ```
//!
//! It feels a robot that runs into it too. It does not feel what merely lies against it.

use super::Sensor;
use crate::geometry::angle;
use crate::parameter::{Settings, number, parameters};
use crate::random::Rng;
use crate::robot::Body;

pub const BUMPER: Sensor = Sensor {
    name: "bumper",
    summary: "The bearing of whatever the robot ran into, or was run into by.",
    parameters: Params::DECLARED,
};

parameters! {
    struct Params {
        /// The standard deviation of the bearing.
        noise: f64 = number(0.0, "rad", 0.0, 1.0),
        /// The chance that a contact goes unfelt for a tick.
        miss: f64 = number(0.0, "", 0.0, 1.0),
    }
}

#[derive(Clone, Debug)]
pub struct Bumpers {
    params: Params,
    streams: Vec<Rng>,
    readings: Vec<Option<f64>>,
}

impl Bumpers {
    pub fn new(settings: &Settings, streams: Vec<Rng>) -> Self {
        Self { params: Params::read(settings), readings: vec![None; streams.len()], streams }
    }

    #[inline]
    pub fn measure(&mut self, rank: usize, body: &Body) {
        self.readings[rank] = body.contact.and_then(|toward| {
            let rng = &mut self.streams[rank];
            let bearing = angle::between(body.pose.facing, toward) + rng.normal(self.params.noise);
            (!rng.chance(self.params.miss)).then(|| angle::wrap(bearing))
        });
    }

    pub fn press(&mut self, rank: usize, bearing: f64) {
        self.readings[rank] = Some(bearing);
    }

    #[inline]
    pub fn reading(&self, rank: usize) -> Option<f64> {
        self.readings[rank]
    }
}
