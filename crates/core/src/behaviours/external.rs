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
use crate::scenario::format::{Document, Recorded, Recording};
use crate::scenario::recording::CommandEntry;
use crate::world::geometry::Vec2;
use std::sync::Arc;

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
    /// What the scenario holds: by rank, and then by tick.
    replay: Arc<[Vec<CommandEntry>]>,
    /// By rank, once a program has taken over: what it asked for last.
    live: Option<Vec<CommandEntry>>,
    /// The tick at which it took over.
    live_from: Option<usize>,
    /// Its commands since then: by tick, and then by rank, so that a tick writes to one place.
    log: Arc<Vec<CommandEntry>>,
    /// The most ticks that are recorded.
    room: usize,
    last_tick: Option<usize>,
    seconds_a_tick: f64,
}

impl External {
    pub fn new(document: &Document, setup: &Setup) -> Result<Self> {
        let mut replay = vec![Vec::new(); setup.ids.len()];
        for recording in document.recordings_of(Recorded::Commands) {
            if setup.ids.contains(&recording.robot) {
                replay[(recording.robot - setup.ids.start) as usize] = recording.entries()?;
            }
        }
        let groups = document.robots.values().filter(|it| it.is_external() || it.runs_python());
        let robots: usize = groups.map(|group| group.count as usize).sum();
        Ok(Self {
            replay: replay.into(),
            live: None,
            live_from: None,
            log: Arc::default(),
            room: limits::RECORDED_TICKS / robots.max(1),
            last_tick: None,
            seconds_a_tick: setup.tick,
        })
    }

    pub fn is_live(&self) -> bool {
        self.live.is_some()
    }

    /// One for each robot. They take the place of whatever was recorded for the ticks to come.
    pub fn command(&mut self, commands: &[Command]) {
        let live = self.live.get_or_insert_default();
        live.clear();
        live.extend(commands.iter().map(|&command| CommandEntry::new(command, None)));
    }

    /// Likewise for one robot, once all have had a command.
    pub fn command_one(&mut self, rank: usize, command: Command, guess: Option<Vec2>) {
        self.live.iter_mut().for_each(|live| live[rank] = CommandEntry::new(command, guess));
    }

    /// Records no more than this many commands, over all its robots.
    pub fn limit_recording(&mut self, commands: usize) {
        self.room = self.room.min(commands / self.replay.len().max(1));
    }

    /// What replays these first ticks, unless they are more than could be kept.
    pub fn recordings(&self, first_id: u32, ticks: u64) -> Option<Vec<Recording>> {
        let ticks = usize::try_from(ticks).ok().filter(|&ticks| ticks <= self.room)?;
        let recording = |(rank, replayed): (usize, &Vec<CommandEntry>)| {
            let mut entries = replayed.clone();
            entries.resize_with(self.live_from.unwrap_or(ticks), CommandEntry::default);
            entries.extend(self.log.iter().skip(rank).step_by(self.replay.len()).cloned());
            entries.resize_with(ticks, CommandEntry::default);
            Recording::new(first_id + rank as u32, &entries)
        };
        Some(self.replay.iter().enumerate().map(recording).collect())
    }

    /// Call it once every robot has had its step.
    pub fn end_tick(&mut self, time: f64) {
        let tick = *self.last_tick.insert(self.tick_at(time));
        let Some(live) = &mut self.live else {
            return;
        };
        let row = tick - *self.live_from.get_or_insert(tick);
        if tick < self.room {
            // A group is not asked while it is held, so there may be a gap to fill.
            let log = Arc::make_mut(&mut self.log);
            log.resize_with(row * live.len(), CommandEntry::default);
            log.extend_from_slice(live);
        }
        // The rest of a command holds, but a packet is sent only once.
        live.iter_mut().for_each(CommandEntry::drop_packet);
    }

    fn tick_at(&self, time: f64) -> usize {
        (time / self.seconds_a_tick).round() as usize
    }
}

impl Controllers for External {
    #[inline]
    fn step(&mut self, rank: usize, senses: &Senses, _: &mut Rng) -> Command {
        let entry = match &self.live {
            Some(live) => live.get(rank),
            None => self.replay[rank].get(self.tick_at(senses.time())),
        };
        entry.map(CommandEntry::command).unwrap_or_default()
    }

    fn step_all(&mut self, group: &GroupSenses, streams: &mut [Rng], commands: &mut [Command]) {
        step_each(self, group, streams, commands);
        self.end_tick(group.common.time);
    }

    fn guess(&self, rank: usize) -> Option<Vec2> {
        match &self.live {
            Some(live) => live[rank].guess(),
            None => self.replay[rank].get(self.last_tick?)?.guess(),
        }
    }

    fn activity(&self, _: usize) -> &str {
        if self.is_live() { "being driven from outside" } else { "replaying its commands" }
    }
}
