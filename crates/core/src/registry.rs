//! Every behaviour and task. To add one, write its file and give it a line here.

use crate::error::{Error, Result, excerpt, suggest};
use crate::robot::model::{MODELS, Model};
use crate::robot::sensors::{SENSORS, Sensor};
use crate::{ball_hunt, behaviour, coverage, hide_and_seek, localise, swarm, task, wander};

pub const BEHAVIOURS: &[&behaviour::Declaration] = &[
    &wander::behaviour::DECLARATION,
    &coverage::bounce::DECLARATION,
    &coverage::food::NEAREST,
    &coverage::food::WEIGHTED,
    &coverage::roomba::DECLARATION,
    &coverage::lanes::DECLARATION,
    &coverage::explore::DECLARATION,
    &hide_and_seek::rmcl::DECLARATION,
    &hide_and_seek::belief::DECLARATION,
    &hide_and_seek::evolved::SEEKER,
    &hide_and_seek::still::DECLARATION,
    &hide_and_seek::corner::DECLARATION,
    &hide_and_seek::pkr2mcl::DECLARATION,
    &hide_and_seek::evade::DECLARATION,
    &hide_and_seek::evolved::HIDER,
    &localise::behaviour::DECLARATION,
    &ball_hunt::waypoint::DECLARATION,
    &ball_hunt::grid::DECLARATION,
    &ball_hunt::fan::DECLARATION,
    &ball_hunt::convoy::DECLARATION,
    &swarm::pso::PLAIN,
    &swarm::pso::WITH_MEMORY,
    &swarm::flow::DECLARATION,
];

pub const TASKS: &[&task::Declaration] = &[
    &wander::task::DECLARATION,
    &coverage::task::DECLARATION,
    &hide_and_seek::task::DECLARATION,
    &localise::task::DECLARATION,
    &ball_hunt::task::DECLARATION,
    &ball_hunt::convoy::task::DECLARATION,
    &swarm::task::DECLARATION,
];

// In these look-ups, `path` is the scenario field that holds the name.

pub fn behaviour(path: &str, name: &str) -> Result<&'static behaviour::Declaration> {
    find(BEHAVIOURS, |entry| entry.name, path, name, "behaviour").copied()
}

pub fn task(path: &str, name: &str) -> Result<&'static task::Declaration> {
    find(TASKS, |entry| entry.name, path, name, "task").copied()
}

pub fn model(path: &str, name: &str) -> Result<&'static Model> {
    find(MODELS, |entry| entry.name, path, name, "robot model")
}

pub fn sensor(path: &str, name: &str) -> Result<&'static Sensor> {
    find(SENSORS, |entry| entry.name, path, name, "sensor").copied()
}

fn find<T>(
    entries: &'static [T],
    name_of: fn(&T) -> &'static str,
    path: &str,
    name: &str,
    kind: &str,
) -> Result<&'static T> {
    entries.iter().find(|entry| name_of(entry).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let remedy = suggest(name, entries.iter().map(name_of));
        Error::at(path, format!("names \"{}\", which is not a {kind}; {remedy}", excerpt(name)))
    })
}
