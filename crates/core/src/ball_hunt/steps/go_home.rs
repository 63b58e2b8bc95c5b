//! Go home by dead reckoning: undo y in one straight leg, and then x in another.
//!
//! The original has no answer to something in the way. This one steps aside at random and sets out
//! again, and in the end stops where it is.

use crate::ball_hunt::rig::{Leg, Rig};
use crate::geometry::{Vec2, angle};
use crate::random::Rng;
use std::f64::consts::PI;

const HOME: f64 = 0.015;
const DETOURS: u32 = 60;
/// The least and the most of a step aside, in radii.
const ASIDE: [f64; 2] = [1.0, 4.0];

#[derive(Clone, Debug)]
pub struct GoHome {
    leg: Leg,
    /// Places still to pass, the last first.
    way: Vec<Vec2>,
    detours: u32,
}

impl GoHome {
    /// By way of these places. With none, it goes by the axes.
    pub fn new(rig: &Rig, mut way: Vec<Vec2>) -> Self {
        way.reverse();
        Self { leg: rig.leg_ahead(0.0), way, detours: 0 }
    }

    /// Whether it is over.
    pub fn step(&mut self, rig: &mut Rig, rng: &mut Rng) -> bool {
        let here = rig.pose.position;
        if rig.is_blocked(&self.leg) {
            let away = angle::direction(PI + rng.between(-1.5, 1.5)).rotate(rig.pose.facing);
            self.leg = rig.leg(away, rig.pilot.chassis.radius * rng.between(ASIDE[0], ASIDE[1]));
            self.detours += 1;
        } else if rig.drive(&mut self.leg) {
            if here.distance(rig.home) <= HOME {
                return true;
            }
            let is_y_undone = (here.y - rig.home.y).abs() <= HOME / 2.0;
            let by_axes = if is_y_undone { rig.home } else { here.with_y(rig.home.y) };
            self.leg = rig.leg_to(self.way.pop().unwrap_or(by_axes));
        }
        self.detours >= DETOURS
    }
}
