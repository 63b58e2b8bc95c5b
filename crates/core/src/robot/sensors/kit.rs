//! The parts that few robots have, kept together so that the others pay nothing for them.

use super::neighbours::{NEIGHBOURS, Neighbour, Neighbours};
use super::ultrasonic::{ULTRASONIC, Ultrasonic};
use super::{Payload, Scene, Sensor};
use crate::parameter::{Settings, number, parameters};
use crate::random::{Rng, Seed};
use std::ops::Range;

/// It takes anything as tall as a wall for one, so it sees robots too, and never a ball.
pub const COLOUR: Sensor = Sensor {
    name: "colour",
    summary: "Whether a wall, or a robot, is close to the front of the rim.",
    parameters: Colour::DECLARED,
};

/// It is taken to be raised clear of walls and robots, so it collides with neither.
pub const HATCH: Sensor = Sensor {
    name: "hatch",
    summary: "A cage that closes over the floor just ahead, and traps a ball whose centre is under it.",
    parameters: Hatch::DECLARED,
};

/// The task decides what is delayed, lost or repeated.
pub const LINK: Sensor = Sensor {
    name: "link",
    summary: "A radio link to the convoy's referee, which relays messages between robots.",
    parameters: &[],
};

parameters! {
    struct Colour {
        /// How near the wall must be.
        range: f64 = number(0.08, "m", 0.005, 1.0),
        /// The chance that it fails to see one.
        miss: f64 = number(0.0, "", 0.0, 1.0),
    }
}

parameters! {
    pub struct Hatch {
        /// From side to side.
        width: f64 = number(0.14, "m", 0.01, 2.0),
        /// How far it reaches ahead of the rim.
        depth: f64 = number(0.12, "m", 0.01, 2.0),
    }
}

/// One robot's parts, each with its reading. One that is not fitted says nothing.
#[derive(Clone, Debug)]
pub struct Kit {
    pub ultrasonic: Option<Ultrasonic>,
    pub echo: Option<f64>,
    colour: Option<Colour>,
    pub sees_wall: Option<bool>,
    pub hatch: Option<Hatch>,
    pub is_hatch_closed: bool,
    /// What has just arrived over the link.
    pub mail: Option<Vec<Payload>>,
    pub neighbour_sensor: Option<Neighbours>,
    pub neighbours: Vec<Neighbour>,
    /// For the ultrasonic, colour and neighbour sensors.
    streams: [Rng; 3],
}

impl Kit {
    /// `None` if none of these parts is `fitted`.
    pub(super) fn new(fitted: &Settings, seed: Seed, rank: u32) -> Option<Self> {
        let settings = |sensor: &Sensor| fitted.get(sensor.name)?.as_object();
        [&ULTRASONIC, &COLOUR, &HATCH, &LINK, &NEIGHBOURS].into_iter().find_map(settings)?;
        let neighbour_sensor = settings(&NEIGHBOURS).map(Neighbours::read);
        Some(Self {
            ultrasonic: settings(&ULTRASONIC).map(Ultrasonic::read),
            echo: None,
            colour: settings(&COLOUR).map(Colour::read),
            sees_wall: None,
            hatch: settings(&HATCH).map(Hatch::read),
            is_hatch_closed: false,
            mail: settings(&LINK).map(|_| Vec::new()),
            neighbours: Vec::with_capacity(
                neighbour_sensor.map_or(0, |sensor| sensor.most as usize),
            ),
            neighbour_sensor,
            streams: [ULTRASONIC, COLOUR, NEIGHBOURS]
                .map(|sensor| seed.fork(sensor.name).stream(rank)),
        })
    }

    pub(super) fn look(&mut self, id: u32, kin: Range<u32>, scene: &Scene) {
        let [for_echo, for_colour, for_neighbours] = &mut self.streams;
        self.echo = self
            .ultrasonic
            .and_then(|sensor| sensor.measure(id, self.is_hatch_closed, scene, for_echo));
        self.sees_wall = self
            .colour
            .map(|sensor| sensor.sees_wall(id, scene) && !for_colour.chance(sensor.miss));
        if let Some(sensor) = self.neighbour_sensor {
            sensor.measure(id, kin, scene, for_neighbours, &mut self.neighbours);
        }
    }

    pub(super) fn receive(&mut self, id: u32, scene: &Scene) {
        if let Some(mail) = &mut self.mail {
            mail.clear();
            mail.extend(scene.mail.iter().filter(|(to, _)| *to == id).map(|(_, payload)| payload));
        }
    }
}

impl Colour {
    fn sees_wall(&self, id: u32, scene: &Scene) -> bool {
        let body = &scene.bodies[id as usize];
        let eye = Ultrasonic::place(body.pose, body.radius).position;
        let mut others = scene.crowd.near(eye, self.range + scene.crowd.largest_radius()).flatten();
        scene.arena.clearance(eye, self.range) < self.range
            || others.any(|other| {
                other.id != id
                    && other.position.distance(eye) < self.range + f64::from(other.radius)
            })
    }
}
