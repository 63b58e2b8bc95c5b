//! What is shown of a real robot beside its twin.

use super::View;
use botyard_core::base::text::Fact;
use botyard_core::scenario::format::Recorded;
use botyard_core::world::geometry::{Pose, Vec2, polygon};
use botyard_core::world::sketch::{Ink, Layer, Shape, Sketch};

const MEASURED: Layer = Layer { name: "measured path", ink: Ink::Goal };
const RECKONED: Layer = Layer { name: "dead-reckoned path", ink: Ink::Missed };
const GHOST: Layer = Layer { name: "simulated ghost", ink: Ink::Belief };

impl View<'_> {
    /// The time limit, or the end of a recording that comes before it.
    pub fn latest_end(self) -> f64 {
        self.0.latest_end()
    }

    /// Whether a recording stands in for any real robot.
    pub fn is_replay(self) -> bool {
        self.0.scenario().document().recordings_of(Recorded::Readings).next().is_some()
    }

    pub(super) fn is_live(self) -> bool {
        self.0.real_robots().iter().any(|real_robot| real_robot.is_live())
    }

    pub(super) fn real_layers(self) -> &'static [Layer] {
        if self.0.real_robots().is_empty() { &[] } else { &[GHOST, RECKONED, MEASURED] }
    }

    pub(super) fn draw_real_robots(self, sketch: &mut Sketch) {
        let layer = |is_measured| if is_measured { MEASURED } else { RECKONED };
        for real_robot in self.0.real_robots() {
            let twin = &self.bodies()[real_robot.id as usize];
            let mut outline = |layer, pose: Pose, shape: fn(Vec<Vec2>) -> Shape<'static>| {
                sketch.add(layer, shape(polygon::circle(pose.position, 1.15 * twin.radius)));
                let nose =
                    [1.15, 1.6].map(|radii| pose.point_to_world(Vec2::X * radii * twin.radius));
                sketch.line(layer, nose);
            };
            let newest = real_robot.newest();
            let reported = real_robot.reported(&newest, twin, self.arena());
            outline(GHOST, real_robot.ghost, Shape::Outline);
            outline(layer(newest.telemetry.is_measured), reported, Shape::Zone);
            sketch.line(GHOST, real_robot.ghost_path.iter().copied());
            let path = Vec::from_iter(real_robot.reported_path.iter().copied());
            // It was carried across any gap as wide as itself.
            let is_joined = |a: &(Vec2, bool), b: &(Vec2, bool)| {
                a.1 == b.1 && a.0.distance(b.0) < 4.0 * twin.radius
            };
            for stretch in path.chunk_by(is_joined) {
                sketch.line(layer(stretch[0].1), stretch.iter().map(|point| point.0));
            }
        }
    }

    /// Marks those of a real robot's readings that are worked out in the arena.
    pub(super) fn mark_virtual(self, id: u32, senses: &mut [Fact]) {
        let Some((real_robot, (group, _))) = self.0.real_robot(id).zip(self.0.member(id)) else {
            return;
        };
        let real = group.sensors.parts_in_use(real_robot.newest().telemetry.parts);
        for fact in senses.iter_mut().filter(|fact| !real.has(&fact.label.to_lowercase())) {
            fact.value += " (virtual)";
        }
    }
}
