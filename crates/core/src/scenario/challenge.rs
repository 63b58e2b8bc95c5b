//! The terms of a challenge, as a scenario states them.

use super::format::Document;
use super::method::{Method, fair_knowledge};
use crate::api::behaviour::Knowledge;
use crate::api::functions;
use crate::api::task::{Aim, Declaration};
use crate::base::error::{Error, Result, did_you_mean, excerpt, nearest, suggest};
use crate::base::limits;
use crate::base::parameter::{self, Settings};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// An exercise for one group's script, with all else fixed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub group: String,
    /// The behaviour to beat.
    pub baseline: String,
    /// The baseline's parameters.
    #[serde(default)]
    pub params: Settings,
    /// The first and the last to practise on.
    pub seeds: [u32; 2],
    /// The most that the script may know. Left out, it is what it could without the challenge.
    #[serde(default)]
    pub knows: Option<Vec<Knowledge>>,
    /// What the student is asked to do.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub brief: String,
    /// They are shown one at a time, as the student asks for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    /// The title of the set of lessons that it is in. The page notes a pass under this and the scenario's name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub course: String,
    /// A metric or "time", after "most:" or "least:". Left out, it is the task's own score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
    /// Likewise for what decides between equal scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pass_marks: Vec<PassMark>,
    /// The names of functions that the script may not call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forbids: Vec<String>,
}

/// A grade, and the mean score that earns it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PassMark {
    pub name: String,
    pub score: f64,
}

impl PassMark {
    /// From a list as people type it, such as "20" or "Pass 20, Merit 30".
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        let mark = |entry: &str| {
            let is_gap = |letter: char| letter.is_whitespace() || "=:".contains(letter);
            let (name, score) = entry.rsplit_once(is_gap).unwrap_or(("Pass", entry));
            let score = score.parse().ok().filter(|score: &f64| score.is_finite());
            let complaint =
                || format!("has \"{}\"; write them as in \"Pass 20, Merit 30.5\"", excerpt(entry));
            let score = score.ok_or_else(|| Error::at("challenge.pass_marks", complaint()))?;
            Ok(Self { name: name.trim_end_matches(is_gap).to_owned(), score })
        };
        let entries = text.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty());
        // The digits after a decimal comma would pass for a mark with no name.
        if entries.clone().skip(1).any(|entry| entry.parse::<f64>().is_ok()) {
            return Err(misnamed());
        }
        entries.map(mark).collect()
    }
}

impl Document {
    /// What a group is judged by, and what decides between equals.
    pub fn aims(&self, group: &str) -> (Aim, Option<Aim>) {
        let (task, role) = (self.declaration(), self.robots.get(group).map(|it| it.role));
        let challenge = self.challenge.as_ref().filter(|challenge| challenge.group == group);
        let stated = |text: Option<&String>| aim(task, "", text?).ok();
        let score = stated(challenge.and_then(|it| it.score.as_ref()));
        let score = score.unwrap_or((task.aim)(role.unwrap_or_default()));
        let tie_break = stated(challenge.and_then(|it| it.tie_break.as_ref())).or(task.tie_break);
        (score, tie_break.filter(|it| it.measure() != score.measure()))
    }

    /// The functions that a group's script may not call.
    pub fn forbidden(&self, group: &str) -> &[String] {
        let challenge = self.challenge.as_ref().filter(|challenge| challenge.group == group);
        challenge.map_or(&[], |challenge| &challenge.forbids)
    }
}

/// A measure needs no "most:" or "least:" if the task says which way is better.
fn aim(task: &Declaration, path: &str, text: &str) -> Result<Aim> {
    let text = text.trim().to_ascii_lowercase();
    let (way, name) =
        text.split_once([':', ' ']).map_or(("", &*text), |(way, it)| (way, it.trim()));
    let measures = || task.metrics.iter().map(|metric| metric.name).chain([Aim::TIME]);
    let refusal = |remedy: String| Error::at(path, format!("is \"{}\"; {remedy}", excerpt(&text)));
    let name =
        measures().find(|it| *it == name).ok_or_else(|| refusal(suggest(name, measures())))?;
    let usual = task.aims().find(|aim| aim.measure() == name);
    match (way, usual) {
        ("most", _) => Ok(Aim::Most(name)),
        ("least", _) => Ok(Aim::Least(name)),
        ("", Some(aim)) => Ok(aim),
        _ => Err(refusal(format!("say which is better, as most:{name} or least:{name}"))),
    }
}

/// Checks it, and fills in its defaults.
pub fn resolve(document: &mut Document) -> Result<()> {
    let task = document.declaration();
    let Some(challenge) = &mut document.challenge else {
        return Ok(());
    };
    let group = document.robots.get(&challenge.group).ok_or_else(|| {
        let remedy = suggest(&challenge.group, document.robots.keys().map(String::as_str));
        Error::at("challenge.group", format!("is \"{}\"; {remedy}", excerpt(&challenge.group)))
    })?;
    let baseline = Method::find("challenge.baseline", &challenge.baseline, &document.scripts)?;
    challenge.baseline = baseline.name().to_owned();
    let (declared, none) = (baseline.parameters(), Settings::new());
    challenge.params = parameter::resolve(&declared, "challenge.params", &challenge.params, &none)?;
    challenge.knows.get_or_insert(fair_knowledge(task, group.role));
    let [first, last] = challenge.seeds;
    if last.checked_sub(first).is_none_or(|more| u64::from(more) >= limits::RUNS / 2) {
        let complaint = format!("is {first} to {last}; give from 1 to {} seeds", limits::RUNS / 2);
        return Err(Error::at("challenge.seeds", complaint));
    }
    let texts = [
        ("brief", challenge.brief.chars().count(), limits::BRIEF),
        ("hints", challenge.hints.join("\n").chars().count(), limits::BRIEF),
        ("course", challenge.course.chars().count(), limits::TEXT),
    ];
    if let Some((field, _, most)) = texts.into_iter().find(|(_, length, most)| length > most) {
        let complaint = format!("is over {most} characters; shorten it");
        return Err(Error::at(format!("challenge.{field}"), complaint));
    }
    for (field, text) in [("score", &mut challenge.score), ("tie_break", &mut challenge.tie_break)]
    {
        if let Some(text) = text {
            *text = aim(task, &format!("challenge.{field}"), text)?.to_string();
        }
    }
    check_marks(&challenge.pass_marks)?;
    challenge.forbids = function_names(&challenge.forbids)?;
    Ok(())
}

fn check_marks(marks: &[PassMark]) -> Result<()> {
    let is_named = |(index, PassMark { name, .. }): (usize, &PassMark)| {
        (1..=32).contains(&name.chars().count()) && marks[..index].iter().all(|it| it.name != *name)
    };
    let are_sound = marks.len() <= limits::PASS_MARKS && marks.iter().enumerate().all(is_named);
    if are_sound { Ok(()) } else { Err(misnamed()) }
}

fn misnamed() -> Error {
    let most = limits::PASS_MARKS;
    let complaint = format!(
        "must be at most {most}, each with a short name of its own, as in \"Pass 20, Merit 30.5\""
    );
    Error::at("challenge.pass_marks", complaint)
}

/// The name of a set of helpers stands for all its functions.
fn function_names(given: &[String]) -> Result<Vec<String>> {
    let all = Vec::from_iter(functions::all().map(|it| it.name()));
    let mut names = BTreeSet::new();
    for name in given.iter().map(|name| name.trim().trim_end_matches("()")) {
        match functions::HELPERS.iter().find(|helpers| helpers.name == name) {
            Some(helpers) => names.extend(helpers.functions),
            None if all.contains(&name) => names.extend([name]),
            None => {
                let sets = || functions::HELPERS.iter().map(|helpers| helpers.name);
                let remedy = nearest(name, all.iter().copied().chain(sets())).map(did_you_mean);
                let remedy =
                    remedy.unwrap_or_else(|| format!("name one, or {}", suggest(name, sets())));
                let complaint =
                    format!("has \"{}\", which is not a function; {remedy}", excerpt(name));
                return Err(Error::at("challenge.forbids", complaint));
            }
        }
    }
    Ok(names.into_iter().map(str::to_owned).collect())
}
