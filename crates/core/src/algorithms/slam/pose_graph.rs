//! Poses, and measurements of one from another. Optimising moves the poses to agree with the
//! measurements as well as they can, by Gauss-Newton (Grisetti and others, 2010).

use super::elimination::{self, Row};
use crate::world::geometry::{Pose, Vec2};
use glam::{DMat3, DVec3};
use std::collections::VecDeque;

const ITERATIONS: u32 = 8;
/// Metres or radians. It stops once no pose moves more.
const SETTLED: f64 = 2e-3;
/// An edge counts for half if its squared error is this many variances. So one false loop closure
/// cannot bend the map.
const OUTLYING: f64 = 9.0;

/// A pose, and how sure it is: the inverse of the covariance of ahead, left and turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub pose: Pose,
    pub information: DMat3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The earlier pose, and the later.
    pub ends: [usize; 2],
    /// The later, as the earlier sees it.
    pub measured: Estimate,
    pub closes_loop: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PoseGraph {
    pub poses: Vec<Pose>,
    pub edges: Vec<Edge>,
    /// For each pose, the edges that touch it.
    touching: Vec<Vec<usize>>,
    /// How many of the edges have been optimised.
    settled: usize,
}

impl Estimate {
    /// With these standard deviations.
    pub fn within(pose: Pose, metres: f64, radians: f64) -> Self {
        let deviations = DVec3::new(metres, metres, radians);
        Self { pose, information: DMat3::from_diagonal((deviations * deviations).recip()) }
    }

    /// As sure as it and another measurement are together.
    pub fn helped_by(self, other: Self) -> Self {
        Self { information: self.information + other.information, ..self }
    }

    /// With this much more error, from another cause.
    pub fn blurred(self, metres: f64, radians: f64) -> Self {
        let more = Self::within(self.pose, metres, radians).information.inverse();
        Self { information: (self.information.inverse() + more).inverse(), ..self }
    }
}

/// After a small step ahead, to the left and round.
pub fn moved(pose: Pose, step: DVec3) -> Pose {
    pose.then(Pose::new(step.truncate(), step.z)).tidied()
}

impl PoseGraph {
    pub fn add_pose(&mut self, pose: Pose) -> usize {
        self.poses.push(pose);
        self.touching.push(Vec::new());
        self.poses.len() - 1
    }

    pub fn add_edge(&mut self, edge: Edge) {
        edge.ends.iter().for_each(|&end| self.touching[end].push(self.edges.len()));
        self.edges.push(edge);
    }

    /// Where an edge would put its later end, as seen from where that is.
    pub fn surprise(&self, edge: &Edge) -> Pose {
        let [from, to] = edge.ends.map(|end| self.poses[end]);
        to.seeing(from.then(edge.measured.pose))
    }

    /// The poses, the nearest to `start` by the graph first, each with the edges that lead to it.
    pub fn nearest(&self, start: usize) -> impl Iterator<Item = (usize, usize)> {
        let (mut queue, mut is_found) =
            (VecDeque::from([(start, 0)]), vec![false; self.poses.len()]);
        is_found[start] = true;
        std::iter::from_fn(move || {
            let (pose, steps) = queue.pop_front()?;
            let ends = self.touching[pose].iter().flat_map(|&edge| self.edges[edge].ends);
            let new = ends.filter(|&end| !std::mem::replace(&mut is_found[end], true));
            queue.extend(new.map(|end| (end, steps + 1)));
            Some((pose, steps))
        })
    }

    /// Moves the poses that come after `last_fixed`.
    pub fn optimise(&mut self, last_fixed: usize) {
        for iteration in 0..ITERATIONS {
            // A new loop closure is far out until the poses have moved, and is not yet to be doubted.
            let doubted = if iteration < 2 { self.settled } else { self.edges.len() };
            let steps = elimination::solve(self.normal_equations(last_fixed + 1, doubted));
            if !steps.iter().all(|step| step.is_finite()) {
                break;
            }
            for (pose, &step) in self.poses[last_fixed + 1..].iter_mut().zip(&steps) {
                *pose = moved(*pose, step);
            }
            if steps.iter().all(|step| step.abs().max_element() < SETTLED) {
                break;
            }
        }
        self.settled = self.edges.len();
    }

    fn normal_equations(&self, first: usize, doubted: usize) -> Vec<Row> {
        let mut rows = vec![Row::EMPTY; self.poses.len() - first];
        for (pose, row) in (first..).zip(&mut rows) {
            for &index in &self.touching[pose] {
                let edge = &self.edges[index];
                let (error, slopes) = self.linearised(edge);
                let mut information = edge.measured.information;
                if edge.closes_loop && index < doubted {
                    information *= OUTLYING / (OUTLYING + error.dot(information * error));
                }
                let own = usize::from(edge.ends[1] == pose);
                let weighted = slopes[own].transpose() * information;
                row.diagonal += weighted * slopes[own];
                row.right_side -= weighted * error;
                if let Some(column) = edge.ends[1 - own].checked_sub(first) {
                    row.add(column, weighted * slopes[1 - own]);
                }
            }
        }
        rows
    }

    /// An edge's error, and how that changes with a step of each end.
    fn linearised(&self, edge: &Edge) -> (DVec3, [DMat3; 2]) {
        let (measured, [from, to]) = (edge.measured.pose, edge.ends.map(|end| self.poses[end]));
        let between = from.seeing(to);
        let error = measured.seeing(between);
        let slope = |ahead: Vec2, turn: Vec2| {
            DMat3::from_cols(ahead.extend(0.0), ahead.perp().extend(0.0), turn.extend(1.0))
        };
        let [ahead, turn] =
            [Vec2::X, between.position.perp()].map(|it| measured.vector_to_local(it));
        (error.to_array().into(), [-slope(ahead, turn), slope(error.facing, Vec2::ZERO)])
    }
}
