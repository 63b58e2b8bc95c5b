//! Gets a program running on a hub, and follows it to its end.

use super::wire::{self, Capabilities, Command};
use crate::protocol::Timer;
use crate::user_program::ProgramStage;
use std::collections::VecDeque;

/// Seconds between requests to stop.
const STOPPING: f64 = 0.25;
/// A program that has not been seen to run this many seconds after its start has ended already.
/// For as long, a stop could be overtaken by a start, and so it is repeated.
const STARTING: f64 = 1.5;

pub struct Loader {
    image: Vec<u8>,
    step: Step,
    /// Whether the hub last said that a program is running.
    is_busy: Option<bool>,
    started_at: f64,
    stops: Timer,
}

enum Step {
    /// The hub takes a program only while it runs none.
    Clearing,
    Sending(VecDeque<Command>),
    Starting,
    Running,
    Stopping,
    Ended,
}

impl Loader {
    pub fn new(compiled: &[u8]) -> Self {
        Self {
            image: wire::image(compiled),
            step: Step::Clearing,
            is_busy: None,
            started_at: f64::NEG_INFINITY,
            stops: Timer::default(),
        }
    }

    pub fn stage(&self) -> ProgramStage {
        match self.step {
            Step::Clearing | Step::Sending(_) => ProgramStage::Sending,
            Step::Starting | Step::Running => ProgramStage::Running,
            Step::Stopping => ProgramStage::Stopping,
            Step::Ended => ProgramStage::Ended,
        }
    }

    /// Whether what the hub prints is this program's.
    pub fn has_started(&self) -> bool {
        self.started_at.is_finite()
    }

    /// Why this hub cannot run it.
    pub fn refusal(&self, hub: Capabilities) -> Option<String> {
        let (size, most) = (self.image.len(), hub.program_size);
        match (hub.runs_mpy_6, size <= most as usize) {
            (false, _) => {
                Some("this hub needs other firmware; install Pybricks 3.3 or later".into())
            }
            (_, false) => {
                Some(format!("the program takes {size} bytes, and this hub holds {most}"))
            }
            _ => None,
        }
    }

    pub fn hear_status(&mut self, now: f64, is_running: bool) {
        self.is_busy = Some(is_running);
        let is_settled = now - self.started_at > STARTING;
        self.step = match (&self.step, is_running) {
            (Step::Starting, true) => Step::Running,
            (Step::Running, false) => Step::Ended,
            (Step::Starting | Step::Stopping, false) if is_settled => Step::Ended,
            _ => return,
        };
    }

    /// The hub's own button has started the program again.
    pub fn resume(&mut self) {
        if matches!(self.step, Step::Ended) {
            self.step = Step::Running;
        }
    }

    pub fn stop(&mut self) {
        if !matches!(self.step, Step::Ended) {
            self.step = Step::Stopping;
        }
    }

    /// A program with a piece missing must never be started.
    pub fn write_failed(&mut self) {
        if matches!(self.step, Step::Sending(_)) {
            (self.step, self.is_busy) = (Step::Clearing, None);
        }
    }

    pub fn next(&mut self, now: f64, hub: Capabilities) -> Option<Command> {
        match (&mut self.step, self.is_busy) {
            (Step::Clearing, Some(true)) | (Step::Stopping, _) => {
                self.stops.is_due(now, STOPPING).then_some(Command::Stop)
            }
            (Step::Clearing, Some(false)) => {
                self.step = Step::Sending(wire::upload(&self.image, hub.write_size).into());
                self.next(now, hub)
            }
            (Step::Sending(commands), _) => {
                let command = commands.pop_front();
                if commands.is_empty() {
                    (self.step, self.started_at) = (Step::Starting, now);
                }
                command
            }
            _ => None,
        }
    }
}
