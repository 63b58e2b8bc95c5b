//! With the arena's outline known, a wall's echo can be foretold. One that is too short is a ball.
//!
//! So the robot need not drive up to things to tell them apart. It turns on the spot until it hears
//! such an echo, turns on through it to find its middle, and drives there. A near wall masks what
//! lies beyond it in the cone, so if a whole turn shows nothing it moves to another lookout. With
//! the ball, it drives straight home.

use super::hunt::{Hunter, Lead, PLAN, RECKONING, SCAN, Search, draw_plot};
use super::platform::{Leg, Platform};
use super::steps::{self, Sighting};
use crate::algorithms::paths::Router;
use crate::api::behaviour::{Declaration, Knowledge, Setup, controllers};
use crate::base::error::{Error, Result};
use crate::base::parameter::{joined, number, parameters};
use crate::robot::Twist;
use crate::robot::sensors::{Ultrasonic, Ultrasonics};
use crate::world::arena::Arena;
use crate::world::geometry::{Grid, Pose, Vec2, angle};
use crate::world::sketch::Sketch;
use std::f64::consts::TAU;
use std::sync::Arc;

/// Routes keep this gap to the walls, in radii, to allow for the error of dead reckoning.
const WALL_GAP: f64 = 0.4;
/// A wall's echo is foretold for headings this far to each side too.
const HEADING_ERROR: f64 = 0.06;
/// The echoes of one ball are within this range of each other, and this many silent ticks apart.
const SAME_RANGE: f64 = 0.06;
const GAP: u32 = 2;
const LEAST_ECHOES: u32 = 3;
/// Lookouts are chosen from about this many places, and there are at most this many.
const CANDIDATES: f64 = 2_000.0;
const LOOKOUTS: usize = 400;

pub const DECLARATION: Declaration = Declaration {
    name: "fan-search",
    title: "Scan from afar",
    summary: "Knows the outline, so it tells a ball from a wall at a distance, and drives straight home.",
    made_for: super::HUNTING,
    needs: super::NEEDS,
    knows: &[Knowledge::MAP, Knowledge::STARTS],
    parameters: joined!(Params::DECLARED, steps::Params::DECLARED),
    layers: &[PLAN, RECKONING, SCAN],
    build: controllers::<Hunter<Fan>>,
};

parameters! {
    struct Params {
        /// An echo must be this much nearer than the wall's to be a ball.
        margin: f64 = number(0.07, "m", 0.01, 2.0),
        /// The turn between two readings.
        fan_step: f64 = number(3.0, "°", 0.5, 20.0),
        /// Lookouts are no nearer to each other than this.
        lookout_spacing: f64 = number(0.5, "m", 0.1, 20.0),
    }
}

#[derive(Clone, Debug)]
struct Fan {
    params: Params,
    arena: Arc<Arena>,
    router: Router,
    sensor: Ultrasonic,
    lookouts: Arc<[Vec2]>,
    visited: usize,
    state: State,
    /// Where it last turned, and the place of each echo there.
    plot: (Vec2, Vec<Vec2>),
}

#[derive(Clone, Debug)]
enum State {
    Turning {
        turned: f64,

        blip: Option<Blip>,
    },
    /// With the rest of its way, the last place first.
    Moving(Leg, Vec<Vec2>),
}

/// A run of echoes that no wall explains.
#[derive(Clone, Copy, Debug)]
struct Blip {
    /// The first and last headings at which it was heard.
    edges: [Vec2; 2],
    range: f64,
    echoes: u32,
    silence: u32,
    /// Whether it was there from the first reading, so that its first edge is not known.
    is_cut_off: bool,
}

const TURN: State = State::Turning { turned: 0.0, blip: None };

impl Search for Fan {
    fn new(setup: &Setup, rank: usize) -> Result<(Self, Vec2)> {
        let (map, radius, start) =
            (setup.map()?, setup.chassis.radius, setup.starts()?[rank].position);
        let (params, router) =
            (Params::read(setup.params), Router::new(map, radius, WALL_GAP * radius)?);
        let sensor = setup.sensors.get::<Ultrasonics>().map(|it| it.model).ok_or_else(|| {
            Error::new("the behaviour uses an ultrasonic sensor without declaring it")
        })?;
        let lookouts = lookouts(map.arena(), &router, start, params.lookout_spacing).into();
        let (arena, plot) = (map.arena().clone(), (start, Vec::new()));
        Ok((Self { params, arena, router, sensor, lookouts, visited: 0, state: TURN, plot }, start))
    }

    fn step(&mut self, platform: &mut Platform, params: &steps::Params) -> Lead {
        let ball = platform.echo.filter(|&range| self.is_ball(platform, range));
        match &mut self.state {
            // A ball in its way is as good as one seen from a lookout.
            State::Moving(leg, _)
                if leg.is_aimed && ball.is_some_and(|range| range < params.sighting / 2.0) =>
            {
                self.state = TURN;
            }
            State::Moving(leg, way) => {
                if platform.is_blocked(leg) || platform.drive(leg) {
                    self.state = way.pop().map_or(TURN, |next| {
                        State::Moving(platform.leg_to(next), std::mem::take(way))
                    });
                }
            }
            State::Turning { .. } => return self.turn(platform, ball),
        }
        Lead::None
    }

    fn resume(&mut self, platform: &Platform, _: bool) {
        self.move_on(platform);
    }

    fn way_home(&self, platform: &Platform) -> Vec<Vec2> {
        self.way(platform, platform.home)
    }

    fn adopt(&mut self, fresh: Self) {
        if self.lookouts == fresh.lookouts {
            self.params = fresh.params;
        } else {
            *self = fresh;
        }
    }

    fn activity(&self) -> &'static str {
        match self.state {
            State::Turning { blip: Some(_), .. } => "turning through an echo that is no wall",
            State::Turning { .. } => "turning and listening",
            State::Moving(..) => "moving to a lookout",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        draw_plot(sketch, self.plot.0, 0.0, 0.0, self.plot.1.iter().copied());
    }
}

impl Fan {
    fn is_ball(&self, platform: &Platform, range: f64) -> bool {
        let wall_echo = |error: f64| {
            let pose = Pose {
                facing: platform.pose.facing.rotate(angle::direction(error)),
                ..platform.pose
            };
            self.sensor
                .wall_echo(Ultrasonic::place(pose, platform.pilot.chassis.radius), &self.arena)
        };
        let walls = [-HEADING_ERROR, 0.0, HEADING_ERROR].into_iter().filter_map(wall_echo);
        range < walls.fold(self.sensor.range, f64::min) - self.params.margin
    }

    fn turn(&mut self, platform: &mut Platform, ball: Option<f64>) -> Lead {
        let State::Turning { turned, blip } = &mut self.state else {
            return Lead::None;
        };
        if *turned == 0.0 {
            self.plot = (platform.pose.position, Vec::new());
        }
        self.plot.1.extend(platform.echo.map(|range| platform.ahead(range)));
        let facing = platform.pose.facing;
        match (&mut *blip, ball) {
            (Some(known), Some(range)) if (range - known.range).abs() <= SAME_RANGE => {
                *known = Blip {
                    edges: [known.edges[0], facing],
                    echoes: known.echoes + 1,
                    silence: 0,
                    ..*known
                };
            }
            (Some(known), range) if range.is_none_or(|range| range > known.range) => {
                known.silence += 1
            }
            (_, Some(range)) => {
                let is_cut_off = *turned < 0.1;
                *blip = Some(Blip { edges: [facing; 2], range, echoes: 1, silence: 0, is_cut_off });
            }
            (_, None) => {}
        }
        if let Some(ended) =
            blip.take_if(|blip| blip.silence > GAP).filter(|blip| blip.echoes >= LEAST_ECHOES)
        {
            // The cone's width is known, so one edge is enough to place the ball.
            let half_cone = self.sensor.cone.to_radians() / 2.0;
            let from_last_edge = ended.edges[1].rotate(angle::direction(-half_cone));
            let direction = if ended.is_cut_off {
                from_last_edge
            } else {
                (ended.edges[0] + ended.edges[1]).normalize_or(facing)
            };
            return Lead::Approach(Sighting { direction, range: ended.range, is_at_edge: false });
        }
        let rate = (self.params.fan_step.to_radians() / platform.pilot.tick)
            .min(platform.pilot.chassis.turn_rate);
        *turned += rate * platform.pilot.tick;
        platform.command.motion = Twist::new(0.0, rate);
        if *turned > TAU * if blip.is_some() { 1.5 } else { 1.0 } {
            self.move_on(platform);
        }
        Lead::None
    }

    fn move_on(&mut self, platform: &Platform) {
        let lookout = self.lookouts.get(self.visited % self.lookouts.len().max(1));
        let mut way = lookout.map_or(Vec::new(), |&lookout| self.way(platform, lookout));
        way.reverse();
        self.visited += 1;
        self.state = State::Moving(platform.leg_ahead(0.0), way);
    }

    fn way(&self, platform: &Platform, to: Vec2) -> Vec<Vec2> {
        let (from, reach) = (platform.pose.position, 3.0 * platform.pilot.chassis.radius);
        let with_room = |place: Vec2| {
            let mut parts = self.router.roomy_parts(self.router.zone(platform.home)?);
            parts.find_map(|part| part.nearest(place, reach))
        };
        let route = with_room(from)
            .zip(with_room(to))
            .and_then(|(from, to)| self.router.route(from, to, f64::INFINITY));
        route
            .into_iter()
            .flat_map(|route| route.waypoints)
            .map(|waypoint| waypoint.position)
            .chain([to])
            .collect()
    }
}

/// Places far from the walls and from each other, the best first.
fn lookouts(arena: &Arena, router: &Router, start: Vec2, spacing: f64) -> Vec<Vec2> {
    let Some(zone) = router.zone(start) else {
        return Vec::new();
    };
    let bounds = router.region(zone).bounds();
    let grid = Grid::over(
        bounds,
        (bounds.size().element_product() / CANDIDATES)
            .sqrt()
            .max(bounds.size().max_element() / CANDIDATES),
    );
    let places = (0..grid.cells())
        .map(|cell| grid.centre(cell))
        .filter(|&place| router.zone(place) == Some(zone));
    // A place's merit is its distance from the nearest wall, twice over, or the nearest lookout.
    let mut merits: Vec<(Vec2, f64)> =
        places.map(|place| (place, 2.0 * arena.clearance(place, 2.0))).collect();
    let mut chosen = Vec::new();
    while let Some(&(best, merit)) = merits.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        if chosen.len() == LOOKOUTS || (merit < spacing && !chosen.is_empty()) {
            break;
        }
        chosen.push(best);
        merits.iter_mut().for_each(|(place, merit)| *merit = merit.min(place.distance(best)));
    }
    chosen
}
