//! A challenge as students get it. Anyone can read a link, so it holds no script of the teacher's
//! but those that were chosen for it, and those that the other groups need to play.

use super::challenge::{choose_group, set_challenge};
use botyard_core::Scenario;
use botyard_core::base::error::{Error, Result};
use botyard_core::scenario::Method;
use botyard_core::scenario::format::PassMark;
use botyard_core::script::{Language, Profile, Starter};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// For when the task's own starter calls something that is forbidden.
const BARE_STARTER: Starter = Starter {
    rhai: "fn tick() {\n    // Your program goes here. It runs on every tick.\n    steer(0.1, 0);\n}\n",
    python: "from botyard import robot\n\nwhile True:\n    # Your program goes here.\n    robot.steer(0.1, 0)\n    robot.wait()\n",
};

/// What a teacher chooses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Handout {
    /// Left out, it is the leading one, or else the first.
    pub group: Option<String>,
    /// The behaviour to beat. Left out, it is the group's own, unless that is a script.
    pub baseline: Option<String>,
    /// The text that students begin from. Left out, it is the task's starter.
    pub starter: Option<String>,
    /// That of the starter. A student may answer in either.
    pub language: Language,
    pub seeds: [u32; 2],
    /// Whether a script may know only what the baseline knows.
    pub is_strict: bool,
    /// Or else the names of all that it may know. Left out, it is what it could without the challenge.
    pub knows: Option<Vec<String>>,
    /// The names of functions, or of sets of helpers, that it may not call.
    pub forbids: Vec<String>,
    pub brief: String,
    /// Each is a measure, such as "least:time". Left out, it is the task's own.
    pub score: Option<String>,
    pub tie_break: Option<String>,
    /// Such as "Pass 20, Merit 30".
    pub pass_marks: String,
}

impl Handout {
    pub fn challenge(&self, scenario: &Scenario) -> Result<Scenario> {
        let mut document = scenario.document().clone();
        let name = choose_group(&document, self.group.as_deref())?;
        let mut group = document.robots[&name].clone();
        let usual = document.usual_baseline(&group);
        let baseline = self.baseline.as_deref().unwrap_or(&usual);
        let baseline = Method::find("baseline", baseline, &document.scripts)?;
        if baseline.name() != group.behaviour {
            (group.behaviour, group.params) = (baseline.name().to_owned(), Default::default());
        }
        // The sensors that the teacher's own script used stay fitted.
        let starter_needs = self.starter.iter().flat_map(|it| Profile::read(it).needs());
        for need in baseline.sensors().into_iter().chain(starter_needs) {
            group.sensors.get_or_insert_default().entry(need.name).or_insert(true.into());
        }
        document.robots.insert(name.clone(), group);
        document.challenge = None;
        document.drop_unused_scripts();

        let bare = Scenario::from_value(json!(document))?;
        let challenge =
            set_challenge(&bare, Some(&name), self.seeds, self.is_strict, self.language)?;
        let challenge = self.with_terms(&challenge)?;
        let document = challenge.document();
        let group = &document.robots[&name];
        let usual = document.starter(group, &document.may_know(&name)).source(self.language);
        let challenge =
            challenge.with_script(&group.behaviour, self.starter.as_deref().unwrap_or(usual))?;
        if self.starter.is_none() && challenge.check_scripts().is_err() {
            return challenge.with_script(&group.behaviour, BARE_STARTER.source(self.language));
        }
        match challenge.document().overreach_in(&name) {
            Some(mistake) => Err(Error::new(format!(
                "the starter breaks the challenge's own rules, at {mistake}"
            ))),
            None => Ok(challenge),
        }
    }

    fn with_terms(&self, challenge: &Scenario) -> Result<Scenario> {
        let mut json = challenge.to_value();
        let terms = &mut json["challenge"];
        terms["brief"] = self.brief.trim().replace("\r\n", "\n").into();
        terms["score"] = json!(self.score);
        terms["tie_break"] = json!(self.tie_break);
        terms["pass_marks"] = json!(PassMark::parse_list(&self.pass_marks)?);
        terms["forbids"] = json!(self.forbids);
        if let Some(knows) = &self.knows {
            terms["knows"] = json!(knows);
        }
        Scenario::from_value(json)
    }
}
