//! One goal in a run, and how far the robots have got with it.

use crate::api::task::Truth;
use crate::robot::Body;
use crate::scenario::format::{GoalSpec, Rule};
use crate::world::geometry::{Segment, Vec2, polygon};
use crate::world::scenery::{Scenery, Zone};
use std::ops::Range;

/// A tape is driven along by passing each of at most this many points on it.
const MOST_POSTS: f64 = 500.0;
/// A robot has stopped once it has been slower than this many m/s for this many seconds.
const STANDSTILL: (f64, f64) = (0.005, 1.0);

pub struct Goal {
    pub aim: Aim,
    /// The ids of the robots that it is for.
    pub robots: Range<u32>,
    pub points: f64,
    /// Such as "Visit kitchen", and "visited kitchen".
    pub wording: [String; 2],
}

pub enum Aim {
    /// A zone to avoid is one of these too, with points below 0.
    Enter(Zone),
    /// With the object's number.
    Bring(usize, Zone),
    StayOn(Track),
    StopIn(Zone),
    FinishIn(Zone),
}

pub struct Track {
    line: Vec<Vec2>,
    pub within: f64,
    /// Points all along it.
    pub posts: Vec<Vec2>,
}

#[derive(Clone, Default)]
pub struct Progress {
    /// When it was met.
    pub met: Option<f64>,
    /// For each of its robots: the posts that it has passed since it last strayed, if it is on the track.
    passed: Vec<Vec<bool>>,
    /// Likewise, whether it has been outside the zone to finish in.
    has_left: Vec<bool>,
    /// Likewise, since when it has stood still in the zone to stop in.
    stopped_at: Vec<Option<f64>>,
}

impl Goal {
    /// `None` only if the scenario has not been checked.
    pub fn new(spec: &GoalSpec, scenery: &Scenery, robots: u32) -> Option<Self> {
        let (zone, points) = (|name| scenery.zone(name).cloned(), spec.points?);
        let (aim, task, deed) = match spec.rule()? {
            Rule::Visit(name) => {
                (Aim::Enter(zone(name)?), format!("Visit {name}"), format!("visited {name}"))
            }
            Rule::Avoid(name) => {
                (Aim::Enter(zone(name)?), format!("Avoid {name}"), format!("entered {name}"))
            }
            Rule::StopIn(name) => {
                (Aim::StopIn(zone(name)?), format!("Stop in {name}"), format!("stopped in {name}"))
            }
            Rule::FinishIn(name) => (
                Aim::FinishIn(zone(name)?),
                format!("Finish in {name}"),
                format!("finished in {name}"),
            ),
            Rule::Bring { object, to } => {
                let number = scenery.objects.iter().position(|it| it.name == object)?;
                (
                    Aim::Bring(number, zone(to)?),
                    format!("Bring {object} to {to}"),
                    format!("brought {object} to {to}"),
                )
            }
            Rule::StayOn(name) => {
                let tape =
                    scenery.surface.markings.iter().find(|it| it.name.as_deref() == Some(name))?;
                let deed = if points < 0.0 { "strayed from" } else { "drove all along" };
                (
                    Aim::StayOn(Track::new(&tape.points, spec.within?)),
                    format!("Stay on {name}"),
                    format!("{deed} {name}"),
                )
            }
        };
        let task = spec.robot.map_or_else(|| task.clone(), |id| format!("{task}, with robot {id}"));
        let robots =
            spec.robot.map_or(0..robots, |id| id.min(robots)..id.saturating_add(1).min(robots));
        Some(Self { aim, robots, points, wording: [task, deed] })
    }

    pub fn gives_points(&self) -> bool {
        self.points > 0.0
    }

    /// Whether it waits for its turn, in a mission that is done in order.
    pub fn takes_its_turn(&self) -> bool {
        self.gives_points() && matches!(self.aim, Aim::Enter(_) | Aim::Bring(..) | Aim::StopIn(_))
    }

    pub fn zone(&self) -> Option<&Zone> {
        match &self.aim {
            Aim::Enter(zone) | Aim::Bring(_, zone) | Aim::StopIn(zone) | Aim::FinishIn(zone) => {
                Some(zone)
            }
            Aim::StayOn(_) => None,
        }
    }

    /// The robot that has met it in this tick, if one has. `is_the_end` if nothing else is left to do.
    pub fn judge(&self, progress: &mut Progress, truth: &Truth, is_the_end: bool) -> Option<u32> {
        let robots = || self.robots.clone().map(|id| (id, &truth.bodies[id as usize]));
        match &self.aim {
            Aim::Enter(zone) => robots().find(|(_, body)| has_entered(zone, body)).map(|it| it.0),
            Aim::Bring(object, zone) => {
                let centre = truth.objects[*object].solid.centre();
                let away = |(_, body): &(u32, &Body)| body.pose.position.distance(centre).to_bits();
                robots().filter(|_| zone.contains(centre)).min_by_key(away).map(|it| it.0)
            }
            Aim::StayOn(track) => {
                progress.passed.resize(self.robots.len(), Vec::new());
                let mut robots = robots().zip(&mut progress.passed);
                robots.find_map(|((id, body), passed)| {
                    let was_on = !passed.is_empty();
                    track.follow(body, passed);
                    let is_met = match self.points < 0.0 {
                        true => was_on && passed.is_empty(),
                        false => !passed.is_empty() && !passed.contains(&false),
                    };
                    is_met.then_some(id)
                })
            }
            Aim::StopIn(zone) => {
                progress.stopped_at.resize(self.robots.len(), None);
                robots().zip(&mut progress.stopped_at).find_map(|((id, body), since)| {
                    let is_in = zone.contains(body.pose.position);
                    let is_still = is_in && body.velocity.linear.length() < STANDSTILL.0;
                    *since = since.or(Some(truth.time)).filter(|_| is_still);
                    let has_stood = since.is_some_and(|it| truth.time - it >= STANDSTILL.1 - 1e-9);
                    (has_stood || is_in && truth.robots.is_done(id)).then_some(id)
                })
            }
            Aim::FinishIn(zone) => {
                progress.has_left.resize(self.robots.len(), false);
                let mut all_in = true;
                for ((_, body), has_left) in robots().zip(&mut progress.has_left) {
                    *has_left |= !zone.contains(body.previous);
                    all_in &= zone.contains(body.pose.position);
                }
                let is_earned = is_the_end && all_in && progress.has_left.contains(&true);
                is_earned.then_some(self.robots.start)
            }
        }
    }
}

/// A fast robot may cross a narrow zone between two ticks.
fn has_entered(zone: &Zone, body: &Body) -> bool {
    let path = Segment::new(body.previous, body.pose.position);
    zone.contains(path.b) || polygon::edges(&zone.outline).any(|edge| edge.crosses(&path))
}

impl Track {
    fn new(line: &[Vec2], within: f64) -> Self {
        let spacing = (within / 2.0).max(polygon::chain_length(line) / MOST_POSTS);
        let mut posts = vec![line[0]];
        for point in polygon::legs(line).flat_map(|leg| leg.divided(spacing)) {
            if posts.last().is_some_and(|last| last.distance(point) >= spacing / 2.0) {
                posts.push(point);
            }
        }
        Self { line: line.to_vec(), within, posts }
    }

    /// Notes the posts that a robot has just passed, or forgets them all if it has strayed.
    fn follow(&self, body: &Body, passed: &mut Vec<bool>) {
        let path = Segment::new(body.previous, body.pose.position);
        if polygon::legs(&self.line).all(|leg| leg.distance(path.b) > self.within) {
            return passed.clear();
        }
        passed.resize(self.posts.len(), false);
        // A robot that keeps to the inside of a corner is this far from the corner itself.
        let reach = self.within * std::f64::consts::SQRT_2;
        for (is_passed, &post) in passed.iter_mut().zip(&self.posts) {
            *is_passed |= path.distance(post) <= reach;
        }
    }
}
