//! How anything outside the engine takes part in a run. All of it comes through [`Simulation::hand_in`]
//! to a [`Feed`], which records it tick by tick, and replays it from the link.
//!
//! [`Feed`]: crate::scenario::feed::Feed

use super::Simulation;
use super::group::RobotGroup;
use super::real_robot::RealRobot;
use crate::api::behaviour::Behaviour;
use crate::api::{Command, Senses};
use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::limits;
use crate::behaviours::external::{self, External};
use crate::robot::telemetry::Row;
use crate::scenario::{Link, Scenario};
use std::any::Any;

/// What comes from outside. It holds for the ticks to come, until more is handed in.
#[derive(Clone, Copy)]
pub enum Incoming<'a> {
    /// From a program: one for each robot of the external group with this index.
    Commands(usize, &'a [Command]),
    /// From the real robot that takes the place of this id. Its first must come before the first tick.
    Readings(u32, Row),
}

impl Simulation {
    /// Starts again with this seed, and with nothing to replay. The arena is not built again.
    pub fn reset(&mut self, seed: u64) -> Result<()> {
        *self = Self::in_arena(&self.scenario.blank().with_seed(seed), self.cache.clone())?;
        Ok(())
    }

    /// What each robot of a group senses now, in order of id. A robot that its task is holding
    /// still with its eyes shut senses nothing.
    pub fn observe(&self, group: &str) -> Result<Vec<Senses<'_>>> {
        Ok(self.observe_by_index(self.group_named(group)?).collect())
    }

    #[doc(hidden)]
    pub fn observe_by_index(&self, index: usize) -> impl Iterator<Item = Senses<'_>> {
        let group = &self.groups[index];
        let senses = group.senses(tick_context!(self));
        (0..group.ids.len()).map(move |rank| senses.of(rank))
    }

    /// Gives one command to each robot of a group whose behaviour is `external`, for the ticks to
    /// come. They hold until the next are given, but a packet is sent only once.
    ///
    /// Speeds are rounded to ten-thousandths and recorded, so a snapshot carries on exactly, and
    /// [`Self::link`] replays the run with no program. In a replay, this takes over from the present tick.
    ///
    /// ```
    /// use botyard_core::{Command, Scenario, Simulation};
    ///
    /// let edits = [("robots.bots.behaviour", "external"), ("robots.bots.count", "1")];
    /// let mut simulation = Simulation::new(&Scenario::preset("wander")?.with_edits(edits)?)?;
    /// for _ in 0..100 {
    ///     let ahead = simulation.observe("bots")?[0].ranges()[0];
    ///     simulation.step_with("bots", &[Command::drive(f64::from(ahead) - 0.2, 0.5)])?;
    /// }
    /// let replay = Simulation::new(&simulation.link()?.scenario)?.finish();
    /// assert_eq!(replay.digest, simulation.digest());
    /// # Ok::<(), botyard_core::Error>(())
    /// ```
    pub fn command(&mut self, group: &str, commands: &[Command]) -> Result<()> {
        self.hand_in(Incoming::Commands(self.group_named(group)?, commands))
    }

    #[doc(hidden)]
    pub fn hand_in(&mut self, incoming: Incoming) -> Result<()> {
        match incoming {
            Incoming::Commands(group, commands) => self.take_commands(group, commands),
            Incoming::Readings(id, row) => self.take_readings(id, row),
        }
    }

    fn take_commands(&mut self, index: usize, commands: &[Command]) -> Result<()> {
        let RobotGroup { name: group, ids, controllers, .. } = &mut self.groups[index];
        let (robots, given) = (ids.len(), commands.len());
        let controllers: &mut dyn Any = &mut **controllers;
        let external = controllers.downcast_mut::<External>().ok_or_else(|| {
            let complaint =
                format!("must be \"{}\" for the group to take commands", external::NAME);
            Error::at(format!("robots.{group}.behaviour"), complaint)
        })?;
        if given != robots {
            return Err(Error::new(format!(
                "{group} has {robots} robots, so give {robots} commands, not {given}"
            )));
        }
        let takes_over = !external.is_live();
        external.command(commands);
        // The run no longer ends where its recording did.
        let recordings = &self.scenario.document().recordings;
        if takes_over && recordings.iter().any(|it| !it.of.is_readings()) {
            let of_real_robots = recordings.iter().filter(|it| it.of.is_readings());
            self.scenario = self.scenario.with_recordings(of_real_robots.cloned().collect());
        }
        Ok(())
    }

    fn take_readings(&mut self, id: u32, row: Row) -> Result<()> {
        let index = self.real_robots.iter().position(|robot| robot.id == id && robot.is_live());
        let index = index.map_or_else(|| self.add_real_robot(id), Ok)?;
        self.real_robots[index].hear(row);
        Ok(())
    }

    fn add_real_robot(&mut self, id: u32) -> Result<usize> {
        let is_free = (id as usize) < self.bodies.len() && self.real_robot(id).is_none();
        if !is_free || self.ticks > 0 || self.real_robots.len() == limits::REAL_ROBOTS {
            return Err(Error::new(format!("robot {id} is not free")));
        }
        self.real_robots.push(RealRobot::new(id, self.scenario.document(), &self.bodies)?);
        Ok(self.real_robots.len() - 1)
    }

    /// [`Self::command`], and then [`Self::step`].
    pub fn step_with(&mut self, group: &str, commands: &[Command]) -> Result<()> {
        self.command(group, commands).map(|()| self.step())
    }

    /// A link that replays the run. If anything outside the engine has taken part, it holds what
    /// that said, and the replay ends at the present tick. That must be within 200,000 ticks, shared
    /// among the robots.
    pub fn link(&self) -> Result<Link> {
        self.with_record(self.scenario.clone()).map(Link::new)
    }

    /// Hands a group to your own behaviour from now on. `make` is given each robot's rank in it.
    ///
    /// The scenario still says which sensors the robots have. It does not hold your code, so its
    /// link will not replay this run. To have one that does, use [`Self::step_with`].
    pub fn set_behaviour<B: Behaviour>(
        &mut self,
        group: &str,
        make: impl FnMut(u32) -> B,
    ) -> Result<()> {
        let index = self.group_named(group)?;
        let group = &mut self.groups[index];
        group.controllers = Box::new(Vec::from_iter((0..group.ids.len() as u32).map(make)));
        Ok(())
    }

    /// Keeps no more than this many of each external group's commands. A longer run has no link.
    #[doc(hidden)]
    pub fn limit_recording(&mut self, commands: usize) {
        let all = self.groups.iter_mut().map(|group| &mut *group.controllers as &mut dyn Any);
        all.filter_map(|it| it.downcast_mut::<External>())
            .for_each(|it| it.limit_recording(commands));
    }

    /// The scenario, with all that has come from outside: real robots' readings, and the commands of
    /// the groups that are external in it.
    pub(super) fn with_record(&self, scenario: Scenario) -> Result<Scenario> {
        let groups = self.groups.iter().zip(scenario.document().robots.values());
        let externals = (groups.filter(|(_, spec)| spec.is_external()))
            .filter_map(|(group, _)| group.recorder());
        let is_live = externals.clone().any(External::is_live)
            || self.real_robots.iter().any(RealRobot::is_live);
        if !is_live {
            return Ok(scenario.clone());
        }
        let too_long = || {
            let most = limits::RECORDED_TICKS;
            Error::new(format!(
                "the run is too long to replay: a link holds {most} ticks, over all its robots"
            ))
        };
        // A real run cannot be made again, so it is cut short and not refused.
        let readings = self.real_robots.iter().map(|robot| &robot.feed);
        let readings = readings.map(|feed| feed.recordings(feed.ticks().min(feed.room) as u64));
        let mut recordings = Vec::new();
        for more in readings.chain(externals.map(|it| it.feed.recordings(self.ticks))) {
            recordings.extend(more.ok_or_else(too_long)?);
        }
        if recordings.iter().map(|it| it.ticks.len()).sum::<usize>() > limits::RECORDED_TICKS {
            return Err(too_long());
        }
        Ok(scenario.with_recordings(recordings))
    }

    fn group_named(&self, name: &str) -> Result<usize> {
        self.groups.iter().position(|group| &*group.name == name).ok_or_else(|| {
            let remedy = suggest(name, self.groups.iter().map(|group| &*group.name));
            Error::new(format!("there is no group \"{}\"; {remedy}", excerpt(name)))
        })
    }
}
