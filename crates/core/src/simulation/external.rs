//! The door by which anything outside the engine takes part in a run. A program hands in commands, and
//! a real robot its readings. Either is recorded tick by tick, and replayed from the link.

use super::Simulation;
use super::group::RobotGroup;
use super::real_robot::RealRobot;
use crate::api::behaviour::Behaviour;
use crate::api::{Command, Senses};
use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::limits;
use crate::behaviours::external::{self, External};
use crate::robot::telemetry::Row;
use crate::scenario::format::Recording;
use crate::scenario::{Link, Scenario};
use std::any::Any;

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
        self.command_by_index(self.group_named(group)?, commands)
    }

    #[doc(hidden)]
    pub fn command_by_index(&mut self, index: usize, commands: &[Command]) -> Result<()> {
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

    /// [`Self::command`], and then [`Self::step`].
    pub fn step_with(&mut self, group: &str, commands: &[Command]) -> Result<()> {
        self.command(group, commands).map(|()| self.step())
    }

    /// The start of this scenario, with real robots in the places of these ids.
    #[doc(hidden)]
    pub fn with_real_robots(&self, ids: &[u32]) -> Result<Self> {
        let mut live = Self::in_arena(&self.scenario.blank(), self.cache.clone())?;
        for &id in ids.iter().take(limits::REAL_ROBOTS) {
            let body = live.bodies.get(id as usize).filter(|_| live.real_robot(id).is_none());
            let body = body.ok_or_else(|| Error::new(format!("robot {id} is not free")))?;
            live.real_robots.push(RealRobot::live(id, body));
        }
        Ok(live)
    }

    /// A real robot's counterpart of [`Self::command`]: its newest readings, for the ticks to come.
    #[doc(hidden)]
    pub fn report_readings(&mut self, id: u32, row: Row) {
        self.real_robots
            .iter_mut()
            .filter(|it| it.id == id)
            .for_each(|real_robot| real_robot.hear(row));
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
            .filter_map(|(group, _)| Some((group.ids.start, group.recorder()?)));
        let is_live = externals.clone().any(|(_, external)| external.is_live())
            || self.real_robots.iter().any(|robot| robot.live.is_some());
        if !is_live {
            return Ok(scenario.clone());
        }
        let too_long = || {
            let most = limits::RECORDED_TICKS;
            Error::new(format!(
                "the run is too long to replay: a link holds {most} ticks, over all its robots"
            ))
        };
        let mut recordings =
            Vec::from_iter(self.real_robots.iter().map(|it| Recording::new(it.id, &it.entries)));
        for (first_id, external) in externals {
            recordings.extend(external.recordings(first_id, self.ticks).ok_or_else(too_long)?);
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
