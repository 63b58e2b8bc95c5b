//! From JSON as people write it to a checked document with every default filled in.

use super::format::{
    Action, COUNT, DOOR, Document, FILL, FORMAT, Group, Input, Start, TICK, TIME_LIMIT,
};
use super::method::{Method, Scripts};
use super::{json, reader};
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits;
use crate::base::parameter::{self, Parameter, Settings, as_switch};
use crate::registry;
use crate::robot::sensors::{CAMERA, LOCALISER, RADIO, SLAM};
use serde_json::Value;

pub fn resolve(mut json: Value) -> Result<Document> {
    json::fold_case(&mut json)?;
    check_format(&json)?;
    resolve_numbers(&mut json)?;
    let mut document: Document = reader::read(json)?;

    for (field, text) in [("name", &document.name), ("summary", &document.summary)] {
        if text.chars().count() > limits::TEXT {
            return Err(Error::at(
                field,
                format!("is over {} characters; shorten it", limits::TEXT),
            ));
        }
    }
    let task = registry::task("task.name", &document.task.name)?;
    document.task.name = task.name.to_owned();
    document.task.params = parameter::resolve(
        task.parameters,
        "task.params",
        &document.task.params,
        &Settings::new(),
    )?;
    check_inputs(&document.inputs)?;
    if document.robots.len() > limits::GROUPS {
        let (groups, most) = (document.robots.len(), limits::GROUPS);
        return Err(Error::at("robots", format!("has {groups} groups; give at most {most}")));
    }
    for (name, group) in &mut document.robots {
        resolve_group(name, group, &document.scripts)?;
    }
    let docked = document.robots.iter().find(|(_, group)| group.start == Start::Dock);
    if let Some((name, _)) = docked.filter(|_| document.arena.dock.is_none()) {
        let complaint = "is \"dock\", but the arena has none; set arena.dock to [x, y]";
        return Err(Error::at(format!("robots.{name}.start"), complaint));
    }
    check_totals(&document)?;
    super::scripts::resolve(&mut document)?;
    super::challenge::resolve(&mut document)?;
    super::recording::check(&document)?;
    document.arena.check()?;
    super::scenery::resolve(&mut document.arena)?;
    super::goals::resolve(&mut document)?;
    super::bodies::check_limits(&document)?;
    Ok(document)
}

pub fn check_version(format: u64) -> Result<()> {
    if format == u64::from(FORMAT) {
        return Ok(());
    }
    let complaint =
        format!("is {format}, and this Botyard reads format {FORMAT}; use a newer Botyard");
    Err(Error::at("format", complaint))
}

fn check_format(json: &Value) -> Result<()> {
    match json.get("format") {
        Some(format) => check_version(reader::read(format.clone()).map_err(|_| {
            Error::at("format", format!("is {}; write the number {FORMAT}", excerpt(format)))
        })?),
        None => Err(Error::at(
            "format",
            format!("is missing; a scenario is a JSON object that has \"format\": {FORMAT}"),
        )),
    }
}

/// Checks the declared numbers before serde sees them, since a declaration can state the remedy.
fn resolve_numbers(json: &mut Value) -> Result<()> {
    let resolve_in = |object: &mut Value, prefix: &str, parameter: Parameter| {
        let Some(object) = object.as_object_mut() else {
            return Ok(());
        };
        let value = object.entry(parameter.name).or_insert(parameter.default_value());
        *value = parameter.check(&format!("{prefix}{}", parameter.name), value)?;
        Ok::<(), Error>(())
    };
    resolve_in(json, "", TICK)?;
    resolve_in(json, "", TIME_LIMIT)?;
    if let Some(square) = json.pointer_mut("/arena/floor/square") {
        resolve_in(square, "arena.floor.square.", FILL)?;
    }
    if let Some(rooms) = json.pointer_mut("/arena/floor/rooms") {
        resolve_in(rooms, "arena.floor.rooms.", DOOR)?;
    }
    let groups = json.get_mut("robots").and_then(Value::as_object_mut);
    for (name, group) in groups.into_iter().flatten() {
        resolve_in(group, &format!("robots.{}.", excerpt(name)), COUNT)?;
    }
    Ok(())
}

fn resolve_group(name: &str, group: &mut Group, scripts: &Scripts) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    if !(1..=32).contains(&name.chars().count()) || !name.chars().all(is_plain) {
        return Err(Error::at(
            "robots",
            format!(
                "has a group \"{}\"; name it with 1 to 32 letters, digits, - or _",
                excerpt(name)
            ),
        ));
    }
    let path = |field: &str| format!("robots.{name}.{field}");
    let behaviour = Method::find(&path("behaviour"), &group.behaviour, scripts)?;
    let model = registry::model(&path("model"), &group.model)?;
    (group.behaviour, group.model) = (behaviour.name().to_owned(), model.name.to_owned());
    let none = Settings::new();
    group.params =
        parameter::resolve(&behaviour.parameters(), &path("params"), &group.params, &none)?;
    group.body = super::bodies::resolve(&path("body"), &group.body, model)?;

    let sensors = group.sensors.get_or_insert_with(|| {
        let mut sensors = model.sensors();
        fit_needs(&mut sensors, &behaviour);
        sensors
    });
    // `false` leaves a sensor off, and `true` fits it as the model would.
    sensors.retain(|_, settings| !settings.is_null() && as_switch(settings) != Some(false));
    for (kind, settings) in sensors.iter_mut() {
        let sensor = registry::sensor(&path("sensors"), kind)?;
        let path = path(&format!("sensors.{kind}"));
        let given = match &*settings {
            Value::Object(given) => given,
            fitted if as_switch(fitted) == Some(true) => &none,
            other => {
                let complaint = format!("is {}; give its settings, true or false", excerpt(other));
                return Err(Error::at(path, complaint));
            }
        };
        *settings =
            parameter::resolve(sensor.parameters, &path, given, &model.fitting(kind))?.into();
    }
    // What a script lacks is shown at its line, like its other mistakes.
    let lacking = behaviour.sensors().into_iter().find(|need| !sensors.contains_key(need.name));
    if let Some(lacking) = lacking.filter(|_| !behaviour.is_script()) {
        return Err(Error::at(
            path(&format!("sensors.{}", lacking.name)),
            format!(
                "is needed by \"{}\"; set it to true, or choose another behaviour",
                behaviour.name()
            ),
        ));
    }

    if let Start::Area(points) = &group.start {
        if points.len() > limits::AREA_POINTS {
            let complaint = format!("has over {} points; simplify it", limits::AREA_POINTS);
            return Err(Error::at(path("start.area"), complaint));
        }
        super::arena::ring(&path("start.area"), points)?;
    }
    if let Start::At(poses) = &group.start {
        for (index, pose) in poses.iter().enumerate() {
            check_coordinates(&path(&format!("start.at[{index}]")), pose)?;
        }
    }
    Ok(())
}

pub fn fit_needs(sensors: &mut Settings, behaviour: &Method) {
    for need in behaviour.sensors() {
        sensors.entry(need.name).or_insert(Settings::new().into());
    }
}

pub fn check_coordinates(path: &str, numbers: &[f64]) -> Result<()> {
    match numbers.iter().find(|number| number.abs() > limits::COORDINATE) {
        Some(far) => {
            let complaint = format!("has {far:e}; keep it within {} of 0", limits::COORDINATE);
            Err(Error::at(path, complaint))
        }
        None => Ok(()),
    }
}

pub fn check_inputs(inputs: &[Input]) -> Result<()> {
    if inputs.len() > limits::INPUTS {
        return Err(Error::at(
            "inputs",
            format!("has over {} entries; clear them", limits::INPUTS),
        ));
    }
    let (mut costly_this_tick, mut tunings) = (0, 0);
    for (index, input) in inputs.iter().enumerate() {
        let last_tick = inputs[index.saturating_sub(1)].tick;
        costly_this_tick = if input.tick == last_tick { costly_this_tick } else { 0 };
        let is_cheap = matches!(input.action, Action::Drive { .. } | Action::Recolour { .. });
        costly_this_tick += usize::from(!is_cheap);
        tunings += usize::from(matches!(input.action, Action::Tune { .. }));
        if let Action::Task(action) = &input.action {
            action.check(&format!("inputs[{index}].action"))?;
        }
        let remedy = match input.action {
            _ if input.tick < last_tick => {
                "comes before the one above it; put them in order of tick"
            }
            _ if costly_this_tick > limits::INPUTS_A_TICK => {
                "is one too many for a single tick; let time pass"
            }
            Action::Drive { speed, turn, .. } if speed.abs().max(turn.abs()) > 1.0 => {
                "is too fast; give shares from -1 to 1"
            }
            Action::Tune { .. } if tunings > limits::TUNINGS => {
                "is one change of a parameter too many; clear the moves"
            }
            Action::TurnSensors { angle, .. } if angle.abs() > 7.0 => {
                "turns too far; give radians from -7 to 7"
            }
            Action::Scatter { particles: ..100 | 10_001.., .. } => {
                "must scatter from 100 to 10000 particles"
            }
            _ => continue,
        };
        return Err(Error::at(format!("inputs[{index}]"), remedy));
    }
    Ok(())
}

fn check_totals(document: &Document) -> Result<()> {
    let mut totals = [
        (0, u64::from(limits::ROBOTS), "robots"),
        (0, limits::RAYS, "rays a tick"),
        (0, limits::CAMERAS_AND_RADIOS, "robots with a camera or a radio"),
        (0, limits::PARTICLES, "localisation particles"),
        (0, limits::MAPPERS, "robots with SLAM"),
    ];
    for (name, group) in &document.robots {
        let sensors = || group.sensors.iter().flatten();
        let rays = sensors().filter_map(|(_, sensor)| sensor["rays"].as_u64()).sum();
        let is_social = group.has(&CAMERA) || group.has(&RADIO);
        let localiser = sensors().find(|(kind, _)| *kind == LOCALISER.name);
        let particles = localiser.and_then(|(_, settings)| settings["particles"].as_u64());
        for ((total, limit, things), each) in totals.iter_mut().zip([
            1,
            rays,
            is_social.into(),
            particles.unwrap_or(0),
            group.has(&SLAM).into(),
        ]) {
            *total += each * u64::from(group.count);
            if total > limit {
                let complaint = format!(
                    "is {}, which makes {total} {things} in all, over the limit of {limit}; lower it",
                    group.count
                );
                return Err(Error::at(format!("robots.{name}.count"), complaint));
            }
        }
    }
    Ok(())
}
