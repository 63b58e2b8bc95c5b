//! Where a bag's frames are: the laser on the robot, and the robot by its odometry.

use super::messages::Transform;
use crate::plausible;
use botyard_core::base::sort::SortByNumber;
use botyard_core::world::geometry::{Pose, Vec2, angle};
use glam::{DAffine2, DAffine3};
use std::collections::BTreeMap;

/// A tree of frames that is deeper than this has a cycle.
const DEEPEST: usize = 64;
/// Metres from the robot within which a laser must be.
const FARTHEST_MOUNTING: f64 = 100.0;

/// Each frame's parent, and where in that it was first seen.
#[derive(Default)]
pub struct Tree(BTreeMap<String, (String, DAffine3)>);

/// One frame's poses over time.
#[derive(Default)]
pub struct Track {
    pub frame: String,
    poses: Vec<(f64, Pose)>,
}

impl Tree {
    pub fn add(&mut self, transform: &Transform) {
        if let Some(affine) = transform.placement.affine() {
            let parent = || (bare(&transform.header.frame).to_owned(), affine);
            self.0.entry(bare(&transform.child).to_owned()).or_insert_with(parent);
        }
    }

    /// How one frame lies in another, seen from above. `None` if nothing joins them.
    pub fn mounting(&self, frame: &str, base: &str) -> Option<DAffine2> {
        let bases = Vec::from_iter(self.ancestors(base));
        let DAffine3 { matrix3: axes, translation } =
            self.ancestors(frame).find_map(|(name, own)| {
                Some(bases.iter().find(|it| it.0 == name)?.1.inverse() * own)
            })?;
        let [x, y, place] = [axes.x_axis, axes.y_axis, translation].map(|it| it.truncate());
        (place.length() < FARTHEST_MOUNTING).then(|| DAffine2::from_cols(x, y, place))
    }

    /// A frame and all above it, each with where the first lies in it.
    pub fn ancestors<'a>(&'a self, frame: &'a str) -> impl Iterator<Item = (&'a str, DAffine3)> {
        let up = |&(name, below): &(&str, DAffine3)| {
            self.0.get(name).map(|(parent, own)| (parent.as_str(), *own * below))
        };
        std::iter::successors(Some((bare(frame), DAffine3::IDENTITY)), up).take(DEEPEST)
    }
}

impl Track {
    pub fn add(&mut self, transform: &Transform) {
        bare(&transform.child).clone_into(&mut self.frame);
        let pose = transform.placement.affine().and_then(|DAffine3 { matrix3, translation }| {
            plausible(translation.x, translation.y, angle::of(matrix3.x_axis.truncate()))
        });
        self.poses.extend(pose.map(|pose| (transform.header.stamp.seconds(), pose)));
    }

    /// A transform that is given once only fixes one frame in another.
    pub fn moves(&self) -> bool {
        self.poses.len() > 1
    }

    pub fn sort(&mut self) {
        self.poses.sort_by_number(|it| it.0);
    }

    pub fn overlaps(&self, from: f64, to: f64) -> bool {
        self.poses
            .first()
            .zip(self.poses.last())
            .is_some_and(|(first, last)| first.0 <= to && from <= last.0)
    }

    /// Interpolated. Past either end, it stands still.
    pub fn at(&self, time: f64) -> Option<Pose> {
        let next = self.poses.partition_point(|it| it.0 <= time);
        let (Some(&(begin, from)), Some(&(end, to))) =
            (self.poses.get(next.wrapping_sub(1)), self.poses.get(next))
        else {
            return Some(self.poses.get(next.saturating_sub(1))?.1);
        };
        let share = (time - begin) / (end - begin);
        let turned = from.then(Pose::new(Vec2::ZERO, share * from.seeing(to).heading()));
        Some(Pose { position: from.position.lerp(to.position, share), ..turned })
    }
}

/// ROS 1 wrote a slash before a frame's name, and converted bags still have it.
pub fn bare(frame: &str) -> &str {
    frame.trim_start_matches('/')
}
