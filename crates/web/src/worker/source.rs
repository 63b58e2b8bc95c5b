//! Makes the scenario that the page has asked for.

use super::ask_for_full;
use crate::protocol::Source;
use botyard_core::script::HAS_INTERPRETER;
use botyard_core::{Error, Link, Scenario};
use botyard_workbench::view;

pub fn read(source: &Source) -> Result<Link, Error> {
    Ok(match source {
        Source::FirstPreset => Link::new(Scenario::preset(&view::presets()[0].name)?),
        Source::Preset(name) => Link::new(Scenario::preset(name)?),
        Source::Empty(task) => Link::new(Scenario::empty(task)?),
        Source::Link(url) => Link::parse(url)?,
        Source::Json(json) => Link::new(Scenario::from_json(json)?),
        Source::Task { link, task } => Link::new(Link::parse(link)?.scenario.with_task(task)?),
        // These two have scripts.
        Source::Starter(..) | Source::Challenge(..) if !HAS_INTERPRETER => {
            return Err(ask_for_full());
        }
        Source::Starter(link, start) => Link::new(
            start.apply(&botyard_hardware::without_recording(&Link::parse(link)?.scenario))?,
        ),
        Source::Challenge(link, handout) => {
            Link::new(handout.challenge(&Link::parse(link)?.scenario)?)
        }
    })
}
