//! From a demand to the next motor command, within the cap, with stops repeated.

use super::{Driver, Phase};
use crate::check;
use crate::protocol::{Pace, Packet};
use crate::reckoning::{Motion, Wheels};
use botyard_core::robot::Twist;
use botyard_core::robot::telemetry::Demand;

/// A demand that has not been renewed for this many seconds means stand still.
const STALE: f64 = 0.3;
/// A write can be lost, so a stop is sent this many times, this many seconds apart.
const STOPS: (u32, f64) = (3, 0.15);

impl Driver {
    pub(super) fn halt(&mut self, now: f64) {
        self.urgent = self.standstill().into();
        self.state.reckoning.write(now, Motion::Speeds(Wheels::ZERO));
        (self.wanted, self.owed) = Default::default();
        (self.stops_left, self.next_motor_write) = (STOPS.0 - 1, now + self.protocol.period());
    }

    fn standstill(&mut self) -> Vec<Packet> {
        let state = &self.state;
        if state.is_armed { self.protocol.rest(state) } else { self.protocol.stop(state) }
    }

    /// Brings what is owed up to date.
    pub(super) fn account(&mut self, now: f64) {
        let behind = self.wanted - self.state.reckoning.speeds();
        self.owed =
            within(self.owed + behind * (now - self.clock), self.fastest() * self.horizon());
        self.clock = now;
        self.wanted = self.wanted_now(now);
    }

    pub(super) fn wanted_now(&mut self, now: f64) -> Wheels {
        if !self.state.is_armed || self.phase != Phase::Ready || now - self.demanded_at > STALE {
            return Wheels::ZERO;
        }
        let Demand { speed, turn, .. } = self.state.demand;
        let demanded = self.state.reckoning.wheels(Twist::new(speed, turn));
        let wanted = self.checking(now).or_else(|| self.self_checking(now)).unwrap_or(demanded);
        within(self.allowed(wanted), self.fastest())
    }

    /// At a bump or a cliff it may turn and back away, but not go on.
    fn allowed(&self, wheels: Wheels) -> Wheels {
        let forward = wheels.element_sum() / 2.0;
        if forward < 0.0 {
            return wheels * (self.protocol.fastest_reverse() / -forward).min(1.0);
        }
        if self.is_blocked() { wheels - forward } else { wheels }
    }

    /// Metres a second that no wheel may exceed.
    fn fastest(&self) -> f64 {
        self.share() * self.top_speed()
    }

    /// Seconds in which a command means to make up what is owed.
    fn horizon(&self) -> f64 {
        2.0 * self.protocol.period().max(2.0 * self.write_time)
    }

    pub(super) fn motor_command(&mut self, now: f64) -> Option<Packet> {
        if now < self.next_motor_write - 1e-9 {
            return None;
        }
        if let Some(port) = self.check.and_then(|check| check.turning_motor(now)) {
            let percent = check::SPEED.min(self.fastest()) / self.state.build.speed_step();
            (self.next_motor_write, self.is_questions_turn) = (now + self.protocol.period(), true);
            self.stops_left = STOPS.0;
            return self.protocol.turn_motor(port, percent.min(100.0) as i8);
        }
        let pace = Pace {
            speeds: within(self.allowed(self.wanted + self.owed / self.horizon()), self.fastest()),
            owed: self.allowed(self.owed),
            cap: self.fastest(),
        };
        let command = self.state.is_armed.then(|| self.protocol.drive(now, &pace, &self.state));
        let (motion, packets) = match command {
            Some((motion @ (Motion::Speeds(wheels) | Motion::Step(wheels)), packets))
                if wheels != Wheels::ZERO =>
            {
                // A step ends by itself, and a stop would cut it short.
                let is_step = matches!(motion, Motion::Step(_));
                self.owed -= wheels * f64::from(is_step);
                self.stops_left = if is_step { 0 } else { STOPS.0 };
                (motion, packets)
            }
            _ if self.stops_left > 0 && (self.stops_left == STOPS.0 || self.is_repeat_due(now)) => {
                self.stops_left -= 1;
                (Motion::Speeds(Wheels::ZERO), self.standstill())
            }
            _ => return None,
        };
        self.state.reckoning.write(now, motion);
        (self.next_motor_write, self.is_questions_turn) = (now + self.protocol.period(), true);
        self.urgent = packets.into();
        self.urgent.pop_front()
    }

    fn is_repeat_due(&self, now: f64) -> bool {
        now >= self.next_motor_write - self.protocol.period() + STOPS.1
    }
}

/// Scales both wheels alike, so that neither is past `most` and an arc keeps its shape.
fn within(wheels: Wheels, most: f64) -> Wheels {
    let scaled = wheels * (most / wheels.abs().max_element()).min(1.0);
    if scaled.is_finite() { scaled } else { Wheels::ZERO }
}
