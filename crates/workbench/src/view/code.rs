//! A scenario's scripts, and what they have said and done, for the Code tab.

use super::{Offer, Terms, View, blocks};
use botyard_core::api::behaviour::{Console, Indicators, Mistake, Plot, Printed};
use botyard_core::base::sort::SortByNumber;
use botyard_core::robot::physics::HAS_SOLVER;
use botyard_core::scenario::format::{Document, Experiment};
use botyard_core::scenario::script_edit;
use botyard_core::script::{self, Chapter, Language, Script, pybricks};
use botyard_core::{Error, Fault, Scenario};
use serde::{Deserialize, Serialize};

/// A swarm's robots tend to stop together, for one reason.
const MOST_FAULTS: usize = 20;
/// The model that has every part which a Pybricks program can use.
const PYBRICKS_MODEL: &str = "rover";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// In a challenge, only the entry.
    pub scripts: Vec<Listing>,
    /// In each language and style, for each group that runs no such script.
    pub starters: Vec<Start>,
    pub challenge: Option<Terms>,
    /// Each group, and the behaviour that a challenge for it would be against.
    pub baselines: Vec<(String, String)>,
    /// For each of those groups.
    pub offers: Vec<Offer>,
    /// For each language that a script is in.
    pub manuals: Vec<(Language, Vec<Chapter>)>,
}

/// A way for a group to begin on a script: its task's starter, or the one that it had before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub group: String,
    pub language: Language,
    pub style: Style,
    /// The name that the script has, or will have.
    pub script: String,
    is_new: bool,
}

/// A way of writing in a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Plain,
    Blocks,
    Pybricks,
}

impl Style {
    pub fn of(source: &str) -> Self {
        match (blocks::python_of(source), pybricks::import_line(source)) {
            (Some(_), _) => Self::Blocks,
            (None, Some(_)) => Self::Pybricks,
            (None, None) => Self::Plain,
        }
    }

    /// A block program is Python too, and has a button of its own that goes on to that.
    fn includes(self, script: &Script) -> bool {
        let style = Self::of(&script.source);
        self == style || (self, style) == (Self::Plain, Self::Blocks)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub language: Language,
    pub source: String,
    /// The groups that run it.
    pub groups: Vec<String>,
    pub mistake: Option<Mistake>,
    /// The names of those groups' sensors.
    pub sensors: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    /// The newest few, oldest first.
    pub lines: Vec<Printed>,
    pub faults: Vec<Fault>,
    /// Those of the first group that has any.
    pub plots: Vec<Plot>,
    pub indicators: Option<Indicators>,
    /// The name of each Python program, and the line at which the first robot that runs it is waiting.
    /// A second line is the one that has just set its wheels going.
    pub running: Vec<(String, Vec<u32>)>,
}

impl Start {
    fn new(document: &Document, name: &str, language: Language, style: Style) -> Self {
        let (group, challenge) = (&document.robots[name], document.challenge.as_ref());
        let stem = if challenge.is_some() { "entry" } else { name };
        let stem = match style {
            Style::Plain => stem.to_owned(),
            Style::Blocks => format!("{stem}-blocks"),
            Style::Pybricks => format!("{stem}-pybricks"),
        };
        // Going back to the kind of program that it had must not lose what was written in it.
        let earlier = Some(format!("{stem}{}", language.ending())).filter(|script| {
            group.is_scripted()
                && document.scripts.get(script).is_some_and(|it| style.includes(it))
                && challenge.is_none_or(|challenge| challenge.baseline != *script)
        });
        // With no group, the name is one that no script has.
        let is_replaced = |it: &Script| Style::Plain.includes(it);
        let own = document.scripts.get(&group.behaviour);
        let owner = Some(name).filter(|_| style == Style::Plain && own.is_none_or(is_replaced));
        let is_new = earlier.is_none();
        let script = earlier.unwrap_or_else(|| document.spare_script_name(&stem, language, owner));
        Self { group: name.to_owned(), language, style, script, is_new }
    }

    /// The scenario with its group running that script.
    pub fn apply(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        let (document, name) = (scenario.document(), &self.group);
        let group = document.robots.get(name).ok_or_else(|| Error::new("that group has gone"))?;
        let usual = document.starter(group, &document.may_know(name)).source(self.language);
        let source = match self.style {
            Style::Plain => usual,
            Style::Blocks => blocks::STARTER,
            Style::Pybricks => include_str!("pybricks-starter.py"),
        };
        let mut edits = Vec::from_iter(self.is_new.then(|| script_edit(&self.script, source)));
        edits.push((format!("robots.{name}.behaviour"), self.script.clone()));
        scenario.with_edits(edits.iter().map(|(path, value)| (&**path, &**value)))
    }
}

impl Code {
    pub fn manual(&self, language: Language) -> &[Chapter] {
        self.manuals.iter().find(|manual| manual.0 == language).map_or(&[], |manual| &manual.1)
    }

    pub fn of(scenario: &Scenario) -> Self {
        let document = scenario.document();
        let mut groups = document.groups_by_importance();
        groups.retain(|(name, _)| document.challenge.iter().all(|it| it.group == **name));
        let listing = |(name, script): (&String, &Script)| {
            let users = groups.iter().filter(|(_, group)| group.behaviour == *name);
            let groups: Vec<String> = users.map(|&(group, _)| group.clone()).collect();
            let mistake = groups.iter().find_map(|group| document.mistake_in(group));
            let fitted = groups.iter().flat_map(|group| document.working_sensors(group));
            Listing {
                sensors: fitted.map(|(name, _)| name).collect(),
                name: name.clone(),
                language: script.language,
                source: script.source.clone(),
                groups,
                mistake,
            }
        };
        let mut scripts: Vec<Listing> = document.scripts.iter().map(listing).collect();
        scripts.retain(|script| document.challenge.is_none() || !script.groups.is_empty());
        scripts.sort_by_number(|script| f64::from(script.groups.is_empty()));

        let mut starters = Vec::new();
        for (language, style) in [
            (Language::Python, Style::Plain),
            (Language::Python, Style::Blocks),
            (Language::Python, Style::Pybricks),
            (Language::Rhai, Style::Plain),
        ] {
            let has_one = |script: &Script| script.language == language && style.includes(script);
            let others = groups.iter().filter(|(_, group)| {
                (style != Style::Pybricks || group.model == PYBRICKS_MODEL)
                    && !document.scripts.get(&group.behaviour).is_some_and(has_one)
            });
            starters.extend(others.map(|&(name, _)| Start::new(document, name, language, style)));
        }
        let languages = Language::ALL
            .into_iter()
            .filter(|it| scripts.iter().any(|script| script.language == *it));
        // Every challenge has a script, so a build that runs none need not describe one.
        let challenge = document.challenge.as_ref().filter(|_| script::HAS_INTERPRETER);
        Self {
            manuals: languages.map(|language| (language, script::manual(language))).collect(),
            scripts,
            starters,
            challenge: challenge.map(|challenge| Terms::new(scenario, challenge)),
            offers: groups.iter().map(|&(name, _)| Offer::new(document, name)).collect(),
            baselines: Vec::from_iter(
                groups.iter().map(|&(name, it)| (name.clone(), document.usual_baseline(it))),
            ),
        }
    }

    /// The name that a file's script gets, and the edits that put it in. It replaces the script of
    /// its name. Or else it goes to the group of its name, or to that of the script on screen.
    pub fn place(
        &self,
        file: &str,
        source: &str,
        shown: &str,
    ) -> Option<(String, Vec<(String, String)>)> {
        let stem = file.rsplit_once('.')?.0;
        let language = Language::of(file)?;
        let stem = if self.challenge.is_some() { "entry" } else { stem };
        let name = format!("{stem}{}", language.ending());
        // A challenge lists only its entry, and any other name might be its baseline's.
        let is_replaced = |it: &&Listing| {
            (self.challenge.is_some() && it.language == language)
                || it.name.eq_ignore_ascii_case(&name)
        };
        let replaced = self.scripts.iter().find(is_replaced);
        let name = replaced.map_or(name, |script| script.name.clone());
        let mut edits = vec![script_edit(&name, source)];
        if replaced.is_none_or(|script| script.groups.is_empty()) {
            let mut groups = self.baselines.iter().map(|(group, _)| group);
            let on_screen = self.scripts.iter().filter(|script| script.name == shown);
            let group = (groups.clone().find(|group| group.eq_ignore_ascii_case(stem)))
                .or(on_screen.chain(&self.scripts).find_map(|script| script.groups.first()))
                .or(groups.next())?;
            edits.push((format!("robots.{group}.behaviour"), name.clone()));
        }
        Some((name, edits))
    }
}

impl<'a> View<'a> {
    /// What scripts have printed from this time on, so far as it is still kept.
    pub fn printed_since(self, time: f64) -> impl Iterator<Item = &'a Printed> {
        let consoles = self.0.groups().iter().filter_map(|group| group.controllers.console());
        consoles.flat_map(move |Console { lines, .. }| {
            lines.range(lines.partition_point(|line| line.time < time)..).map(|line| &**line)
        })
    }

    pub fn transcript(self) -> Transcript {
        let mut lines: Vec<&Printed> = self.printed_since(0.0).collect();
        lines.sort_by_number(|line| line.time);
        let newest = lines[lines.len().saturating_sub(Console::LINES)..].iter();
        let consoles = || self.0.groups().iter().filter_map(|it| it.controllers.console());
        let mut plots = consoles().map(|console| &console.plots);
        let running = self.0.groups().iter().filter_map(|group| {
            let programs = &group.controllers;
            let rank = (0..group.ids.len()).find(|&rank| programs.line(rank).is_some())?;
            let lines = [programs.line(rank), programs.steering_line(rank)];
            Some((group.method.name().to_owned(), lines.into_iter().flatten().collect()))
        });
        Transcript {
            running: running.collect(),
            indicators: consoles().find_map(|console| console.indicators),
            lines: newest.map(|&line| line.clone()).collect(),
            faults: self.0.faults().take(MOST_FAULTS).collect(),
            plots: plots.find(|plots| !plots.is_empty()).cloned().unwrap_or_default(),
        }
    }
}

/// Whether this build has the script engine and the physics, if the scenario needs them.
pub fn can_run(scenario: &Scenario) -> bool {
    (script::HAS_INTERPRETER || scenario.document().scripts.is_empty())
        && (HAS_SOLVER || !needs_physics(scenario))
}

pub fn needs_physics(scenario: &Scenario) -> bool {
    scenario.document().needs_physics()
}

pub fn experiment_of(scenario: &Scenario) -> Option<Experiment> {
    scenario.document().experiment.clone()
}
