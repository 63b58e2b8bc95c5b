//! Parameters are declared once, beside the code that uses them. Validation, defaults, the Setup
//! form, `botyard list`, the JSON Schema and the reference all come from the declaration.

use crate::base::error::{Error, Result, did_you_mean, excerpt, nearest, suggest};
use serde::Serialize;
use serde_json::Value;

/// Values by parameter name, as they stand in a scenario.
pub type Settings = serde_json::Map<String, Value>;

/// One that is declared in the engine's own code.
pub type Parameter = Declared<'static>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Declared<'a> {
    pub name: &'a str,
    pub summary: &'a str,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Kind {
    Number {
        unit: &'static str,
        min: f64,
        max: f64,
        default: f64,
    },
    Integer {
        min: u32,
        max: u32,
        default: u32,
    },
    Choice {
        options: &'static [&'static str],
        default: &'static str,
    },
    Switch {
        default: bool,
    },
    /// Places on a robot, each as metres ahead and to the left.
    Points {
        least: usize,
        most: usize,
        default: &'static [[f64; 2]],
    },
    /// A list that is trained, not typed. Each is within plus or minus [`LARGEST_WEIGHT`].
    Weights {
        count: usize,
        /// The default, as JSON.
        #[serde(skip)]
        trained: &'static str,
    },
}

pub const fn number(default: f64, unit: &'static str, min: f64, max: f64) -> Kind {
    Kind::Number { unit, min, max, default }
}

pub const LARGEST_WEIGHT: f64 = 20.0;
/// Metres from a robot's centre, along each axis.
const FARTHEST_POINT: f64 = 3.0;

pub const fn switch(default: bool) -> Kind {
    Kind::Switch { default }
}

pub const fn integer(default: u32, min: u32, max: u32) -> Kind {
    Kind::Integer { min, max, default }
}

/// The first option is the default.
pub const fn choice(options: &'static [&'static str]) -> Kind {
    Kind::Choice { options, default: options[0] }
}

impl Declared<'_> {
    pub fn default_value(&self) -> Value {
        match self.kind {
            Kind::Number { default, .. } => default.into(),
            Kind::Integer { default, .. } => default.into(),
            Kind::Choice { default, .. } => default.into(),
            Kind::Switch { default } => default.into(),
            Kind::Points { default, .. } => default.iter().copied().collect(),
            // The page has no other use for a reader of JSON.
            Kind::Weights { trained, .. } => trained
                .split(['[', ',', ']'])
                .filter_map(|it| it.trim().parse::<f64>().ok())
                .collect(),
        }
    }

    /// The values allowed, in words.
    pub fn range(&self) -> String {
        match self.kind {
            Kind::Number { unit, min, max, .. } => {
                format!("a number from {min} to {max} {unit}").trim_end().to_owned()
            }
            Kind::Integer { min, max, .. } => format!("a whole number from {min} to {max}"),
            Kind::Choice { options, .. } => format!("one of {}", options.join(", ")),
            Kind::Switch { .. } => "true or false".to_owned(),
            Kind::Points { least, most, .. } => {
                format!("a list of {least} to {most} [ahead, left], each within {FARTHEST_POINT} m")
            }
            Kind::Weights { count, .. } => {
                format!("a list of {count} numbers from -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}")
            }
        }
    }

    /// The summary and the range, as sentences.
    pub fn help(&self) -> String {
        format!("{} It is {}.", self.summary, self.range()).trim_start().to_owned()
    }

    /// The value in its one canonical form, if it is allowed. A number may be in quotes.
    pub fn check(&self, path: &str, value: &Value) -> Result<Value> {
        let text = value.as_str().map(str::trim);
        let number = as_number(value);
        let checked = match self.kind {
            Kind::Number { min, max, .. } => {
                number.filter(|n| (min..=max).contains(n)).map(Value::from)
            }
            Kind::Integer { min, max, .. } => number
                .filter(|n| n.fract() == 0.0 && (f64::from(min)..=f64::from(max)).contains(n))
                .map(|whole| Value::from(whole as u32)),
            Kind::Choice { options, .. } => text
                .and_then(|text| options.iter().find(|option| option.eq_ignore_ascii_case(text)))
                .map(|&option| option.into()),
            Kind::Switch { .. } => as_switch(value).map(Value::from),
            Kind::Points { least, most, .. } => as_points(value)
                .filter(|points| (least..=most).contains(&points.len()))
                .filter(|points| points.as_flattened().iter().all(|it| it.abs() <= FARTHEST_POINT))
                .map(Value::from),
            Kind::Weights { count, .. } => {
                let weight =
                    |item: &Value| as_number(item).filter(|weight| weight.abs() <= LARGEST_WEIGHT);
                value
                    .as_array()
                    .filter(|items| items.len() == count)
                    .and_then(|items| items.iter().map(weight).collect())
            }
        };
        checked.ok_or_else(|| {
            let remedy = match (self.kind, text) {
                (Kind::Choice { options, .. }, Some(text)) => {
                    nearest(text, options.iter().copied())
                }
                _ => None,
            };
            let remedy = match remedy {
                Some(option) => did_you_mean(option),
                None => format!("it must be {}", self.range()),
            };
            Error::at(path, format!("is {}; {remedy}", excerpt(value)))
        })
    }
}

/// A finite number, which may be in quotes.
pub fn as_number(value: &Value) -> Option<f64> {
    let quoted = || value.as_str()?.trim().parse().ok();
    value.as_f64().or_else(quoted).filter(|number| number.is_finite())
}

/// A list of pairs of such numbers.
pub fn as_points(value: &Value) -> Option<Vec<[f64; 2]>> {
    let point = |pair: &Value| match &pair.as_array()?[..] {
        [x, y] => Some([as_number(x)?, as_number(y)?]),
        _ => None,
    };
    value.as_array()?.iter().map(point).collect()
}

/// True or false, which may be in quotes.
pub fn as_switch(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_ascii_lowercase().parse().ok())
}

/// A checked value as one would type it: no quotes, and no ".0".
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().any(Value::is_number) => "as trained".to_owned(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// Checks `given`, and fills its gaps from `fallback` and then from the declared defaults.
pub fn resolve(
    declared: &[Declared],
    path: &str,
    given: &Settings,
    fallback: &Settings,
) -> Result<Settings> {
    let names = || declared.iter().map(|parameter| parameter.name);
    let mut spelt = Settings::new();
    for (key, value) in given {
        let exact = names().find(|name| name == key);
        let complaint = match exact.or_else(|| names().find(|name| name.eq_ignore_ascii_case(key)))
        {
            Some(name) if spelt.insert(name.to_owned(), value.clone()).is_none() => continue,
            Some(_) => "is given twice; keep one".to_owned(),
            None => format!("is not a known setting; {}", suggest(key, names())),
        };
        return Err(Error::at(format!("{path}.{}", excerpt(key)), complaint));
    }
    let resolve_one = |parameter: &Declared| {
        let name = parameter.name;
        let value = match spelt.get(name).or_else(|| fallback.get(name)) {
            Some(value) => parameter.check(&format!("{path}.{name}"), value)?,
            None => parameter.default_value(),
        };
        Ok((name.to_owned(), value))
    };
    declared.iter().map(resolve_one).collect()
}

/// A type that a parameter can have. The value has already been checked.
pub trait FromSetting {
    fn from_setting(value: &Value) -> Self;
}

impl FromSetting for f64 {
    fn from_setting(value: &Value) -> Self {
        value.as_f64().unwrap_or_default()
    }
}

impl FromSetting for Vec<[f64; 2]> {
    fn from_setting(value: &Value) -> Self {
        as_points(value).unwrap_or_default()
    }
}

impl FromSetting for bool {
    fn from_setting(value: &Value) -> Self {
        *value == true
    }
}

impl FromSetting for u32 {
    fn from_setting(value: &Value) -> Self {
        value.as_u64().unwrap_or_default() as u32
    }
}

/// Declares a struct of parameters. Each field's doc comment is the summary that users read.
///
/// The struct gains `DECLARED`, and `read`, which takes checked settings.
#[macro_export]
#[doc(hidden)]
macro_rules! parameters {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $summary:literal])+ $field:ident: $type:ty = $kind:expr,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name {
            $($(#[doc = $summary])+ pub $field: $type,)*
        }

        impl $name {
            pub const DECLARED: &[$crate::base::parameter::Parameter] = &[$(
                $crate::base::parameter::Parameter {
                    name: stringify!($field),
                    summary: concat!($($summary),+).trim_ascii(),
                    kind: $kind,
                },
            )*];

            pub fn read(settings: &$crate::base::parameter::Settings) -> Self {
                Self {
                    $($field: $crate::base::parameter::read(Self::DECLARED, stringify!($field), settings),)*
                }
            }
        }
    };
}
pub use parameters;

/// Two lists of declared parameters as one, for a behaviour that reads a struct from each.
#[macro_export]
#[doc(hidden)]
macro_rules! joined {
    ($first:expr, $second:expr) => {
        &const { $crate::base::parameter::join::<{ $first.len() + $second.len() }>($first, $second) }
    };
}
pub use joined;

pub const fn join<const N: usize>(first: &[Parameter], second: &[Parameter]) -> [Parameter; N] {
    let mut all = [first[0]; N];
    let (head, tail) = all.split_at_mut(first.len());
    head.copy_from_slice(first);
    tail.copy_from_slice(second);
    all
}

/// One field of a struct made by [`parameters!`].
pub fn read<T: FromSetting>(declared: &[Parameter], name: &str, settings: &Settings) -> T {
    let default = || Some(declared.iter().find(|p| p.name == name)?.default_value());
    T::from_setting(&settings.get(name).cloned().or_else(default).unwrap_or_default())
}
