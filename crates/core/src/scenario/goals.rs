//! A mission's goals, as a scenario states them.

use super::format::Document;
use super::scenery::find_name;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::parameter::{Parameter, number};
use serde::{Deserialize, Serialize};

const POINTS: Parameter =
    Parameter { name: "points", summary: "", kind: number(10.0, "", -1e6, 1e6) };
const WITHIN: Parameter =
    Parameter { name: "within", summary: "", kind: number(0.08, "m", 0.01, 100.0) };

/// Something that earns points, or costs them. It has just one of visit, bring, avoid, stay_on, stop_in and finish_in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GoalSpec {
    /// A zone to drive into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visit: Option<String>,
    /// An object to get into a zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bring: Option<String>,
    /// That zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// A zone that it costs points to drive into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avoid: Option<String>,
    /// The name of a tape to drive all along without straying. With points below 0, straying costs them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stay_on: Option<String>,
    /// How far the robot's centre may stray from the middle of that tape. Left out, it is 0.08 m.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
    /// A zone to stand still in for a second, or to be in on saying "done".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop_in: Option<String>,
    /// A zone to be in at the end, having been outside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finish_in: Option<String>,
    /// The id of the robot whose goal it is. Left out, any robot can meet it, and all must finish.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub robot: Option<u32>,
    /// Left out, it is 10, or -10 for a zone to avoid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
}

/// What a goal asks for, with the names of the things that it is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule<'a> {
    Visit(&'a str),
    Bring { object: &'a str, to: &'a str },
    Avoid(&'a str),
    StayOn(&'a str),
    StopIn(&'a str),
    FinishIn(&'a str),
}

impl GoalSpec {
    pub fn new(rule: Rule) -> Self {
        let (own, none) = (|name: &str| Some(name.to_owned()), Self::default());
        match rule {
            Rule::Visit(zone) => Self { visit: own(zone), ..none },
            Rule::Bring { object, to } => Self { bring: own(object), to: own(to), ..none },
            Rule::Avoid(zone) => Self { avoid: own(zone), ..none },
            Rule::StayOn(tape) => Self { stay_on: own(tape), ..none },
            Rule::StopIn(zone) => Self { stop_in: own(zone), ..none },
            Rule::FinishIn(zone) => Self { finish_in: own(zone), ..none },
        }
    }

    /// `None` if its fields do not make just one rule. A checked scenario has no such goal.
    pub fn rule(&self) -> Option<Rule<'_>> {
        let Self { visit, bring, to, avoid, stay_on, stop_in, finish_in, .. } = self;
        let rules = [
            visit.as_deref().map(Rule::Visit),
            bring.as_deref().zip(to.as_deref()).map(|(object, to)| Rule::Bring { object, to }),
            avoid.as_deref().map(Rule::Avoid),
            stay_on.as_deref().map(Rule::StayOn),
            stop_in.as_deref().map(Rule::StopIn),
            finish_in.as_deref().map(Rule::FinishIn),
        ];
        let mut stated = rules.into_iter().flatten();
        stated.next().filter(|_| stated.next().is_none() && bring.is_some() == to.is_some())
    }

    /// The names in it, each with its field.
    pub fn names(&mut self) -> impl Iterator<Item = (&'static str, &mut String)> {
        let Self { visit, bring, to, avoid, stay_on, stop_in, finish_in, .. } = self;
        let fields = ["visit", "bring", "to", "avoid", "stay_on", "stop_in", "finish_in"];
        let names = fields.into_iter().zip([visit, bring, to, avoid, stay_on, stop_in, finish_in]);
        names.filter_map(|(field, name)| Some((field, name.as_mut()?)))
    }

    pub fn is_about(&self, name: &str) -> bool {
        self.clone().names().any(|(_, own)| own == name)
    }
}

impl Document {
    /// The names that a goal's field may hold, and what kind of thing they are.
    pub fn choices_for(&self, field: &str) -> (Vec<&str>, &'static str) {
        let arena = &self.arena;
        let loose = arena.objects.iter().filter(|(_, object)| !object.fixed);
        let tapes = arena.markings.iter().filter(|marking| marking.line.is_some());
        match field {
            "bring" => (loose.map(|(name, _)| &**name).collect(), "an object that can be pushed"),
            "stay_on" => (tapes.filter_map(|tape| tape.name.as_deref()).collect(), "a tape"),
            _ => (arena.zones.keys().map(String::as_str).collect(), "a zone"),
        }
    }
}

/// Checks them, and fills in their defaults.
pub fn resolve(document: &mut Document) -> Result<()> {
    let mut goals = std::mem::take(&mut document.goals);
    if goals.len() > limits::GOALS {
        let (count, most) = (goals.len(), limits::GOALS);
        return Err(Error::at("goals", format!("has {count} entries; give at most {most}")));
    }
    for (index, goal) in goals.iter_mut().enumerate() {
        let path = |field: &str| format!("goals[{index}]{field}");
        if goal.rule().is_none() || (goal.within.is_some() && goal.stay_on.is_none()) {
            let complaint = "must have just one of visit, bring (with to), avoid, stay_on (with within), stop_in and finish_in";
            return Err(Error::at(path(""), complaint));
        }
        for (field, name) in goal.names() {
            let (known, kind) = document.choices_for(field);
            *name = find_name(&path(&format!(".{field}")), name, kind, known.into_iter())?;
        }
        let points = *goal.points.get_or_insert(if goal.avoid.is_some() { -10.0 } else { 10.0 });
        POINTS.check(&path(".points"), &points.into())?;
        if goal.avoid.is_some() && points > 0.0 {
            let complaint =
                format!("is {points}, but entering that zone should cost; write -{points}");
            return Err(Error::at(path(".points"), complaint));
        }
        if goal.stay_on.is_some() {
            let within = goal.within.map_or_else(|| WITHIN.default_value(), Into::into);
            goal.within = WITHIN.check(&path(".within"), &within)?.as_f64();
        }
    }
    document.goals = goals;
    Ok(())
}
