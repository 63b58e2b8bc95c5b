//! Finds out whether an NXT or a Roomba is on a serial port.
//!
//! The NXT is asked first, since its question means nothing to a Roomba, while a Roomba's commands
//! would put an NXT's framing out of step. Only a Roomba speaks before it is spoken to.

use super::make::{Family, Make};
use super::nxt::wire::{Reply, Request};
use super::protocol::{Known, Pace, Packet, Protocol, Stream};
use super::reckoning::{Motion, Wheels};

/// Seconds from the opening of the port at which an NXT is asked, and at which it is given up.
const QUESTIONS: [f64; 2] = [0.15, 0.65];
const PATIENCE: f64 = 1.4;

#[derive(Default)]
pub struct Probe {
    opened_at: Option<f64>,
    asked: usize,
    has_heard: bool,
    stream: Stream,
}

impl Protocol for Probe {
    fn receive(&mut self, _: f64, packet: &Packet, known: &mut Known) -> bool {
        self.has_heard = true;
        if !self.stream.push(&packet.bytes, Reply::cut).is_empty() && self.asked > 0 {
            known.recognise(Make::Nxt);
        }
        false
    }

    fn ask(&mut self, now: f64, known: &mut Known) -> Option<Packet> {
        let elapsed = now - *self.opened_at.get_or_insert(now);
        if elapsed < *QUESTIONS.get(self.asked).unwrap_or(&PATIENCE) {
            return None;
        }
        if self.asked == QUESTIONS.len() || (self.asked == 0 && self.has_heard) {
            known.family = Some(Family::Roomba);
            return None;
        }
        self.asked += 1;
        Some(Request::Battery.packet())
    }

    fn period(&self) -> f64 {
        PATIENCE
    }

    fn drive(&mut self, _: f64, _: &Pace, _: &Known) -> (Motion, Vec<Packet>) {
        (Motion::Speeds(Wheels::ZERO), Vec::new())
    }

    fn stop(&mut self, _: &Known) -> Vec<Packet> {
        Vec::new()
    }

    fn limit(&self, _: &Known) -> Option<&'static str> {
        None
    }
}
