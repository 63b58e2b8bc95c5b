//! A hider that goes to the nearest corner and stays there.

use super::board::{Board, SQUARE};
use super::navigator::{Navigator, PATH, Progress};
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::robot::sensors::BUMPER;
use crate::world::geometry::{Pose, Vec2, angle, polygon};
use crate::world::sketch::Sketch;
use std::sync::Arc;

/// Where the wall turns inward by at least this much is a corner.
const LEAST_TURN: f64 = 1.2;
/// A hider this near to its corner is in it.
const SETTLED: f64 = 0.1;

pub const DECLARATION: Declaration = Declaration {
    name: "corner",
    title: "Hide in a corner",
    summary: "Hides in the nearest corner.",
    made_for: super::HIDING,
    needs: &[&BUMPER],
    knows: &[Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS],
    parameters: &[],
    layers: &[PATH],
    build: controllers::<Corner>,
};

#[derive(Clone)]
struct Corner {
    navigator: Navigator,
    corners: Arc<[Vec2]>,
    chosen: Option<Vec2>,
    /// The last corner that it failed to reach, perhaps because another hider had it.
    shunned: Option<Vec2>,
    is_settled: bool,
}

impl BuiltIn for Corner {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let hider = |start: &Pose| {
            let board = Board::shared(setup, start.position, SQUARE)?;
            let corners = corners(&board).into();
            Ok(Self {
                navigator: Navigator::new(setup, board),
                corners,
                chosen: None,
                shunned: None,
                is_settled: false,
            })
        };
        setup.starts()?.iter().map(hider).collect()
    }
}

impl Behaviour for Corner {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        if self.chosen.is_none() {
            // In a round room, it stays where it is.
            let corner = self.nearest_corner(pose.position).unwrap_or(pose.position);
            self.navigator.go(pose, &[corner], senses.time(), rng);
            self.chosen = Some(corner);
        }
        self.is_settled = false;
        match self.navigator.steer(pose, senses, rng) {
            Progress::Moving(motion) => return Command::moving(motion),
            Progress::Thwarted => self.shunned = self.chosen.take(),
            Progress::Arrived => {
                // If it has been carried off since, it looks for another.
                self.chosen.take_if(|corner| corner.distance(pose.position) > SETTLED);
                self.is_settled = self.chosen.is_some();
            }
        }
        Command { done: self.is_settled, ..Command::default() }
    }

    fn activity(&self) -> &'static str {
        if self.is_settled { "hiding in a corner" } else { "going to a corner" }
    }

    fn draw(&self, sketch: &mut Sketch) {
        self.navigator.draw(sketch);
    }
}

impl Corner {
    fn nearest_corner(&self, position: Vec2) -> Option<Vec2> {
        let board = &self.navigator.board;
        let reach = board.explore(board.nearest(position), |_, length| length);
        let distance = |corner: &Vec2| reach[board.nearest(*corner)].cost;
        let open = self.corners.iter().copied().filter(|&corner| Some(corner) != self.shunned);
        open.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

fn corners(board: &Board) -> Vec<Vec2> {
    let mut corners = Vec::new();
    for ring in board.router.roomy_parts(board.zone).flat_map(|part| part.rings()) {
        let leaving = polygon::edges(ring).skip(1).chain(polygon::edges(ring).take(1));
        for (arriving, leaving) in polygon::edges(ring).zip(leaving) {
            if angle::between(arriving.vector(), leaving.vector()) >= LEAST_TURN {
                corners.push(arriving.b);
            }
        }
    }
    corners
}
