//! Changes a scenario's JSON by dotted paths, such as `robots.bots.count`.

use super::method::{Method, Scripts};
use super::resolve::fit_needs;
use super::{json, scripts};
use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::parameter::Settings;
use crate::registry;
use crate::robot::model::MODELS;
use serde_json::Value;

/// Edits are made in this order, since some depend on others and some would undo others.
pub fn turn_of(path: &str) -> u8 {
    let is_group = path.strip_prefix("robots.").is_some_and(|name| !name.contains('.'));
    if path.starts_with("scripts.") || is_group || ["robots", "task"].contains(&path) {
        0
    } else if path.ends_with(".behaviour") || path.ends_with(".model") || path == "task.name" {
        1
    } else {
        2
    }
}

const LEFT_OUT_WHILE_EMPTY: [&str; 16] = [
    "goals",
    "recordings",
    "scripts",
    "arena.no_go",
    "arena.inside",
    "arena.rooms",
    "arena.zones",
    "arena.markings",
    "arena.landmarks",
    "arena.objects",
    "arena.shuffle",
    "challenge.brief",
    "challenge.course",
    "challenge.hints",
    "challenge.pass_marks",
    "challenge.forbids",
];

/// `text` is JSON, or else plain text. `null` restores a field's default.
pub fn apply(json: &mut Value, path: &str, text: &str) -> Result<()> {
    if let Some(name) = path.strip_prefix("scripts.") {
        return scripts::set(json, name, text);
    }
    // In a challenge, the robots keep the sensors that it gave them.
    let (scripts, may_refit) = (scripts::held_by(json), json["challenge"].is_null());
    let keys: Vec<&str> = path.split(['.', '[']).map(|key| key.trim_end_matches(']')).collect();
    let (mut parent, last) = (json, keys.len() - 1);
    for (depth, key) in keys[..last].iter().enumerate() {
        // Setting anything on a sensor fits it.
        if let (["robots", _, "sensors"], Value::Object(sensors)) = (&keys[..depth], &mut *parent) {
            sensors.entry(*key).or_insert(Settings::new().into());
        }
        // These are left out of the JSON while they are empty.
        if let (["arena"], Value::Object(arena)) = (&keys[..depth], &mut *parent)
            && ["zones", "landmarks", "objects", "shuffle"].contains(key)
        {
            arena.entry(*key).or_insert(Settings::new().into());
        }
        parent = child(parent, key, path)?;
    }

    let key = keys[last];
    // In another case, it would be added beside the field that was meant.
    if parent.as_object().is_some_and(|it| it.keys().any(|own| own.eq_ignore_ascii_case(key))) {
        child(parent, key, path)?;
    }
    let value = match json::parse_plain(text) {
        Ok(Value::Number(_) | Value::Bool(_)) if parent[key].is_string() => text.into(),
        Ok(value) => value,
        Err(_) => Value::from(text),
    };
    let Value::Object(object) = parent else {
        *child(parent, key, path)? = value;
        return Ok(());
    };
    if matches!(keys[..last], ["robots", _] | ["task"]) && object.get(key) != Some(&value) {
        if key == "behaviour" || path == "task.name" {
            object.insert("params".to_owned(), Settings::new().into());
        }
        if key == "model" || key == "behaviour" && may_refit {
            refit(object, path, key, &value, &scripts)?;
        }
    }
    // Only a disc has a radius to set.
    if matches!(keys[..], ["robots", _, "body", "radius"]) && !value.is_null() {
        object.insert("outline".to_owned(), Value::Array(Vec::new()));
    }
    // Fitting a sensor that is already there leaves its settings alone.
    if matches!(keys[..last], ["robots", _, "sensors"]) && value == true && object.contains_key(key)
    {
        return Ok(());
    }
    // Any other key that is not there is kept, so that it is refused as a slip.
    let may_be_absent = LEFT_OUT_WHILE_EMPTY.contains(&path)
        || matches!(keys[..], ["arena", "shuffle", _] | ["robots", _, "heading"]);
    if value.is_null() && (object.contains_key(key) || may_be_absent) {
        object.shift_remove(key);
    } else {
        object.insert(key.to_owned(), value);
    }
    Ok(())
}

/// Gives a group the body and the sensors that go with its new model or behaviour.
fn refit(
    group: &mut Settings,
    path: &str,
    key: &str,
    choice: &Value,
    scripts: &Scripts,
) -> Result<()> {
    let name =
        |field: &str| if field == key { choice.as_str() } else { group.get(field)?.as_str() };
    let model = registry::model(path, name("model").unwrap_or(MODELS[0].name))?;
    // A name that is wrong is reported when the whole scenario is checked.
    let find = |name: Option<&str>| Method::find(path, name?, scripts).ok();
    let (former, behaviour) =
        (find(group.get("behaviour").and_then(Value::as_str)), find(name("behaviour")));

    let mut sensors = model.sensors();
    if key == "model" {
        group.insert("body".to_owned(), model.body().into());
    } else if let Some(Value::Object(fitted)) = group.get("sensors") {
        let needs =
            |method: &Option<Method>, sensor: &str| method.iter().any(|it| it.needs(sensor));
        // One that was fitted only for the former behaviour goes with it.
        let stays = |sensor: &str| {
            sensors.contains_key(sensor) || needs(&behaviour, sensor) || !needs(&former, sensor)
        };
        sensors = fitted.clone().into_iter().filter(|(sensor, _)| stays(sensor)).collect();
    }
    behaviour.inspect(|behaviour| fit_needs(&mut sensors, behaviour));
    group.insert("sensors".to_owned(), sensors.into());
    Ok(())
}

fn child<'a>(parent: &'a mut Value, key: &str, path: &str) -> Result<&'a mut Value> {
    let remedy = match &*parent {
        Value::Object(object) => suggest(key, object.keys().map(String::as_str)),
        Value::Array(items) => format!("give an index below {}", items.len()),
        _ => "end the path before it".to_owned(),
    };
    let found = match parent {
        Value::Array(items) => key.parse().ok().and_then(|index: usize| items.get_mut(index)),
        other => other.get_mut(key),
    };
    found.ok_or_else(|| {
        Error::at(
            excerpt(path),
            format!("cannot be set: there is no \"{}\"; {remedy}", excerpt(key)),
        )
    })
}
