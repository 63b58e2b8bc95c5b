//! The first Roombas, by iRobot's own account: no map, and no idea where it is.
//!
//! It spirals outward until it hits something, follows that edge for a while, and then
//! criss-crosses the room in straight runs. The longest runs tell it the room's size, and the size
//! how long to clean. After a long run with no wall it spirals again. On dirt it works that spot,
//! and then leaves in a straight line.

use super::dirt_sensor::DIRT;
use crate::algorithms::path_following::Pilot;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{integer, number, parameters};
use crate::base::random::Rng;
use crate::base::sort::SortByNumber;
use crate::robot::sensors::{BUMPER, ODOMETRY, WALL};
use crate::world::geometry::{Pose, angle};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// The room's size is judged from this many of the longest runs.
const LONGEST_RUNS: usize = 3;
/// A turn is over when it is this near its end.
const TURNED: f64 = 0.02;
/// Along an edge: the angle at which it comes off a bump, the radius in radii of the arc with
/// which it looks for a lost wall, and its turn per radius of error and per radius driven.
const COME_OFF: f64 = 0.15;
const SEEKING_ARC: f64 = 1.3;
const EDGE_GAIN: f64 = 3.0;

pub const DECLARATION: Declaration = Declaration {
    name: "roomba",
    title: "Spiral and cross",
    summary: "Spirals, follows edges and criss-crosses, for as long as the room seems to need.",
    made_for: super::CLEANING,
    needs: &[&BUMPER, &WALL, &DIRT, &ODOMETRY],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[],
    build: controllers::<Roomba>,
};

parameters! {
    struct Params {
        /// How much a spiral widens with each turn.
        spiral_pitch: f64 = number(1.7, "radii", 0.1, 10.0),
        /// A spiral that has hit nothing ends after this many turns.
        spiral_turns: f64 = number(6.0, "", 0.0, 100.0),
        /// How long it follows an edge.
        edge_time: f64 = number(40.0, "s", 0.0, 3600.0),
        /// The reading of the wall sensor that it holds along an edge.
        edge_reading: f64 = number(0.05, "m", 0.001, 1.0),
        /// It spirals again after a run this long with no wall.
        long_run: f64 = number(2.5, "m", 0.1, 1000.0),
        /// It does so no sooner than this after the last spiral, so that other runs can go their length.
        spiral_interval: f64 = number(150.0, "s", 0.0, 100_000.0),
        /// It judges the room's size once it has made this many runs.
        least_runs: u32 = integer(40, 1, 1000),
        /// It drives far enough to sweep a room of that size this many times.
        passes: f64 = number(6.0, "", 0.1, 100.0),
        /// This many grains of dirt in about a second are a spot to be worked.
        dirt_threshold: f64 = number(25.0, "", 1.0, 10_000.0),
        /// It works a spot by spiralling out for this many turns, and back in.
        spot_turns: f64 = number(2.0, "", 0.1, 20.0),
    }
}

#[derive(Clone, Debug)]
struct Roomba {
    params: Params,
    pilot: Pilot,
    phase: Phase,
    /// Radians of a turn on the spot that must be made before the phase goes on.
    turn_left: f64,
    odometry: Pose,
    /// Longest first.
    longest_runs: [f64; LONGEST_RUNS],
    runs: u32,
    /// The earliest time for another spiral.
    next_spiral: f64,
    /// Grains picked up lately, fading over a second.
    dirtiness: f64,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Spiralling {
        turned: f64,
    },
    FollowingEdge {
        until: f64,
    },
    Crossing {
        driven: f64,
    },
    WorkingSpot {
        turned: f64,
    },
    /// Dirt is ignored, or the spot would hold it for ever.
    LeavingSpot {
        driven: f64,
    },
    Done,
}

impl BuiltIn for Roomba {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let params = Params::read(setup.params);
        let robot = Self {
            params,
            pilot: setup.pilot(),
            phase: Phase::Spiralling { turned: 0.0 },
            turn_left: 0.0,
            odometry: Pose::ORIGIN,
            longest_runs: [0.0; LONGEST_RUNS],
            runs: 0,
            next_spiral: params.spiral_interval,
            dirtiness: 0.0,
        };
        Ok(vec![robot; setup.ids.len()])
    }
}

impl Behaviour for Roomba {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let time = senses.time();
        let odometry = senses.odometry_pose().unwrap_or(self.odometry);
        let moved = std::mem::replace(&mut self.odometry, odometry).seeing(odometry);
        self.dirtiness *= 1.0 - self.pilot.tick;
        self.dirtiness += f64::from(senses.dirt());

        if self.cleaning_time().is_some_and(|enough| time >= enough) {
            self.phase = Phase::Done;
        } else if self.turn_left.abs() > TURNED {
            self.turn_left -= moved.heading();
        } else if let Some(bearing) =
            senses.bump().filter(|bearing| bearing.abs() < FRAC_PI_2 + 0.1)
        {
            self.phase = self.after_bump(bearing, time, rng);
        } else {
            self.phase = self.after_moving(moved, time, rng);
        }
        self.command(senses)
    }

    fn adopt(&mut self, fresh: Self) {
        self.params = fresh.params;
    }

    fn activity(&self) -> &'static str {
        match self.phase {
            Phase::Spiralling { .. } => "spiralling outward",
            Phase::FollowingEdge { .. } => "following an edge",
            Phase::Crossing { .. } => "criss-crossing",
            Phase::WorkingSpot { .. } => "working a dirty spot",
            Phase::LeavingSpot { .. } => "leaving the spot",
            Phase::Done => "done",
        }
    }

    fn notes(&self) -> Vec<(&'static str, String)> {
        let estimate = match self.room_area().zip(self.cleaning_time()) {
            Some((area, time)) => format!("about {area:.0} m², worth {time:.0} s of cleaning"),
            None => format!("not judged yet: {} of {} runs", self.runs, self.params.least_runs),
        };
        vec![("Room", estimate)]
    }
}

impl Roomba {
    fn after_bump(&mut self, bearing: f64, time: f64, rng: &mut Rng) -> Phase {
        // This turn leaves what it hit on its right.
        let alongside = bearing + FRAC_PI_2 + COME_OFF;
        let (phase, turn) = match self.phase {
            Phase::Spiralling { .. } => {
                (Phase::FollowingEdge { until: time + self.params.edge_time }, alongside)
            }
            Phase::FollowingEdge { until } if time < until => (self.phase, alongside.max(COME_OFF)),
            Phase::Done => (Phase::Done, 0.0),
            ended => {
                if let Phase::Crossing { driven } = ended {
                    self.note_run(driven);
                }
                (Phase::Crossing { driven: 0.0 }, away_from(bearing, rng))
            }
        };
        self.turn_left = turn;
        phase
    }

    fn after_moving(&mut self, moved: Pose, time: f64, rng: &mut Rng) -> Phase {
        let Params { spiral_turns, spot_turns, long_run, dirt_threshold, .. } = self.params;
        let (step, turn) = (moved.position.length(), moved.heading());
        match self.phase {
            Phase::Crossing { .. } | Phase::Spiralling { .. }
                if self.dirtiness >= dirt_threshold =>
            {
                Phase::WorkingSpot { turned: 0.0 }
            }
            Phase::Spiralling { turned } if turned >= TAU * spiral_turns => {
                Phase::Crossing { driven: 0.0 }
            }
            Phase::Spiralling { turned } => Phase::Spiralling { turned: turned + turn },
            Phase::FollowingEdge { until } if time >= until => {
                self.turn_left = away_from(-FRAC_PI_2, rng);
                Phase::Crossing { driven: 0.0 }
            }
            Phase::Crossing { driven } if driven > long_run && time >= self.next_spiral => {
                self.next_spiral = time + self.params.spiral_interval;
                self.note_run(driven);
                Phase::Spiralling { turned: 0.0 }
            }
            Phase::Crossing { driven } => Phase::Crossing { driven: driven + step },
            Phase::WorkingSpot { turned } if turned >= 2.0 * TAU * spot_turns => {
                Phase::LeavingSpot { driven: 0.0 }
            }
            Phase::WorkingSpot { turned } => Phase::WorkingSpot { turned: turned + turn },
            Phase::LeavingSpot { driven }
                if driven >= self.spiral_radius(2.0 * TAU * spot_turns) =>
            {
                self.dirtiness = 0.0;
                Phase::Crossing { driven }
            }
            Phase::LeavingSpot { driven } => Phase::LeavingSpot { driven: driven + step },
            unchanged @ (Phase::FollowingEdge { .. } | Phase::Done) => unchanged,
        }
    }

    fn command(&self, senses: &Senses) -> Command {
        let radius = self.pilot.chassis.radius;
        match self.phase {
            Phase::Done => Command::DONE,
            _ if self.turn_left.abs() > TURNED => {
                Command::drive(0.0, self.pilot.turn_rate_for(self.turn_left))
            }
            Phase::Spiralling { turned } => self.arc(1.0 / self.spiral_radius(turned)),
            Phase::WorkingSpot { turned } => {
                let out_and_back = turned.min(2.0 * TAU * self.params.spot_turns - turned);
                // Half the pitch, so that it all gets two passes each way.
                self.arc(1.0 / self.spiral_radius(out_and_back / 2.0))
            }
            Phase::FollowingEdge { .. } => {
                let seeking = -1.0 / (SEEKING_ARC * radius);
                let holding = |reading: f64| {
                    EDGE_GAIN * (self.params.edge_reading - reading) / (radius * radius)
                };
                self.arc(senses.wall().map_or(seeking, holding).max(seeking))
            }
            Phase::Crossing { .. } | Phase::LeavingSpot { .. } => self.arc(0.0),
        }
    }

    /// As fast as it can go with this curvature, which is positive to the left.
    fn arc(&self, curvature: f64) -> Command {
        let speed = self.pilot.chassis.speed.min(self.pilot.chassis.turn_rate / curvature.abs());
        Command::drive(speed, speed * curvature)
    }

    fn spiral_radius(&self, turned: f64) -> f64 {
        self.pilot.chassis.radius * (0.3 + self.params.spiral_pitch * turned.max(0.0) / TAU)
    }

    fn note_run(&mut self, length: f64) {
        self.runs += 1;
        let shortest = &mut self.longest_runs[LONGEST_RUNS - 1];
        *shortest = shortest.max(length);
        self.longest_runs.sort_by_number(|length| -length);
    }

    /// It takes the room for a square whose side its longest runs span.
    fn room_area(&self) -> Option<f64> {
        let run = self.longest_runs.iter().sum::<f64>() / LONGEST_RUNS as f64;
        let side = run + 2.0 * self.pilot.chassis.radius;
        (self.runs >= self.params.least_runs).then_some(side * side)
    }

    fn cleaning_time(&self) -> Option<f64> {
        let area_a_second = 2.0 * self.pilot.chassis.radius * self.pilot.chassis.speed;
        Some(self.params.passes * self.room_area()? / area_a_second)
    }
}

/// A turn to any heading that leads away from a wall at this bearing.
fn away_from(bearing: f64, rng: &mut Rng) -> f64 {
    angle::wrap(bearing + PI + rng.between(-1.0, 1.0) * (FRAC_PI_2 - COME_OFF))
}
