//! Recognises a place where a robot has been before, and ties the two visits together.
//!
//! The longer the way between the two through the graph, the more the map may have drifted, and the
//! wider the search. A match that would move the map much is believed only once a second one agrees.

use super::pose_graph::{Edge, Estimate};
use super::search::Window;
use super::submap::Submap;
use super::{MATCH_ERROR, RECENT, Slam};
use crate::base::sort::SortByNumber;

/// Metres within which an old keyframe is worth trying, besides the drift.
const NEAR: f64 = 3.0;
/// The window for a neighbour in the graph, what each step adds to it, and the widest.
const NARROWEST: Window = Window { distance: 0.2, turn: 0.04 };
const DRIFT: Window = Window { distance: 0.02, turn: 0.002 };
const WIDEST: Window = Window { distance: 5.0, turn: 0.4 };
/// How many poses are looked at in counting those steps.
const COUNTED: usize = 300;
/// Keyframes on each side of the old one that it is matched with, and newest ones that are searched with.
const AROUND: usize = 8;
const NEWEST: usize = 4;
/// A match must have this share of its points fit, and any rival at most this share of its score.
const LEAST_FIT: f64 = 0.5;
const RIVALRY: f64 = 0.9;
/// A match that moves the pose less than this is believed at once. Two agree within it.
const SLIGHT: Window = Window { distance: 0.25, turn: 0.05 };
/// One that moves it less than this needs only the newest poses to give way.
const TRIFLING: Window = Window { distance: 0.1, turn: 0.02 };

struct Visit {
    /// Its nearest keyframe, and the steps to that through the graph.
    keyframe: usize,
    steps: usize,
}

impl Slam {
    /// Looks for loops that end at a robot's newest keyframe.
    pub(super) fn close_loops(&mut self, robot: usize, new: usize) {
        let mut visits = self.visits_near(new);
        // The first visit holds the map together, and the farthest by the graph has the most to mend.
        let first = visits.first().map(|visit| visit.keyframe);
        visits.sort_by_number(|visit| -(visit.steps as f64));
        let chosen =
            visits.iter().enumerate().filter(|&(rank, it)| rank == 0 || Some(it.keyframe) == first);
        for (_, visit) in chosen {
            if let Some(edge) = self.match_visit(visit, new) {
                self.consider(robot, edge);
            }
        }
    }

    /// Each earlier time that any robot came by, the oldest first.
    fn visits_near(&self, new: usize) -> Vec<Visit> {
        let steps = Vec::from_iter(self.graph.nearest(new).take(COUNTED));
        let poses = &self.graph.poses;
        let distance = |old: usize| poses[old].position.distance(poses[new].position);
        let here = &self.keyframes[new];
        let mut near: Vec<Visit> = Vec::new();
        for keyframe in (0..new).filter(|&old| distance(old) < NEAR + WIDEST.distance) {
            let there = &self.keyframes[keyframe];
            let steps = steps.iter().find(|it| it.0 == keyframe).map(|it| it.1);
            let is_recent = there.robot == here.robot && there.rank + RECENT >= here.rank;
            if !is_recent || steps.is_none_or(|steps| steps > RECENT) {
                near.push(Visit { keyframe, steps: steps.unwrap_or(new - keyframe) });
            }
        }
        near.retain(|it| distance(it.keyframe) < NEAR + window_for(it.steps).distance / 2.0);
        near.sort_by_number(|it| self.keyframes[it.keyframe].robot as f64);
        let is_same_visit = |a: &Visit, b: &Visit| {
            let [a, b] = [a, b].map(|it| &self.keyframes[it.keyframe]);
            a.robot == b.robot && b.rank - a.rank <= AROUND
        };
        let nearest = |visit: &[Visit]| {
            let best = visit
                .iter()
                .min_by(|a, b| distance(a.keyframe).total_cmp(&distance(b.keyframe)))?;
            Some(Visit { ..*best })
        };
        near.chunk_by(is_same_visit).filter_map(nearest).collect()
    }

    fn match_visit(&self, visit: &Visit, new: usize) -> Option<Edge> {
        let (old, window) = (visit.keyframe, window_for(visit.steps));
        let (mut around, mut newest) = (self.around(old, 2 * AROUND + 1), self.around(new, NEWEST));
        newest.retain(|&keyframe| keyframe != old);
        around.retain(|keyframe| !newest.contains(keyframe));
        let submap = Submap::new(&self.points_of(&around, old));
        let guess = self.graph.poses[old].seeing(self.graph.poses[new]);

        let found = submap.field.search(&self.points_of(&newest, new), guess, window);
        let prior = Estimate::within(found.pose, window.distance, window.turn);
        let fit = submap.surfaces.align(&self.keyframes[new].scan.points, found.pose, prior);
        let is_sure = fit.share >= LEAST_FIT && found.rival <= RIVALRY * found.score;
        let measured = fit.estimate.helped_by(prior).blurred(MATCH_ERROR.0, MATCH_ERROR.1);
        is_sure.then_some(Edge { ends: [old, new], measured, closes_loop: true })
    }

    fn consider(&mut self, robot: usize, edge: Edge) {
        let ([old, new], surprise) = (edge.ends, self.graph.surprise(&edge));
        if !SLIGHT.holds(surprise) {
            let agrees = |other: &Edge| {
                let [poses, earlier] = [self.graph.poses[new], self.graph.poses[other.ends[1]]];
                let foretold = earlier.then(self.graph.surprise(other)).then(earlier.seeing(poses));
                other.ends[1] != new && SLIGHT.holds(foretold.seeing(poses.then(surprise)))
            };
            let rank = |edge: &Edge| self.keyframes[edge.ends[1]].rank;
            let unconfirmed = &mut self.robots[robot].unconfirmed;
            unconfirmed.retain(|other| rank(other) + RECENT > rank(&edge));
            let Some(index) = unconfirmed.iter().position(agrees) else {
                return unconfirmed.push(edge);
            };
            self.graph.add_edge(unconfirmed.remove(index));
        }
        self.graph.add_edge(edge);
        self.graph.optimise(if TRIFLING.holds(surprise) {
            new.saturating_sub(RECENT).max(old)
        } else {
            old
        });
    }
}

fn window_for(steps: usize) -> Window {
    Window {
        distance: (NARROWEST.distance + DRIFT.distance * steps as f64).min(WIDEST.distance),
        turn: (NARROWEST.turn + DRIFT.turn * steps as f64).min(WIDEST.turn),
    }
}
