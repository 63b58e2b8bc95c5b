//! A hider that imitates the seeker: it runs its own rMCL on an imagined seeker, from where the real
//! one started, and keeps as far as it can from the clump that this one is about to visit.
//!
//! It never learns where the real seeker goes, nor its dice, so the imitation soon drifts from the
//! truth. It takes the seeker to have the same body and camera as itself.

use super::board::{Board, SQUARE};
use super::navigator::{Navigator, PATH, Progress};
use super::rmcl::{self, Rmcl};
use crate::behaviour::{Behaviour, Briefing, Command, Declaration, Knowledge, Senses, minds};
use crate::error::Result;
use crate::geometry::{Pose, Vec2};
use crate::random::Rng;
use crate::robot::sensors::{BUMPER, CAMERA};
use crate::sketch::{Ink, Layer, Shape, Sketch};

const IMAGINED: Layer = Layer { name: "imagined seeker", ink: Ink::Belief };

pub const DECLARATION: Declaration = Declaration {
    name: "pkr2mcl",
    summary: "Imitates the seeker's rMCL, and keeps far from the clump that it expects it to visit.",
    made_for: super::HIDING,
    needs: &[&CAMERA, &BUMPER],
    knows: &[Knowledge::Map, Knowledge::Pose, Knowledge::Starts, Knowledge::SeekerStarts],
    parameters: rmcl::Params::DECLARED,
    layers: &[IMAGINED, PATH],
    build: minds::<Pkr2mcl>,
};

#[derive(Clone)]
struct Pkr2mcl {
    id: u32,
    navigator: Navigator,
    head_start: f64,
    imitation: Rmcl,
    imagined: Pose,
    /// The clump that it is keeping away from.
    avoided: Option<Vec2>,
}

impl Behaviour for Pkr2mcl {
    fn team(briefing: &Briefing) -> Result<Vec<Self>> {
        let hider = |(id, start): (u32, &Pose)| {
            let distance = |seeker: &&Pose| seeker.position.distance(start.position);
            let nearest =
                briefing.seeker_starts()?.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let imagined = *nearest.unwrap_or(start);
            Ok(Self {
                id,
                navigator: Navigator::new(
                    briefing,
                    Board::shared(briefing, start.position, SQUARE)?,
                ),
                head_start: briefing.head_start,
                imitation: Rmcl::new(briefing, imagined.position)?,
                imagined,
                avoided: None,
            })
        };
        briefing.ids.clone().zip(briefing.starts()?).map(hider).collect()
    }

    fn step(&mut self, senses: &Senses, rng: &mut Rng) -> Command {
        let Some(pose) = senses.pose else {
            return Command::DONE;
        };
        self.imagine(senses.time, rng);
        // Until the search begins there is no clump, and the seeker itself is the thing to avoid.
        let clump =
            self.imitation.chosen_place().or(self.avoided).unwrap_or(self.imagined.position);
        if self.avoided != Some(clump) && !self.navigator.is_sidestepping() {
            self.avoided = Some(clump);
            self.navigator.go(pose, &[self.farthest_from(clump)], senses.time, rng);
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
    fn imagine(&mut self, time: f64, rng: &mut Rng) {
        if time < self.head_start {
            return;
        }
        let senses =
            Senses { time, pose: Some(self.imagined), targets: &[self.id], ..Senses::default() };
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
