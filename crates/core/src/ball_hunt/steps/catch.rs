//! Catch: with something near, advance on it. If it turns out to be a wall, leave it. Otherwise
//! close the hatch, and creep forward so that a ball that was missed drops out of the cone.

use super::{Params, Sighting};
use crate::ball_hunt::rig::{Leg, Rig};
use std::task::Poll;

/// Seconds for the hatch to close.
const CLOSING: f64 = 0.4;
/// An echo is lost if it comes from this much farther away than it should.
const LOST: f64 = 0.1;

/// Drives up to a sighting.
#[derive(Clone, Debug)]
pub struct Approach {
    leg: Leg,
    range: f64,
}

#[derive(Clone, Debug)]
pub enum Catch {
    Advancing(Leg),
    Closing { until: f64 },
    Creeping(Leg),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caught {
    Something,
    Wall,
}

impl Approach {
    pub fn new(rig: &Rig, sighting: Sighting) -> Self {
        Self { leg: rig.leg(sighting.direction, sighting.range), range: sighting.range }
    }

    /// Whether it has got near enough to catch, or else has lost the echo.
    pub fn step(&mut self, rig: &mut Rig, params: &Params) -> Poll<bool> {
        if self.leg.is_aimed && (rig.hears_within(params.catch_range - 1e-3) || rig.is_touching) {
            return Poll::Ready(true);
        }
        let is_lost =
            self.leg.is_aimed && !rig.hears_within(self.range - self.leg.driven(rig) + LOST);
        if is_lost || rig.drive(&mut self.leg) { Poll::Ready(false) } else { Poll::Pending }
    }
}

impl Catch {
    pub fn new(rig: &Rig, params: &Params) -> Self {
        Self::Advancing(rig.leg_ahead(params.catch_advance))
    }

    pub fn step(&mut self, rig: &mut Rig, params: &Params) -> Poll<Caught> {
        if rig.is_touching || rig.sees_wall {
            rig.command.closes_hatch = false;
            return Poll::Ready(Caught::Wall);
        }
        match self {
            Self::Advancing(leg) => {
                if rig.drive(leg) {
                    rig.command.closes_hatch = true;
                    *self = Self::Closing { until: rig.time + CLOSING };
                }
            }
            Self::Closing { until } if rig.time < *until => {}
            Self::Closing { .. } => *self = Self::Creeping(rig.leg_ahead(params.creep)),
            Self::Creeping(leg) => {
                if rig.drive(leg) {
                    return Poll::Ready(Caught::Something);
                }
            }
        }
        Poll::Pending
    }
}
