//! One group of robots in a run. Its [`Setup`], and its [`GroupSenses`] on each tick, are the only
//! places where behaviours meet the truth.

use crate::algorithms::paths::ArenaCache;
use crate::api::behaviour::{Controllers, Knowledge, Setup, Sources};
use crate::api::task::{RobotReports, Task};
use crate::api::{Command, GroupSenses, Positions, Senses, Shared};
use crate::base::error::Result;
use crate::base::parameter::{self, Settings};
use crate::base::random::{Rng, Seed};
use crate::behaviours::external::External;
use crate::behaviours::wander;
use crate::robot::motion::{self, Clearance, Surroundings};
use crate::robot::sensors::{Packet, Scene, Sensors, Sonars};
use crate::robot::{Body, Build, Chassis, Drive, RobotIndex, Role, Roster};
use crate::scenario::Method;
use crate::scenario::format::Document;
use crate::world::geometry::{Pose, Vec2};
use crate::world::scenery::Scenery;
use serde_json::Value;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
#[cfg(feature = "scripts")]
use {
    crate::script::{Interpreter, python::Programs},
    std::task::Poll,
};

/// The arrays are by rank: a robot's place in its group.
#[derive(Clone)]
pub struct RobotGroup {
    pub name: Arc<str>,
    pub ids: Range<u32>,
    pub role: Role,
    pub method: Method,
    pub knows: Arc<[Knowledge]>,
    /// As they now are, which a timed input may have changed.
    pub params: Arc<Settings>,
    pub chassis: Chassis,
    pub build: Build,
    pub starts: Arc<[Pose]>,
    pub sensors: Sensors,
    pub controllers: Box<dyn Controllers>,
    pub streams: Vec<Rng>,
    /// What each robot asked for last.
    pub commands: Vec<Command>,
    /// The ranks of real robots whose behaviours sit this tick out, for want of a fresh reading.
    pub waiting: Vec<usize>,
    pub transmits: bool,
    knows_pose: bool,
    knows_positions: bool,
    /// Takes the wheel when the user sets everyone wandering. Made on first use.
    wanderers: Option<(Box<dyn Controllers>, Rng)>,
    room: Vec<Clearance>,
    seed: Seed,
}

/// All that a group's [`Setup`] is drawn from.
pub struct World<'a> {
    pub document: &'a Document,
    pub map: &'a ArenaCache,
    pub scenery: &'a Arc<Scenery>,
    pub task: &'a dyn Task,
    pub roster: &'a Roster,
    /// Each group's, in the order of the roster.
    pub starts: &'a [Arc<[Pose]>],
}

/// All that a group's senses are drawn from on one tick, beside its sensors.
#[derive(Clone, Copy)]
pub struct TickContext<'a> {
    pub time: f64,
    pub task: &'a dyn Task,
    pub announcement: Option<&'a Shared>,
    pub bodies: &'a [Body],
    pub robot_index: &'a RobotIndex,
}

/// Borrows only the fields that it reads, so that the controllers can be stepped beside them.
macro_rules! senses_of {
    ($group:ident, $now:ident) => {{
        let ids = $group.ids.start as usize..$group.ids.end as usize;
        GroupSenses {
            common: Senses {
                time: $now.time,
                announcement: $now.announcement,
                positions: $group
                    .knows_positions
                    .then(|| Positions::new($now.bodies, $now.robot_index)),
                ..Senses::of(&$group.sensors, 0)
            },
            batteries: $now.task.batteries().get(ids.clone()).unwrap_or_default(),
            bodies: &$now.bodies[ids],
            knows_pose: $group.knows_pose,
            waiting: &$group.waiting,
        }
    }};
}

impl RobotGroup {
    /// The group that has this place in the scenario.
    pub fn new(index: usize, name: &str, bodies: &[Body], world: &World) -> Result<Self> {
        let (document, (ids, role)) = (world.document, world.roster.0[index].clone());
        let (spec, own) = (&document.robots[name], &bodies[ids.start as usize..ids.end as usize]);
        let seed = Seed::new(document.seed).fork("robots").fork(name);
        let build = document.build_of(spec);
        let sensors = Sensors::new(
            &document.working_sensors(name),
            own,
            &build,
            seed.fork("sensors"),
            world.map,
        )
        .map_err(|error| error.within(&format!("robots.{name}")))?;
        let (method, chassis) = (document.method(name)?, Chassis::read(&spec.body));
        let (knows, behaviour_seed) = (method.knows(&spec.params), seed.fork("behaviour"));
        let transmits = sensors.iter().any(|(_, array)| array.transmits());
        let mut group = Self {
            name: name.into(),
            ids,
            role,
            knows_pose: knows.contains(&Knowledge::POSE),
            knows_positions: knows.contains(&Knowledge::POSITIONS),
            knows: knows.into(),
            method,
            params: Arc::new(spec.params.clone()),
            chassis,
            build,
            starts: world.starts[index].clone(),
            transmits,
            sensors,
            // None yet: they are made from the rest.
            controllers: wander::standard(0..0, chassis, 0),
            streams: (0..spec.count).map(|rank| behaviour_seed.stream(rank)).collect(),
            commands: vec![Command::default(); own.len()],
            waiting: Vec::new(),
            wanderers: None,
            room: vec![Clearance::default(); own.len()],
            seed,
        };
        group.controllers = group.fresh_controllers(&spec.params, world)?;
        Ok(group)
    }

    /// Changes one of its behaviour's parameters during a run, or else changes nothing.
    pub fn tune(&mut self, name: &str, value: Value, world: &World) -> Result<()> {
        let (path, given) = (format!("robots.{}.params", self.name), [(name.to_owned(), value)]);
        let params = parameter::resolve(
            &self.method.parameters(),
            &path,
            &Settings::from_iter(given),
            &self.params,
        )?;
        let fresh = self.fresh_controllers(&params, world)?;
        self.controllers.adopt(fresh);
        self.params = Arc::new(params);
        Ok(())
    }

    /// As they would start with these parameters.
    fn fresh_controllers(&self, params: &Settings, world: &World) -> Result<Box<dyn Controllers>> {
        let (&World { document, map, scenery, roster, .. }, chassis) = (world, self.chassis);
        let (group, starts, all_starts) = (&*self.name, &*self.starts, world.starts);
        let sources =
            Sources { document, map, scenery, roster, all_starts, group, starts, chassis };
        let gathered = self.knows.iter().filter_map(|it| it.gather).map(|gather| gather(&sources));
        let announcement = world.task.announcement();
        let setup = Setup {
            params,
            role: self.role,
            chassis,
            build: &self.build,
            tick: document.tick,
            ids: self.ids.clone(),
            sensors: &self.sensors,
            announcement: announcement.as_ref(),
            map: self.knows.contains(&Knowledge::MAP).then_some(map),
            starts: self.knows.contains(&Knowledge::STARTS).then_some(starts),
            gathered: gathered.collect::<Result<_>>()?,
        };
        (self.method.controllers(document, group, &setup))
            .map_err(|error| error.within(&format!("robots.{group}")))
    }

    /// Why its behaviour cannot work on this kind of drive, if it cannot.
    pub fn incompatibility(&self, drive: Drive) -> Option<String> {
        let lack = match (drive, self.controllers.move_sideways(), &self.method) {
            (Drive::Differential, true, _) => "moves sideways, and a robot on two wheels cannot",
            (Drive::Car, true, _) => "moves sideways, and a car cannot",
            (Drive::Car, _, Method::BuiltIn(_)) => "may turn on the spot, and a car cannot",
            _ => return None,
        };
        Some(format!("{} {lack}; choose another behaviour", self.method.name()))
    }

    /// What one robot's sensors say, and nothing else.
    pub fn readings(&self, rank: usize) -> Senses<'_> {
        Senses::of(&self.sensors, rank)
    }

    /// What its robots are told now. While they are held, that is only the time.
    pub fn senses<'a>(&'a self, now: TickContext<'a>) -> GroupSenses<'a> {
        let senses = senses_of!(self, now);
        let blind = Senses { time: now.time, ..Senses::default() };
        if self.is_held(now) {
            GroupSenses { common: blind, knows_pose: false, ..senses }
        } else {
            senses
        }
    }

    /// Asks each robot what to do, given the readings that it already has.
    pub fn decide(&mut self, now: TickContext) {
        if self.is_held(now) {
            self.commands.fill(Command::default());
            return self.show(now, |all, rank, senses, rng| all.wait(rank, senses, rng));
        }
        self.controllers.step_all(&senses_of!(self, now), &mut self.streams, &mut self.commands);
    }

    /// Lets its Python programs run, if it has any.
    #[cfg(feature = "scripts")]
    pub fn run_programs(&mut self, now: TickContext, python: &mut dyn Interpreter) -> Poll<()> {
        let is_held = self.is_held(now);
        match (&mut *self.controllers as &mut dyn Any).downcast_mut::<Programs>() {
            Some(programs) if !is_held => {
                programs.run(&senses_of!(self, now), &self.streams, python)
            }
            _ => Poll::Ready(()),
        }
    }

    /// What keeps its commands, if they come from outside the engine.
    pub fn recorder(&self) -> Option<&External> {
        let controllers: &dyn Any = &*self.controllers;
        #[cfg(feature = "scripts")]
        if let Some(programs) = controllers.downcast_ref::<Programs>() {
            return Some(programs.recorder());
        }
        controllers.downcast_ref()
    }

    /// Hands each robot its senses, outside the usual step.
    pub fn show(
        &mut self,
        now: TickContext,
        to: fn(&mut dyn Controllers, usize, &Senses, &mut Rng),
    ) {
        let senses = senses_of!(self, now);
        for (rank, rng) in self.streams.iter_mut().enumerate() {
            to(&mut *self.controllers, rank, &senses.of(rank), rng);
        }
    }

    /// Replaces each robot's motion by what `wander` would do. One with no sonars carries on.
    pub fn wander(&mut self, time: f64) {
        let Some(sonars) = self.sensors.get::<Sonars>() else {
            return;
        };
        let (controllers, rng) = self.wanderers.get_or_insert_with(|| {
            let controllers = wander::standard(self.ids.clone(), self.chassis, sonars.0.rays());
            (controllers, self.seed.fork("wandering").stream(0))
        });
        for (rank, command) in self.commands.iter_mut().enumerate() {
            let senses = Senses { time, ..Senses::of(&self.sensors, rank) };
            command.motion = controllers.step(rank, &senses, rng).motion;
        }
    }

    /// Moves each robot as it asked, so far as its chassis and its surroundings allow.
    pub fn act(&self, bodies: &mut [Body], tick: f64, surroundings: &Surroundings) {
        for ((id, command), &room) in self.ids.clone().zip(&self.commands).zip(&self.room) {
            let id = id as usize;
            if bodies[id].in_play {
                let twist = self.chassis.limit(bodies[id].velocity, command.motion, tick);
                motion::advance(bodies, id, &self.chassis, twist, tick, room, surroundings);
            }
        }
    }

    /// The packets that its robots have asked to send, if they can.
    pub fn transmissions(&self) -> impl Iterator<Item = Packet> {
        let commands = if self.transmits { &self.commands[..] } else { &[] };
        let packet = |(sender, command): (u32, &Command)| {
            Some(Packet { sender, payload: command.transmit? })
        };
        self.ids.clone().zip(commands).filter_map(packet)
    }

    /// Takes every robot's readings, `tick` seconds after the last, or only looks again.
    pub fn sense(&mut self, tick: Option<f64>, scene: &Scene) {
        let own = Scene { ids: self.ids.clone(), commands: &self.commands, ..*scene };
        self.sensors.measure(&own, tick, &mut self.room);
    }

    fn is_held(&self, now: TickContext) -> bool {
        now.time < now.task.release_time(self.role)
    }
}

/// The index of a robot's group, and its rank in it.
pub fn find(groups: &[RobotGroup], id: u32) -> Option<(usize, usize)> {
    let index = groups.iter().position(|group| group.ids.contains(&id))?;
    Some((index, (id - groups[index].ids.start) as usize))
}

impl RobotReports for Vec<RobotGroup> {
    fn readings(&self, id: u32) -> Senses<'_> {
        find(self, id).map(|(group, rank)| self[group].readings(rank)).unwrap_or_default()
    }

    fn guess(&self, id: u32) -> Option<Vec2> {
        let (group, rank) = find(self, id)?;
        let senses = self[group].readings(rank);
        let by_sensor = || Some(senses.estimate().or(senses.slam_pose())?.position);
        self[group].controllers.guess(rank).or_else(by_sensor)
    }

    fn walls(&self, id: u32) -> Option<&[Vec2]> {
        let (group, rank) = find(self, id)?;
        self[group].controllers.walls(rank)
    }

    fn is_done(&self, id: u32) -> bool {
        find(self, id).is_some_and(|(group, rank)| self[group].commands[rank].done)
    }

    fn all_done(&self) -> bool {
        self.iter().flat_map(|group| &group.commands).all(|command| command.done)
    }
}
