//! Finds the goals that cannot be met, before the run.
//!
//! Each body is taken to be the largest disc that fits inside it. So a goal that is called out of
//! reach really is, though one that is not may still be too tight.

use super::goal::{Aim, Goal};
use crate::algorithms::paths::Region;
use crate::api::task::Setup;
use crate::base::error::Result;
use crate::base::parameter::as_number;
use crate::robot::Build;
use crate::robot::sensors::GRIPPER;
use crate::scenario::format::Group;
use crate::world::footprint::{GIVE, Solid};
use crate::world::geometry::{Vec2, polygon};
use crate::world::scenery::{Prop, Zone};

/// Why a goal cannot be met, if it cannot.
pub fn why_impossible(goal: &Goal, setup: &Setup) -> Result<Option<String>> {
    if goal.robots.is_empty() {
        return Ok(Some("there is no such robot".into()));
    }
    let mut able = 0;
    for (group, (ids, _)) in setup.document.robots.values().zip(&setup.roster.0) {
        let footprint = Build::read(&group.body).footprint;
        let space = setup.map.free_space((footprint.depth(Vec2::ZERO) - GIVE).max(0.0))?;
        // Robots in one region fare alike.
        let mut verdicts = vec![None; space.regions().len()];
        for id in ids.clone().filter(|id| goal.robots.contains(id)) {
            let region = space.region_at(setup.bodies[id as usize].pose.position);
            let is_able = |number: usize| {
                let work_out = || is_within_reach(goal, &space.regions()[number], group, setup);
                *verdicts[number].get_or_insert_with(work_out)
            };
            able += usize::from(region.is_none_or(is_able));
        }
    }
    let needed = if matches!(goal.aim, Aim::FinishIn(_)) { goal.robots.len() } else { 1 };
    Ok(match &goal.aim {
        Aim::Bring(object, zone) => {
            let object = &setup.scenery.objects[*object];
            let name = &object.name;
            if zone.contains(object.solid.centre()) {
                None
            } else if able == 0 {
                Some(format!("no robot can get to {name}"))
            } else if !can_be_moved(object, setup) {
                Some(format!("{name} is too heavy for the robots"))
            } else {
                (!can_pass(&object.solid, zone, setup)?)
                    .then(|| format!("{name} has no way to {}", zone.name))
            }
        }
        _ if able >= needed => None,
        Aim::StayOn(_) => Some("a wall is in the way along it".into()),
        Aim::Enter(zone) | Aim::StopIn(zone) | Aim::FinishIn(zone) => {
            Some(format!("the robot has no way to {}", zone.name))
        }
    })
}

fn is_within_reach(goal: &Goal, region: &Region, group: &Group, setup: &Setup) -> bool {
    match &goal.aim {
        Aim::Enter(zone) | Aim::StopIn(zone) | Aim::FinishIn(zone) => meets(region, zone),
        Aim::StayOn(track) => {
            let reach = track.within * std::f64::consts::SQRT_2;
            track.posts.iter().all(|&post| region.nearest(post, reach).is_some())
        }
        Aim::Bring(object, _) => {
            let solid = &setup.scenery.objects[*object].solid;
            let arm = Build::read(&group.body).footprint.radius() + gripper(group, "reach");
            let reach = arm + solid.footprint.radius();
            let is_in_sight = |from| setup.map.arena().is_clear(from, solid.centre());
            region.nearest(solid.pose.position, reach).is_some_and(is_in_sight)
        }
    }
}

/// By all the robots together, or in one's gripper.
fn can_be_moved(object: &Prop, setup: &Setup) -> bool {
    let groups = || setup.document.robots.values();
    let traction = groups().map(|group| {
        let Build { mass, grip, .. } = Build::read(&group.body);
        f64::from(group.count) * mass * grip
    });
    // Pushed at a corner, a thing turns for about half the force that it takes to slide it.
    traction.sum::<f64>() > object.mass * object.friction / 2.0
        || groups().any(|group| gripper(group, "payload") >= object.mass)
}

fn can_pass(object: &Solid, zone: &Zone, setup: &Setup) -> Result<bool> {
    let footprint = &object.footprint;
    let space = setup.map.free_space((footprint.depth(footprint.centre()) - GIVE).max(0.0))?;
    Ok(space.region_at(object.centre()).is_none_or(|it| meets(&space.regions()[it], zone)))
}

/// A setting of a group's gripper, or 0 if it has none.
fn gripper(group: &Group, setting: &str) -> f64 {
    let fitted = group.sensors.as_ref().and_then(|all| all.get(GRIPPER.name));
    fitted.and_then(|settings| as_number(&settings[setting])).unwrap_or(0.0)
}

fn meets(region: &Region, zone: &Zone) -> bool {
    let mut edges = region.rings().iter().flat_map(|ring| polygon::edges(ring));
    region.contains(zone.centre)
        || edges.any(|edge| {
            zone.contains(edge.a) || polygon::edges(&zone.outline).any(|it| it.crosses(&edge))
        })
}
