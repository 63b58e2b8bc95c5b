//! Scenarios: everything that decides a run, as versioned JSON or as a link.

mod action;
mod arena;
mod bodies;
mod carry_over;
mod challenge;
mod edit;
mod empty;
pub mod feed;
pub mod format;
mod goals;
pub mod json;
pub mod layout;
mod link;
mod method;
mod names;
mod pretty;
mod reader;
pub mod recording;
mod refit;
mod resolve;
mod scenery;
#[cfg(test)]
mod schema;
mod scripts;
mod shuffle;

pub use link::{Link, at_moment, is_link, link_starts};
pub use method::Method;
pub use scenery::{FRICTION, MASS, check_name, spare_name};
pub use scripts::edit_for as script_edit;

use crate::api::behaviour::Knowledge;
use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::sort::SortByNumber;
use crate::behaviours::external;
use crate::registry;
use format::{Document, Input, Recording};
use serde_json::Value;
use std::sync::Arc;

/// An arena, robots, a task and a seed: checked, and with every default filled in.
///
/// It never changes. The `with_` methods make new ones, and cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(Arc<Document>);

impl Scenario {
    /// One of the scenarios that ship with Botyard, such as `coverage` or `wander`.
    pub fn preset(name: &str) -> Result<Self> {
        let found = registry::presets().find(|preset| preset.name.eq_ignore_ascii_case(name));
        let preset = found.ok_or_else(|| {
            let remedy = suggest(name, registry::presets().map(|preset| preset.name));
            Error::new(format!("there is no preset \"{}\"; {remedy}", excerpt(name)))
        })?;
        Self::from_json(preset.json)
    }

    /// Reads and checks a scenario. Whether its robots fit is found by [`Simulation::new`].
    ///
    /// [`Simulation::new`]: crate::Simulation::new
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_value(json::parse(json)?)
    }

    /// Likewise, but a script that a group names and the JSON lacks comes from `open`.
    #[doc(hidden)]
    pub fn from_json_with(json: &str, open: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut json = json::parse(json)?;
        json::fold_case(&mut json)?;
        scripts::gather(&mut json, open);
        Self::from_value(json)
    }

    /// The whole scenario, laid out for people to read and edit.
    pub fn to_json(&self) -> String {
        pretty::pretty(&self.to_value())
    }

    /// A copy with each dotted path, such as `robots.bots.count`, set to its value.
    ///
    /// A value is JSON or plain text, and `null` restores the default. Changing a behaviour resets
    /// its parameters and fits the sensors that it needs, and changing a model resets the body and
    /// sensors, before the other edits. A new battery stretches the time limit to allow for
    /// charging, unless that is set too. Editing one of the rooms that are found states them all.
    /// Timed inputs that an edit robs of their meaning are dropped, unless `inputs` is set too.
    pub fn with_edits<'a>(
        &self,
        edits: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_number(|(path, _)| edit::turn_of(path.trim()) as f64);
        let is_in_room = |path: &str| {
            path.strip_prefix("arena.rooms").is_some_and(|it| it.starts_with(['[', '.']))
        };
        let needs_rooms =
            self.0.arena.rooms.is_empty() && edits.iter().any(|(path, _)| is_in_room(path.trim()));
        let keeps_time = edits.iter().all(|(path, _)| path.trim() != "time_limit");
        let mut json =
            if needs_rooms { self.with_rooms_stated()?.to_value() } else { self.to_value() };
        for (path, value) in &edits {
            edit::apply(&mut json, path.trim(), value.trim())?;
        }
        let mut document = resolve::resolve(json)?;
        let paths = Vec::from_iter(edits.iter().map(|(path, _)| path.trim()));
        if !paths.iter().any(|path| path.to_ascii_lowercase().starts_with("inputs")) {
            document.inputs = carry_over::inputs(&self.0, &document, &paths);
        }
        let edited = Self(Arc::new(document));
        Ok(if keeps_time { edited.with_time_stretched(self) } else { edited })
    }

    /// A copy that holds this script, in place of any of the same name, which must end in `.rhai` or
    /// `.py`. A group runs it once its behaviour is set to that name. This crate runs no Python itself.
    pub fn with_script(&self, name: &str, source: &str) -> Result<Self> {
        let (path, value) = scripts::edit_for(name, source);
        self.with_edits([(path.as_str(), value.as_str())])
    }

    /// The title.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What decides every random draw.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    /// The time, in seconds, at which a run ends if its task has not ended it.
    pub fn time_limit(&self) -> f64 {
        self.0.time_limit
    }

    #[doc(hidden)]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self(Arc::new(Document { seed, ..self.document().clone() }))
    }

    /// A copy with only its first `kept` inputs, and then this one.
    pub(crate) fn with_input(&self, kept: usize, input: Input) -> Result<Self> {
        let inputs = [&self.0.inputs[..kept], &[input]].concat();
        resolve::check_inputs(&inputs)?;
        Ok(Self(Arc::new(Document { inputs, ..self.document().clone() })))
    }

    /// A copy with nothing to replay.
    #[doc(hidden)]
    pub fn blank(&self) -> Self {
        let (inputs, recordings) = Default::default();
        Self(Arc::new(Document { inputs, recordings, ..self.document().clone() }))
    }

    /// A challenge with nothing of the teacher's in it but its terms and its present entry.
    #[doc(hidden)]
    pub fn as_handed_out(&self) -> Self {
        let mut document = Document { experiment: None, ..self.blank().document().clone() };
        // The seed on the teacher's screen might be one of those that will be marked.
        document.seed = document.challenge.as_ref().map_or(document.seed, |it| it.seeds[0].into());
        document.drop_unused_scripts();
        Self(Arc::new(document))
    }

    /// A copy in which scripted robots keep still, so that it needs no interpreter.
    #[doc(hidden)]
    pub fn without_scripts(&self) -> Self {
        let mut document = self.document().clone();
        for group in document.robots.values_mut().filter(|group| group.is_scripted()) {
            (group.behaviour, group.params) = (external::NAME.into(), Default::default());
        }
        Self(Arc::new(document))
    }

    /// A copy in which this group is driven from outside, and knows no more than this. It leaves out
    /// the scripts that are then unused, and any challenge to that group.
    #[doc(hidden)]
    pub fn with_external(&self, name: &str, knows: &[Knowledge]) -> Self {
        let mut document = Document { experiment: None, ..self.document().clone() };
        document.challenge.take_if(|challenge| challenge.group == name);
        if let Some(group) = document.robots.get_mut(name) {
            group.behaviour = external::NAME.into();
            group.params = external::params_for(knows, self.0.is_entry(name));
        }
        document.drop_unused_scripts();
        Self(Arc::new(document))
    }

    /// A copy that any build can open: if it has rigid bodies, it is over as soon as it starts.
    #[doc(hidden)]
    pub fn for_any_build(&self) -> Self {
        let time_limit = if self.0.needs_physics() { 0.0 } else { self.0.time_limit };
        Self(Arc::new(Document { time_limit, ..self.document().clone() }))
    }

    pub(crate) fn with_recordings(&self, recordings: Vec<Recording>) -> Self {
        Self(Arc::new(Document { recordings, ..self.document().clone() }))
    }

    /// Fails if a script would be stopped before it started.
    #[doc(hidden)]
    pub fn check_scripts(&self) -> Result<()> {
        for (name, group) in &self.0.robots {
            if let Some(mistake) = self.0.mistake_in(name) {
                return Err(Error::new(format!("{}, {mistake}", group.behaviour)));
            }
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn document(&self) -> &Document {
        &self.0
    }

    #[doc(hidden)]
    pub fn to_value(&self) -> Value {
        serde_json::json!(self.document())
    }

    #[doc(hidden)]
    pub fn from_value(json: Value) -> Result<Self> {
        Ok(Self(Arc::new(resolve::resolve(json)?)))
    }
}
