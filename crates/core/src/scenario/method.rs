//! What a group's `behaviour` names: a built-in one, a script that the scenario holds, or a program
//! outside the engine.

use super::format::{Document, Group};
use crate::api::behaviour::{Controllers, Declaration, Knowledge, Mistake, Setup};
use crate::api::{functions, task};
use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::parameter::{Declared, Settings};
use crate::base::sort::SortByNumber;
use crate::behaviours::external::{self, External};
use crate::behaviours::wander;
use crate::registry;
use crate::robot::sensors::Sensor;
use crate::robot::{Role, Roster};
use crate::script::{self, Language, Profile, Script, ScriptContext, Starter};
use crate::world::sketch::Layer;
use std::collections::BTreeMap;
use std::sync::Arc;

pub type Scripts = BTreeMap<String, Script>;

#[derive(Clone)]
pub enum Method {
    BuiltIn(&'static Declaration),
    Script { name: Arc<str>, profile: Arc<Profile> },
    External,
}

impl Method {
    /// `path` is the field that holds the name.
    pub fn find(path: &str, name: &str, scripts: &Scripts) -> Result<Self> {
        if name.eq_ignore_ascii_case(external::NAME) {
            return Ok(Self::External);
        }
        if !script::is_script_name(name) {
            return registry::behaviour(path, name).map(Self::BuiltIn);
        }
        let in_any_case = || scripts.iter().find(|(held, _)| held.eq_ignore_ascii_case(name));
        let (name, script) = scripts.get_key_value(name).or_else(in_any_case).ok_or_else(|| {
            let remedy = match scripts.len() {
                0 => "add it under \"scripts\"".to_owned(),
                _ => suggest(name, scripts.keys().map(String::as_str)),
            };
            let name = excerpt(name);
            Error::at(path, format!("names \"{name}\", which the scenario lacks; {remedy}"))
        })?;
        Ok(Self::Script {
            name: name.as_str().into(),
            profile: Arc::new(Profile::read(&script.source)),
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(declared) => declared.name,
            Self::Script { name, .. } => name,
            Self::External => external::NAME,
        }
    }

    /// Such as "Particle search (rmcl)". A script has only its name.
    pub fn title(&self) -> String {
        match self {
            Self::BuiltIn(it) if !it.title.eq_ignore_ascii_case(it.name) => {
                format!("{} ({})", it.title, it.name)
            }
            Self::BuiltIn(declared) => declared.title.to_owned(),
            _ => self.name().to_owned(),
        }
    }

    pub fn summary(&self) -> &str {
        match self {
            Self::BuiltIn(declared) => declared.summary,
            Self::Script { profile, .. } if profile.summary.is_empty() => "A script.",
            Self::Script { profile, .. } => &profile.summary,
            Self::External => external::SUMMARY,
        }
    }

    pub fn knows(&self, params: &Settings) -> Vec<Knowledge> {
        match self {
            Self::BuiltIn(declared) => declared.knows.to_vec(),
            Self::Script { profile, .. } => profile.knows(),
            Self::External => external::knows(params),
        }
    }

    pub fn needs(&self, sensor: &str) -> bool {
        self.sensors().iter().any(|need| need.name == sensor)
    }

    pub fn sensors(&self) -> Vec<&'static Sensor> {
        match self {
            Self::BuiltIn(declared) => declared.needs.to_vec(),
            Self::Script { profile, .. } => profile.needs(),
            Self::External => Vec::new(),
        }
    }

    pub fn parameters(&self) -> Vec<Declared<'_>> {
        match self {
            Self::BuiltIn(declared) => declared.parameters.to_vec(),
            Self::Script { profile, .. } => profile.parameters(),
            Self::External => external::Params::DECLARED.to_vec(),
        }
    }

    pub fn layers(&self) -> &'static [Layer] {
        match self {
            Self::BuiltIn(declared) => declared.layers,
            Self::Script { .. } => functions::LAYERS,
            Self::External => &[],
        }
    }

    pub fn is_script(&self) -> bool {
        matches!(self, Self::Script { .. })
    }

    /// The controllers of the group called `group`.
    pub fn controllers(
        &self,
        document: &Document,
        group: &str,
        setup: &Setup,
    ) -> Result<Box<dyn Controllers>> {
        match self {
            Self::BuiltIn(declared) => (declared.build)(setup),
            Self::External => Ok(Box::new(External::new(document, setup)?)),
            Self::Script { profile, .. } => {
                with_context(document, group, profile, |context| context.controllers(setup))
            }
        }
    }

    /// What would stop that group's robots before they start.
    pub fn mistake(&self, document: &Document, group: &str) -> Option<Mistake> {
        match self {
            Self::BuiltIn(_) | Self::External => None,
            Self::Script { profile, .. } => {
                with_context(document, group, profile, |it| it.mistake())
            }
        }
    }
}

fn with_context<T>(
    document: &Document,
    name: &str,
    profile: &Profile,
    use_it: impl FnOnce(ScriptContext) -> T,
) -> T {
    let group = &document.robots[name];
    let Script { language, source } = &document.scripts[&group.behaviour];
    use_it(ScriptContext {
        document,
        name: &group.behaviour,
        language: *language,
        source,
        profile,
        fitted: group.sensors.as_ref().unwrap_or(&Settings::new()),
        may_know: &document.may_know(name),
        forbidden: document.forbidden(name),
        sharers: document.scripted_robots(),
    })
}

impl Group {
    pub fn is_external(&self) -> bool {
        self.behaviour == external::NAME
    }

    pub fn is_scripted(&self) -> bool {
        script::is_script_name(&self.behaviour)
    }

    pub fn runs_python(&self) -> bool {
        Language::of(&self.behaviour) == Some(Language::Python)
    }
}

impl Document {
    /// Its task's. The name was checked when it was read.
    pub fn declaration(&self) -> &'static task::Declaration {
        registry::task("task.name", &self.task.name).unwrap_or(&task::Declaration::DEFAULT)
    }

    pub fn roster(&self) -> Roster {
        let after = |end: &mut u32, group: &Group| {
            Some((std::mem::replace(end, *end + group.count)..*end, group.role))
        };
        Roster(self.robots.values().scan(0, after).collect())
    }

    pub fn method(&self, group: &str) -> Result<Method> {
        let path = format!("robots.{group}.behaviour");
        Method::find(&path, &self.robots[group].behaviour, &self.scripts)
    }

    /// The behaviours that are made for a group, every script, and the one that it has.
    pub fn methods_for(&self, group: &Group) -> Vec<Method> {
        let suits = |each: &&Declaration| {
            each.name == group.behaviour || each.suits(&self.task.name, group.role)
        };
        let scripts = self.scripts.keys().flat_map(|name| Method::find("", name, &self.scripts));
        let external = group.is_external().then_some(Method::External);
        registry::behaviours()
            .filter(suits)
            .map(Method::BuiltIn)
            .chain(scripts)
            .chain(external)
            .collect()
    }

    /// What would stop a group's robots before they start.
    pub fn mistake_in(&self, group: &str) -> Option<Mistake> {
        self.method(group).ok()?.mistake(self, group)
    }

    /// Likewise, if the only cause is that a challenge forbids something. A starter may be unfinished.
    pub fn overreach_in(&self, group: &str) -> Option<Mistake> {
        let unbound = Self { challenge: None, ..self.clone() };
        self.mistake_in(group).filter(|_| unbound.mistake_in(group).is_none())
    }

    /// A group's own behaviour or, in place of a script, the first that is made for its part.
    pub fn usual_baseline(&self, group: &Group) -> String {
        if !group.is_scripted() && !group.is_external() {
            return group.behaviour.clone();
        }
        if let Some(choose) = self.declaration().beginning {
            return choose(self, group).behaviour.to_owned();
        }
        let part = Some((self.task.name.as_str(), group.role));
        let made_for_it = registry::behaviours().find(|each| each.made_for == part);
        made_for_it.unwrap_or(&wander::DECLARATION).name.to_owned()
    }

    /// A script for a group to begin from, which knows no more than this.
    pub fn starter(&self, group: &Group, may_know: &[Knowledge]) -> Starter {
        match self.declaration().beginning {
            Some(choose) => choose(self, group).starter,
            None => registry::starter(self.declaration(), group.role, may_know),
        }
    }

    /// Leading groups first, and otherwise by name.
    pub fn groups_by_importance(&self) -> Vec<(&String, &Group)> {
        let mut groups = Vec::from_iter(&self.robots);
        groups.sort_by_number(|(_, group)| f64::from(!group.role.leads()));
        groups
    }

    /// A name under which a new script for this group overwrites none but the one that it runs alone.
    pub fn spare_script_name(&self, stem: &str, language: Language, group: Option<&str>) -> String {
        let is_own = |name: &String| {
            let mut all = self.robots.iter();
            group.is_some_and(|group| {
                all.all(|(other, it)| (other == group) == (it.behaviour == *name))
            }) && self.challenge.as_ref().is_none_or(|challenge| challenge.baseline != *name)
        };
        let numbered = (2..).map(|count| format!("{stem}-{count}"));
        let mut names =
            [stem.to_owned()].into_iter().chain(numbered).map(|it| it + language.ending());
        names.find(|name| !self.scripts.contains_key(name) || is_own(name)).unwrap_or_default()
    }

    /// The Python programs that its groups run, each with its name.
    pub fn python_programs(&self) -> impl Iterator<Item = (&String, &Script)> {
        let groups = self.robots.values().filter(|group| group.runs_python());
        groups.filter_map(|group| self.scripts.get_key_value(&group.behaviour))
    }

    pub fn scripted_robots(&self) -> u32 {
        let scripted = self.robots.values().filter(|group| group.is_scripted());
        scripted.map(|group| group.count).sum()
    }

    /// The most that a group's script may declare.
    pub fn may_know(&self, group: &str) -> Vec<Knowledge> {
        let challenge = self.challenge.as_ref().filter(|challenge| challenge.group == group);
        let set = challenge.and_then(|challenge| challenge.knows.clone());
        set.unwrap_or_else(|| fair_knowledge(self.declaration(), self.robots[group].role))
    }

    /// Those that are fitted. An entry in a challenge must do without any that the task withholds.
    pub fn working_sensors(&self, group: &str) -> Settings {
        let mut sensors = self.robots[group].sensors.clone().unwrap_or_default();
        for withheld in self.declaration().withheld.iter().filter(|_| self.is_entry(group)) {
            sensors.remove(withheld.name);
        }
        sensors
    }

    /// Whether a group runs the script that a challenge is for, or stands in for that.
    pub fn is_entry(&self, group: &str) -> bool {
        let is_challenged = self.challenge.as_ref().is_some_and(|it| it.group == group);
        match &self.robots[group] {
            spec if spec.is_external() => external::is_entry(&spec.params),
            _ => is_challenged && self.runs_script(group),
        }
    }

    pub fn drop_unused_scripts(&mut self) {
        let Self { robots, scripts, challenge, .. } = self;
        let used = robots.values().map(|group| &group.behaviour);
        let used = Vec::from_iter(used.chain(challenge.iter().map(|it| &it.baseline)));
        scripts.retain(|name, _| used.contains(&name));
    }

    pub fn runs_script(&self, group: &str) -> bool {
        self.scripts.contains_key(&self.robots[group].behaviour)
    }
}

/// Whatever one of the behaviours made for this part knows. Wandering is no contest, so there
/// anything goes.
pub fn fair_knowledge(task: &task::Declaration, role: Role) -> Vec<Knowledge> {
    if task.tells_all {
        return [&Knowledge::GENERAL, task.knowledge].concat();
    }
    let task = task.name;
    let rivals = || registry::behaviours().filter(|each| each.made_for == Some((task, role)));
    let is_contest = registry::behaviours().filter_map(|each| each.made_for).any(|it| it.0 == task);
    let is_known = |knowledge: &Knowledge| rivals().any(|rival| rival.knows.contains(knowledge));
    registry::knowledge().filter(|each| !is_contest || is_known(each)).collect()
}
