//! What comes from outside the engine for some robots, tick by tick: a program's commands, or a real
//! robot's readings. It is replayed from the scenario until something live takes over.

use super::format::{Document, Recording};
use super::recording::Line;
use crate::base::error::Result;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone)]
pub struct Feed<E> {
    first_id: u32,
    /// What the scenario holds: by rank, and then by tick.
    replay: Arc<[Vec<E>]>,
    /// By rank, once something has taken over: what it handed in last.
    live: Option<Vec<E>>,
    /// The tick at which it took over.
    live_from: Option<usize>,
    /// What has been used since then: by tick, and then by rank, so that a tick writes to one place.
    log: Arc<Vec<E>>,
    /// The most ticks that are recorded.
    pub room: usize,
}

impl<E: Line + Clone + Default> Feed<E> {
    pub fn new(document: &Document, ids: Range<u32>, room: usize) -> Result<Self> {
        let mut replay = vec![Vec::new(); ids.len()];
        for recording in document.recordings_of(E::OF).filter(|it| ids.contains(&it.robot)) {
            replay[(recording.robot - ids.start) as usize] = recording.entries()?;
        }
        let (live, live_from, log) = Default::default();
        Ok(Self { first_id: ids.start, replay: replay.into(), live, live_from, log, room })
    }

    pub fn robots(&self) -> usize {
        self.replay.len()
    }

    /// One for each robot. They take the place of whatever was recorded for the ticks to come.
    pub fn hand_in(&mut self, entries: impl IntoIterator<Item = E>) {
        let live = self.live.get_or_insert_default();
        live.clear();
        live.extend(entries);
    }

    /// What was handed in last, unless this is a replay.
    pub fn live(&self) -> Option<&[E]> {
        self.live.as_deref()
    }

    pub fn live_mut(&mut self) -> &mut [E] {
        self.live.as_deref_mut().unwrap_or_default()
    }

    /// What a robot gets on a tick. Past the end of a recording, that is nothing.
    #[inline]
    pub fn entry(&self, rank: usize, tick: impl FnOnce() -> usize) -> Option<&E> {
        match &self.live {
            Some(live) => live.get(rank),
            None => self.replay[rank].get(tick()),
        }
    }

    /// Records what this tick has made of each live entry.
    pub fn record(&mut self, tick: usize, as_used: impl FnMut(&E) -> E) {
        let Some(live) = &self.live else {
            return;
        };
        let row = tick - *self.live_from.get_or_insert(tick);
        if tick < self.room {
            // A group is not asked while it is held, so there may be a gap to fill.
            let log = Arc::make_mut(&mut self.log);
            log.resize_with(row * live.len(), E::default);
            log.extend(live.iter().map(as_used));
        }
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> usize {
        let replayed = || self.replay.iter().map(Vec::len).max().unwrap_or_default();
        self.live_from.map_or_else(replayed, |from| from + self.log.len() / self.robots().max(1))
    }

    /// What replays these first ticks, unless they are more than could be kept.
    pub fn recordings(&self, ticks: u64) -> Option<Vec<Recording>> {
        let ticks = usize::try_from(ticks).ok().filter(|&ticks| ticks <= self.room)?;
        let recording = |(rank, replayed): (usize, &Vec<E>)| {
            let mut entries = replayed.clone();
            entries.resize_with(self.live_from.unwrap_or(ticks), E::default);
            entries.extend(self.log.iter().skip(rank).step_by(self.robots()).cloned());
            entries.resize_with(ticks, E::default);
            Recording::new(self.first_id + rank as u32, &entries)
        };
        Some(self.replay.iter().enumerate().map(recording).collect())
    }
}
