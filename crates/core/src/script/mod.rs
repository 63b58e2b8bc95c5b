//! Behaviours that users write, which travel in the scenario.
//!
//! What a script declares is read without an interpreter, so a build that lacks one can still
//! check, edit and share any scenario.

mod profile;
#[cfg(feature = "scripts")]
mod rhai;
pub mod starters;

pub use profile::Profile;
#[cfg(feature = "scripts")]
pub use rhai::{manual, minds, mistake};

use crate::behaviour::Knowledge;
use crate::behaviour::pilot::PATH;
use crate::parameter::Settings;
use crate::sketch::{Ink, Layer};
use serde::{Deserialize, Serialize};

/// A behaviour whose name ends in this is a script.
pub const ENDING: &str = ".rhai";

/// Whether a behaviour or a file of this name is a script.
pub fn is_script_name(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(ENDING)
}

pub const LAYERS: &[Layer] = &[
    Layer { name: "done", ink: Ink::Progress },
    Layer { name: "heat", ink: Ink::Heat },
    Layer { name: "belief", ink: Ink::Belief },
    Layer { name: "places", ink: Ink::Goal },
    PATH,
    Layer { name: "target", ink: Ink::Target },
];

/// A behaviour as source text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Script {
    #[serde(default)]
    pub language: Language,
    pub source: String,
}

/// What a script is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Rhai,
}

impl Script {
    pub fn new(source: &str) -> Self {
        Self { language: Language::Rhai, source: source.replace("\r\n", "\n") }
    }
}

/// A script, and the terms on which one group runs it.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "scripts"), expect(dead_code, reason = "only an interpreter reads it"))]
pub struct Charter<'a> {
    pub source: &'a str,
    pub profile: &'a Profile,
    /// The group's sensors.
    pub fitted: &'a Settings,
    /// The most that it may declare.
    pub may_know: &'a [Knowledge],
    /// How many robots in the scenario run scripts.
    pub sharers: u32,
}

/// One heading of the script API's reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub title: String,
    pub introduction: String,
    /// How each function is called, and what it does.
    pub functions: Vec<(String, String)>,
}

#[cfg(not(feature = "scripts"))]
mod absent {
    use super::{Chapter, Charter};
    use crate::behaviour::{Briefing, Minds, Mistake};
    use crate::error::{Error, Result};

    pub fn minds(_: Charter, _: &Briefing) -> Result<Box<dyn Minds>> {
        Err(Error::new("this build runs no scripts; turn on the feature \"scripts\""))
    }

    pub fn mistake(_: Charter) -> Option<Mistake> {
        None
    }

    pub fn manual() -> Vec<Chapter> {
        Vec::new()
    }
}
#[cfg(not(feature = "scripts"))]
pub use absent::{manual, minds, mistake};
