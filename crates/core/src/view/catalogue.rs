//! Everything that a scenario can name, straight from the declarations.

use crate::parameter::{Parameter, Settings};
use crate::registry::{BEHAVIOURS, TASKS};
use crate::robot::Chassis;
use crate::robot::model::MODELS;
use crate::robot::sensors::{SENSORS, Sensor};
use crate::scenario::PRESETS;
use crate::{ENGINE_VERSION, Scenario, behaviour, parameter, task};
use serde::{Deserialize, Serialize};

/// Serialised, it is what `botyard list --json` prints.
#[derive(Serialize)]
pub struct Catalogue {
    pub engine: u32,
    pub presets: Vec<PresetEntry>,
    pub tasks: &'static [&'static task::Declaration],
    pub behaviours: &'static [&'static behaviour::Declaration],
    pub models: Vec<ModelEntry>,
    pub body: &'static [Parameter],
    pub sensors: &'static [&'static Sensor],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PresetEntry {
    pub name: String,
    pub title: String,
    pub summary: String,
    pub groups: Vec<String>,
}

#[derive(Serialize)]
pub struct ModelEntry {
    pub name: &'static str,
    pub summary: &'static str,
    pub body: Settings,
    /// What differs from each sensor's defaults, by its name.
    pub sensors: Settings,
}

impl Catalogue {
    pub fn gather() -> Self {
        let models = MODELS.iter().map(|model| ModelEntry {
            name: model.name,
            summary: model.summary,
            body: parameter::resolve(
                Chassis::DECLARED,
                model.name,
                &model.body(),
                &Settings::new(),
            )
            .unwrap_or_default(),
            sensors: model.sensors(),
        });
        Self {
            engine: ENGINE_VERSION,
            presets: presets(),
            tasks: TASKS,
            behaviours: BEHAVIOURS,
            models: models.collect(),
            body: Chassis::DECLARED,
            sensors: SENSORS,
        }
    }
}

/// The first is the page's first screen.
pub fn presets() -> Vec<PresetEntry> {
    let entry = |name: &str| {
        let scenario = Scenario::preset(name).ok()?;
        let document = scenario.document();
        Some(PresetEntry {
            name: name.to_owned(),
            title: document.name.clone(),
            summary: document.summary.clone(),
            groups: document.robots.keys().cloned().collect(),
        })
    };
    PRESETS.iter().filter_map(|preset| entry(preset.name)).collect()
}

/// Each task's name and summary.
pub fn tasks() -> Vec<(String, String)> {
    TASKS.iter().map(|task| (task.name.to_owned(), task.summary.to_owned())).collect()
}

/// A bare floor for a task, to be drawn on.
pub fn empty(task: &str) -> Result<Scenario, crate::Error> {
    Scenario::empty(task)
}
