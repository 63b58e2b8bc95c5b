//! A radio that hears the other robots of its own role.
//!
//! A packet sent on one tick arrives on the next, within `range` and through any wall, unless it is
//! lost with chance `loss`.

use super::{Scene, Sensor};
use crate::parameter::{Settings, number, parameters};
use crate::random::Rng;

pub const RADIO: Sensor = Sensor {
    name: "radio",
    summary: "Packets from the other robots of its own role.",
    parameters: Params::DECLARED,
};

parameters! {
    struct Params {
        /// How far it hears.
        range: f64 = number(1000.0, "m", 0.1, 30_000.0),
        /// The chance that a packet is lost.
        loss: f64 = number(0.0, "", 0.0, 1.0),
    }
}

pub type Payload = [u8; 24];

#[derive(Clone, Copy, Debug)]
pub struct Packet {
    pub sender: u32,
    pub payload: Payload,
}

#[derive(Clone, Debug)]
pub struct Radio {
    pub inbox: Vec<Packet>,
    params: Params,
    rng: Rng,
}

impl Radio {
    pub(super) fn new(settings: &Settings, rng: Rng) -> Self {
        Self { inbox: Vec::new(), params: Params::read(settings), rng }
    }

    pub(super) fn measure(&mut self, id: u32, scene: &Scene) {
        let own = &scene.bodies[id as usize];
        let is_heard = |packet: &&Packet| {
            let sender = &scene.bodies[packet.sender as usize];
            packet.sender != id
                && sender.role == own.role
                && sender.pose.position.distance(own.pose.position) <= self.params.range
                && !self.rng.chance(self.params.loss)
        };
        self.inbox.clear();
        self.inbox.extend(scene.air.iter().filter(is_heard));
    }
}
