//! What the page and the command line show. None of it can change a run.
//!
//! This is shared with those two crates only. It is not part of the public API, and may change.

mod catalogue;
mod form;
mod inspect;
mod trails;

pub use crate::arena::Arena;
pub use crate::geometry::{Bounds, Mask, Pose, Vec2};
pub use crate::parameter::{Kind, Parameter, plain};
pub use crate::robot::Body;
pub use crate::sketch::{Ink, Layer, Shape, Sketch};
pub use crate::text::decode as decode_text;
pub use catalogue::{Catalogue, PresetEntry, presets};
pub use form::{Control, Field, Section, form};
pub use inspect::{Fact, Inspection};
pub use trails::Trails;

use crate::geometry::polygon;
use crate::simulation::{Simulation, Team};
use crate::{Map, limits};

pub const MOST_SCENARIO_BYTES: usize = limits::SCENARIO_BYTES;
pub const MOST_MAP_FILE_BYTES: usize = limits::MAP_FILE_BYTES;
pub const IMAGE_RESOLUTION: f64 = Map::IMAGE_RESOLUTION;
pub const IMAGE_THRESHOLD: u8 = Map::IMAGE_THRESHOLD;

/// With more robots than this, only the selected one shows its mind.
const FEW_ROBOTS: usize = 8;

const RAYS: Layer = Layer { name: "sensors", ink: Ink::Sense };

/// A window on a run.
#[derive(Clone, Copy)]
pub struct View<'a>(pub &'a Simulation);

impl<'a> View<'a> {
    pub fn arena(self) -> &'a Arena {
        &self.0.arena
    }

    /// The arena's rings, each with whether it holds floor, in an order in which filling one over
    /// another draws the arena: an island of floor may lie in a hole, and obstacles may overlap.
    pub fn painting_order(self) -> Vec<(&'a [Vec2], bool)> {
        let rings = self.arena().rings().iter();
        let mut rings: Vec<_> = rings.map(|ring| (ring, polygon::signed_area(ring))).collect();
        let traced = rings.len() - self.0.scenario.document().arena.obstacles.len();
        rings[..traced].sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        rings.into_iter().map(|(ring, area)| (ring.as_slice(), area > 0.0)).collect()
    }

    /// By id.
    pub fn bodies(self) -> &'a [Body] {
        &self.0.bodies
    }

    /// Each group's name and its robots' ids.
    pub fn groups(self) -> impl Iterator<Item = (&'a str, std::ops::Range<u32>)> {
        self.0.teams.iter().map(|team| (&*team.name, team.ids.clone()))
    }

    pub fn summary(self) -> &'a str {
        &self.0.scenario.document().summary
    }

    /// Seconds in a tick.
    pub fn tick(self) -> f64 {
        self.0.tick()
    }

    /// The task's figures, with the score first.
    pub fn metrics(self) -> Vec<Fact> {
        let fact = |(metric, value): (&crate::task::Metric, f64)| Fact {
            help: metric.summary.to_owned(),
            ..Fact::new(&label(metric.name), metric.display(value))
        };
        self.0.metrics().map(fact).collect()
    }

    /// Every layer that [`Self::sketch`] may draw in, from the bottom up.
    pub fn layers(self) -> Vec<Layer> {
        let minds = self.0.teams.iter().flat_map(|team| team.behaviour.layers);
        let mut layers = Vec::new();
        for layer in self.0.task_declaration.layers.iter().chain(minds).chain([&RAYS]) {
            if !layers.contains(layer) {
                layers.push(*layer);
            }
        }
        layers
    }

    /// The task's layers, the robots' minds, and the selected robot's rays.
    pub fn sketch(self, selected: Option<u32>) -> Sketch<'a> {
        let mut sketch = Sketch::default();
        self.0.task.draw(&mut sketch);
        let shown: Vec<u32> = match self.bodies().len() {
            count @ ..=FEW_ROBOTS => (0..count as u32).collect(),
            _ => selected.into_iter().collect(),
        };
        for (id, (team, rank)) in shown.into_iter().filter_map(|id| Some((id, self.member(id)?))) {
            team.minds.draw(rank, &mut sketch);
            if selected != Some(id) {
                continue;
            }
            for rangers in [&team.sensors.lidar, &team.sensors.ranges].into_iter().flatten() {
                let lines: Vec<_> = rangers.lines(rank, self.bodies()[id as usize].pose).collect();
                for (line, _) in &lines {
                    sketch.line(RAYS, [line.a, line.b]);
                }
                sketch.dots(RAYS, lines.iter().filter(|(_, hit)| *hit).map(|(line, _)| line.b));
            }
        }
        sketch
    }

    /// A robot's group, and its rank in it.
    fn member(self, id: u32) -> Option<(&'a Team, usize)> {
        let team = self.0.teams.iter().find(|team| team.ids.contains(&id))?;
        Some((team, (id - team.ids.start) as usize))
    }
}

/// `time_limit` as "Time limit".
pub fn label(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}
