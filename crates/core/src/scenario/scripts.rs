//! Checks and edits a scenario's scripts.

use super::format::Document;
use super::method::{Method, Scripts};
use super::resolve::fit_needs;
use super::{json, reader};
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits;
use crate::base::parameter::Settings;
use crate::base::sort::inserted;
use crate::script::{Language, Script, is_script_name};
use serde_json::{Value, json};

const LONGEST_NAME: usize = 200;

/// The path and the value that put a script in a scenario.
pub fn edit_for(name: &str, source: &str) -> (String, String) {
    (format!("scripts.{name}"), json!(Script::named(name, source)).to_string())
}

/// Checks them, and gives each the language of its name.
pub fn resolve(document: &mut Document) -> Result<()> {
    if document.scripts.len() > limits::SCRIPTS {
        return Err(Error::at("scripts", format!("has over {}; remove some", limits::SCRIPTS)));
    }
    for (name, script) in &mut document.scripts {
        if Language::of(name) == Some(Language::Python) {
            script.language = Language::Python;
        }
        let complaint = if Language::of(name) != Some(script.language) || name.len() > LONGEST_NAME
        {
            let endings =
                if is_script_name(name) { script.language.ending() } else { ".rhai or .py" };
            format!("needs a short name that ends in {endings}")
        } else if script.source.len() > limits::SCRIPT_BYTES {
            format!("is over the limit of {} KiB; shorten it", limits::SCRIPT_BYTES >> 10)
        } else {
            continue;
        };
        return Err(Error::at(format!("scripts.{}", excerpt(name)), complaint));
    }
    let (robots, most) = (document.scripted_robots(), limits::SCRIPTED_ROBOTS);
    if robots > most {
        let complaint =
            format!("has {robots} that run scripts, over the limit of {most}; lower the count");
        return Err(Error::at("robots", complaint));
    }
    let in_python = document.robots.values().filter(|group| group.runs_python());
    let (robots, most) = (in_python.map(|group| group.count).sum::<u32>(), limits::PYTHON_ROBOTS);
    if robots > most {
        let complaint = format!(
            "has {robots} that run Python, over the limit of {most}; lower the count, or write it in Rhai"
        );
        return Err(Error::at("robots", complaint));
    }
    Ok(())
}

/// Those that are misshapen are left out, and reported when the whole scenario is checked.
pub fn held_by(json: &Value) -> Scripts {
    let scripts = json["scripts"].as_object().into_iter().flatten();
    inserted(scripts.filter_map(|(name, it)| Some((name.clone(), reader::read(it.clone()).ok()?))))
}

/// Adds, replaces or removes a script. The groups that run it get the sensors that it now needs,
/// and keep only the parameters that it declares as it did before.
pub fn set(json: &mut Value, name: &str, text: &str) -> Result<()> {
    let path = format!("scripts.{}", excerpt(name));
    let script: Option<Script> = json::parse(text).and_then(reader::read).map_err(|cause| {
        Error::at(&path, format!("must be {{\"source\": \"…\"}} or null: {cause}"))
    })?;
    let mut scripts = held_by(json);
    let former = Method::find(&path, name, &scripts).ok();
    match script {
        Some(script) => scripts.insert(name.to_owned(), script),
        None => scripts.remove(name),
    };
    json["scripts"] = json!(scripts);
    let Ok(method @ Method::Script { .. }) = Method::find(&path, name, &scripts) else {
        return Ok(());
    };
    let kind_in = |method: &Method, name: &str| {
        method.parameters().iter().find(|it| it.name == name).map(|it| json!(it.kind))
    };
    let is_unchanged =
        |name: &str| former.as_ref().is_some_and(|it| kind_in(it, name) == kind_in(&method, name));
    let may_refit = json["challenge"].is_null();
    let groups = json["robots"].as_object_mut().into_iter().flat_map(Settings::values_mut);
    for group in groups.filter(|group| group["behaviour"] == name) {
        if let Some(Value::Object(params)) = group.get_mut("params") {
            params.retain(|name, _| is_unchanged(name));
        }
        if let (Some(Value::Object(sensors)), true) = (group.get_mut("sensors"), may_refit) {
            fit_needs(sensors, &method);
        }
    }
    Ok(())
}

/// Takes in the scripts that groups name and the JSON lacks.
pub fn gather(json: &mut Value, open: impl Fn(&str) -> Option<String>) {
    let groups =
        json["robots"].as_object().into_iter().flat_map(Settings::values).take(limits::GROUPS);
    let names = groups.filter_map(|group| group["behaviour"].as_str());
    let lacking = names.filter(|name| is_script_name(name) && json["scripts"][name].is_null());
    let found: Scripts = lacking
        .filter_map(|name| Some((name.to_owned(), Script::named(name, &open(name)?))))
        .collect();
    for (name, script) in found {
        if json["scripts"].is_null() || json["scripts"].is_object() {
            json["scripts"][name] = json!(script);
        }
    }
}
