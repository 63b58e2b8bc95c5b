//! Scores the floor that was really swept, out of all that could be.

mod answer;
mod barriers;
mod dirt;
mod doors;
mod power;
mod reach;
mod rooms;
mod timing;

use super::{bounce, dirt_sensor, explore, food, lanes, roomba};
use crate::api::task::{
    Aim, Blank, Declaration, Display, GroupTemplate, Job, Metric, POSE_ERROR, PoseError, Preset,
    RoomReport, Setup, Task, Tool, Topic, Truth, Verdict,
};
use crate::base::error::Result;
use crate::base::parameter::{integer, number, parameters};
use crate::robot::sensors::SLAM;
use crate::robot::{Battery, Body, Role};
use crate::script::starter;
use crate::world::geometry::{Bounds, Mask, Segment, Vec2, polygon};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use answer::Answer;
use dirt::Dirt;
use power::Power;
use reach::Reach;
use std::sync::Arc;

/// The heat map's opacity at one visit, at two, and so on. A vast floor has only the first.
const HEAT: [f64; 5] = [0.2, 0.38, 0.56, 0.74, 0.92];
const MOST_CELLS_WITH_HEAT: usize = 1 << 25;
const MOST_DOCKS_DRAWN: usize = 200;
/// The shares of the floor whose times are noted.
const MILESTONES: [f64; 3] = [0.9, 0.95, 0.99];

const FLOOR_AREA: Metric = Metric {
    name: "floor_area",
    unit: "m²",
    summary: "All the floor of the building, with its no-go areas and without its furniture.",
};
const RECHARGES: Metric = Metric {
    name: "recharges",
    unit: Metric::COUNT,
    summary: "How often a cleaner has charged and set out again, if there is a battery.",
};

const VISITS: Layer = Layer { name: "visits", ink: Ink::Heat };
const MISSED: Layer = Layer { name: "missed at the end", ink: Ink::Missed };
const UNREACHABLE: Layer = Layer { name: "unreachable", ink: Ink::Barred };
const DIRT: Layer = Layer { name: "dirt", ink: Ink::Thing };
const DOCKS: Layer = Layer { name: "dock", ink: Ink::Goal };

pub const NAME: &str = "coverage";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Sweep all the floor that can be reached.",
    metrics: &[
        Metric {
            name: "coverage",
            unit: Metric::SHARE,
            summary: "The share of the reachable floor that has been swept.",
        },
        Metric {
            name: "reachable_area",
            unit: "m²",
            summary: "All the floor that the body can touch from places connected to its start.",
        },
        FLOOR_AREA,
        Metric {
            name: "path_length",
            unit: "m",
            summary: "The distance driven by all the robots.",
        },
        Metric {
            name: "path_ratio",
            unit: "",
            summary: "Path length times swept width, over the area swept: 1 if nothing is swept twice.",
        },
        Metric {
            name: "turning",
            unit: "rad",
            summary: "All the robots' turns added up, left and right alike.",
        },
        Metric { name: "bumps", unit: Metric::COUNT, summary: "Contacts with walls and robots." },
        Metric { name: "time_to_90", unit: "s", summary: "When coverage reached 90%, if it has." },
        Metric { name: "time_to_95", unit: "s", summary: "When coverage reached 95%, if it has." },
        Metric { name: "time_to_99", unit: "s", summary: "When coverage reached 99%, if it has." },
        Metric {
            name: "dirt_collected",
            unit: Metric::SHARE,
            summary: "The share of the dirt on reachable floor that has been picked up, if there is any.",
        },
        RECHARGES,
        POSE_ERROR,
    ],
    aim: |_| Aim::Most("coverage"),
    layers: &[VISITS, MISSED, UNREACHABLE, DIRT, DOCKS],
    parameters: Params::DECLARED,
    build: |setup| Ok(Box::new(Coverage::new(setup)?)),
    unhashed: &[FLOOR_AREA.name, POSE_ERROR.name],
    topic: Topic::Searching,
    presets: &[
        Preset { name: "coverage", json: include_str!("../coverage.json") },
        Preset { name: "slam", json: include_str!("../slam.json") },
    ],
    behaviours: &[
        &bounce::DECLARATION,
        &food::NEAREST,
        &food::WEIGHTED,
        &roomba::DECLARATION,
        &lanes::DECLARATION,
        &explore::DECLARATION,
    ],
    sensors: &[&dirt_sensor::DIRT],
    starters: &[(Role::PLAIN, starter!("../starter"))],
    runs_brushes: true,
    display: Display { charts_score: true, ..Display::DEFAULT },
    tools: &[Tool::NoGo, Tool::Dock, Tool::Dirt],
    blank: Blank {
        time_limit: timing::TIME_TO_CLEAN,
        groups: &[GroupTemplate::new("cleaner", lanes::DECLARATION.name, "vacuum")],
        ..Blank::DEFAULT
    },
    fit_to_floor: timing::fit_to_floor,
    slowing: timing::slowing,
    reward: |_| &[("coverage", 100.0)],
    ..Declaration::DEFAULT
};

parameters! {
    struct Params {
        /// Patches of dirt dropped at random on the reachable floor, beside the arena's own.
        spills: u32 = integer(2, 0, 100),
        /// The radius of each of those.
        spill_radius: f64 = number(0.3, "m", 0.01, 10.0),
        /// The chance that one pass picks up a grain of dirt.
        pickup: f64 = number(0.6, "", 0.01, 1.0),
        /// How long a cleaner runs on one charge; 0 is for ever.
        battery: f64 = number(0.0, "min", 0.0, 1440.0),
        /// How long a flat battery takes to charge at the dock.
        charging: f64 = number(60.0, "min", 0.1, 1440.0),
    }
}

#[derive(Clone)]
pub struct Coverage {
    reach: Arc<Reach>,
    answer: Arc<Answer>,
    /// Spent at work in each room, and then in none.
    seconds: Vec<f64>,
    power: Power,
    /// The floor with at least one visit, with at least two, and so on.
    visits: Vec<Mask>,
    swept_cells: u64,
    /// Known once the run has ended.
    missed: Option<Mask>,
    milestones: [Option<f64>; 3],
    turning: f64,
    dirt: Dirt,
    pose_error: PoseError,
    /// Where each robot started, and its radius.
    docks: Arc<[(Vec2, f64)]>,
    tick: f64,
    time_limit: f64,
}

impl Coverage {
    fn new(setup: &Setup) -> Result<Self> {
        let reach = Reach::new(setup.map, setup.bodies)?;
        let grid = reach.reachable.grid();
        let levels = if grid.cells() <= MOST_CELLS_WITH_HEAT { HEAT.len() } else { 1 };
        let (answer, params) = (Answer::new(setup, &reach)?, Params::read(setup.params));
        let mut coverage = Self {
            seconds: vec![0.0; answer.rooms.list.len() + 1],
            answer: Arc::new(answer),
            power: Power::new(params, setup.bodies),
            visits: vec![Mask::blank(grid); levels],
            swept_cells: 0,
            missed: None,
            milestones: [None; 3],
            turning: 0.0,
            dirt: Dirt::new(setup, params, &reach),
            pose_error: PoseError::new(setup, |group| setup.document.robots[group].has(&SLAM)),
            docks: setup.bodies.iter().map(|body| (body.pose.position, body.radius)).collect(),
            reach: Arc::new(reach),
            tick: setup.document.tick,
            time_limit: setup.document.time_limit,
        };
        setup.bodies.iter().for_each(|body| coverage.sweep(body));
        coverage.note_milestones(0.0);
        Ok(coverage)
    }

    /// In the last tick.
    pub fn grains_picked_up(&self, id: u32) -> u32 {
        self.dirt.picked_up[id as usize]
    }

    fn sweep(&mut self, body: &Body) {
        let path = Segment::new(body.previous, body.pose.position);
        self.swept_cells += Mask::visit(&mut self.visits, path, body.radius, &self.reach.reachable);
    }

    fn share(&self) -> f64 {
        self.swept_cells as f64 / self.reach.cells as f64
    }

    fn note_milestones(&mut self, time: f64) {
        let share = self.share();
        for (reached, milestone) in self.milestones.iter_mut().zip(MILESTONES) {
            *reached = reached.or((share >= milestone).then_some(time));
        }
    }
}

impl Task for Coverage {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        self.power.tick(truth, self.tick);
        let mut has_ended = true;
        for (id, body) in truth.bodies.iter().enumerate() {
            let is_done = truth.robots.is_done(id as u32);
            has_ended &= is_done || self.power.is_stranded(id, body);
            if !is_done && !self.power.is_resting(id, body) {
                self.seconds[self.answer.rooms.at(body.pose.position)] += self.tick;
            }
            self.turning += body.velocity.turn.abs() * self.tick;
            if body.previous != body.pose.position {
                self.sweep(body);
            }
        }
        self.dirt.pick_up(truth.bodies);
        self.pose_error.add_tick(truth);
        self.note_milestones(truth.time);
        if has_ended || truth.time >= self.time_limit {
            self.missed = Some(self.reach.reachable.without(&self.visits[0]));
        }
        if has_ended { Verdict::Completed } else { Verdict::PlayOn }
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let cell = self.reach.reachable.grid().side;
        let driven_area: f64 =
            (truth.bodies.iter()).map(|body| body.travelled * 2.0 * body.radius).sum();
        let always = [
            self.share(),
            self.reach.cells as f64 * cell * cell,
            self.answer.floor_area,
            truth.travelled(),
            driven_area / (self.swept_cells as f64 * cell * cell),
            self.turning,
            truth.bodies.iter().map(|body| f64::from(body.bumps)).sum(),
        ];
        let if_any = [self.dirt.collected(), self.power.recharges(), self.pose_error.value()];
        always.map(Some).into_iter().chain(self.milestones).chain(if_any).collect()
    }

    fn uses(&self, metric: &Metric) -> bool {
        let optional = [(RECHARGES, self.power.recharges()), (POSE_ERROR, self.pose_error.value())];
        optional.iter().all(|(other, value)| metric.name != other.name || value.is_some())
    }

    fn job(&self, _: &Truth) -> Job {
        self.answer.job(self.share())
    }

    fn headline(&self, truth: &Truth) -> Option<String> {
        let mut bodies = truth.bodies.iter().enumerate();
        let is_stranded = bodies.any(|(id, body)| self.power.is_stranded(id, body));
        let flat = if is_stranded { "; a battery ran flat away from its dock" } else { "" };
        Some(self.answer.headline(self.share()) + flat)
    }

    fn rooms(&self) -> Vec<RoomReport> {
        self.answer.table(&self.visits[0], &self.seconds)
    }

    fn room_labels(&self) -> Vec<(&str, Vec2)> {
        self.answer.labels()
    }

    fn batteries(&self) -> &[Battery] {
        &self.power.batteries
    }

    fn warnings(&self) -> &[String] {
        self.answer.warning.as_slice()
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        sketch.add(VISITS, Shape::Areas(self.visits.iter().zip(HEAT).collect()));
        sketch.add(UNREACHABLE, Shape::Areas(vec![(&self.reach.unreachable, 0.35)]));
        if let Some(missed) = &self.missed {
            // Scraps need a strong colour to be seen, which whole rooms could not bear.
            let opacity = if self.share() > 0.95 { 0.9 } else { 0.25 };
            sketch.add(MISSED, Shape::Areas(vec![(missed, opacity)]));
        }
        for door in &self.reach.doors {
            // The robot's own outline, to show that it does not fit.
            sketch.add(
                UNREACHABLE,
                Shape::Zone(polygon::circle(door.middle, door.robot_width / 2.0)),
            );
        }
        sketch.add(DIRT, Shape::Specks(self.dirt.grains().collect()));
        for &(dock, radius) in self.docks.iter().take(MOST_DOCKS_DRAWN) {
            sketch.add(DOCKS, Shape::Zone(Bounds::at(dock).grown(1.15 * radius).corners().into()));
        }
    }
}
