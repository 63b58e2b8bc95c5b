//! A seeker and a hider that are the same small network, with weights found by a genetic algorithm.
//!
//! ```text
//! 8 sonars, bumper, opponent seen, its bearing, a clock, 2 memories -> 6 hidden -> speed, turn, 2 memories
//! ```
//!
//! They know nothing but their senses. `experiment::evolution` trains them.

use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{Kind, Parameter};
use crate::robot::sensors::{BUMPER, CAMERA, RANGES};
use crate::robot::{Chassis, Role};
use std::f64::consts::TAU;
use std::sync::Arc;

const SONARS: usize = 8;
const MEMORIES: usize = 2;
const INPUTS: usize = SONARS + 4 + MEMORIES;
const HIDDEN: usize = 6;
const OUTPUTS: usize = 2 + MEMORIES;
/// Each neuron has a weight for each input, and then a bias.
const WEIGHTS: usize = HIDDEN * (INPUTS + 1) + OUTPUTS * (HIDDEN + 1);
/// Seconds in which the clock input goes round, so that a habit such as a regular spin can evolve.
const CLOCK_PERIOD: f64 = 10.0;

pub const SEEKER: Declaration = Declaration {
    name: "evolved-seeker",
    title: "Trained seeker",
    summary: "A small network from senses to motion, bred for finding hiders soon.",
    made_for: super::SEEKING,
    needs: &[&RANGES, &CAMERA, &BUMPER],
    knows: &[],
    parameters: &[weights(include_str!("evolved-seeker.json"))],
    layers: &[],
    build: controllers::<Evolved>,
};

pub const HIDER: Declaration = Declaration {
    name: "evolved-hider",
    title: "Trained hider",
    summary: "A small network from senses to motion, bred for staying hidden.",
    made_for: super::HIDING,
    parameters: &[weights(include_str!("evolved-hider.json"))],
    ..SEEKER
};

const fn weights(trained: &'static str) -> Parameter {
    Parameter {
        name: "weights",
        summary: "The network's weights, from `botyard evolve` or the Train tab.",
        kind: Kind::Weights { count: WEIGHTS, trained },
    }
}

#[derive(Clone)]
struct Evolved {
    weights: Arc<[f64]>,
    chassis: Chassis,
    sonar_reach: f64,
    opponent: Role,
    memories: [f64; MEMORIES],
}

impl BuiltIn for Evolved {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let weights = setup.params["weights"].as_array().into_iter().flatten();
        let robot = Self {
            weights: weights.filter_map(|weight| weight.as_f64()).collect(),
            chassis: setup.chassis,
            sonar_reach: setup.range_reach(),
            opponent: if setup.role == super::SEEKER { super::HIDER } else { super::SEEKER },
            memories: [0.0; MEMORIES],
        };
        Ok(vec![robot; setup.ids.len()])
    }
}

impl Behaviour for Evolved {
    fn step(&mut self, senses: &Senses, _: &mut Dice) -> Command {
        let (hidden_weights, output_weights) = self.weights.split_at(HIDDEN * (INPUTS + 1));
        let hidden: [f64; HIDDEN] = layer(&self.inputs(senses), hidden_weights);
        let [speed, turn, memories @ ..]: [f64; OUTPUTS] = layer(&hidden, output_weights);
        self.memories = memories;
        // Overdriven, so that full speed needs no infinite weight. The chassis clips the rest.
        Command::drive(1.5 * speed * self.chassis.speed, 1.5 * turn * self.chassis.turn_rate)
    }

    fn activity(&self) -> &'static str {
        "following its network"
    }
}

impl Evolved {
    fn inputs(&self, senses: &Senses) -> [f64; INPUTS] {
        let mut inputs = [0.0; INPUTS];
        for (sonar, input) in inputs[..SONARS].iter_mut().enumerate() {
            let range = senses.range_from_ahead((sonar * senses.ranges().len() / SONARS) as i32);
            // 1 when touching and -1 when clear, with most of the scale spent on what is near.
            *input = 1.0 - 2.0 * (f64::from(range) / self.sonar_reach).sqrt();
        }
        let opponent = senses.sightings().iter().find(|seen| seen.role == self.opponent);
        inputs[SONARS..SONARS + 4].copy_from_slice(&[
            senses.bump().map_or(0.0, |_| 1.0),
            opponent.map_or(0.0, |_| 1.0),
            opponent.map_or(0.0, |seen| seen.pose.position.normalize_or_zero().y),
            libm::sin(TAU * senses.time() / CLOCK_PERIOD),
        ]);
        inputs[SONARS + 4..].copy_from_slice(&self.memories);
        inputs
    }
}

fn layer<const NEURONS: usize>(inputs: &[f64], weights: &[f64]) -> [f64; NEURONS] {
    std::array::from_fn(|neuron| {
        let weights = &weights[neuron * (inputs.len() + 1)..][..=inputs.len()];
        let sum = inputs.iter().zip(weights).fold(weights[inputs.len()], |sum, (x, w)| sum + x * w);
        sum / (1.0 + sum.abs())
    })
}
