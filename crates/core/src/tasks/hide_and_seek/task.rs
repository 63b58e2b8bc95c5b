//! The referee: gives the hiders a head start, and takes each out of play when a seeker sees it.

use super::knowledge::{self, Rules};
use super::{HIDER, SEEKER, belief, controls, corner, evade, evolved, pkr2mcl, rmcl, still};
use crate::api::Shared;
use crate::api::task::{
    ActionKind, Aim, Blank, Declaration, Display, Event, GroupTemplate, Job, Metric, Preset, ROBOT,
    Setup, Task, TaskAction, Topic, Truth, Verdict,
};
use crate::base::error::Result;
use crate::base::parameter::{Parameter, number, parameters, switch};
use crate::base::text::Fact;
use crate::robot::{Role, Roster};
use crate::script::starter;
use std::sync::Arc;

pub const NAME: &str = "hide-and-seek";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Seekers look for hiders until their cameras have seen them all.",
    metrics: &[FOUND, TIME_HIDDEN],
    aim: |role| {
        if role == HIDER { Aim::Most(TIME_HIDDEN.name) } else { Aim::Least(Aim::TIME) }
    },
    parameters: Params::DECLARED,
    build: |setup| Ok(Box::new(HideAndSeek::new(setup))),
    // Unlike the length of a game, this rewards a seeker that finds only some.
    fitness: Some(|role| {
        if role == HIDER { Aim::Most(TIME_HIDDEN.name) } else { Aim::Least(TIME_HIDDEN.name) }
    }),
    topic: Topic::Searching,
    presets: &[Preset { name: "hide-and-seek", json: include_str!("hide-and-seek.json") }],
    behaviours: &[
        &rmcl::DECLARATION,
        &belief::DECLARATION,
        &evolved::SEEKER,
        &still::DECLARATION,
        &corner::DECLARATION,
        &pkr2mcl::DECLARATION,
        &evade::DECLARATION,
        &evolved::HIDER,
    ],
    roles: &[SEEKER, HIDER],
    knowledge: &[knowledge::SEEKER_STARTS],
    functions: knowledge::FUNCTIONS,
    actions: &[&TARGET],
    starters: &[(SEEKER, starter!("seeker")), (HIDER, starter!("hider"))],
    display: Display {
        has_players: true,
        out_of_play: Some("found, and out of play"),
        ..Display::DEFAULT
    },
    controls: controls::CONTROLS,
    blank: Blank {
        groups: &[
            GroupTemplate {
                role: SEEKER,
                ..GroupTemplate::new("seeker", rmcl::DECLARATION.name, "scout")
            },
            GroupTemplate {
                role: HIDER,
                ..GroupTemplate::new("hider", corner::DECLARATION.name, "scout")
            },
        ],
        ..Blank::DEFAULT
    },
    reward: |role| match role {
        HIDER => &[(TIME_HIDDEN.name, 0.1)],
        _ => &[(FOUND.name, 10.0), (Aim::TIME, -0.1)],
    },
    ..Declaration::DEFAULT
};

const FOUND: Metric =
    Metric { name: "found", unit: Metric::COUNT, summary: "The hiders that a seeker has seen." };

const TIME_HIDDEN: Metric = Metric {
    name: "time_hidden",
    unit: "s",
    summary: "The mean time at which a hider was found, counting one still hidden at the present time.",
};

pub const TARGET: ActionKind = ActionKind {
    name: "target",
    summary: "Adds a robot to the seekers' targets, or drops it.",
    parameters: &[
        ROBOT,
        Parameter { name: "wanted", summary: "Whether it is to be found.", kind: switch(true) },
    ],
    remark: |it, roster| {
        let change = if it.arguments[1] > 0.0 { "Added" } else { "Dropped" };
        format!("{change} {} as a target", roster.name_of(it.robot()))
    },
    mark: None,
};

parameters! {
    struct Params {
        /// The seekers stand still with their eyes shut for this long.
        head_start: f64 = number(10.0, "s", 0.0, 3600.0),
    }
}

#[derive(Clone)]
struct HideAndSeek {
    rules: Arc<Rules>,
    roster: Roster,
    seekers: Vec<u32>,
    hiders: usize,
    found: Vec<u32>,
    /// The times at which they were found, added up.
    found_at: f64,
    events: Vec<Event>,
}

impl HideAndSeek {
    fn new(setup: &Setup) -> Self {
        let targets = Vec::from_iter(setup.roster.with_role(HIDER));
        Self {
            roster: setup.roster.clone(),
            seekers: setup.roster.with_role(SEEKER).collect(),
            hiders: targets.len(),
            found: Vec::with_capacity(targets.len()),
            found_at: 0.0,
            events: Vec::with_capacity(targets.len()),
            rules: Arc::new(Rules { head_start: Params::read(setup.params).head_start, targets }),
        }
    }
}

impl Task for HideAndSeek {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        if truth.time < self.rules.head_start {
            return Verdict::PlayOn;
        }
        for seen in
            self.seekers.iter().flat_map(|&seeker| truth.robots.readings(seeker).sightings())
        {
            // Any robot may be a target, but only a hider leaves play.
            Arc::make_mut(&mut self.rules).targets.retain(|&target| target != seen.id);
            if seen.role == HIDER && !self.found.contains(&seen.id) {
                self.found.push(seen.id);
                self.found_at += truth.time;
                self.events.push((seen.id, "was found".into()));
            }
        }
        // With no hiders there is no last one to find, so seekers can be set after anyone at leisure.
        if self.hiders > 0 && self.found.len() == self.hiders {
            Verdict::Completed
        } else {
            Verdict::PlayOn
        }
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let hidden = self.found_at + (self.hiders - self.found.len()) as f64 * truth.time;
        vec![Some(self.found.len() as f64), Some(hidden / self.hiders.max(1) as f64)]
    }

    fn job(&self, _: &Truth) -> Job {
        match self.hiders {
            0 => Job::Endless,
            hiders => Job::counted(self.found.len(), hiders, "hiders found"),
        }
    }

    fn commentary(&self, truth: &Truth, is_over: bool) -> Option<String> {
        let (found, hiders, time) = (self.found.len(), self.hiders, truth.time.floor());
        let tally = format!("{found} of {hiders} found in {time} s");
        (hiders > 0 && !self.seekers.is_empty()).then(|| match found {
            _ if found == hiders => format!("The seeker has won at hide and seek, with {tally}."),
            _ if is_over => format!("The hiders have won at hide and seek, with only {tally}."),
            _ if truth.time < self.rules.head_start => {
                let count = self.rules.head_start;
                format!("In this game of hide and seek, the seeker is counting to {count} while the others hide.")
            }
            0 => format!("The seeker is searching for the hiders, who are winning: {tally}."),
            _ => format!("The seeker is catching up with the hiders: {tally}."),
        })
    }

    fn out_of(&self, metric: &Metric) -> Option<usize> {
        (metric.name == FOUND.name).then_some(self.hiders)
    }

    fn release_time(&self, role: Role) -> f64 {
        if role == SEEKER { self.rules.head_start } else { 0.0 }
    }

    fn out_of_play(&self) -> &[u32] {
        &self.found
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn announcement(&self) -> Option<Shared> {
        Some(self.rules.clone())
    }

    fn facts(&self, id: u32) -> Vec<Fact> {
        let target = if self.rules.targets.contains(&id) { ", a target" } else { "" };
        vec![Fact::new("Role", format!("{}{target}", self.roster.role_of(id).name))]
    }

    fn act(&mut self, action: &TaskAction) -> Result<()> {
        let (id, wanted) = (action.robot(), action.arguments[1] > 0.0);
        let targets = &mut Arc::make_mut(&mut self.rules).targets;
        match targets.binary_search(&id) {
            Ok(place) if !wanted => drop(targets.remove(place)),
            Err(place) if wanted => targets.insert(place, id),
            _ => {}
        }
        Ok(())
    }
}
