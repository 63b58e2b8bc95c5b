//! A challenge in words, for the student, and what a teacher can choose in setting one.

use super::{Field, challenge_fields};
use botyard_core::api::behaviour::Knowledge;
use botyard_core::api::functions::HELPERS;
use botyard_core::api::task::Aim;
use botyard_core::base::text::label;
use botyard_core::scenario::format::{Challenge, Document, PassMark};
use botyard_core::{Link, Scenario};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The same for every entry to one challenge.
    pub id: u32,
    pub group: String,
    pub baseline: String,
    pub seeds: [u32; 2],
    pub brief: String,
    pub hints: Vec<String>,
    /// The title of its set of lessons, if it is in one.
    pub course: String,
    /// For a teacher who is changing it.
    pub fields: Vec<Field>,
    /// The challenge as students should get it, with no moves and no script that is not in use.
    pub link: String,
    // These are in words.
    pub scoring: String,
    /// Empty if it has no pass marks, and so is passed by beating the baseline.
    pub passing: String,
    pub knows: String,
    /// The names of functions.
    pub forbids: Vec<String>,
}

/// The choices for a challenge to one group. Each is a value and its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub measures: Vec<(String, String)>,
    /// The task's own among those. It may have no tie-break.
    pub score: String,
    pub tie_break: String,
    pub knowledge: Vec<(String, String)>,
    pub helpers: Vec<(String, String)>,
}

impl Terms {
    pub(super) fn new(scenario: &Scenario, challenge: &Challenge) -> Self {
        let document = scenario.document();
        let (score, tie_break) = document.aims(&challenge.group);
        let ties = tie_break.map(|aim| format!(" Equal scores go by {}.", in_words(aim)));
        let proviso =
            matches!(score, Aim::Least(name) if name != Aim::TIME && challenge.score.is_some());
        let proviso = if proviso { " Nine runs in ten must finish the job." } else { "" };
        let bound = if matches!(score, Aim::Most(_)) { "or more" } else { "or less" };
        let mark = |PassMark { name, score }: &PassMark| format!("{name} at {score} {bound}");
        Self {
            id: challenge_id(document, challenge),
            group: challenge.group.clone(),
            baseline: challenge.baseline.clone(),
            seeds: challenge.seeds,
            brief: challenge.brief.clone(),
            hints: challenge.hints.clone(),
            course: challenge.course.clone(),
            link: Link::new(scenario.as_handed_out()).url(""),
            fields: challenge_fields(document, challenge),
            scoring: format!(
                "Scored on the mean, for {}.{}{proviso}",
                in_words(score),
                ties.unwrap_or_default()
            ),
            passing: Vec::from_iter(challenge.pass_marks.iter().map(mark)).join(", "),
            knows: Knowledge::in_words(&document.may_know(&challenge.group)),
            forbids: challenge.forbids.clone(),
        }
    }
}

impl Offer {
    pub(super) fn new(document: &Document, group: &str) -> Self {
        let (task, (score, tie_break)) = (document.declaration(), document.aims(group));
        let names = task.metrics.iter().map(|metric| metric.name).chain([Aim::TIME]);
        let aims = names.flat_map(|name| {
            let known =
                [Aim::Most(name), Aim::Least(name)].map(|aim| task.aims().any(|it| it == aim));
            let ways = [(Aim::Most(name), known[0]), (Aim::Least(name), known[1])];
            ways.into_iter().filter(move |way| way.1 || known == [false; 2]).map(|way| way.0)
        });
        let helpers = HELPERS
            .iter()
            .map(|it| (it.name.into(), format!("{} ({})", it.title, it.functions.join(", "))));
        let knowledge = document.may_know(group).into_iter();
        Self {
            measures: aims.map(|aim| (aim.to_string(), label(&in_words(aim)))).collect(),
            score: score.to_string(),
            tie_break: tie_break.map(|aim| aim.to_string()).unwrap_or_default(),
            knowledge: knowledge.map(|it| (it.name.into(), label(it.description))).collect(),
            helpers: helpers.collect(),
        }
    }
}

fn in_words(aim: Aim) -> String {
    let way = if matches!(aim, Aim::Most(_)) { "highest" } else { "lowest" };
    format!("the {way} {}", aim.measure().replace('_', " "))
}

/// A checksum of all that a challenge fixes.
fn challenge_id(document: &Document, challenge: &Challenge) -> u32 {
    let mut robots = document.robots.clone();
    robots.entry(challenge.group.clone()).and_modify(|group| {
        (group.behaviour, group.params) = (challenge.baseline.clone(), Default::default());
    });
    let scripts = Vec::from_iter(robots.values().map(|it| document.scripts.get(&it.behaviour)));
    let Document { name, tick, time_limit, task, goals, arena, .. } = document;
    let fixed = (name, tick, time_limit, task, goals, arena, &robots, scripts, challenge);
    crc32fast::hash(serde_json::json!(fixed).to_string().as_bytes())
}
