//! The languages in which a script can be written.

use serde::{Deserialize, Serialize};

/// What a script is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Rhai,
    Python,
}

impl Language {
    /// In the order in which they are offered.
    pub const ALL: [Self; 2] = [Self::Python, Self::Rhai];

    /// That of a behaviour or a file of this name, if it is a script.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Self::ALL.into_iter().find(|language| name.ends_with(language.ending()))
    }

    pub fn ending(self) -> &'static str {
        match self {
            Self::Rhai => ".rhai",
            Self::Python => ".py",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Rhai => "Rhai",
            Self::Python => "Python",
        }
    }
}

/// Whether a behaviour or a file of this name is a script.
pub fn is_script_name(name: &str) -> bool {
    Language::of(name).is_some()
}

/// A short script that already works. It declares the same, and does the same, in each language.
#[derive(Clone, Copy)]
pub struct Starter {
    pub rhai: &'static str,
    pub python: &'static str,
}

impl Starter {
    pub fn source(self, language: Language) -> &'static str {
        match language {
            Language::Rhai => self.rhai,
            Language::Python => self.python,
        }
    }
}

/// The [`Starter`] in the files of this stem, which lie beside the file that names it. It is empty
/// in a build that runs no scripts.
macro_rules! starter {
    ($stem:literal) => {
        match $crate::script::HAS_INTERPRETER {
            true => $crate::script::Starter {
                rhai: include_str!(concat!($stem, ".rhai")),
                python: include_str!(concat!($stem, ".py")),
            },
            false => $crate::script::Starter { rhai: "", python: "" },
        }
    };
}
pub(crate) use starter;
