//! Drive to each listed point in turn, and scan there. It tries every one before it gives up.

use super::hunt::{Hunter, Lead, PLAN, RECKONING, SCAN, Search};
use super::platform::{Leg, Platform};
use super::steps::Params;
use super::tour::{Itineraries, WAYPOINTS};
use crate::api::behaviour::{Declaration, Setup, controllers};
use crate::base::error::{Error, Result};
use crate::world::geometry::Vec2;
use crate::world::sketch::{Shape, Sketch};

pub const DECLARATION: Declaration = Declaration {
    name: "waypoint-search",
    title: "Visit waypoints",
    summary: "Drives to each of the arena's waypoints, scans, and catches what it sees.",
    made_for: super::HUNTING,
    needs: super::NEEDS,
    knows: &[WAYPOINTS],
    parameters: Params::DECLARED,
    layers: &[PLAN, RECKONING, SCAN],
    build: controllers::<Hunter<Waypoints>>,
};

#[derive(Clone, Debug)]
struct Waypoints {
    /// Measured from the start, the last first.
    to_visit: Vec<Vec2>,
    leg: Option<Leg>,
}

impl Search for Waypoints {
    fn new(setup: &Setup, rank: usize) -> Result<(Self, Vec2)> {
        let to_visit: Vec<Vec2> =
            setup.known::<Itineraries>(WAYPOINTS)?.0[rank].iter().copied().rev().collect();
        if to_visit.is_empty() {
            return Err(Error::new(
                "waypoint-search has nowhere to go; list some points in arena.waypoints",
            ));
        }
        Ok((Self { to_visit, leg: None }, Vec2::ZERO))
    }

    fn step(&mut self, platform: &mut Platform, _: &Params) -> Lead {
        let Some(&next) = self.to_visit.last() else {
            return Lead::Exhausted;
        };
        let leg = self.leg.get_or_insert_with(|| platform.leg_to(next));
        if !platform.is_blocked(leg) && !platform.drive(leg) {
            return Lead::None;
        }
        self.to_visit.pop();
        Lead::Scan
    }

    fn resume(&mut self, _: &Platform, _: bool) {
        self.leg = None;
    }

    fn activity(&self) -> &'static str {
        "driving to a waypoint"
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.add(PLAN, Shape::Rings(self.to_visit.clone()));
        sketch.line(PLAN, self.to_visit.iter().copied());
    }
}
