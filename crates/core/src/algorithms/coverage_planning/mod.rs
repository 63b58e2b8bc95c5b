//! Plans a closed tour that sweeps a floor: a pass along every wall, and lanes across the rest.
//!
//! That leaves nothing out. Floor within one width of a wall is swept by the wall pass. Any other
//! spot has free space for a radius all round it, so a lane can be driven within reach of it.
//!
//! 1. `walls` traces the wall pass, and cuts it into short strokes.
//! 2. `directions` finds the building's axes, and `rooms` cuts the floor at its doors.
//! 3. `regions` joins or splits rooms into the regions that are cheapest to sweep, each in its own
//!    direction, and `stripes` lays the lanes in each.
//! 4. `order` finds a short way through all the strokes, by the distances in `links`.
//! 5. `trim` cuts the corners that sweep next to nothing, counting on a `tally`.
//! 6. `share` divides the tour among the cleaners.

mod directions;
mod links;
mod order;
mod regions;
mod rooms;
mod share;
pub mod stages;
mod stripes;
mod tally;
mod trim;
mod walls;

pub use share::{Round, share};

use crate::algorithms::path_following::Waypoint;
use crate::algorithms::paths::{ArenaCache, FreeSpace, Router};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::parameter::{number, parameters};
use crate::world::arena::Arena;
use crate::world::geometry::{Bounds, Mask, Segment, Vec2, polygon};
use std::sync::{Arc, OnceLock};
use trim::Trimmer;

/// What it costs to get from one lane to the next, in widths of travel.
const TURN: f64 = 1.5;
/// A lane is not worth driving for a strip narrower than this share of the robot's width.
const LEAST_STRIP: f64 = 0.02;
const SAME_PLACE: f64 = 1e-5;
/// A wide berth is this many radii from the walls, and is worth a way this many times as long.
const WIDE_BERTH: f64 = 0.25;
const DETOUR: f64 = 1.25;

parameters! {
    pub struct Params {
        /// The share of the robot's width by which each lane overlaps the last, at the least.
        overlap: f64 = number(0.01, "", 0.0, 0.9),
        /// The gap kept to walls. A wider one allows faster corners, and leaves a strip unswept.
        wall_gap: f64 = number(0.002, "m", 0.001, 0.5),
        /// The wall pass drives straight past dents shallower than this, if it has the floor to spare.
        smoothing: f64 = number(0.004, "m", 0.0, 0.5),
        /// The share of the floor that may be left: the strip along the walls, and then scraps
        /// that take far to drive to.
        spare: f64 = number(0.004, "", 0.0, 0.1),
    }
}

/// Why a stretch is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Wall,
    Lane,
    Transit,
    Homing,
}

/// A line that must be driven, in either direction.
#[derive(Clone, Debug)]
struct Stroke {
    points: Vec<Vec2>,
    job: Job,
}

/// A point of a tour, with the job of the leg that ends at it.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub waypoint: Waypoint,
    pub job: Job,
}

/// A floor, true or believed, as one size of cleaner can use it.
#[derive(Clone, Debug)]
pub struct Site {
    arena: Arc<Arena>,
    pub router: Router,
    pub radius: f64,
    params: Params,
    /// Where the robot fits with a wide berth. Made on first use.
    wide: Arc<OnceLock<Option<FreeSpace>>>,
    keeps_wide: bool,
}

impl Site {
    pub fn new(map: &ArenaCache, radius: f64, params: Params) -> Result<Self> {
        stages::TRACING.begin();
        let router = Router::new(map, radius, params.wall_gap)?;
        let (arena, wide) = (map.arena().clone(), Arc::default());
        Ok(Self { arena, router, radius, params, wide, keeps_wide: false })
    }

    /// The same floor, with ways that give the walls a wide berth where they can. Those take the
    /// time that they should, even on a map that is a little wrong.
    pub fn keeping_wide(self) -> Self {
        Self { keeps_wide: true, ..self }
    }

    /// The tour of one of the router's zones, less what is already `swept`. It ends where it
    /// begins, and is empty if nothing is worth sweeping.
    pub fn tour(&self, map: &ArenaCache, zone: usize, swept: Option<&Mask>) -> Result<Vec<Stop>> {
        stages::TRACING.report(2, 3);
        let parts = self.router.roomy_parts(zone);
        let rings: Vec<Vec<Vec2>> = parts.flat_map(|part| part.rings()).cloned().collect();
        self.check_size(&rings)?;
        // Lanes are laid on rows, and reach a little into the wall pass to allow for that.
        let overlap = 0.45 * self.spacing() / stripes::ROWS_PER_LANE as f64;
        let beyond_wall_pass = map.free_space(self.width() + self.params.wall_gap - overlap)?;
        let middle: Vec<Vec<Vec2>> = (beyond_wall_pass.regions().iter())
            .filter(|part| self.router.region(zone).contains(part.rings()[0][0]))
            .flat_map(|part| part.rings())
            .cloned()
            .collect();

        let (mut strokes, left_by_walls) = walls::strokes(self, &rings);
        let lanes = regions::lanes(self, &rings, &middle, swept);
        strokes.extend(
            lanes.iter().map(|lane| Stroke { points: vec![lane.a, lane.b], job: Job::Lane }),
        );

        let mut trimmer = Trimmer::new(self, Bounds::around(rings.into_iter().flatten()), swept);
        trimmer.iter_mut().for_each(|trimmer| trimmer.drop_idle(&mut strokes, left_by_walls));
        let mut tour = self.subdivided(&self.joined(&order::order(self, strokes)));
        trimmer.iter_mut().for_each(|trimmer| trimmer.tighten(&mut tour));
        Ok(tour)
    }

    pub fn width(&self) -> f64 {
        2.0 * self.radius
    }

    pub fn wall_gap(&self) -> f64 {
        self.params.wall_gap
    }

    /// The way between two places. On a believed map either may lie a little inside a wall.
    pub fn way(&self, from: Vec2, to: Vec2) -> Option<Vec<Waypoint>> {
        let shortest = self.shortest_way(from, to)?;
        let wide = self.keeps_wide.then(|| {
            let points = [from].into_iter().chain(shortest.iter().map(|it| it.position));
            self.wide_way(from, to, DETOUR * polygon::chain_length(&Vec::from_iter(points)))
        });
        Some(wide.flatten().unwrap_or(shortest))
    }

    fn wide_way(&self, from: Vec2, to: Vec2, limit: f64) -> Option<Vec<Waypoint>> {
        let berth = WIDE_BERTH * self.radius + self.wall_gap();
        let space = self.wide.get_or_init(|| FreeSpace::new(&self.arena, self.radius + berth).ok());
        space.as_ref()?.regions().iter().find_map(|region| {
            let reach = 2.0 * self.width();
            let (start, end) = (region.nearest(from, reach)?, region.nearest(to, reach)?);
            let middle = region.path(start, end, limit)?.into_iter().skip(1);
            let mut way = self.shortest_way(from, start)?;
            way.extend(middle.map(|position| Waypoint { position, slack: berth / 2.0 }));
            way.extend(self.shortest_way(end, to)?);
            let points = Vec::from_iter([from].into_iter().chain(way.iter().map(|it| it.position)));
            (polygon::chain_length(&points) <= limit).then_some(way)
        })
    }

    fn shortest_way(&self, from: Vec2, to: Vec2) -> Option<Vec<Waypoint>> {
        let region = self.router.region(self.zone_near(from)?);
        let (start, end) = (region.nearest(from, self.radius)?, region.nearest(to, self.radius)?);
        let mut way = self.router.route(start, end, f64::INFINITY)?.waypoints;
        let step = |position| Waypoint { position, slack: self.wall_gap() };
        way.insert(0, step(start));
        way.push(step(to));
        way.dedup_by(|a, b| a.position.distance(b.position) < SAME_PLACE);
        way.drain(..usize::from(start.distance(from) < SAME_PLACE));
        Some(way)
    }

    /// The zone that holds a place, or else the largest within a radius of it.
    pub fn zone_near(&self, place: Vec2) -> Option<usize> {
        self.router.zone(place).or_else(|| self.router.zone_within(place, self.radius))
    }

    /// Whether the robot can drive straight along a path, this far from every wall.
    pub fn is_free(&self, path: Segment, gap: f64) -> bool {
        let berth = self.radius + gap;
        self.arena.clearance(path.a, berth) >= berth
            && self.arena.sweep(path.a, path.vector(), berth).is_none()
    }

    fn spacing(&self) -> f64 {
        self.width() * (1.0 - self.params.overlap)
    }

    fn check_size(&self, rings: &[Vec<Vec2>]) -> Result<()> {
        let area: f64 = rings.iter().map(|ring| polygon::signed_area(ring)).sum();
        let walls: f64 = rings.iter().map(|ring| polygon::chain_length(ring)).sum();
        if (area / self.spacing() + walls) / self.width() <= limits::TOUR_WIDTHS {
            return Ok(());
        }
        Err(Error::new(format!(
            "sweeping this floor takes a path of more than {} robot widths; \
             use a wider robot, less overlap or a smaller map",
            limits::TOUR_WIDTHS
        )))
    }

    /// The strokes with the routes between them, and from the last back to the first.
    fn joined(&self, strokes: &[Stroke]) -> Vec<Stop> {
        let slack = self.params.wall_gap;
        let stop = |position, job| Stop { waypoint: Waypoint { position, slack }, job };
        let Some(start) = strokes.first().map(|stroke| stroke.points[0]) else {
            return Vec::new();
        };
        let homeward = Stroke { points: vec![start], job: Job::Transit };
        let mut tour = vec![stop(start, Job::Transit)];
        for (done, stroke) in strokes.iter().chain([&homeward]).enumerate() {
            stages::ROUTING.report(done, strokes.len());
            let here = tour[tour.len() - 1].waypoint.position;
            let Some(route) = self.router.route(here, stroke.points[0], f64::INFINITY) else {
                continue;
            };
            // The step from one lane to the next is a part of sweeping.
            let job = if route.length < 3.0 * self.width() { stroke.job } else { Job::Transit };
            tour.extend(route.waypoints.into_iter().map(|waypoint| Stop { waypoint, job }));
            tour.extend(stroke.points[1..].iter().map(|&point| stop(point, stroke.job)));
        }
        tour
    }

    /// The same tour in legs of at most a width, so that it can be trimmed or cut anywhere.
    fn subdivided(&self, tour: &[Stop]) -> Vec<Stop> {
        let mut short: Vec<Stop> = tour.first().copied().into_iter().collect();
        for pair in tour.windows(2) {
            let leg = Segment::new(pair[0].position(), pair[1].position());
            short.extend(leg.divided(self.width()).map(|position| pair[1].moved_to(position)));
        }
        short
    }
}

impl Stop {
    pub fn position(&self) -> Vec2 {
        self.waypoint.position
    }

    fn moved_to(self, position: Vec2) -> Self {
        Self { waypoint: Waypoint { position, ..self.waypoint }, ..self }
    }
}
