//! Everything that a scenario can name, straight from the declarations.

use botyard_core::api::task::Topic;
use botyard_core::api::{behaviour, task};
use botyard_core::base::parameter::{self, Parameter, Settings};
use botyard_core::robot::BODY;
use botyard_core::robot::model::{self, MODELS};
use botyard_core::robot::sensors::Sensor;
use botyard_core::tasks::TASKS;
use botyard_core::{ENGINE_VERSION, Scenario, registry};
use serde::{Deserialize, Serialize};

/// Serialised, it is what `botyard list --json` prints.
#[derive(Serialize)]
pub struct Catalogue {
    pub engine: u32,
    pub presets: Vec<PresetEntry>,
    pub tasks: &'static [&'static task::Declaration],
    pub behaviours: Vec<&'static behaviour::Declaration>,
    pub models: Vec<ModelEntry>,
    pub body: &'static [Parameter],
    pub sensors: Vec<&'static Sensor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PresetEntry {
    pub name: String,
    pub title: String,
    pub summary: String,
    pub groups: Vec<String>,
    pub topic: Topic,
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
            body: parameter::resolve(BODY, model.name, &model.body(), &Settings::new())
                .unwrap_or_default(),
            sensors: model.sensors(),
        });
        Self {
            engine: ENGINE_VERSION,
            presets: presets(),
            tasks: TASKS,
            behaviours: registry::behaviours().collect(),
            models: models.collect(),
            body: BODY,
            sensors: registry::sensors().collect(),
        }
    }
}

/// The first is the page's first screen.
pub fn presets() -> Vec<PresetEntry> {
    let entry = |name: &str| {
        let scenario = Scenario::preset(name).ok()?;
        let document = scenario.document();
        let is_real = model::PRESETS.iter().any(|preset| preset.name == name);
        let topic = if is_real { Topic::RealRobots } else { document.declaration().topic };
        Some(PresetEntry {
            name: name.to_owned(),
            title: document.name.clone(),
            summary: document.summary.clone(),
            groups: document.robots.keys().cloned().collect(),
            topic,
        })
    };
    registry::presets().filter_map(|preset| entry(preset.name)).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskEntry {
    pub name: String,
    pub summary: String,
    /// Its own keys, each with its label.
    pub keys: Vec<(String, String)>,
}

pub fn tasks() -> Vec<TaskEntry> {
    let entry = |task: &&task::Declaration| {
        let keys = task.controls.iter().filter(|control| !control.key.is_empty());
        TaskEntry {
            name: task.name.to_owned(),
            summary: task.summary.to_owned(),
            keys: keys.map(|control| (control.key.into(), control.label.into())).collect(),
        }
    };
    TASKS.iter().map(entry).collect()
}
