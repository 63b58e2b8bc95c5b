//! Puts strokes in order, always going on to the nearest, and shares the tour among the robots.

use super::Params;
use super::strokes::Strokes;
use crate::arena::Arena;
use crate::behaviour::pilot::{Course, Waypoint};
use crate::behaviour::router::{Route, Router};
use crate::error::Result;
use crate::geometry::{Buckets, Pose, Vec2};
use std::collections::BTreeMap;

/// Of the entries that are nearest as the crow flies, this many are compared by their real routes.
const CANDIDATES: usize = 12;

/// One robot's part of the work.
pub struct Share {
    pub course: Course,
    /// How many of its last waypoints belong to lanes, and not to the wall pass.
    pub lane_waypoints: usize,
}

/// A share for each start. Robots that can reach each other split one tour into equal lengths.
pub fn plan(
    arena: &Arena,
    router: &Router,
    radius: f64,
    params: Params,
    starts: &[Pose],
) -> Result<Vec<Share>> {
    let mut zones: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    for (rank, start) in starts.iter().enumerate() {
        zones.entry(router.zone(start.position)).or_default().push(rank);
    }
    let mut shares = BTreeMap::new();
    for (zone, ranks) in zones {
        let (mut wall_loops, mut lanes) = (Vec::new(), Vec::new());
        for part in zone.into_iter().flat_map(|zone| router.roomy_parts(zone)) {
            let strokes = Strokes::new(arena, part, radius, params)?;
            wall_loops.extend(strokes.wall_loops);
            lanes.extend(strokes.lanes);
        }
        let mut tour = Tour::new(router, starts[ranks[0]].position, params.wall_gap);
        tour.visit(&wall_loops, true);
        let first_lane = tour.waypoints.len();
        tour.visit(&lanes, false);

        for (rank, part) in ranks.iter().zip(tour.split(ranks.len())) {
            let (start, own) = (starts[*rank].position, &tour.waypoints[part.clone()]);
            let approach = router.route(start, own[0].position, f64::INFINITY);
            let waypoints = approach.map_or(Vec::new(), |way| [&way.waypoints, &own[1..]].concat());
            let share = Share {
                course: Course::new(start, waypoints),
                lane_waypoints: part.end.saturating_sub(first_lane),
            };
            shares.insert(*rank, share);
        }
    }
    Ok(shares.into_values().collect())
}

struct Tour<'a> {
    router: &'a Router,
    slack: f64,
    /// The first is the start.
    waypoints: Vec<Waypoint>,
}

/// A point at which a stroke can be begun.
struct Entry {
    point: Vec2,
    stroke: usize,
    index: usize,
}

impl<'a> Tour<'a> {
    fn new(router: &'a Router, position: Vec2, slack: f64) -> Self {
        Self { router, slack, waypoints: vec![Waypoint { position, slack }] }
    }

    /// Adds every stroke. A loop can be begun at any point and a lane at either end.
    fn visit(&mut self, strokes: &[Vec<Vec2>], are_loops: bool) {
        let mut entries = Entries::new(strokes);
        for _ in strokes {
            let here = self.waypoints[self.waypoints.len() - 1].position;
            let candidates = entries.nearest(here, are_loops);
            let Some((entry, route)) = self.best_route(here, &candidates) else {
                // None can be reached after all, so the nearest is given up.
                let nearest = candidates[0].stroke;
                entries.remove(nearest);
                continue;
            };
            let (stroke, points) = (entry.stroke, &strokes[entry.stroke]);
            let legs = if are_loops { points.len() } else { 1 };
            self.waypoints.extend(route.waypoints);
            self.waypoints.extend((1..=legs).map(|leg| Waypoint {
                position: points[(entry.index + leg) % points.len()],
                slack: self.slack,
            }));
            entries.remove(stroke);
        }
    }

    fn best_route<'e>(&self, here: Vec2, candidates: &[&'e Entry]) -> Option<(&'e Entry, Route)> {
        let mut best: Option<(&Entry, Route)> = None;
        for &entry in candidates {
            let limit = best.as_ref().map_or(f64::INFINITY, |(_, route)| route.length);
            if entry.point.distance(here) >= limit {
                break;
            }
            if let Some(route) = self.router.route(here, entry.point, limit) {
                best = Some((entry, route));
            }
        }
        best
    }

    /// Runs of waypoints of about equal length. Each begins where the one before it ends.
    fn split(&self, parts: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let mut total = 0.0;
        let mut distances = vec![total];
        for pair in self.waypoints.windows(2) {
            total += pair[0].position.distance(pair[1].position);
            distances.push(total);
        }
        let cut = move |part: usize| {
            let distance = total * (part as f64 / parts as f64);
            distances.partition_point(|&reached| reached < distance)
        };
        (0..parts).map(move |part| cut(part)..cut(part + 1) + 1)
    }
}

/// The entries of the strokes that are still to be driven.
struct Entries {
    entries: Vec<Entry>,
    index: Buckets,
    is_driven: Vec<bool>,
    strokes_left: usize,
}

impl Entries {
    fn new(strokes: &[Vec<Vec2>]) -> Self {
        let mut entries = Vec::new();
        for (stroke, points) in strokes.iter().enumerate() {
            let entry = |(index, &point)| Entry { point, stroke, index };
            entries.extend(points.iter().enumerate().map(entry));
        }
        let points: Vec<[Vec2; 1]> = entries.iter().map(|entry| [entry.point]).collect();
        Self {
            index: Buckets::new(&points),
            is_driven: vec![false; strokes.len()],
            strokes_left: strokes.len(),
            entries,
        }
    }

    fn remove(&mut self, stroke: usize) {
        self.is_driven[stroke] = true;
        self.strokes_left -= 1;
    }

    /// The nearest few as the crow flies, in order. A loop has so many that only its nearest counts.
    fn nearest(&self, here: Vec2, one_per_stroke: bool) -> Vec<&Entry> {
        let distance = |entry: &Entry| entry.point.distance(here);
        let mut reach = 1.0;
        loop {
            let mut found: Vec<&Entry> =
                (self.index.near(here, reach).map(|entry| &self.entries[entry]))
                    .filter(|entry| !self.is_driven[entry.stroke] && distance(entry) <= reach)
                    .collect();
            found.sort_by(|a, b| {
                let by_number = (a.stroke, a.index).cmp(&(b.stroke, b.index));
                distance(a).total_cmp(&distance(b)).then(by_number)
            });
            let mut seen = std::collections::BTreeSet::new();
            found.retain(|entry| {
                seen.insert((entry.stroke, if one_per_stroke { 0 } else { entry.index }))
            });
            if found.len() >= CANDIDATES.min(self.strokes_left) {
                found.truncate(CANDIDATES);
                return found;
            }
            reach *= 2.0;
        }
    }
}
