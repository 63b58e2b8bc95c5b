//! A few keyframes' scans together, as something to match a scan against.

use super::Slam;
use super::icp::Surfaces;
use super::scan::{Point, REACH};
use super::search::LikelihoodField;

/// In the frame of one of its keyframes, so that it stays good when the graph moves that.
#[derive(Clone, Debug)]
pub struct Submap {
    pub field: LikelihoodField,
    pub surfaces: Surfaces,
}

impl Submap {
    pub fn new(points: &[Point]) -> Self {
        Self { field: LikelihoodField::new(points), surfaces: Surfaces::new(points) }
    }
}

impl Slam {
    /// The points of these keyframes, as `origin` sees them.
    pub(super) fn points_of(&self, keyframes: &[usize], origin: usize) -> Vec<Point> {
        let pose = |keyframe: usize| self.graph.poses[origin].seeing(self.graph.poses[keyframe]);
        let points = keyframes.iter().flat_map(|&it| self.keyframes[it].scan.seen_from(pose(it)));
        points.filter(|point| point.position.length() < REACH).collect()
    }
}
