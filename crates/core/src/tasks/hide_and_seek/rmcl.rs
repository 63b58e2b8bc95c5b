//! Reverse Monte Carlo localisation, as in MapTool: the particles are places where a target may be.
//!
//! A particle that the camera sees, with no target there, is moved to a random place. The seeker
//! goes to look at the square with the most particles round it. Two weaknesses are kept on purpose,
//! since this is the baseline: particles never move, and they come back in rooms already cleared.

use super::board::{Board, SQUARE};
use super::navigator::{Navigator, PATH, Progress};
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{integer, number, parameters};
use crate::base::random::Rng;
use crate::robot::sensors::{BUMPER, CAMERA, Lens};
use crate::world::geometry::{Pose, Vec2};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::collections::{BTreeMap, VecDeque};

const PARTICLES: Layer = Layer { name: "particles", ink: Ink::Belief };
const GRID: Layer = Layer { name: "grid", ink: Ink::Detail };
const SPOTTING_POINTS: Layer = Layer { name: "spotting points", ink: Ink::Progress };
const CHOSEN: Layer = Layer { name: "goal", ink: Ink::Target };

/// The most targets that have particles at once. The rest wait their turn, in order of id.
const MOST_TARGETS: usize = 16;

pub const DECLARATION: Declaration = Declaration {
    name: "rmcl",
    title: "Particle search",
    summary: "Seeks with particles: goes to look at the square that has the most round it.",
    made_for: super::SEEKING,
    needs: &[&CAMERA, &BUMPER],
    knows: &[Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS],
    parameters: Params::DECLARED,
    layers: &[SPOTTING_POINTS, GRID, PARTICLES, PATH, CHOSEN],
    build: controllers::<Rmcl>,
};

parameters! {
    pub struct Params {
        /// Particles for each target.
        particles: u32 = integer(1000, 10, 10_000),
        /// The side of a square, and so the length of a move.
        square: f64 = number(SQUARE, "m", 0.2, 5.0),
        /// It reassesses after this many moves at the latest.
        moves: u32 = integer(10, 1, 1000),
        /// It passes over this many of the squares that it last looked at, whose
        /// particles may be behind a wall.
        passed_over: u32 = integer(10, 0, 100),
    }
}

#[derive(Clone)]
pub struct Rmcl {
    params: Params,
    navigator: Navigator,
    lens: Lens,
    /// By target.
    particles: BTreeMap<u32, Vec<Vec2>>,
    looked_at: VecDeque<usize>,
    plan: Option<Plan>,
}

#[derive(Clone)]
struct Plan {
    target: u32,
    /// The stand in the chosen square.
    chosen: usize,
    spotting_points: Vec<usize>,
    /// Whether the path ends at a spotting point, and was not cut short.
    ends_in_view: bool,
}

impl BuiltIn for Rmcl {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        setup.starts()?.iter().map(|start| Self::new(setup, start.position)).collect()
    }
}

impl Behaviour for Rmcl {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        self.look(senses, rng);
        if self.plan.is_none() {
            self.plan = self.reassess(pose, senses.time(), rng);
        }
        let Some(plan) = &self.plan else {
            return Command::default();
        };
        let (chosen, square) = (plan.chosen, self.navigator.board.stands[plan.chosen].position);
        match self.navigator.steer(pose, senses, rng) {
            Progress::Moving(motion) => return Command::moving(motion),
            Progress::Arrived if plan.ends_in_view => {
                match self.navigator.face(pose.then(self.lens.mount), square) {
                    Some(turn) => return Command::moving(turn),
                    None => self.pass_over(chosen),
                }
            }
            Progress::Arrived => {}
            Progress::Thwarted => self.pass_over(chosen),
        }
        self.plan = None;
        Command::default()
    }

    /// Keeps a set of particles for each target, and no others.
    fn wait(&mut self, senses: &Senses, rng: &mut Dice) {
        let region = self.navigator.board.region();
        self.particles.retain(|target, _| senses.targets().contains(target));
        for &target in senses.targets() {
            if self.particles.len() < MOST_TARGETS {
                let scatter = || (0..self.params.particles).map(|_| region.sample(rng)).collect();
                self.particles.entry(target).or_insert_with(scatter);
            }
        }
        self.plan.take_if(|plan| !self.particles.contains_key(&plan.target));
    }

    fn look(&mut self, senses: &Senses, rng: &mut Dice) {
        self.wait(senses, rng);
        let (Some(pose), camera) = (senses.pose(), senses.camera()) else {
            return;
        };
        self.lens = camera.map_or(self.lens, |camera| camera);
        let (board, cone) = (&self.navigator.board, self.lens.cone(pose));
        let sightings = senses.sightings();
        for particle in self.particles.values_mut().flatten() {
            if cone.shows_empty(*particle, &board.arena, pose, sightings) {
                *particle = board.region().sample(rng);
            }
        }
    }

    fn quarry(&self) -> Option<u32> {
        Some(self.plan.as_ref()?.target)
    }

    fn adopt(&mut self, fresh: Self) {
        let is_same_board = self.params.square == fresh.params.square;
        if is_same_board && self.params.particles == fresh.params.particles {
            self.params = fresh.params;
        } else {
            *self = fresh;
        }
    }

    fn activity(&self) -> &'static str {
        match &self.plan {
            _ if self.particles.is_empty() => "has no target",
            Some(plan) if plan.ends_in_view => "going to look at the chosen square",
            Some(_) => "heading for a spotting point",
            None => "reassessing",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        let board = &self.navigator.board;
        let centre = |stand: usize| board.grid.centre(board.stands[stand].square);
        for (&target, particles) in &self.particles {
            sketch.add_for(target, PARTICLES, Shape::Specks(particles.clone()));
        }
        if let Some(target) = self.quarry().or(self.particles.keys().next().copied()) {
            let counts =
                self.counts(target).enumerate().map(|(stand, count)| (centre(stand), count.into()));
            sketch.add(GRID, Shape::Counts(board.grid.side, counts.collect()));
        }
        if let Some(plan) = &self.plan {
            let spots = plan.spotting_points.iter().map(|&stand| (centre(stand), 0.2));
            sketch.add(SPOTTING_POINTS, Shape::Squares(board.grid.side, spots.collect()));
            sketch.add(CHOSEN, Shape::Squares(board.grid.side, vec![(centre(plan.chosen), 0.7)]));
            self.navigator.draw(sketch);
        }
    }
}

impl Rmcl {
    pub fn new(setup: &Setup, start: Vec2) -> Result<Self> {
        let params = Params::read(setup.params);
        Ok(Self {
            params,
            navigator: Navigator::new(setup, Board::shared(setup, start, params.square)?),
            lens: setup.lens()?,
            particles: BTreeMap::new(),
            looked_at: VecDeque::new(),
            plan: None,
        })
    }

    /// The clump that it is going to look at.
    pub fn chosen_place(&self) -> Option<Vec2> {
        Some(self.navigator.board.stands[self.plan.as_ref()?.chosen].position)
    }

    fn pass_over(&mut self, stand: usize) {
        self.looked_at.push_front(stand);
        // On a tiny floor, some square must be left to choose.
        self.looked_at.truncate(
            (self.params.passed_over as usize).min(self.navigator.board.stands.len() / 2),
        );
    }

    fn reassess(&mut self, pose: Pose, time: f64, rng: &mut Rng) -> Option<Plan> {
        let squares = self.particles.keys().flat_map(|&target| {
            self.counts(target).enumerate().map(move |(stand, count)| (count, target, stand))
        });
        let (_, target, chosen) =
            squares.filter(|(_, _, stand)| !self.looked_at.contains(stand)).max()?;
        let spotting_points = self.spotting_points(chosen);
        let mut path =
            self.path_to_first(self.navigator.board.nearest(pose.position), &spotting_points);
        let ends_in_view = path.len() <= self.params.moves as usize;
        path.truncate(self.params.moves as usize);
        self.navigator.go(pose, &path, time, rng);
        Some(Plan { target, chosen, spotting_points, ends_in_view })
    }

    /// For each stand, a target's particles in its square and the eight round it.
    fn counts(&self, target: u32) -> impl Iterator<Item = u32> {
        let board = &self.navigator.board;
        let mut in_square = vec![0; board.grid.cells()];
        for &particle in &self.particles[&target] {
            in_square[board.grid.cell_at(particle)] += 1;
        }
        board.stands.iter().map(move |stand| {
            board.grid.around(stand.square, 1).map(|square| in_square[square]).sum()
        })
    }

    /// The stands from which the camera could see the chosen one, found ring by ring outward.
    fn spotting_points(&self, chosen: usize) -> Vec<usize> {
        let board = &self.navigator.board;
        let (place, square) = (board.stands[chosen].position, board.stands[chosen].square);
        let sees = |&stand: &usize| {
            let eye = board.stands[stand].position;
            eye.distance(place) <= self.lens.range && board.arena.is_clear(eye, place)
        };
        let (mut found, mut blind_rings) = (Vec::new(), 0);
        for ring in 1.. {
            let steps_away = |other: usize| {
                ((board.grid.centre(other) - board.grid.centre(square)) / board.grid.side)
                    .abs()
                    .max_element()
            };
            let on_ring = board
                .grid
                .around(square, ring)
                .filter(|&other| steps_away(other) > f64::from(ring) - 0.5);
            let before = found.len();
            found.extend(on_ring.filter_map(|other| board.stand_in(other)).filter(sees));
            // A line of sight can slip between the stands of one ring, but hardly of two.
            blind_rings = if found.len() == before { blind_rings + 1 } else { 0 };
            if blind_rings == 2 {
                break;
            }
        }
        found
    }

    /// Breadth first, to the first spotting point. Empty if none can be reached.
    fn path_to_first(&self, start: usize, spotting_points: &[usize]) -> Vec<Vec2> {
        let board = &self.navigator.board;
        let mut came_from = vec![None; board.stands.len()];
        came_from[start] = Some(start);
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            if spotting_points.contains(&here) {
                return board.way_to(here, |stand| came_from[stand].unwrap_or(stand));
            }
            for &(next, _) in &board.stands[here].steps {
                if came_from[next].is_none() {
                    came_from[next] = Some(here);
                    queue.push_back(next);
                }
            }
        }
        Vec::new()
    }
}
