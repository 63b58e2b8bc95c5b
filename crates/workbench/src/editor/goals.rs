//! A mission's goals as a form.

use super::Edits;
use crate::view::{Control, Field, fields};
use botyard_core::scenario::format::{Document, GoalSpec, Rule};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goals {
    /// Each goal's fields. The first says what it is.
    pub rows: Vec<Vec<Field>>,
    /// The task's own parameters, such as its costs.
    pub rules: Vec<Field>,
    specs: Vec<GoalSpec>,
    zones: Vec<String>,
    objects: Vec<String>,
    tapes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    Visit,
    Bring,
    Avoid,
    StayOn,
    StopIn,
    FinishIn,
}

impl GoalKind {
    /// Each with its label, and what must be drawn first.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::Visit, "Visit a zone", "a zone"),
        (Self::Bring, "Bring an object", "a zone and an object"),
        (Self::Avoid, "Avoid a zone", "a zone"),
        (Self::StayOn, "Stay on a line", "a tape"),
        (Self::StopIn, "Stop in a zone", "a zone"),
        (Self::FinishIn, "Finish in a zone", "a zone"),
    ];
}

impl Goals {
    pub(super) fn new(document: &Document) -> Self {
        let names =
            |field: &str| document.choices_for(field).0.into_iter().map(str::to_owned).collect();
        let robots: u32 = document.robots.values().map(|group| group.count).sum();
        let row = |(index, goal): (usize, &GoalSpec)| {
            let field = |name: &str, help: &str, value: String, control| {
                Field::new(format!("goals[{index}].{name}"), help, value, control)
            };
            let choose = |(name, chosen): (&str, &mut String)| {
                field(name, "", chosen.clone(), Control::Choice { options: names(name) })
            };
            let number = |name, help, value: Option<f64>, unit: &str| {
                Some(field(name, help, value?.to_string(), Control::Number { unit: unit.into() }))
            };
            let mut row = Vec::from_iter(goal.clone().names().map(choose));
            row.extend(number("within", "How far the robot's centre may stray.", goal.within, "m"));
            row.extend(number("points", "Below 0, it is a cost.", goal.points, ""));
            if robots > 1 || goal.robot.is_some() {
                let anyone = if goal.finish_in.is_some() { "All robots" } else { "Any robot" };
                let each = (0..robots.min(100)).map(|id| (id.to_string(), format!("Robot {id}")));
                let options = [("null".into(), anyone.into())].into_iter().chain(each).collect();
                row.push(field(
                    "robot",
                    "Whose goal it is.",
                    json!(goal.robot).to_string(),
                    Control::Labelled { options },
                ));
            }
            row
        };
        Self {
            rows: document.goals.iter().enumerate().map(row).collect(),
            rules: fields("task.params.", document.declaration().parameters, &document.task.params),
            specs: document.goals.clone(),
            zones: names("visit"),
            objects: names("bring"),
            tapes: names("stay_on"),
        }
    }

    /// `None` if there is nothing for it to be about. It takes a thing that no goal has yet, if it can.
    pub fn add(&self, kind: GoalKind) -> Option<Edits> {
        let is_unused = |name: &&String| !self.specs.iter().any(|goal| goal.is_about(name));
        let [zone, object, tape] = [&self.zones, &self.objects, &self.tapes]
            .map(|names| names.iter().find(is_unused).or(names.first()).map(String::as_str));
        let rule = match kind {
            GoalKind::Visit => Rule::Visit(zone?),
            GoalKind::Bring => {
                let last = self.specs.iter().rev().find_map(|goal| goal.to.as_deref());
                Rule::Bring { object: object?, to: last.or(zone)? }
            }
            GoalKind::Avoid => Rule::Avoid(zone?),
            GoalKind::StayOn => Rule::StayOn(tape?),
            GoalKind::StopIn => Rule::StopIn(zone?),
            GoalKind::FinishIn => Rule::FinishIn(zone?),
        };
        Some(self.changed(|goals| goals.push(GoalSpec::new(rule))))
    }

    pub fn remove(&self, index: usize) -> Edits {
        self.changed(|goals| drop(goals.remove(index)))
    }

    /// Swaps one with the one before it.
    pub fn raise(&self, index: usize) -> Edits {
        self.changed(|goals| goals.swap(index, index.saturating_sub(1)))
    }

    /// Drops those that name something which does not exist.
    pub(super) fn keeping(&self, exists: impl Fn(&str) -> bool) -> Edits {
        self.changed(|goals| goals.retain_mut(|goal| goal.names().all(|(_, name)| exists(name))))
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) {
        let names = self.specs.iter_mut().flat_map(GoalSpec::names);
        names.filter(|(_, name)| *name == old).for_each(|(_, name)| new.clone_into(name));
    }

    fn changed(&self, change: impl FnOnce(&mut Vec<GoalSpec>)) -> Edits {
        let mut goals = self.specs.clone();
        change(&mut goals);
        vec![("goals".into(), json!(goals).to_string())]
    }
}
