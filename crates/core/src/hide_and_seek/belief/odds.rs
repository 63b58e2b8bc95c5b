//! The probability that a hider which has not been seen is at each spot.
//!
//! The seeker does not know whether hiders keep still, so it holds both cases. In one, probability
//! stays put; in the other it spreads as a random walk would. Each look is a Bayes update of both.

use crate::arena::Arena;
use crate::geometry::Pose;
use crate::hide_and_seek::sightlines::Sightlines;
use crate::robot::sensors::{Cone, Sighting};

/// What a look leaves of a spot's probability, so that none is ever ruled out for good.
const OVERLOOKED: f64 = 1e-4;
/// The prior of a spot that can be seen but not reached, against 1 for the others.
const UNREACHABLE: f64 = 0.1;
/// The most of a spot's probability that may flow to one neighbour in a step, for stability.
const MOST_FLOW: f64 = 0.2;
/// Spreading costs no more steps than this in a tick, however fast the hider.
const MOST_STEPS: f64 = 4.0;

#[derive(Clone)]
pub struct Odds {
    /// By spot. Together the two add up to 1.
    still: Vec<f64>,
    moving: Vec<f64>,
    /// How likely it was that a hider would stay unseen this long.
    pub survival: f64,
}

impl Odds {
    /// `restless` is the prior that a hider moves.
    pub fn new(lines: &Sightlines, restless: f64) -> Self {
        let prior = lines.spots.iter().map(|spot| match (spot.exposure, spot.is_reachable) {
            (0, _) => 0.0,
            (_, true) => 1.0,
            (_, false) => UNREACHABLE,
        });
        let mut odds = Self {
            still: prior.clone().map(|weight| weight * (1.0 - restless)).collect(),
            moving: prior.map(|weight| weight * restless).collect(),
            survival: 1.0,
        };
        odds.normalise();
        odds.survival = 1.0;
        odds
    }

    pub fn at(&self, spot: usize) -> f64 {
        self.still[spot] + self.moving[spot]
    }

    /// Lets a random walk spread by this mean square distance along each axis.
    pub fn spread(&mut self, lines: &Sightlines, variance: f64) {
        let flow = variance / (2.0 * lines.grid.side * lines.grid.side);
        let steps = (flow / MOST_FLOW).ceil().min(MOST_STEPS);
        let flow = (flow / steps).min(MOST_FLOW);
        for _ in 0..steps as u32 {
            for &[a, b] in &lines.links {
                let (a, b) = (a as usize, b as usize);
                let net = flow * (self.moving[a] - self.moving[b]);
                self.moving[a] -= net;
                self.moving[b] += net;
            }
        }
    }

    /// Takes in that a robot at `pose` saw nobody but `sightings` in its cone.
    pub fn observe(
        &mut self,
        lines: &Sightlines,
        arena: &Arena,
        cone: &Cone,
        pose: Pose,
        sightings: &[Sighting],
    ) {
        let eye = cone.eye.position;
        for spot in lines.near(eye, cone.range) {
            let position = lines.spots[spot].position;
            // Nobody can be standing where the robot is.
            let is_underfoot =
                position.distance_squared(pose.position) < lines.grid.side * lines.grid.side;
            let shows_empty = |point| cone.shows_empty(point, arena, pose, sightings);
            if !is_underfoot && !shows_empty(position) {
                continue;
            }
            // One that moves will not stay in the unseen part of a spot, but one that is still will.
            self.moving[spot] = reduced(self.moving[spot], OVERLOOKED);
            if is_underfoot || lines.is_wholly_seen(spot, eye, shows_empty) {
                self.still[spot] = reduced(self.still[spot], OVERLOOKED);
            }
        }
    }

    pub fn discount(&mut self, spot: usize, factor: f64) {
        for odds in [&mut self.still[spot], &mut self.moving[spot]] {
            *odds = reduced(*odds, factor);
        }
    }

    pub fn normalise(&mut self) {
        let total: f64 = self.still.iter().chain(&self.moving).sum();
        if total > 0.0 {
            let scale = 1.0 / total;
            self.still.iter_mut().chain(&mut self.moving).for_each(|odds| *odds *= scale);
            self.survival *= total;
        }
    }
}

/// The floor keeps clear of subnormal numbers, which are slow.
fn reduced(odds: f64, factor: f64) -> f64 {
    (odds * factor).max(odds.min(1e-12))
}
