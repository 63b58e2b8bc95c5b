//! A seeker that keeps a true probability map (`odds`), and goes where it will see the most of it
//! for each second of driving and turning (`choice`). It also turns to look when its sonars hear
//! something that the map does not explain (`echo`).
//!
//! Seekers tell each other by radio where their cameras point and where they are going. Each takes
//! in what the others see, and leaves them what they are about to see.

mod choice;
mod echo;
mod odds;
mod report;

use super::board::{Board, SQUARE};
use super::navigator::{Navigator, PATH, Progress};
use super::sightlines::Sightlines;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::base::random::Rng;
use crate::robot::Twist;
use crate::robot::sensors::{BUMPER, CAMERA, Lens};
use crate::world::geometry::{Pose, Vec2};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use choice::{Chooser, Viewpoint};
use odds::Odds;
use report::Report;
use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

const PROBABILITY: Layer = Layer { name: "probability", ink: Ink::Belief };
const GOAL: Layer = Layer { name: "goal", ink: Ink::Target };

/// What is left of a spot's worth when another seeker is on its way to see it.
const SPOKEN_FOR: f64 = 0.1;
/// What is left of a spot's probability after a sweep that should have shown it. Without this, a
/// spot that another robot hides or blocks would be tried for ever.
const TRIED: f64 = 0.5;
/// When a hider's staying unseen is this unlikely, it must be where no stand sees well. At the
/// square of it, the map has nothing left to say and is begun again.
const BAFFLING: f64 = 1e-3;

pub const DECLARATION: Declaration = Declaration {
    name: "belief",
    title: "Probability map",
    summary: "Seeks with a probability map: goes where it will see the most of it each second.",
    made_for: super::SEEKING,
    needs: &[&CAMERA, &BUMPER],
    knows: &[Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS],
    parameters: Params::DECLARED,
    layers: &[PROBABILITY, PATH, GOAL],
    build: controllers::<BeliefSeeker>,
};

parameters! {
    struct Params {
        /// The chance, before any search, that a hider moves about.
        restless: f64 = number(0.7, "", 0.0, 1.0),
        /// The speed at which such a hider is thought to drive.
        hider_speed: f64 = number(0.4, "m/s", 0.0, 5.0),
        /// How far it is thought to drive before it veers by 45 degrees, unless it meets a wall first.
        hider_run: f64 = number(4.0, "m", 0.5, 100.0),
        /// How much it prefers spots that few places can see, which would be costly to come back for.
        thoroughness: f64 = number(0.8, "", 0.0, 2.0),
        /// Added to the time of every trip, so that a trifle nearby does not beat real work.
        overhead: f64 = number(1.0, "s", 0.1, 60.0),
        /// The least time between turning to one sonar echo and to the next.
        echo_pause: f64 = number(4.0, "s", 0.0, 600.0),
        /// It thinks again this often while it drives.
        rethink: f64 = number(2.0, "s", 0.2, 60.0),
    }
}

#[derive(Clone)]
struct BeliefSeeker {
    params: Params,
    navigator: Navigator,
    lines: Arc<Sightlines>,
    /// By spot: what its probability is multiplied by, for being hard to see.
    rarity: Arc<[f64]>,
    lens: Lens,
    odds: Odds,
    targets: Vec<u32>,
    /// The latest from each other seeker.
    reports: BTreeMap<u32, Report>,
    sonar_reach: f64,
    /// It heeds no echo until this time, so that a plain robot nearby cannot hold its attention.
    deaf_until: f64,
    /// A stand that it has just failed to reach.
    shunned: Option<usize>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Choosing,
    Glancing { at: Vec2 },
    Driving { viewpoint: Viewpoint, rethink_at: f64 },
    Sweeping { viewpoint: Viewpoint, left: f64 },
}

impl BuiltIn for BeliefSeeker {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let params = Params::read(setup.params);
        let seeker = |start: &Pose| {
            let board = Board::shared(setup, start.position, SQUARE)?;
            let lines = Sightlines::shared(setup, &board)?;
            let rarity =
                |exposure: u32| libm::pow(f64::from(exposure.max(1)), -params.thoroughness);
            Ok(Self {
                params,
                navigator: Navigator::new(setup, board),
                rarity: lines.spots.iter().map(|spot| rarity(spot.exposure)).collect(),
                lens: setup.lens()?,
                odds: Odds::new(&lines, params.restless),
                lines,
                targets: Vec::new(),
                reports: BTreeMap::new(),
                sonar_reach: setup.range_reach(),
                deaf_until: 0.0,
                shunned: None,
                state: State::Choosing,
            })
        };
        setup.starts()?.iter().map(seeker).collect()
    }
}

impl Behaviour for BeliefSeeker {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        self.odds.advance(
            &self.lines,
            self.params.hider_speed * self.navigator.pilot.tick,
            self.params.hider_run,
        );
        self.listen(senses);
        self.look(senses, rng);
        if self.targets.is_empty() {
            self.state = State::Choosing;
            return Command::default();
        }
        let motion = self.glance(pose, senses).unwrap_or_else(|| self.pursue(pose, senses, rng));
        let report =
            Report { eye: pose.then(self.lens.mount), goal: self.goal().unwrap_or(pose.position) };
        Command { transmit: Some(report.encode(self.origin())), ..Command::moving(motion) }
    }

    /// All targets share one map, since the same looks have missed them all. A new one resets it.
    fn wait(&mut self, senses: &Senses, _: &mut Dice) {
        if senses.targets().iter().any(|target| !self.targets.contains(target)) {
            self.odds = Odds::new(&self.lines, self.params.restless);
        }
        senses.targets().clone_into(&mut self.targets);
    }

    fn look(&mut self, senses: &Senses, rng: &mut Dice) {
        self.wait(senses, rng);
        if let (Some(pose), Some(camera)) = (senses.pose(), senses.camera()) {
            self.lens = camera;
            self.odds.observe(
                &self.lines,
                &self.navigator.board.arena,
                &self.lens.cone(pose),
                pose,
                senses.sightings(),
            );
        }
    }

    fn quarry(&self) -> Option<u32> {
        self.targets.first().copied()
    }

    fn activity(&self) -> &'static str {
        match self.state {
            _ if self.targets.is_empty() => "has no target",
            State::Choosing => "choosing where to look",
            State::Glancing { .. } => "turning to an echo",
            State::Driving { .. } => "driving to a viewpoint",
            State::Sweeping { .. } => "sweeping its camera",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (grid, spots) = (self.lines.grid, self.lines.spots.iter().enumerate());
        // Corners gather so much that a scale set by the greatest would leave the rooms blank.
        let mut sorted: Vec<f64> = spots.clone().map(|(spot, _)| self.odds.at(spot)).collect();
        sorted.sort_by(f64::total_cmp);
        let high =
            sorted.get(sorted.len() * 9 / 10).map_or(1.0, |odds| odds.max(f64::MIN_POSITIVE));
        let shaded = spots.map(|(index, spot)| {
            (grid.centre(grid.cell_at(spot.position)), (0.3 * self.odds.at(index) / high).min(0.5))
        });
        sketch.add(
            PROBABILITY,
            Shape::Squares(grid.side, shaded.filter(|(_, shade)| *shade > 0.01).collect()),
        );
        sketch.dots(GOAL, self.goal());
        self.navigator.draw(sketch);
    }
}

impl BeliefSeeker {
    fn listen(&mut self, senses: &Senses) {
        for packet in senses.packets() {
            if let Some(report @ Report { eye, .. }) =
                Report::decode(&packet.payload, self.origin())
            {
                self.odds.observe(
                    &self.lines,
                    &self.navigator.board.arena,
                    &self.lens.cone_from(eye),
                    eye,
                    &[],
                );
                self.reports.insert(packet.sender, report);
            }
        }
    }

    /// The turn toward an unexplained echo, while there is one to look at.
    fn glance(&mut self, pose: Pose, senses: &Senses) -> Option<Twist> {
        let Navigator { board, pilot, .. } = &self.navigator;
        let (cone, radius) = (self.lens.cone(pose), pilot.chassis.radius);
        if senses.time() >= self.deaf_until && !self.navigator.is_sidestepping() {
            let is_friend = |place: Vec2| {
                self.reports
                    .values()
                    .any(|report| report.eye.position.distance(place) < 3.0 * radius)
            };
            let mut heard = echo::strangers(senses, self.sonar_reach, pose, radius, &board.arena);
            if let Some(at) = heard.find(|&place| !cone.contains(place) && !is_friend(place)) {
                (self.state, self.deaf_until) =
                    (State::Glancing { at }, senses.time() + self.params.echo_pause);
            }
        }
        let State::Glancing { at } = self.state else {
            return None;
        };
        let turn = self.navigator.face(cone.eye, at).filter(|_| senses.time() < self.deaf_until);
        if turn.is_none() {
            self.state = State::Choosing;
        }
        turn
    }

    fn pursue(&mut self, pose: Pose, senses: &Senses, rng: &mut Rng) -> Twist {
        let is_due = |at: f64| senses.time() >= at && !self.navigator.is_sidestepping();
        if matches!(self.state, State::Choosing)
            || matches!(self.state, State::Driving { rethink_at, .. } if is_due(rethink_at))
        {
            self.set_out(pose, senses.time(), rng);
        }
        if let State::Driving { viewpoint, .. } = self.state {
            match self.navigator.steer(pose, senses, rng) {
                Progress::Moving(motion) => return motion,
                Progress::Arrived => {
                    self.state = State::Sweeping { viewpoint, left: viewpoint.sweep }
                }
                Progress::Thwarted => self.end(viewpoint, Some(viewpoint.stand)),
            }
        }
        let State::Sweeping { viewpoint, left } = self.state else {
            return Twist::STOP;
        };
        let pilot = self.navigator.pilot;
        let turn = pilot.turn_rate_for(left);
        self.state = State::Sweeping { viewpoint, left: left - turn * pilot.tick };
        if (left - turn * pilot.tick).abs() < 1e-6 {
            self.end(viewpoint, None);
        }
        Twist::new(0.0, turn)
    }

    fn end(&mut self, viewpoint: Viewpoint, shunned: Option<usize>) {
        let swept: Vec<usize> = self.chooser(&[]).swept(viewpoint).collect();
        swept.into_iter().for_each(|spot| self.odds.discount(spot, TRIED));
        (self.state, self.shunned) = (State::Choosing, shunned);
    }

    fn set_out(&mut self, pose: Pose, time: f64, rng: &mut Rng) {
        let board = self.navigator.board.clone();
        let survival = self.odds.survival();
        if survival < BAFFLING * BAFFLING {
            self.odds = Odds::new(&self.lines, self.params.restless);
        }
        let is_baffled = survival < BAFFLING && rng.chance(0.2);
        let viewpoint =
            if is_baffled { None } else { self.chooser(&self.worth()).choose(pose, self.shunned) };
        // Failing that it looks all round from anywhere at all, which in the end finds whoever can be seen.
        let (place, viewpoint, rethink_at) = match viewpoint {
            Some(viewpoint) => {
                (board.stands[viewpoint.stand].position, viewpoint, time + self.params.rethink)
            }
            None => {
                let place = board.region().sample(rng);
                (
                    place,
                    Viewpoint { stand: board.nearest(place), heading: 0.0, sweep: TAU },
                    f64::INFINITY,
                )
            }
        };
        self.navigator.go(pose, &[place], time, rng);
        self.state = State::Driving { viewpoint, rethink_at };
    }

    fn worth(&self) -> Vec<f64> {
        let mut worth: Vec<f64> = self
            .rarity
            .iter()
            .enumerate()
            .map(|(spot, rarity)| self.odds.at(spot) * rarity)
            .collect();
        for report in self.reports.values() {
            for spot in self.lines.seen_all_round(self.navigator.board.nearest(report.goal)) {
                worth[spot] *= SPOKEN_FOR;
            }
        }
        worth
    }

    fn chooser<'a>(&'a self, worth: &'a [f64]) -> Chooser<'a> {
        let Navigator { board, pilot, .. } = &self.navigator;
        Chooser {
            board,
            lines: &self.lines,
            chassis: pilot.chassis,
            lens: self.lens,
            overhead: self.params.overhead,
            worth,
        }
    }

    fn goal(&self) -> Option<Vec2> {
        match self.state {
            State::Choosing | State::Glancing { .. } => None,
            State::Driving { viewpoint, .. } | State::Sweeping { viewpoint, .. } => {
                Some(self.navigator.board.stands[viewpoint.stand].position)
            }
        }
    }

    fn origin(&self) -> Vec2 {
        self.navigator.board.arena.bounds().min
    }
}
