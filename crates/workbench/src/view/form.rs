//! The Setup form for a scenario, made from the declarations. Each field's path and value can go
//! straight back into [`Scenario::with_edits`].

use botyard_core::base::parameter::{Declared, Kind, Parameter, Settings, choice};
use botyard_core::base::text::label;
use botyard_core::robot::model::MODELS;
use botyard_core::robot::{BODY, Chassis, Drive};
use botyard_core::scenario::format::{
    COUNT, Challenge, DOOR, Document, FILL, Floor, Group, Start, TICK, TIME_LIMIT,
};
use botyard_core::{Scenario, registry};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const START: Parameter = Parameter {
    name: "start",
    summary: "Where the group starts. One that starts on the left must get to the right.",
    kind: choice(&["middle", "right", "left", "random", "grid"]),
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub fields: Vec<Field>,
    /// Details, folded away at first.
    pub folds: Vec<Section>,
}

impl Section {
    /// With those that are folded away.
    pub fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain(self.folds.iter().flat_map(|fold| &fold.fields))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub path: String,
    pub label: String,
    pub help: String,
    pub value: String,
    pub control: Control,
}

impl Field {
    /// Its label is the last step of its path.
    pub fn new(path: String, help: &str, value: impl ToString, control: Control) -> Self {
        let label = label(path.rsplit('.').next().unwrap_or_default());
        Self { path, label, help: help.to_owned(), value: value.to_string(), control }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Number {
        unit: String,
    },
    Seed,
    Text,
    /// A choice of values, each with its label.
    Labelled {
        options: Vec<(String, String)>,
    },
    Choice {
        options: Vec<String>,
    },
    /// Like `Labelled`, but its help, which describes the present option, is always shown.
    Described {
        options: Vec<(String, String)>,
    },
    /// Free text. With `is_list`, each line is an item.
    Prose {
        is_list: bool,
    },
    Switch,
    /// A switch for a sensor, which heads the fields that follow.
    Fitted,
}

pub fn form(scenario: &Scenario) -> Vec<Section> {
    let document = scenario.document();
    let mut run = vec![Field {
        path: "seed".into(),
        label: "Seed".into(),
        help: "Decides every random draw: the same seed gives the same run.".into(),
        value: document.seed.to_string(),
        control: Control::Seed,
    }];
    run.extend(field("", &TIME_LIMIT, &document.time_limit.into()));
    let mut more = fields("task.params.", document.declaration().parameters, &document.task.params);
    more.extend(field("", &TICK, &document.tick.into()));
    if let Floor::Square { fill } = document.arena.floor {
        more.extend(field("arena.floor.square.", &FILL, &fill.into()));
    }
    if let Floor::Rooms { door } = document.arena.floor {
        run.splice(..0, field("arena.floor.rooms.", &DOOR, &door.into()));
    }
    let run = Section { folds: vec![section("More settings", more)], ..section("Run", run) };
    let groups = document.groups_by_importance();
    let groups = groups.into_iter().map(|(name, group)| group_section(name, group, document));
    groups.chain([run]).collect()
}

/// What a teacher can change in a challenge's terms.
pub fn challenge_fields(document: &Document, challenge: &Challenge) -> Vec<Field> {
    let prose = |path: &str, help, value: &str, is_list| {
        Field::new(path.into(), help, value, Control::Prose { is_list })
    };
    let number = |path: String, label: &str, value: f64| Field {
        label: label.into(),
        ..Field::new(path, "", value, Control::Number { unit: String::new() })
    };
    let mut fields = vec![
        prose("name", "The lesson's title.", &document.name, false),
        prose("challenge.brief", "What students are asked to do.", &challenge.brief, false),
        prose("challenge.hints", "One on each line.", &challenge.hints.join("\n"), true),
        prose(
            "challenge.forbids",
            "Functions, one on each line.",
            &challenge.forbids.join("\n"),
            true,
        ),
        number("challenge.seeds[0]".into(), "First seed", challenge.seeds[0].into()),
        number("challenge.seeds[1]".into(), "Last seed", challenge.seeds[1].into()),
    ];
    for (index, mark) in challenge.pass_marks.iter().enumerate() {
        let path = format!("challenge.pass_marks[{index}].score");
        fields.push(number(path, &format!("Score for {}", mark.name), mark.score));
    }
    fields
}

fn group_section(name: &str, group: &Group, document: &Document) -> Section {
    let prefix = |part: &str| format!("robots.{name}.{part}");
    let methods = document.methods_for(group);
    let behaviours = methods.iter().map(|method| (method.name(), method.title(), method.summary()));
    let mut main = vec![described(&prefix(""), "behaviour", &group.behaviour, behaviours)];
    main.extend(field(&prefix(""), &COUNT, &group.count.into()));
    if document.declaration().display.offers_sides
        && !matches!(group.start, Start::At(_) | Start::Area(_) | Start::Dock)
    {
        main.extend(field(&prefix(""), &START, &serde_json::json!(group.start)));
    }
    let chosen = methods.iter().filter(|method| method.name() == group.behaviour);
    let params =
        chosen.flat_map(|it| fields(&prefix("params."), &it.parameters(), &group.params)).collect();

    let folds = [
        section("Parameters", params),
        section("Body", body_fields(name, group, document)),
        section("Sensors", sensor_fields(name, group)),
    ];
    Section {
        folds: folds.into_iter().filter(|fold| !fold.fields.is_empty()).collect(),
        ..section(&label(name), main)
    }
}

/// Without those that would change nothing.
pub fn body_fields(name: &str, group: &Group, document: &Document) -> Vec<Field> {
    let (build, drive) = (document.build_of(group), Chassis::read(&group.body).drive);
    let matters = |parameter: &&Parameter| match parameter.name {
        "radius" => build.footprint.is_disc(),
        "turning_radius" => drive == Drive::Car,
        "mass" | "grip" => build.is_rigid,
        _ => true,
    };
    let (models, prefix) =
        (MODELS.iter().map(|it| (it.name, label(it.name), it.summary)), format!("robots.{name}."));
    let declared = Vec::from_iter(BODY.iter().filter(matters).copied());
    let own = fields(&format!("{prefix}body."), &declared, &group.body);
    [described(&prefix, "model", &group.model, models)].into_iter().chain(own).collect()
}

pub fn sensor_fields(name: &str, group: &Group) -> Vec<Field> {
    let mut sensors = Vec::new();
    for sensor in registry::sensors() {
        let path = format!("robots.{name}.sensors.{}", sensor.name);
        let fitted = group.sensors.as_ref().and_then(|all| all.get(sensor.name)?.as_object());
        sensors.push(Field {
            path: path.clone(),
            label: label(sensor.name),
            help: sensor.summary.into(),
            value: fitted.is_some().to_string(),
            control: Control::Fitted,
        });
        if let Some(settings) = fitted {
            sensors.extend(fields(&format!("{path}."), sensor.parameters, settings));
        }
    }
    sensors
}

fn section(title: &str, fields: Vec<Field>) -> Section {
    Section { title: title.to_owned(), fields, folds: Vec::new() }
}

fn described<'a>(
    prefix: &str,
    name: &str,
    chosen: &str,
    mut options: impl Iterator<Item = (&'a str, String, &'a str)> + Clone,
) -> Field {
    let names = options.clone().map(|(option, title, _)| (option.to_owned(), title)).collect();
    let (.., summary) = options.find(|(option, ..)| *option == chosen).unwrap_or_default();
    Field {
        path: format!("{prefix}{name}"),
        label: label(name),
        help: summary.to_owned(),
        value: chosen.to_owned(),
        control: Control::Described { options: names },
    }
}

pub fn fields(prefix: &str, declared: &[Declared], settings: &Settings) -> Vec<Field> {
    let with_value = |each: &Declared| field(prefix, each, settings.get(each.name)?);
    declared.iter().filter_map(with_value).collect()
}

fn field(prefix: &str, parameter: &Declared, value: &Value) -> Option<Field> {
    let control = match parameter.kind {
        Kind::Number { unit, .. } => Control::Number { unit: unit.into() },
        Kind::Switch { .. } => Control::Switch,
        Kind::Points { .. } => Control::Text,
        Kind::Weights { .. } => return None,
        Kind::Integer { .. } => Control::Number { unit: String::new() },
        Kind::Choice { options, .. } => {
            Control::Choice { options: options.iter().map(|&option| option.into()).collect() }
        }
    };
    Some(Field {
        path: format!("{prefix}{}", parameter.name),
        label: label(parameter.name),
        help: parameter.help(),
        value: botyard_core::base::parameter::plain(value),
        control,
    })
}
