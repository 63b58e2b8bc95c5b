//! Scores each robot's estimate of its position against the truth.

use super::behaviour;
use crate::api::task::{
    Aim, Blank, Declaration, GroupTemplate, Metric, Preset, Setup, Task, Topic, Truth, Verdict,
};
use crate::base::error::{Error, Result};
use crate::robot::Role;
use crate::robot::sensors::{LOCALISER, SLAM};
use crate::scenario::format::{Document, Group};
use crate::script::starter;
use crate::world::geometry::Vec2;
use std::ops::Range;
use std::sync::Arc;

pub const NAME: &str = "localise";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Know where you are.",
    metrics: &[Metric {
        name: "rms_error",
        unit: "m",
        summary: "The root mean square error in position over the last half of the run. \
                  Until then, the present error.",
    }],
    aim: |_| Aim::Least("rms_error"),
    build: |setup| Ok(Box::new(Localisation::new(setup)?)),
    topic: Topic::Searching,
    presets: &[Preset { name: "localise", json: include_str!("localise.json") }],
    behaviours: &[&behaviour::DECLARATION],
    starters: &[(Role::PLAIN, starter!("starter"))],
    withheld: &[&LOCALISER, &SLAM],
    blank: Blank {
        groups: &[GroupTemplate::new("robot", behaviour::DECLARATION.name, "scout")],
        ..Blank::DEFAULT
    },
    reward: |_| &[("rms_error", -1.0)],
    ..Declaration::DEFAULT
};

#[derive(Clone)]
struct Localisation {
    estimators: Arc<[Range<u32>]>,
    /// Stands in for the guess of an estimator that has made none.
    middle: Vec2,
    scored_from: f64,
    squares: f64,
    ticks: f64,
}

impl Task for Localisation {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        if truth.time > self.scored_from {
            self.squares += self.mean_square_error(truth);
            self.ticks += 1.0;
        }
        Verdict::PlayOn
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let mean_square = if self.ticks > 0.0 {
            self.squares / self.ticks
        } else {
            self.mean_square_error(truth)
        };
        vec![Some(mean_square.sqrt())]
    }
}

/// Whether a group is meant to work out where it is, by a localiser or by a script's own means.
fn estimates(document: &Document, group: &str) -> bool {
    let has_localiser = |group: &Group| group.has(&LOCALISER);
    // An external group may be replaying a program's guesses.
    let may_guess = document.runs_script(group) || document.robots[group].is_external();
    has_localiser(&document.robots[group])
        || document.is_entry(group)
        || (may_guess && !document.robots.values().any(has_localiser))
}

impl Localisation {
    fn new(setup: &Setup) -> Result<Self> {
        let groups = setup.document.robots.keys().zip(&setup.roster.0);
        let estimators = groups.filter(|(name, _)| estimates(setup.document, name));
        let estimators: Arc<[_]> = estimators.map(|(_, (ids, _))| ids.clone()).collect();
        if estimators.is_empty() {
            return Err(Error::at(
                "task.name",
                "is \"localise\", but no robot has a localiser; fit one, or write a script that calls guess",
            ));
        }
        Ok(Self {
            estimators,
            middle: setup.map.arena().bounds().centre(),
            scored_from: setup.document.time_limit / 2.0,
            squares: 0.0,
            ticks: 0.0,
        })
    }

    fn mean_square_error(&self, truth: &Truth) -> f64 {
        let errors = (0..).zip(truth.bodies).filter_map(|(id, body)| {
            let is_estimator = self.estimators.iter().any(|ids| ids.contains(&id));
            let guess = truth.robots.guess(id).or(is_estimator.then_some(self.middle))?;
            Some(guess.distance_squared(body.pose.position))
        });
        let (sum, count) =
            errors.fold((0.0, 0.0), |(sum, count), error| (sum + error, count + 1.0));
        sum / count
    }
}
