//! Graph SLAM: a map, and the robot's place in it, from odometry and a laser alone.
//!
//! 1. Each [`Scan`] is matched against the last few. A coarse `search` finds the pose, and `icp`
//!    refines it. That drifts, though far less than the wheels do.
//! 2. Every so often a scan is kept as a keyframe, and its pose joins the `pose_graph`.
//! 3. When a keyframe matches one from long before, that is a `loop_closure`. Optimising the graph
//!    then spreads the drift back along the loop, and the map snaps straight.

mod elimination;
mod icp;
mod loop_closure;
mod occupancy;
mod pose_graph;
mod scan;
mod search;
mod submap;
#[cfg(test)]
mod tests;

pub use occupancy::Occupancy;
pub use pose_graph::{Edge, PoseGraph};
pub use scan::{Point, Scan};
pub use search::Window;

use crate::world::geometry::Pose;
use icp::Fit;
use pose_graph::Estimate;
use std::sync::Arc;
use submap::Submap;

/// A scan becomes a keyframe once the robot is farther than this from the last.
const KEYFRAME_STEP: Window = Window { distance: 0.5, turn: 0.4 };
/// But not if this share of it is on the map already, and a keyframe is within so many metres. So the
/// graph grows with the floor, and not with time.
const FAMILIAR: f64 = 0.9;
const SPARSEST: f64 = 1.0;
/// A scan is matched against this many keyframes, the nearest by the graph.
const RECENT: usize = 16;
/// Metres and radians of error in a match that no number of points can average away.
const MATCH_ERROR: (f64, f64) = (0.01, 0.002);
/// If less than this share of a scan fits, the wheels may have slipped, and the search is widened.
const LOST: f64 = 0.4;
const SLIPPED: Window = Window { distance: 1.0, turn: 1.0 };
/// The whole graph is optimised each time that it has grown by this factor, so that the work stays linear.
const GROWTH: f64 = 1.2;

/// One map, made by any number of robots.
#[derive(Clone, Debug, Default)]
pub struct Slam {
    /// It has a pose for each keyframe.
    pub graph: PoseGraph,
    pub keyframes: Vec<Keyframe>,
    robots: Vec<Robot>,
    /// The number of keyframes when the whole graph was last optimised.
    optimised_at: usize,
}

#[derive(Clone, Debug)]
pub struct Keyframe {
    pub scan: Arc<Scan>,
    /// Whose it is, and how many that robot had made before it.
    robot: usize,
    rank: usize,
}

/// A pose that is held as an offset from a keyframe, and so follows when the map is mended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchored {
    pub keyframe: usize,
    pub offset: Pose,
}

#[derive(Clone, Debug)]
struct Robot {
    keyframes: Vec<usize>,
    place: Anchored,
    /// What its odometry read there.
    odometry: Pose,
    /// The keyframes round it, as the one that it goes by sees them.
    submap: Arc<Submap>,
    unconfirmed: Vec<Edge>,
}

impl Slam {
    /// Adds a robot with its first readings, and gives its number. `start` sets the map's frame if it
    /// is the first, and otherwise says roughly where in that frame it is.
    pub fn add_robot(&mut self, start: Pose, odometry: Pose, scan: Scan) -> usize {
        let (robot, keyframe) = (self.robots.len(), self.graph.add_pose(start));
        if keyframe > 0 {
            let measured =
                Estimate::within(self.graph.poses[0].seeing(start), MATCH_ERROR.0, MATCH_ERROR.1);
            self.graph.add_edge(Edge { ends: [0, keyframe], measured, closes_loop: false });
        }
        self.robots.push(Robot {
            keyframes: vec![keyframe],
            place: Anchored { keyframe, offset: Pose::ORIGIN },
            odometry,
            submap: Arc::new(Submap::new(&scan.points)),
            unconfirmed: Vec::new(),
        });
        self.keyframes.push(Keyframe { scan: Arc::new(scan), robot, rank: 0 });
        robot
    }

    /// Takes in a robot's next readings.
    pub fn update(&mut self, robot: usize, odometry: Pose, scan: Scan) {
        let state = &mut self.robots[robot];
        let fit = state.track(state.odometry.seeing(odometry), &scan);
        (state.place.offset, state.odometry) = (fit.estimate.pose, odometry);
        let place = state.place;
        if KEYFRAME_STEP.holds(place.offset) {
            return;
        }
        match self.keyframe_near(place).filter(|_| fit.share >= FAMILIAR) {
            Some(keyframe) if keyframe == place.keyframe => {}
            Some(keyframe) => self.anchor(robot, keyframe, self.pose(place)),
            None => self.add_keyframe(robot, fit.estimate, scan),
        }
    }

    /// Where a robot is, if its odometry now reads this.
    pub fn place(&self, robot: usize, odometry: Pose) -> Anchored {
        let Robot { place, odometry: before, .. } = self.robots[robot];
        Anchored { offset: place.offset.then(before.seeing(odometry)), ..place }
    }

    pub fn pose(&self, place: Anchored) -> Pose {
        self.graph.poses[place.keyframe].then(place.offset)
    }

    pub fn loop_closures(&self) -> impl Iterator<Item = &Edge> {
        self.graph.edges.iter().filter(|edge| edge.closes_loop)
    }

    /// Optimises the whole graph.
    pub fn optimise(&mut self) {
        self.optimised_at = self.keyframes.len();
        self.graph.optimise(0);
    }

    fn add_keyframe(&mut self, robot: usize, estimate: Estimate, scan: Scan) {
        let last = self.robots[robot].place;
        let new = self.graph.add_pose(self.pose(last));
        let by_wheels = believed(estimate.pose, wheel_error(estimate.pose));
        let measured = estimate.helped_by(by_wheels).blurred(MATCH_ERROR.0, MATCH_ERROR.1);
        self.graph.add_edge(Edge { ends: [last.keyframe, new], measured, closes_loop: false });
        let own = &mut self.robots[robot].keyframes;
        self.keyframes.push(Keyframe { scan: Arc::new(scan), robot, rank: own.len() });
        own.push(new);

        self.close_loops(robot, new);
        if self.keyframes.len() as f64 >= GROWTH * self.optimised_at as f64 {
            self.optimise();
        }
        self.anchor(robot, new, self.graph.poses[new]);
    }

    /// Has a robot that is at `pose` find its way by this keyframe and those round it.
    fn anchor(&mut self, robot: usize, keyframe: usize, pose: Pose) {
        let submap = Submap::new(&self.points_of(&self.around(keyframe, RECENT), keyframe));
        let place = Anchored { keyframe, offset: self.graph.poses[keyframe].seeing(pose).tidied() };
        (self.robots[robot].place, self.robots[robot].submap) = (place, Arc::new(submap));
    }

    /// The nearest keyframe of the submap, if it is near enough to stand in for a new one.
    fn keyframe_near(&self, place: Anchored) -> Option<usize> {
        let here = self.pose(place).position;
        let distance = |keyframe: usize| self.graph.poses[keyframe].position.distance(here);
        let around = self.around(place.keyframe, RECENT).into_iter();
        let nearest = around.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|&keyframe| distance(keyframe) < SPARSEST)
    }

    /// So many keyframes: this one, and the nearest to it by the graph.
    fn around(&self, keyframe: usize, count: usize) -> Vec<usize> {
        self.graph.nearest(keyframe).take(count).map(|it| it.0).collect()
    }
}

impl Robot {
    /// Matches a scan that was taken after the wheels had moved so much.
    fn track(&self, moved: Pose, scan: &Scan) -> Fit {
        let guess = self.place.offset.then(moved).tidied();
        let fit_within = |window: Window| {
            let found = self.submap.field.search(&scan.points, guess, window);
            self.submap.surfaces.align(&scan.points, found.pose, believed(guess, window))
        };
        let fit = fit_within(wheel_error(moved));
        let wider = (fit.share < LOST).then(|| fit_within(SLIPPED));
        wider.filter(|wider| wider.share > LOST.max(1.5 * fit.share)).unwrap_or(fit)
    }
}

/// The most by which poor odometry misjudges a move.
fn wheel_error(moved: Pose) -> Window {
    let (distance, turn) = (moved.position.length(), moved.heading().abs());
    Window {
        distance: (0.1 + 0.3 * distance + 0.2 * turn).min(SLIPPED.distance),
        turn: (0.1 + 0.25 * distance + 0.3 * turn).min(SLIPPED.turn),
    }
}

/// A window is three standard deviations.
fn believed(pose: Pose, window: Window) -> Estimate {
    Estimate::within(pose, window.distance / 3.0, window.turn / 3.0)
}
