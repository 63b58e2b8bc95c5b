//! A run in words and figures, and what the user can do to it.

pub mod blocks;
mod catalogue;
mod code;
mod export;
mod form;
mod history;
mod identity;
mod inspect;
mod lines;
mod marks;
mod play;
mod real;
mod rooms;
mod scenery;
mod slam;
mod terms;
mod timeline;
mod trails;
mod wording;

pub use catalogue::{Catalogue, PresetEntry, TaskEntry, presets, tasks};
pub use code::{Code, Listing, Start, Style, Transcript, can_run, experiment_of, needs_physics};
pub use export::{TRACE_HEADER, metrics_csv, trace_csv};
pub use form::{
    Control, Field, Section, body_fields, challenge_fields, fields, form, sensor_fields,
};
pub use history::{History, round_up};
pub use inspect::Inspection;
pub use lines::line_of;
pub use marks::{Focus, Part};
pub use play::{ControlEntry, UserAction, perform, tune};
pub use rooms::{ROOM_COLUMNS, RoomLabel, name_room, room_cells};
pub use terms::{Offer, Terms};
pub use timeline::{Budget, Event, Snapshot, Timeline};
pub use trails::Trails;
pub use wording::without_paths;

use botyard_core::api::task::Display;
use botyard_core::base::sort::SortByNumber;
use botyard_core::base::text::{Fact, label};
use botyard_core::robot::Body;
use botyard_core::simulation::{Simulation, group};
use botyard_core::world::arena::Arena;
use botyard_core::world::geometry::{Vec2, polygon};

/// How many colours the robots have between them.
pub const COLOURS: u32 = 6;

/// With more robots than this, only the selected one shows what it thinks.
pub const FEW_ROBOTS: usize = 8;

/// A window on a run.
#[derive(Clone, Copy)]
pub struct View<'a>(pub &'a Simulation);

impl<'a> View<'a> {
    pub fn arena(self) -> &'a Arena {
        self.0.arena()
    }

    /// The arena's rings, in an order in which filling one over another draws the arena: an island
    /// of floor may lie in a hole, and obstacles may overlap.
    pub fn painting_order(self) -> Vec<&'a [Vec2]> {
        let (edge, obstacles) = self.arena().building();
        let mut rings: Vec<_> =
            edge.iter().chain(obstacles).map(|ring| (ring, polygon::signed_area(ring))).collect();
        rings[..edge.len()].sort_by_number(|ring| -ring.1.abs());
        rings.into_iter().map(|(ring, _)| ring.as_slice()).collect()
    }

    /// By id.
    pub fn bodies(self) -> &'a [Body] {
        self.0.bodies()
    }

    /// Each group's name and its robots' ids.
    pub fn groups(self) -> impl Iterator<Item = (&'a str, std::ops::Range<u32>)> {
        self.0.groups().iter().map(|group| (&*group.name, group.ids.clone()))
    }

    pub fn summary(self) -> &'a str {
        &self.0.scenario().document().summary
    }

    /// Seconds in a tick.
    pub fn tick(self) -> f64 {
        self.0.tick()
    }

    /// The task's figures, with the score first.
    pub fn metrics(self) -> Vec<Fact> {
        let fact = |(metric, value): (&botyard_core::api::task::Metric, Option<f64>)| {
            let is_early = self.0.outcome().is_none()
                && self.0.task_declaration().only_at_end.contains(&metric.name);
            let text = match (value.filter(|_| !is_early), self.0.task().out_of(metric)) {
                (Some(value), Some(whole)) => format!("{} of {whole}", metric.display(value)),
                (Some(value), None) => metric.display(value),
                (None, _) => "–".to_owned(),
            };
            Fact { help: metric.summary.to_owned(), ..Fact::new(&label(metric.name), text) }
        };
        self.0.metrics().filter(|(metric, _)| self.0.task().uses(metric)).map(fact).collect()
    }

    /// Which of the palette's colours a robot wears. In a crowd it is its group's.
    pub fn colour(self, id: u32) -> u32 {
        let has_own = self.display().has_players || self.bodies().len() <= FEW_ROBOTS;
        let first = if has_own {
            id
        } else {
            group::find(self.0.groups(), id).map_or(0, |(group, _)| group as u32)
        };
        (first + self.0.overrides().recoloured.get(&id).unwrap_or(&0)) % COLOURS
    }

    fn display(self) -> Display {
        self.0.task_declaration().display
    }
}
