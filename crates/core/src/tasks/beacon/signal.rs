//! A receiver that measures how strong the beacon's signal is.
//!
//! ```text
//! reading = -20 log10(distance / 1 m) + N(0, noise + the task's jamming)      in decibels
//! ```
//!
//! The signal passes through walls, and nothing reflects it. In any other task there is none.

use super::task::Beacon;
use crate::api::Senses;
use crate::api::functions::{function, maybe};
use crate::base::digest::Digest;
use crate::base::parameter::{number, parameters};
use crate::base::random::Rng;
use crate::robot::Roster;
use crate::robot::motion::Clearance;
use crate::robot::sensors::{Scene, Sensor, SensorArray};

/// The signal grows no stronger within this many metres.
const NEAREST: f64 = 0.01;

pub const SIGNAL: Sensor = Sensor {
    name: "signal",
    summary: "The strength of the beacon's signal, in decibels.",
    parameters: Params::DECLARED,
    functions: &[function(
        "signal()",
        "-> number?",
        "The strength of the beacon's signal, which is 0 dB at a metre, or `()` with no beacon.",
        |call| maybe(call.sensor(&SIGNAL)?.signal()),
    )],
    build: |fitting| {
        let (noise, readings) = (Params::read(fitting.settings).noise, vec![None; fitting.count()]);
        Ok(Box::new(Receivers { noise, streams: fitting.streams(), readings }))
    },
};

parameters! {
    struct Params {
        /// The standard deviation of a reading.
        noise: f64 = number(0.05, "dB", 0.0, 20.0),
    }
}

#[derive(Clone)]
struct Receivers {
    noise: f64,
    streams: Vec<Rng>,
    readings: Vec<Option<f64>>,
}

impl Senses<'_> {
    /// The strength of the beacon's `signal`, in decibels.
    pub fn signal(&self) -> Option<f64> {
        self.sensor::<Receivers>()?.readings[self.rank]
    }
}

impl SensorArray for Receivers {
    fn look(&mut self, scene: &Scene, _: &mut [Clearance]) {
        let Some(beacon) = scene.task.downcast_ref::<Beacon>() else {
            return;
        };
        for (rank, _, body) in scene.robots() {
            let distance = body.pose.position.distance(beacon.position).max(NEAREST);
            let error = self.streams[rank].normal(self.noise + beacon.interference());
            self.readings[rank] = Some(-20.0 * libm::log10(distance) + error);
        }
    }

    fn describe(&self, rank: usize, _: &Roster) -> Option<String> {
        Some(self.readings[rank].map_or("none".into(), |strength| format!("{strength:.1} dB")))
    }

    fn number(&self, rank: usize) -> Option<f64> {
        Some(self.readings[rank].unwrap_or_default())
    }

    fn hash(&self, rank: usize, digest: &mut Digest) {
        digest.numbers(self.readings[rank]);
    }
}
