//! Scores the balls that are brought home: in a closed hatch, by a robot that stops in the start area.

use super::balls::Balls;
use super::{fan, grid, tour, waypoint};
use crate::api::task::{
    Aim, Blank, Declaration, Event, GroupTemplate, Job, Metric, Preset, Setup, Task, Tool, Topic,
    Truth, Verdict,
};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::parameter::{integer, number, parameters};
use crate::robot::Role;
use crate::script::Starter;
use crate::world::arena::Arena;
use crate::world::geometry::{Bounds, Vec2, polygon};
use crate::world::object::Object;
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::sync::Arc;

pub const HOME: Layer = Layer { name: "start area", ink: Ink::Goal };
pub const BALLS: Layer = Layer { name: "balls", ink: Ink::Thing };

pub const BALLS_HOME: Metric = Metric {
    name: "balls_home",
    unit: Metric::COUNT,
    summary: "The balls that have been brought to the start area in a closed hatch.",
};

pub const FETCH_TIME: Metric = Metric {
    name: "fetch_time",
    unit: "s",
    summary: "The mean time at which a ball came home. Each robot owes one, if there are enough, \
              and one that is still owed counts at the time limit.",
};

/// The width and height of a blank floor.
pub const TABLE: [f64; 2] = [3.0, 2.4];

pub const NAME: &str = "ball-hunt";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Find a ball, catch it, and bring it home.",
    metrics: &[
        BALLS_HOME,
        Metric {
            name: "home_error",
            unit: "m",
            summary: "How far a robot is from its start, which at the end is where it stopped. It is the mean, for several.",
        },
        FETCH_TIME,
    ],
    aim: |_| Aim::Least(FETCH_TIME.name),
    layers: &[HOME, BALLS],
    parameters: Params::DECLARED,
    build: |setup| Ok(Box::new(BallHunt::new(setup)?)),
    unhashed: &[FETCH_TIME.name],
    only_at_end: &[FETCH_TIME.name],
    topic: Topic::Searching,
    presets: &[Preset { name: "ball-hunt", json: include_str!("ball-hunt.json") }],
    behaviours: &[&waypoint::DECLARATION, &grid::DECLARATION, &fan::DECLARATION],
    knowledge: &[tour::WAYPOINTS],
    functions: tour::FUNCTIONS,
    starters: &[(
        Role::PLAIN,
        Starter {
            rhai: concat!(include_str!("starter.rhai"), "\n", include_str!("fetching.rhai")),
            python: include_str!("starter.py"),
        },
    )],
    tools: &[Tool::Ball, Tool::Waypoint],
    blank: Blank {
        size: TABLE,
        groups: &[GroupTemplate::new("hunter", grid::DECLARATION.name, "nxt")],
        ..Blank::DEFAULT
    },
    reward: |_| &[("balls_home", 10.0), (Aim::TIME, -0.01)],
    needs_done: true,
    ..Declaration::DEFAULT
};

parameters! {
    pub struct Params {
        /// How many balls lie at random, beside any that the arena places.
        balls: u32 = integer(3, 0, limits::BALLS as u32),
        /// The width of a ball.
        ball_size: f64 = number(0.052, "m", 0.005, 0.5),
        /// They lie at least this far from every wall.
        ball_margin: f64 = number(0.2, "m", 0.0, 10.0),
        /// The start area reaches this far from each robot's start.
        home_margin: f64 = number(0.25, "m", 0.01, 10.0),
    }
}

#[derive(Clone)]
pub struct BallHunt {
    arena: Arc<Arena>,
    starts: Arc<[Vec2]>,
    home: Arc<[Bounds]>,
    balls: Balls,
    /// Those that have been brought home, and have left play.
    delivered: Vec<Object>,
    /// When each of them did.
    delivery_times: Vec<f64>,
    /// How many must come home.
    owed: usize,
    time_limit: f64,
    was_closed: Vec<bool>,
    events: Vec<Event>,
}

impl BallHunt {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (params, bodies, arena) = (Params::read(setup.params), setup.bodies, setup.map.arena());
        if bodies.len() > limits::HUNTERS {
            let (count, limit) = (bodies.len(), limits::HUNTERS);
            return Err(Error::at(
                "robots",
                format!("has {count} robots, and a hunt takes at most {limit}; lower the count"),
            ));
        }
        let starts: Arc<[Vec2]> = bodies.iter().map(|body| body.pose.position).collect();
        let (home, radius) = (start_area(&starts, params.home_margin), params.ball_size / 2.0);
        let (mut balls, mut rng) = (
            Balls::new(&setup.document.arena.balls, radius, arena)?,
            setup.seed.fork("balls").stream(0),
        );
        for _ in 0..params.balls {
            balls.drop_one(radius, params.ball_margin, &home, &bodies[0], setup.map, &mut rng)?;
        }
        Ok(Self {
            arena: arena.clone(),
            starts,
            home: home.into(),
            owed: balls.balls.len().min(bodies.len()).max(1),
            balls,
            delivered: Vec::new(),
            delivery_times: Vec::new(),
            time_limit: setup.document.time_limit,
            was_closed: vec![false; bodies.len()],
            events: Vec::new(),
        })
    }

    pub fn balls_home(&self) -> f64 {
        self.delivered.len() as f64
    }

    pub fn fetch_time(&self) -> f64 {
        let times = self.delivery_times.iter().copied().chain(std::iter::repeat(self.time_limit));
        times.take(self.owed).sum::<f64>() / self.owed as f64
    }
}

/// A square round each start. Those that overlap in a row or a column are joined.
fn start_area(starts: &[Vec2], margin: f64) -> Vec<Bounds> {
    let mut parts: Vec<Bounds> = Vec::new();
    for square in starts.iter().map(|&start| Bounds::at(start).grown(margin)) {
        let joins = |part: &&mut Bounds| {
            let is_in_line = (part.min.cmpeq(square.min) & part.max.cmpeq(square.max)).any();
            is_in_line && part.grown(margin).contains(square.centre())
        };
        match parts.iter_mut().find(joins) {
            Some(part) => *part = Bounds::around([part.min, part.max, square.min, square.max]),
            None => parts.push(square),
        }
    }
    parts
}

impl Task for BallHunt {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        for (id, body) in (0..).zip(truth.bodies) {
            let hatch = truth.robots.readings(id).closed_hatch().filter(|_| body.in_play);
            match (std::mem::replace(&mut self.was_closed[id as usize], hatch.is_some()), hatch) {
                (false, Some(hatch)) => {
                    self.balls.trap(id, body, hatch, &self.arena);
                    self.events
                        .extend(self.balls.held_by(id).map(|_| (id, "caught a ball".into())));
                }
                (true, None) => self.balls.release(id),
                _ => {}
            }
            let is_home = truth.robots.is_done(id)
                && self.home.iter().any(|part| part.contains(body.pose.position));
            if let Some(index) = self.balls.held_by(id).filter(|_| is_home) {
                self.delivered.push(self.balls.take(index));
                self.delivery_times.push(truth.time);
                self.events.push((id, "brought a ball home".into()));
            }
        }
        self.balls.follow(truth.bodies, &self.arena);
        truth.until_done()
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let errors = truth
            .bodies
            .iter()
            .zip(&*self.starts)
            .map(|(body, start)| body.pose.position.distance(*start));
        let home_error = errors.sum::<f64>() / self.starts.len() as f64;
        vec![Some(self.balls_home()), Some(home_error), Some(self.fetch_time())]
    }

    fn job(&self, _: &Truth) -> Job {
        Job::counted(self.delivered.len(), self.owed, "balls brought home")
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn objects(&self) -> &[Object] {
        &self.balls.balls
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        let floor = self.arena.bounds();
        for part in self.home.iter() {
            let part = Bounds { min: part.min.max(floor.min), max: part.max.min(floor.max) };
            sketch.add(HOME, Shape::Zone(part.corners().into()));
        }
        for ball in self.objects().iter().chain(&self.delivered) {
            sketch.add(BALLS, Shape::Solid(polygon::circle(ball.position, ball.radius)));
        }
    }
}
