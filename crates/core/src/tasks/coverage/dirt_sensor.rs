//! A dirt sensor, which hears grains strike it on their way into the bin.
//!
//! ```text
//! reading = the grains picked up in the tick before last, each unheard with chance `miss`
//! ```
//!
//! It knows nothing of dirt that is still on the floor.

use super::task::Coverage;
use crate::api::Senses;
use crate::api::functions::{function, give};
use crate::base::digest::Digest;
use crate::base::parameter::{number, parameters};
use crate::base::random::Rng;
use crate::robot::Roster;
use crate::robot::sensors::{Fitted, Fitting, Real, Scene, Sensor, SensorArray};
use crate::robot::telemetry::DIRT_DETECTOR;

pub const DIRT: Sensor = Sensor {
    name: DIRT_DETECTOR,
    summary: "How many grains of dirt the robot has just picked up.",
    parameters: Params::DECLARED,
    functions: &[function(
        "dirt()",
        "-> whole",
        "The grains picked up in the last tick.",
        |call| give(call.sensor(&DIRT)?.dirt()),
    )],
    build: |fitting| Ok(Box::new(DirtSensors::new(fitting))),
};

parameters! {
    struct Params {
        /// The chance that a grain goes unheard.
        miss: f64 = number(0.0, "", 0.0, 1.0),
    }
}

#[derive(Clone, Debug)]
struct DirtSensors {
    miss: f64,
    streams: Vec<Rng>,
    readings: Vec<u32>,
}

impl Senses<'_> {
    /// The grains that the `dirt` sensor has just heard being picked up.
    pub fn dirt(&self) -> u32 {
        self.sensor::<DirtSensors>().map_or(0, |sensors| sensors.readings[self.rank])
    }
}

impl DirtSensors {
    fn new(fitting: &Fitting) -> Self {
        let readings = vec![0; fitting.count()];
        Self { miss: Params::read(fitting.settings).miss, streams: fitting.streams(), readings }
    }
}

impl SensorArray for DirtSensors {
    fn feel(&mut self, scene: &Scene, _: f64, _: Fitted) {
        let coverage = scene.task.downcast_ref::<Coverage>();
        for (rank, id, _) in scene.robots() {
            let grains = 0..coverage.map_or(0, |task| task.grains_picked_up(id));
            self.readings[rank] =
                grains.filter(|_| !self.streams[rank].chance(self.miss)).count() as u32;
        }
    }

    fn describe(&self, rank: usize, _: &Roster) -> Option<String> {
        Some(format!("{} grains", self.readings[rank]))
    }

    fn number(&self, rank: usize) -> Option<f64> {
        Some(self.readings[rank].into())
    }

    fn hash(&self, rank: usize, digest: &mut Digest) {
        digest.numbers([self.readings[rank].into()]);
    }

    fn overrule(&mut self, rank: usize, real: &Real) {
        if real.has(DIRT.name) {
            self.readings[rank] = real.grains;
        }
    }
}
