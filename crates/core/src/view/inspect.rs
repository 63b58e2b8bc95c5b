//! One robot, in words: what it senses, what it knows, what it asks for and what is true.

use super::View;
use crate::geometry::Pose;
use crate::robot::sensors::Readings;
use crate::robot::{Drive, Twist};
use serde::{Deserialize, Serialize};

/// Past this many rays, a sensor is summed up instead of listed.
const MOST_LISTED_RAYS: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
    /// May be empty.
    pub help: String,
}

impl Fact {
    pub(super) fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value: value.into(), help: String::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub id: u32,
    pub group: String,
    /// Headings, each with its facts.
    pub parts: Vec<(String, Vec<Fact>)>,
}

impl View<'_> {
    pub fn inspect(self, id: u32) -> Option<Inspection> {
        let (team, rank) = self.member(id)?;
        let (body, drive) = (&self.bodies()[id as usize], team.chassis.drive);
        let mind = vec![
            Fact::new("Behaviour", team.behaviour.name),
            Fact::new("Doing", team.minds.activity(rank)),
            Fact::new("Knows", team.behaviour.knowledge()),
            Fact::new("Command", twist(team.commands[rank].motion, drive)),
        ];
        let truth = vec![
            Fact::new("Pose", pose(body.pose)),
            Fact::new("Velocity", twist(body.velocity, drive)),
            Fact::new("Travelled", format!("{:.2} m", body.travelled)),
            Fact::new("Bumps", body.bumps.to_string()),
        ];
        let senses = senses(team.sensors.readings(rank), team.sensors.has_bumper());
        let parts = [("Mind", mind), ("Senses", senses), ("Truth", truth)];
        Some(Inspection {
            id,
            group: team.name.to_string(),
            parts: parts.map(|(heading, facts)| (heading.to_owned(), facts)).into(),
        })
    }
}

fn senses(readings: Readings, has_bumper: bool) -> Vec<Fact> {
    let bump = readings.bump.map_or("clear".to_owned(), |b| format!("hit at {}", degrees(b)));
    let all = [
        ("Ranges", rays(readings.ranges)),
        ("Lidar", rays(readings.lidar)),
        ("Bumper", has_bumper.then_some(bump)),
        ("Odometry", readings.odometry.map(pose)),
        ("Compass", readings.compass.map(degrees)),
    ];
    all.into_iter().filter_map(|(label, value)| Some(Fact::new(label, value?))).collect()
}

fn rays(readings: &[f32]) -> Option<String> {
    let nearest = readings.iter().copied().reduce(f32::min)?;
    if readings.len() > MOST_LISTED_RAYS {
        return Some(format!("{} rays, nearest {nearest:.2} m", readings.len()));
    }
    let listed: Vec<String> = readings.iter().map(|range| format!("{range:.2}")).collect();
    Some(format!("{} m", listed.join(" ")))
}

fn pose(pose: Pose) -> String {
    let [x, y] = pose.position.to_array().map(hundredths);
    format!("{x:.2}, {y:.2} m, {}", degrees(pose.heading()))
}

fn twist(twist: Twist, drive: Drive) -> String {
    let [ahead, left, turn] = [twist.linear.x, twist.linear.y, twist.turn].map(hundredths);
    match drive {
        Drive::Differential => format!("{ahead:.2} m/s, {turn:.2} rad/s"),
        Drive::Holonomic => format!("{ahead:.2}, {left:.2} m/s, {turn:.2} rad/s"),
    }
}

fn degrees(radians: f64) -> String {
    format!("{}°", radians.to_degrees().round() + 0.0)
}

/// Rounds first, so that a tiny negative does not show as "-0.00".
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
