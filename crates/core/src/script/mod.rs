//! Behaviours that users write, which travel in the scenario.
//!
//! What a script declares is read without an interpreter, so a build that lacks one can still
//! check, edit and share any scenario.

mod interpreter;
mod language;
mod profile;
pub mod pybricks;
#[cfg(feature = "scripts")]
pub mod python;
#[cfg(feature = "scripts")]
mod rhai;

pub use interpreter::{Exchange, Interpreter, NoPython};
pub(crate) use language::starter;
pub use language::{Language, Starter, is_script_name};
pub use profile::Profile;

use crate::api::behaviour::{Controllers, Knowledge, Mistake, Setup};
use crate::base::error::Result;
use crate::base::parameter::Settings;
use crate::scenario::format::Document;
use serde::{Deserialize, Serialize};

/// Whether this build can run scripts.
pub const HAS_INTERPRETER: bool = cfg!(feature = "scripts");

/// A behaviour as source text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Script {
    /// Left out, the ending of the script's name decides.
    #[serde(default)]
    pub language: Language,
    pub source: String,
}

impl Script {
    pub fn new(language: Language, source: &str) -> Self {
        Self { language, source: source.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// In the language of this name's ending, or else in Rhai.
    pub fn named(name: &str, source: &str) -> Self {
        Self::new(Language::of(name).unwrap_or_default(), source)
    }
}

/// A script, and the terms on which one group runs it.
#[derive(Clone, Copy)]
pub struct ScriptContext<'a> {
    pub document: &'a Document,
    pub name: &'a str,
    pub language: Language,
    pub source: &'a str,
    pub profile: &'a Profile,
    /// The group's sensors.
    pub fitted: &'a Settings,
    /// The most that it may declare.
    pub may_know: &'a [Knowledge],
    /// The names of the functions that it may not call.
    pub forbidden: &'a [String],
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

#[cfg(feature = "scripts")]
impl ScriptContext<'_> {
    pub fn controllers(self, setup: &Setup) -> Result<Box<dyn Controllers>> {
        match self.language {
            Language::Rhai => rhai::controllers(self, setup),
            Language::Python => Ok(Box::new(python::Programs::new(self, setup)?)),
        }
    }

    /// What would stop the robots before they start.
    pub fn mistake(self) -> Option<Mistake> {
        match self.language {
            Language::Rhai => rhai::mistake(self),
            Language::Python => python::mistake(self),
        }
    }

    fn mistake_in_declarations(self) -> Option<Mistake> {
        self.profile.mistake.clone().or_else(|| self.profile.overreach(self.may_know, self.fitted))
    }
}

#[cfg(not(feature = "scripts"))]
impl ScriptContext<'_> {
    pub fn controllers(self, _: &Setup) -> Result<Box<dyn Controllers>> {
        Err(crate::Error::new("this build runs no scripts; turn on the feature \"scripts\""))
    }

    pub fn mistake(self) -> Option<Mistake> {
        None
    }
}

/// The reference of all the functions. It is empty in a build that runs no scripts.
pub fn manual(language: Language) -> Vec<Chapter> {
    match language {
        #[cfg(feature = "scripts")]
        Language::Rhai => rhai::manual(),
        #[cfg(feature = "scripts")]
        Language::Python => python::manual(),
        #[cfg(not(feature = "scripts"))]
        _ => Vec::new(),
    }
}

#[test]
fn every_kind_of_line_ending_ends_a_line() {
    assert_eq!(Script::named("a.rhai", "// a\r// b\r\n// c\n").source, "// a\n// b\n// c\n");
}
