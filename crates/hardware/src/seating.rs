//! Gives each real robot a place in a scenario.

use super::make::Make;
use botyard_core::base::error::{Error, Result};
use botyard_core::base::sort::SortByNumber;
use botyard_core::robot::telemetry::Sample;
use botyard_core::robot::{Chassis, Drive};
use botyard_core::scenario::format::{Group, Start};
use botyard_core::simulation::external::Incoming;
use botyard_core::simulation::group::RobotGroup;
use botyard_core::{Scenario, Simulation, registry};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::ops::Range;

/// Of a large group, only the first few are offered.
const OFFERED: usize = 8;

/// A robot in the scenario whose place a real one could take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub id: u32,
    pub title: String,
    pub behaviour: String,
    pub sensors: Vec<String>,
    /// Why a real robot could not run its behaviour.
    pub incompatibility: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// The one that it had, or another of its model, or none. The scenario is not changed for it.
    Kept(Option<u32>),
    /// One of its model, or else the most important robot's.
    Any,
    Of(u32),
    New,
}

/// The first few of each group, and any that a real robot has.
pub fn seats(simulation: &Simulation) -> Vec<Seat> {
    let seats = groups(simulation).flat_map(|(group, spec)| {
        let is_offered = |&id: &u32| {
            id < group.ids.start + OFFERED as u32 || simulation.real_robot(id).is_some()
        };
        group.ids.clone().filter(is_offered).map(|id| Seat {
            id,
            title: simulation.roster().name_of(id),
            behaviour: spec.behaviour.clone(),
            sensors: spec.sensors.iter().flatten().map(|(name, _)| name.clone()).collect(),
            incompatibility: group.incompatibility(Drive::Differential),
        })
    });
    seats.collect()
}

/// All that seating needs to know of a real robot. With no [`Make`] in it, a simulator holds no drivers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatRequest {
    title: String,
    model: String,
    pub place: Place,
}

impl SeatRequest {
    pub fn new(make: Make, place: Place) -> Self {
        Self { title: make.title.into(), model: make.model.into(), place }
    }
}

/// The start of a run with these robots in it, and the id of each that has a place.
/// The scenario is changed to fit them. A recording is only replayed, unless one asks to join.
pub fn open(scenario: &Scenario, robots: &[SeatRequest]) -> Result<(Simulation, Vec<Option<u32>>)> {
    let mut simulation = Simulation::new(scenario)?;
    let mut seats = vec![None; robots.len()];
    let is_kept = |index: &usize| matches!(robots[*index].place, Place::Kept(_));
    let (kept, joining): (Vec<usize>, Vec<usize>) = (0..robots.len()).partition(is_kept);
    if joining.is_empty() && !simulation.real_robots().is_empty() {
        return Ok((simulation, seats));
    }
    // Those whose places are still there go first, so that no other takes one.
    for is_choosy in [true, false] {
        for &index in &kept {
            let (SeatRequest { model, place, .. }, taken) = (&robots[index], seats.clone());
            let mut free = free_seats(&simulation, Some(model), &taken);
            let seat = free.find(|&id| !is_choosy || *place == Place::Kept(Some(id)));
            seats[index] = seats[index].or(seat);
        }
    }
    for index in joining {
        let SeatRequest { title, model, place } = &robots[index];
        let replaced = match *place {
            Place::Of(id) => Some(id),
            Place::New => None,
            Place::Any | Place::Kept(_) => (free_seats(&simulation, Some(model), &seats))
                .chain(free_seats(&simulation, None, &seats))
                .next(),
        };
        let (scenario, id) = match replaced {
            Some(id) => replace(&simulation, model, id)?,
            None => add(&simulation, model)?,
        };
        if scenario != *simulation.scenario() {
            let refusal = |error: Error| error.within(&format!("the {title} cannot join"));
            simulation = Simulation::new(&scenario.blank()).map_err(refusal)?;
        }
        let moved = seats.iter_mut().flatten().filter(|seat| replaced.is_none() && **seat >= id);
        moved.for_each(|seat| *seat += 1);
        seats[index] = Some(id);
    }
    if seats.iter().any(Option::is_some) {
        simulation.reset(simulation.scenario().seed())?;
    }
    for &id in seats.iter().flatten() {
        simulation.hand_in(Incoming::Readings(id, Sample::default().to_row()))?;
    }
    Ok((simulation, seats))
}

fn groups(simulation: &Simulation) -> impl Iterator<Item = (&RobotGroup, &Group)> {
    simulation.groups().iter().zip(simulation.scenario().document().robots.values())
}

/// Of this model, if one is given. Leading groups come first.
fn free_seats(
    simulation: &Simulation,
    model: Option<&str>,
    taken: &[Option<u32>],
) -> impl Iterator<Item = u32> {
    let mut suited: Vec<_> = groups(simulation)
        .filter(|(_, spec)| model.is_none_or(|model| spec.model == model))
        .collect();
    suited.sort_by_number(|(group, _)| f64::from(!group.role.leads()));
    suited
        .into_iter()
        .flat_map(|(group, _)| group.ids.clone())
        .filter(|&id| !taken.contains(&Some(id)))
}

/// A new group of one, which does as the leading robot does, if it can.
fn add(simulation: &Simulation, model: &str) -> Result<(Scenario, u32)> {
    let existing = &simulation.scenario().document().robots;
    let numbered = (2..).map(|count| format!("{model}{count}"));
    let mut names = [model.to_owned()].into_iter().chain(numbered);
    let name = names.find(|name| !existing.contains_key(name)).unwrap_or_default();
    let leader = simulation.roster().leading_robot();
    let like = groups(simulation).find(|(group, _)| group.ids.contains(&leader));
    let spec = match like.filter(|(group, _)| group.incompatibility(Drive::Differential).is_none())
    {
        Some((_, like)) => {
            json!({"behaviour": like.behaviour, "params": like.params, "role": like.role, "model": model})
        }
        None => json!({ "behaviour": "wander", "model": model }),
    };
    let edit = (format!("robots.{name}"), spec.to_string());
    let id = existing.range(..name).map(|(_, spec)| spec.count).sum();
    Ok((edited(simulation, &[edit])?, id))
}

/// Splits the robot's group round it. Each part is named for its first id, so that no id changes.
fn replace(simulation: &Simulation, model: &str, id: u32) -> Result<(Scenario, u32)> {
    let (group, spec) = (groups(simulation).find(|(group, _)| group.ids.contains(&id)))
        .ok_or_else(|| Error::new(format!("there is no robot {id}")))?;
    if spec.model == model {
        return Ok((simulation.scenario().clone(), id));
    }
    let digits = simulation.bodies().len().to_string().len();
    let stem = group.name.trim_end_matches(|end: char| end.is_ascii_digit());
    let stem = stem.strip_suffix('-').unwrap_or(&group.name);
    let mut edits = Vec::new();
    let parts = [group.ids.start..id, id..id + 1, id + 1..group.ids.end];
    for ids in parts.into_iter().filter(|ids| !ids.is_empty()) {
        let name = match ids.start {
            first if first == group.ids.start => group.name.to_string(),
            first => format!("{stem}-{first:0digits$}"),
        };
        let mut part = part_of(group, spec, &ids);
        if ids.start == id {
            remodel(&mut part, model, id, simulation)?;
        }
        edits.push((format!("robots.{name}"), json!(part).to_string()));
    }
    let scenario = edited(simulation, &edits)?;
    // Another group's name could sort among the parts, or be one of theirs.
    let mut members =
        scenario.document().robots.values().flat_map(|it| (0..it.count).map(move |_| it));
    let is_seated = members.nth(id as usize).is_some_and(|own| own.model == model);
    if !is_seated || id as usize + 1 + members.count() != simulation.bodies().len() {
        let complaint = "cannot be split, since another group has nearly the same name; rename one";
        return Err(Error::at(format!("robots.{}", group.name), complaint));
    }
    Ok((scenario, id))
}

fn part_of(group: &RobotGroup, spec: &Group, ids: &Range<u32>) -> Group {
    let mut part = Group { count: ids.len() as u32, ..spec.clone() };
    if let Start::At(poses) = &mut part.start {
        let starts = &group.starts[(ids.start - group.ids.start) as usize..][..ids.len()];
        *poses = starts.iter().map(|at| [at.position.x, at.position.y, at.heading()]).collect();
    }
    part
}

/// Gives a group of one the model's body and sensors, and a new start if it does not fit its own.
fn remodel(spec: &mut Group, model: &str, id: u32, simulation: &Simulation) -> Result<()> {
    let model = registry::model("model", model)?;
    (spec.model, spec.body, spec.sensors) = (model.name.to_owned(), model.body(), None);
    let (radius, bodies) = (Chassis::read(&spec.body).radius, simulation.bodies());
    let place = bodies[id as usize].pose.position;
    let mut others = (0..).zip(bodies).filter(|(other, _)| *other != id);
    let fits = simulation.arena().fits(place, radius)
        && others.all(|(_, other)| other.pose.position.distance(place) >= radius + other.radius);
    if !fits && matches!(spec.start, Start::At(_)) {
        spec.start = Start::Random;
    }
    Ok(())
}

fn edited(simulation: &Simulation, edits: &[(String, String)]) -> Result<Scenario> {
    let edits = edits.iter().map(|(path, value)| (path.as_str(), value.as_str()));
    simulation.scenario().blank().with_edits(edits)
}
