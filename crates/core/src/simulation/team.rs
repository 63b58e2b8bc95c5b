//! One group of robots in a run. This is the only place where behaviours meet the truth, and so
//! where it is decided what they may know.

use crate::behaviour::{Briefing, Command, Declaration, Knowledge, Minds, Senses};
use crate::error::Result;
use crate::geometry::Pose;
use crate::planning::Survey;
use crate::random::{Rng, Seed};
use crate::registry;
use crate::robot::motion::{self, ElbowRoom, Surroundings};
use crate::robot::sensors::{Rangers, Scene, Sensors};
use crate::robot::{Body, Chassis};
use crate::scenario::format::Document;
use std::ops::Range;
use std::sync::Arc;

/// The arrays are by rank: a robot's place in its group.
#[derive(Clone)]
pub struct Team {
    pub name: Arc<str>,
    pub ids: Range<u32>,
    pub behaviour: &'static Declaration,
    pub chassis: Chassis,
    pub sensors: Sensors,
    pub minds: Box<dyn Minds>,
    pub streams: Vec<Rng>,
    /// What each robot asked for last.
    pub commands: Vec<Command>,
    room: Vec<ElbowRoom>,
}

impl Team {
    /// The group called `name`, whose robots are `bodies[first_id..]`.
    pub fn new(
        document: &Document,
        name: &str,
        first_id: u32,
        bodies: &[Body],
        survey: &Survey,
    ) -> Result<Self> {
        let group = &document.robots[name];
        let (ids, count) = (first_id..first_id + group.count, group.count as usize);
        let behaviour = registry::behaviour(&format!("robots.{name}.behaviour"), &group.behaviour)?;
        let chassis = Chassis::read(&group.body);
        let seed = Seed::new(document.seed).fork("robots").fork(name);
        let fitted = group.sensors.clone().unwrap_or_default();
        let sensors = Sensors::new(&fitted, chassis.radius, group.count, seed.fork("sensors"));

        let knows = |knowledge| behaviour.knows.contains(&knowledge);
        let starts: Vec<Pose> = ids.clone().map(|id| bodies[id as usize].pose).collect();
        let minds = (behaviour.build)(&Briefing {
            params: &group.params,
            chassis,
            tick: document.tick,
            ids: ids.clone(),
            range_bearings: sensors.ranges.as_ref().map_or(&[], Rangers::bearings),
            map: knows(Knowledge::Map).then_some(survey),
            starts: knows(Knowledge::Starts).then_some(&starts),
        })?;

        let seed = seed.fork("behaviour");
        Ok(Self {
            name: name.into(),
            ids,
            behaviour,
            chassis,
            sensors,
            minds,
            streams: (0..group.count).map(|rank| seed.stream(rank)).collect(),
            commands: vec![Command::default(); count],
            room: vec![ElbowRoom::default(); count],
        })
    }

    /// Asks each robot what to do, given the readings that it already has.
    pub fn decide(&mut self, bodies: &[Body], time: f64) {
        let knows_pose = self.behaviour.knows.contains(&Knowledge::Pose);
        for (rank, id) in self.ids.clone().enumerate() {
            let senses = Senses {
                time,
                readings: self.sensors.readings(rank),
                pose: knows_pose.then(|| bodies[id as usize].pose),
            };
            self.commands[rank] = self.minds.step(rank, &senses, &mut self.streams[rank]);
        }
    }

    /// Moves each robot as it asked, so far as its chassis and its surroundings allow.
    pub fn act(&self, bodies: &mut [Body], tick: f64, surroundings: &Surroundings) {
        for ((id, command), &room) in self.ids.clone().zip(&self.commands).zip(&self.room) {
            let id = id as usize;
            let twist = self.chassis.limit(bodies[id].velocity, command.motion, tick);
            motion::advance(bodies, id, &self.chassis, twist, tick, room, surroundings);
        }
    }

    /// Takes every robot's readings.
    pub fn sense(&mut self, bodies: &mut [Body], tick: f64, scene: &Scene) {
        for (rank, id) in self.ids.clone().enumerate() {
            let body = &mut bodies[id as usize];
            self.room[rank] = self.sensors.measure(rank, id, body, tick, scene);
            body.end_tick();
        }
    }

    pub fn is_done(&self) -> bool {
        self.commands.iter().all(|command| command.done)
    }
}
