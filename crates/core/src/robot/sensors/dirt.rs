//! A dirt sensor, which hears grains strike it on their way into the bin.
//!
//! ```text
//! reading = the grains picked up in the tick before last, each unheard with chance `miss`
//! ```
//!
//! It knows nothing of dirt that is still on the floor.

use super::Sensor;
use crate::parameter::{Settings, number, parameters};
use crate::random::Rng;

pub const DIRT: Sensor = Sensor {
    name: "dirt",
    summary: "How many grains of dirt the robot has just picked up.",
    parameters: Params::DECLARED,
};

parameters! {
    struct Params {
        /// The chance that a grain goes unheard.
        miss: f64 = number(0.0, "", 0.0, 1.0),
    }
}

#[derive(Clone, Debug)]
pub struct DirtSensor {
    pub reading: u32,
    miss: f64,
    rng: Rng,
}

impl DirtSensor {
    pub fn new(settings: &Settings, rng: Rng) -> Self {
        Self { reading: 0, miss: Params::read(settings).miss, rng }
    }

    pub fn measure(&mut self, grains: u32) {
        self.reading = (0..grains).filter(|_| !self.rng.chance(self.miss)).count() as u32;
    }
}
