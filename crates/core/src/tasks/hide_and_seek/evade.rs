//! A hider that watches for the seeker, and slips away before it is seen.
//!
//! Danger is exposure: how much of the floor can see a place. The hider lurks where that is least,
//! and turns to and fro across the ways in. Once it has seen a seeker, what that seeker can see or
//! soon will counts for far more, so the cheapest way out is the one that breaks the line of sight.
//! Cover that can be circled is then preferred, since a dead end leaves no second escape.

use super::SEEKER;
use super::board::{Board, SQUARE};
use super::navigator::{Navigator, PATH, Progress};
use super::sightlines::Sightlines;
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::Twist;
use crate::robot::sensors::{BUMPER, CAMERA, Lens};
use crate::world::geometry::{Pose, Vec2, angle, polygon};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::sync::Arc;

const LAST_SEEN: Layer = Layer { name: "last sighting", ink: Ink::Sense };

/// A sighted seeker is expected at these distances along its heading.
const EXPECTED_ADVANCE: [f64; 3] = [0.0, 0.75, 1.5];
/// While a seeker is in view, it thinks again this often.
const RETHINK: f64 = 0.5;
/// A place within this distance of an obstacle that can be circled is on a loop.
const BY_A_LOOP: f64 = 0.6;
/// Another hider's place is taken for this far round it.
const TAKEN: f64 = 0.7;

pub const DECLARATION: Declaration = Declaration {
    name: "evade",
    title: "Lurk and run",
    summary: "Lurks where little can see it, keeps watch, and breaks the line of sight when it sees a seeker.",
    made_for: super::HIDING,
    needs: &[&CAMERA, &BUMPER],
    knows: &[Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS],
    parameters: Params::DECLARED,
    layers: &[PATH, LAST_SEEN],
    build: controllers::<Evade>,
};

parameters! {
    struct Params {
        /// How long it expects to stay in a hiding place. The longer, the farther it goes for a good one.
        stay: f64 = number(60.0, "s", 1.0, 3600.0),
        /// How many times more dangerous than the most exposed place it is to be in a seeker's sight.
        fear: f64 = number(5.0, "", 0.0, 1000.0),
        /// How long a sighting is acted on.
        memory: f64 = number(6.0, "s", 0.0, 600.0),
        /// While fleeing, the share of a place's danger that is forgiven if it is on a loop.
        loop_bonus: f64 = number(0.3, "", 0.0, 1.0),
    }
}

#[derive(Clone)]
struct Evade {
    id: u32,
    params: Params,
    navigator: Navigator,
    cover: Arc<Cover>,
    lens: Lens,
    /// The seeker that it last saw, and when.
    threat: Option<(Pose, f64)>,
    /// A place that it could not get to, or that another hider has.
    taken: Option<Vec2>,
    planned_at: Option<f64>,
    watch: Option<Watch>,
}

/// What the map says about hiding, by spot and by stand.
struct Cover {
    lines: Arc<Sightlines>,
    /// Each spot that it could hide at, with whether it is on a loop.
    places: Vec<(usize, bool)>,
    /// The share of the greatest exposure.
    danger_at_stand: Vec<f64>,
    greatest_exposure: f64,
}

/// It turns its camera between the two edges of all that can see it.
#[derive(Clone, Copy)]
struct Watch {
    post: Vec2,
    edges: [Vec2; 2],
    next: usize,
}

impl BuiltIn for Evade {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let hider = |(id, start): (u32, &Pose)| {
            let (board, lens) = (Board::shared(setup, start.position, SQUARE)?, setup.lens()?);
            let key = [setup.chassis.radius, board.zone as f64, lens.range];
            let cover = setup
                .map()?
                .memo(&key, || Ok(Cover::new(&board, Sightlines::shared(setup, &board)?)))?;
            let (params, navigator) = (Params::read(setup.params), Navigator::new(setup, board));
            Ok(Self {
                id,
                params,
                navigator,
                cover,
                lens,
                threat: None,
                taken: None,
                planned_at: None,
                watch: None,
            })
        };
        setup.ids.clone().zip(setup.starts()?).map(hider).collect()
    }
}

impl Behaviour for Evade {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        self.notice(pose, senses);
        if self.planned_at.is_none() && !self.navigator.is_sidestepping() {
            self.navigator.go(pose, &self.safest_way(pose), senses.time(), rng);
            (self.planned_at, self.watch) = (Some(senses.time()), None);
        }
        Command::moving(match self.navigator.steer(pose, senses, rng) {
            Progress::Moving(motion) => motion,
            Progress::Arrived => self.keep_watch(pose),
            Progress::Thwarted => {
                (self.planned_at, self.taken) = (None, Some(pose.position));
                Twist::STOP
            }
        })
    }

    fn activity(&self) -> &'static str {
        match (self.watch, self.threat) {
            (Some(_), _) => "keeping watch",
            (None, Some(_)) => "slipping away",
            (None, None) => "going to a hiding place",
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        self.navigator.draw(sketch);
        sketch.add_for(
            self.id,
            LAST_SEEN,
            Shape::Rings(self.threat.iter().map(|(seeker, _)| seeker.position).collect()),
        );
    }
}

impl Evade {
    /// Drops its plan if what it sees, or has stopped seeing, calls for a new one.
    fn notice(&mut self, pose: Pose, senses: &Senses) {
        self.lens = senses.camera().unwrap_or(self.lens);
        let seeker = senses.sightings().iter().find(|seen| seen.role == SEEKER);
        if let Some(seeker) = seeker {
            self.threat = Some((pose.then(seeker.pose), senses.time()));
            self.planned_at.take_if(|at| senses.time() >= *at + RETHINK);
        }
        let is_forgotten =
            self.threat.take_if(|(_, at)| senses.time() > *at + self.params.memory).is_some();
        let was_moved = self.watch.is_some_and(|watch| watch.post.distance(pose.position) > TAKEN);
        if is_forgotten || was_moved {
            self.planned_at = None;
        }
    }

    /// The way and the place that together gather the least danger, over the trip and the stay.
    fn safest_way(&self, pose: Pose) -> Vec<Vec2> {
        let (board, cover) = (&self.navigator.board, &self.cover);
        let lookouts = self.lookouts();
        let fear = |place: Vec2| {
            let sees = |eye: &&Vec2| {
                eye.distance(place) < self.lens.range + SQUARE && board.arena.is_clear(**eye, place)
            };
            self.params.fear * lookouts.iter().filter(sees).count() as f64
        };
        let danger: Vec<f64> = (board.stands.iter().zip(&cover.danger_at_stand))
            .map(|(stand, danger)| danger + fear(stand.position))
            .collect();
        let speed = self.navigator.pilot.chassis.speed;
        let reach = board
            .explore(board.nearest(pose.position), |stand, length| danger[stand] * length / speed);

        let stay = if self.threat.is_some() { self.params.memory } else { self.params.stay };
        let total = |&(spot, is_on_loop): &(usize, bool)| {
            let spot = &cover.lines.spots[spot];
            let forgiven =
                if is_on_loop && self.threat.is_some() { self.params.loop_bonus } else { 0.0 };
            let danger = f64::from(spot.exposure) / cover.greatest_exposure + fear(spot.position);
            (reach[spot.stand].cost + stay * danger * (1.0 - forgiven), spot.position, spot.stand)
        };
        let is_free = |(_, place, _): &(f64, Vec2, usize)| {
            self.taken.is_none_or(|taken| taken.distance(*place) > TAKEN)
        };
        let Some((_, place, stand)) =
            cover.places.iter().map(total).filter(is_free).min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return Vec::new();
        };
        // Every other stand pins the way down, and lets the router straighten it.
        let way = board.way_to(stand, |stand| reach[stand].from);
        way[..way.len() - 1].iter().copied().skip(1).step_by(2).chain([place]).collect()
    }

    /// Where the sighted seeker is, and where it will be if it drives on.
    fn lookouts(&self) -> Vec<Vec2> {
        let Some((seeker, _)) = self.threat else {
            return Vec::new();
        };
        let room = self.navigator.board.arena.ray(seeker.position, seeker.facing, 2.0)
            - self.navigator.pilot.chassis.radius;
        EXPECTED_ADVANCE
            .iter()
            .map(|advance| seeker.position + seeker.facing * advance.min(room))
            .collect()
    }

    fn keep_watch(&mut self, pose: Pose) -> Twist {
        let eye = pose.then(self.lens.mount);
        let mut watch = self.watch.unwrap_or_else(|| self.plan_watch(pose.position));
        let turn = self
            .navigator
            .face(eye, self.threat.map_or(watch.edges[watch.next], |(seeker, _)| seeker.position));
        if turn.is_none() {
            watch.next = 1 - watch.next;
        }
        self.watch = Some(watch);
        turn.unwrap_or_default()
    }

    fn plan_watch(&self, post: Vec2) -> Watch {
        let board = &self.navigator.board;
        let offsets = board.stands.iter().map(|stand| stand.position - post);
        let ways_in: Vec<Vec2> = offsets
            .filter(|way| {
                (SQUARE..self.lens.range).contains(&way.length())
                    && board.arena.is_clear(post, post + *way)
            })
            .collect();
        let middle = ways_in.iter().sum::<Vec2>().try_normalize().unwrap_or(Vec2::X);
        let widest =
            ways_in.iter().map(|&way| angle::between(middle, way).abs()).fold(0.0, f64::max);
        // Less than a quarter turn each way, or the short way between the edges would be the back.
        let swing = (widest - self.lens.field_of_view / 2.0).clamp(0.0, 1.5);
        Watch {
            post,
            edges: [swing, -swing].map(|turn| post + middle.rotate(angle::direction(turn))),
            next: 0,
        }
    }
}

impl Cover {
    fn new(board: &Board, lines: Arc<Sightlines>) -> Self {
        let mut is_on_loop = vec![false; lines.spots.len()];
        // Each hole in the floor is something that can be circled.
        for edge in board.region().rings()[1..].iter().flat_map(|hole| polygon::edges(hole)) {
            for spot in lines.near(edge.a.midpoint(edge.b), edge.length() / 2.0 + BY_A_LOOP) {
                is_on_loop[spot] |= edge.distance(lines.spots[spot].position) < BY_A_LOOP;
            }
        }
        let has_room =
            |position| board.router.roomy_parts(board.zone).any(|part| part.contains(position));
        let spots = lines
            .spots
            .iter()
            .enumerate()
            .filter(|(_, spot)| spot.is_reachable && has_room(spot.position));
        let greatest_exposure =
            lines.spots.iter().map(|spot| f64::from(spot.exposure)).fold(1.0, f64::max);
        let seen_from = |stand| lines.seen_all_round(stand).count() as f64;
        let widest_view = (0..board.stands.len()).map(seen_from).fold(1.0, f64::max);
        Self {
            places: spots.map(|(index, _)| (index, is_on_loop[index])).collect(),
            // Sight goes both ways, so a stand's exposure is the size of its own view.
            danger_at_stand: (0..board.stands.len())
                .map(|stand| seen_from(stand) / widest_view)
                .collect(),
            greatest_exposure,
            lines,
        }
    }
}
