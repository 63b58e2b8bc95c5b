//! Stands in for a program outside the engine: it plays back that program's commands.
//!
//! A live command is rounded and recorded, and the run uses the recorded value. So a replay needs
//! only the scenario, and gives the same bits.

use crate::api::behaviour::{Controllers, Knowledge, Setup, step_each};
use crate::api::{Command, GroupSenses, Senses};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::parameter::{Settings, parameters, switch};
use crate::base::random::Rng;
use crate::scenario::feed::Feed;
use crate::scenario::format::Document;
use crate::scenario::recording::CommandEntry;
use crate::world::geometry::Vec2;

pub const NAME: &str = "external";
pub const SUMMARY: &str = "Does what a program outside Botyard commands, or once commanded.";

parameters! {
    pub struct Params {
        /// Whether the program is told each robot's true pose.
        knows_pose: bool = switch(false),
        /// Whether it is told where every robot is.
        knows_positions: bool = switch(false),
        /// Whether it is treated as the entry in a challenge is, from which a task may withhold sensors.
        is_entry: bool = switch(false),
    }
}

/// The parameters with which it knows as much of this as it can be told.
pub fn params_for(knows: &[Knowledge], is_entry: bool) -> Settings {
    let kinds = [("knows_pose", Knowledge::POSE), ("knows_positions", Knowledge::POSITIONS)];
    let switches = kinds.map(|(name, kind)| (name, knows.contains(&kind)));
    let switches = switches.into_iter().chain([("is_entry", is_entry)]);
    switches.map(|(name, is_on)| (name.into(), is_on.into())).collect()
}

pub fn knows(params: &Settings) -> Vec<Knowledge> {
    let Params { knows_pose, knows_positions, .. } = Params::read(params);
    let kinds = [(Knowledge::POSE, knows_pose), (Knowledge::POSITIONS, knows_positions)];
    kinds.into_iter().filter_map(|(kind, is_known)| is_known.then_some(kind)).collect()
}

pub fn is_entry(params: &Settings) -> bool {
    Params::read(params).is_entry
}

#[derive(Clone)]
pub struct External {
    pub feed: Feed<CommandEntry>,
    /// The maps that have been handed in, each with its robot's rank.
    maps: Vec<(usize, Vec<Vec2>)>,
    last_tick: Option<usize>,
    seconds_a_tick: f64,
}

impl External {
    pub fn new(document: &Document, setup: &Setup) -> Result<Self> {
        let groups = document.robots.values().filter(|it| it.is_external() || it.runs_python());
        let robots: usize = groups.map(|group| group.count as usize).sum();
        let feed = Feed::new(document, setup.ids.clone(), limits::RECORDED_TICKS / robots.max(1))?;
        Ok(Self { feed, maps: Vec::new(), last_tick: None, seconds_a_tick: setup.tick })
    }

    pub fn is_live(&self) -> bool {
        self.feed.live().is_some()
    }

    /// One for each robot.
    pub fn command(&mut self, commands: &[Command]) {
        self.feed.hand_in(commands.iter().map(|&command| CommandEntry::new(command, None)));
    }

    /// Likewise for one robot, once all have had a command.
    pub fn command_one(&mut self, rank: usize, entry: CommandEntry) {
        self.feed.live_mut()[rank] = entry;
    }

    /// Records no more than this many commands, over all its robots.
    pub fn limit_recording(&mut self, commands: usize) {
        self.feed.room = self.feed.room.min(commands / self.feed.robots().max(1));
    }

    /// Call it once every robot has had its step.
    pub fn end_tick(&mut self, time: f64) {
        let tick = *self.last_tick.insert(self.tick_at(time));
        self.feed.record(tick, CommandEntry::clone);
        // The rest of a command holds, but a packet is sent only once.
        self.feed.live_mut().iter_mut().for_each(CommandEntry::drop_packet);
    }

    fn tick_at(&self, time: f64) -> usize {
        (time / self.seconds_a_tick).round() as usize
    }
}

impl Controllers for External {
    #[inline]
    fn step(&mut self, rank: usize, senses: &Senses, _: &mut Rng) -> Command {
        let entry = self.feed.entry(rank, || self.tick_at(senses.time()));
        let command = entry.map(CommandEntry::command).unwrap_or_default();
        // Only its first map counts.
        let entry = entry.filter(|_| self.maps.iter().all(|map| map.0 != rank));
        if let Some(walls) = entry.and_then(CommandEntry::walls) {
            self.maps.push((rank, walls));
        }
        command
    }

    fn step_all(&mut self, group: &GroupSenses, streams: &mut [Rng], commands: &mut [Command]) {
        step_each(self, group, streams, commands);
        self.end_tick(group.common.time);
    }

    fn guess(&self, rank: usize) -> Option<Vec2> {
        self.feed.entry(rank, || self.last_tick.unwrap_or(usize::MAX))?.guess()
    }

    fn walls(&self, rank: usize) -> Option<&[Vec2]> {
        self.maps.iter().find(|map| map.0 == rank).map(|map| &map.1[..])
    }

    fn activity(&self, _: usize) -> &str {
        if self.is_live() { "being driven from outside" } else { "replaying its commands" }
    }
}
