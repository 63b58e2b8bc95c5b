//! A hider that imitates the seeker: it runs its own rMCL on an imagined seeker, from where the real
//! one started, and keeps as far as it can from the clump that this one is about to visit.
//!
//! It never learns where the real seeker goes, nor its dice, so the imitation soon drifts from the
//! truth. It takes the seeker to have the same body and camera as itself.

use super::board::{Board, SQUARE};
use super::knowledge::{Rules, SEEKER_STARTS, head_start, seeker_starts};
use super::navigator::{Navigator, PATH, Progress};
use super::rmcl::{self, Rmcl};
use crate::api::Shared;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::robot::sensors::{BUMPER, CAMERA};
use crate::world::geometry::{Pose, Vec2};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::sync::Arc;

const IMAGINED: Layer = Layer { name: "imagined seeker", ink: Ink::Belief };

pub const DECLARATION: Declaration = Declaration {
    name: "pkr2mcl",
    title: "Outguess the seeker",
    summary: "Imitates the seeker's rMCL, and keeps far from the clump that it expects it to visit.",
    made_for: super::HIDING,
    needs: &[&CAMERA, &BUMPER],
    knows: &[Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS, SEEKER_STARTS],
    parameters: rmcl::Params::DECLARED,
    layers: &[IMAGINED, PATH],
    build: controllers::<Pkr2mcl>,
};

#[derive(Clone)]
struct Pkr2mcl {
    /// Those that the imagined seeker plays by: it is after this hider alone.
    imagined_rules: Shared,
    id: u32,
    navigator: Navigator,
    head_start: f64,
    imitation: Rmcl,
    imagined: Pose,
    /// The clump that it is keeping away from.
    avoided: Option<Vec2>,
}

impl BuiltIn for Pkr2mcl {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let hider = |(id, start): (u32, &Pose)| {
            let distance = |seeker: &&Pose| seeker.position.distance(start.position);
            let nearest =
                seeker_starts(setup)?.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let imagined = *nearest.unwrap_or(start);
            Ok(Self {
                imagined_rules: Arc::new(Rules { head_start: 0.0, targets: vec![id] }),
                id,
                navigator: Navigator::new(setup, Board::shared(setup, start.position, SQUARE)?),
                head_start: head_start(setup),
                imitation: Rmcl::new(setup, imagined.position)?,
                imagined,
                avoided: None,
            })
        };
        setup.ids.clone().zip(setup.starts()?).map(hider).collect()
    }
}

impl Behaviour for Pkr2mcl {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        self.imagine(senses.time(), rng);
        // Until the search begins there is no clump, and the seeker itself is the thing to avoid.
        let clump =
            self.imitation.chosen_place().or(self.avoided).unwrap_or(self.imagined.position);
        if self.avoided != Some(clump) && !self.navigator.is_sidestepping() {
            self.avoided = Some(clump);
            self.navigator.go(pose, &[self.farthest_from(clump)], senses.time(), rng);
        }
        match self.navigator.steer(pose, senses, rng) {
            Progress::Moving(motion) => return Command::moving(motion),
            Progress::Thwarted => self.avoided = None,
            Progress::Arrived => {}
        }
        Command::default()
    }

    fn activity(&self) -> &'static str {
        "keeping away from the expected clump"
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.add_for(self.id, IMAGINED, Shape::Rings(vec![self.imagined.position]));
        let to_clump = [self.imagined.position].into_iter().chain(self.avoided).collect();
        sketch.add_for(self.id, IMAGINED, Shape::Outline(to_clump));
        self.navigator.draw(sketch);
    }
}

impl Pkr2mcl {
    /// Takes the imagined seeker through one tick of its search for this hider.
    fn imagine(&mut self, time: f64, rng: &mut Dice) {
        if time < self.head_start {
            return;
        }
        let senses = Senses {
            time,
            pose: Some(self.imagined),
            announcement: Some(&self.imagined_rules),
            ..Senses::default()
        };
        let wanted = self.imitation.step(&senses, rng).motion;
        let (motion, facing) = wanted.arc(&self.imagined, self.navigator.pilot.tick);
        self.imagined = Pose { position: self.imagined.position + motion, facing };
    }

    /// Measured along the floor, not through walls.
    fn farthest_from(&self, clump: Vec2) -> Vec2 {
        let board = &self.navigator.board;
        let reach = board.explore(board.nearest(clump), |_, length| length);
        let reachable = board.stands.iter().zip(reach).filter(|(_, reach)| reach.cost.is_finite());
        reachable
            .max_by(|a, b| a.1.cost.total_cmp(&b.1.cost))
            .map_or(clump, |(stand, _)| stand.position)
    }
}
