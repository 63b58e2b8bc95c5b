//! What a script declares about itself, in comments that begin with `//!`, or in Python `#!`:
//!
//! ```text
//! //! Any other line is its summary.
//! //! knows: map, pose
//! //! needs: camera, bumper
//! //! param patience = 2.5 in 0..10: Seconds before it gives up.
//! //! param careful = true: Whether it slows down at doors.
//! ```

use super::pybricks;
use crate::api::behaviour::{Knowledge, Mistake};
use crate::base::error::{excerpt, suggest};
use crate::base::parameter::{self, Declared, Kind};
use crate::base::{limits, text};
use crate::registry;
use crate::robot::sensors::Sensor;

const PARAMETER_FORM: &str =
    "write a parameter as in `//! param pace = 0.8 in 0..1: What it does.`";

#[derive(Default)]
pub struct Profile {
    pub summary: String,
    /// Each with the line that declares it.
    knows: Vec<(Knowledge, u32)>,
    needs: Vec<(&'static Sensor, u32)>,
    /// Names, summaries and kinds.
    parameters: Vec<(String, String, Kind)>,
    /// The first line that makes no sense. The others still count.
    pub mistake: Option<Mistake>,
}

impl Profile {
    pub fn read(source: &str) -> Self {
        let mut profile = Self::default();
        for (line, text) in (1..).zip(text::with_plain_spaces(source).replace('\t', " ").lines()) {
            let text = text.trim_start();
            // A first line such as `#!/usr/bin/env python` is for the shell.
            let in_python = || text.strip_prefix("#!").filter(|rest| !rest.starts_with('/'));
            let Some(text) = text.strip_prefix("//!").or_else(in_python) else {
                continue;
            };
            if let Err(message) = profile.declare(text.trim(), line) {
                profile.mistake.get_or_insert(Mistake { line, message });
            }
        }
        if let Some(line) = pybricks::import_line(source) {
            profile.needs.extend(pybricks::sensors(source).map(|sensor| (sensor, line)));
            for &Declared { name, summary, kind } in pybricks::BUILD {
                if profile.parameters.iter().all(|own| own.0 != name) {
                    profile.parameters.push((name.into(), summary.into(), kind));
                }
            }
        }
        profile
    }

    pub fn knows(&self) -> Vec<Knowledge> {
        self.knows.iter().map(|&(knowledge, _)| knowledge).collect()
    }

    pub fn needs(&self) -> Vec<&'static Sensor> {
        self.needs.iter().map(|&(sensor, _)| sensor).collect()
    }

    pub fn parameters(&self) -> Vec<Declared<'_>> {
        let each = self.parameters.iter();
        each.map(|(name, summary, kind)| Declared { name, summary, kind: *kind }).collect()
    }

    /// The first thing that it declares and cannot have.
    #[cfg(feature = "scripts")]
    pub fn overreach(
        &self,
        may_know: &[Knowledge],
        fitted: &parameter::Settings,
    ) -> Option<Mistake> {
        let unfair = self.knows.iter().find(|(knowledge, _)| !may_know.contains(knowledge));
        let unfair = unfair.map(|&(knowledge, line)| {
            let (wanted, allowed) = (knowledge.description, Knowledge::in_words(may_know));
            let message = format!(
                "it may not know {wanted}, so take \"{}\" out of this line. Here it may know {allowed}",
                knowledge.name
            );
            Mistake { line, message }
        });
        let lacking = self.needs.iter().find(|(sensor, _)| !fitted.contains_key(sensor.name));
        unfair.or(lacking.map(|&(sensor, line)| Mistake {
            line,
            message: format!("this robot has no sensor \"{}\"", sensor.name),
        }))
    }

    fn declare(&mut self, text: &str, line: u32) -> Result<(), String> {
        if let Some(list) = text.strip_prefix("knows:") {
            for knowledge in named(
                list,
                &Vec::from_iter(registry::knowledge()),
                |it| it.name,
                "kind of knowledge",
            )? {
                if !self.knows().contains(&knowledge) {
                    self.knows.push((knowledge, line));
                }
            }
        } else if let Some(list) = text.strip_prefix("needs:") {
            let sensors =
                named(list, &Vec::from_iter(registry::sensors()), |sensor| sensor.name, "sensor")?;
            self.needs.extend(sensors.into_iter().map(|sensor| (sensor, line)));
        } else if let Some(rest) = text.strip_prefix("param ") {
            let parameter = read_parameter(rest).ok_or(PARAMETER_FORM)?;
            if self.parameters.iter().any(|other| other.0 == parameter.0) {
                return Err(format!("the parameter {} is declared twice", parameter.0));
            }
            if self.parameters.len() == limits::SCRIPT_PARAMETERS {
                return Err(format!("a script has at most {} parameters", self.parameters.len()));
            }
            self.parameters.push(parameter);
        } else if self.summary.is_empty() {
            self.summary = text.chars().take(limits::TEXT).collect();
        }
        Ok(())
    }
}

fn named<T: Copy>(
    list: &str,
    known: &[T],
    name_of: fn(T) -> &'static str,
    kind: &str,
) -> Result<Vec<T>, String> {
    let find = |name: &str| {
        known.iter().copied().find(|&each| name_of(each) == name).ok_or_else(|| {
            let remedy = suggest(name, known.iter().copied().map(name_of));
            format!("\"{}\" is not a {kind}; {remedy}", excerpt(name))
        })
    };
    list.split([',', ' ']).filter(|name| !name.is_empty()).map(find).collect()
}

/// It takes only whole numbers if its default and its range are written as such.
fn read_parameter(text: &str) -> Option<(String, String, Kind)> {
    let (head, summary) = text.split_once(':').unwrap_or((text, ""));
    let (name, value) = head.split_once('=')?;
    let kind = match value.split_once(" in ") {
        None => parameter::switch(value.trim().to_ascii_lowercase().parse().ok()?),
        Some((default, range)) => {
            let (min, max) = range.split_once("..")?;
            let words = [default, min, max].map(str::trim);
            let [default, min, max] = words.map(|word| word.parse().unwrap_or(f64::NAN));
            if !(min..=max).contains(&default) || !(max - min).is_finite() {
                return None;
            }
            match words.map(|word| word.parse().ok()) {
                [Some(default), Some(min), Some(max)] => parameter::integer(default, min, max),
                _ => parameter::number(default, "", min, max),
            }
        }
    };
    let name = name.trim();
    let is_a_name = name.len() <= 32
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_a_name.then(|| (name.to_owned(), summary.trim().to_owned(), kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_declares_knowledge_sensors_and_parameters() {
        let profile = Profile::read(
            "//! Seeks.\n//! knows: map, pose\n  //! needs: camera\n//! param pace = 0.5 in 0..1: How fast.\n\
             //! param laps = 2 in 1..9\n//! param shy = true\n// knows: positions",
        );
        assert_eq!((profile.summary.as_str(), &profile.mistake), ("Seeks.", &None));
        assert_eq!(profile.knows(), [Knowledge::MAP, Knowledge::POSE]);
        assert_eq!(profile.needs()[0].name, "camera");
        let ranges: Vec<String> = profile.parameters().iter().map(Declared::range).collect();
        assert_eq!(ranges, ["a number from 0 to 1", "a whole number from 1 to 9", "true or false"]);
    }

    #[test]
    fn a_pybricks_program_gets_its_sensors_and_a_build_that_it_can_overrule() {
        let profile = Profile::read(
            "#! param wheel_size = 88.0 in 5..500\nfrom pybricks.pupdevices import *\nColorSensor(1)",
        );
        assert!(profile.needs().iter().map(|it| it.name).eq(["encoders", "floor"]));
        let parameters = profile.parameters();
        assert_eq!((parameters.len(), parameters[0].default_value()), (6, 88.0.into()));
        assert!(Profile::read("import pybricksdev\n# from pybricks import x").needs().is_empty());
    }

    #[test]
    fn a_bad_declaration_is_a_mistake_at_its_line() {
        for (line, message) in [
            ("knows: mpa", "did you mean \"map\"?"),
            ("needs: x-ray", "not a sensor"),
            ("param pace = 3", PARAMETER_FORM),
            ("param pace = 3 in 0..1", PARAMETER_FORM),
            ("param pace = 3 in 0..inf", PARAMETER_FORM),
            ("param a.b = true", PARAMETER_FORM),
        ] {
            let mistake = Profile::read(&format!("\n//! {line}")).mistake.unwrap();
            assert!(mistake.line == 2 && mistake.message.contains(message), "{mistake}");
        }
    }
}
