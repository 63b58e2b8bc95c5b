//! Python programs as behaviours.
//!
//! A program runs outside the engine, and calls the robot API by sending [`messages`]. Before each tick
//! the programs that are due run until they wait again. What they have asked of their robots is then
//! recorded as any outside program's commands are, so a replay needs no Python.

mod manual;
mod messages;
mod program;
#[cfg(test)]
mod tests;

pub use manual::{in_python, manual};

use super::{Interpreter, ScriptContext};
use crate::api::GroupSenses;
use crate::api::behaviour::{Command, Console, Controllers, Mistake, Senses, Setup, step_each};
use crate::api::functions::{self, RobotConfig};
use crate::base::error::Result;
use crate::base::parameter::Settings;
use crate::base::random::Rng;
use crate::base::text::with_plain_spaces;
use crate::behaviours::external::External;
use crate::robot::sensors::COMPASS;
use crate::scenario::recording::CommandEntry;
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;
use program::Program;
use std::any::Any;
use std::sync::Arc;
use std::task::Poll;

/// What can be found wrong with no Python at hand. The rest is found as it runs.
pub fn mistake(context: ScriptContext) -> Option<Mistake> {
    let forbidden_call = |(line, text): (u32, &str)| {
        let code = text.split('#').next()?;
        let name = context.forbidden.iter().find(|it| code.contains(&format!("robot.{it}(")))?;
        Some(Mistake { line, message: functions::forbidden(name, context.forbidden)? })
    };
    let mistake = (context.mistake_in_declarations())
        .or_else(|| (1..).zip(context.source.lines()).find_map(forbidden_call))?;
    Some(Mistake { message: in_python(&mistake.message), ..mistake })
}

/// What all the programs of a group have in common.
struct Common {
    name: String,
    source: String,
    params: Settings,
    config: Arc<RobotConfig>,
}

/// A group that runs one Python program on each robot.
#[derive(Clone)]
pub struct Programs {
    common: Arc<Common>,
    /// By rank.
    programs: Vec<Program>,
    recorder: External,
    console: Console,
}

impl Programs {
    pub fn new(context: ScriptContext, setup: &Setup) -> Result<Self> {
        let common = Common {
            name: context.name.to_owned(),
            source: with_plain_spaces(context.source).to_string(),
            params: setup.params.clone(),
            config: Arc::new(RobotConfig::new(setup, context.fitted, context.forbidden)?),
        };
        let mut programs = Vec::from_iter((0..setup.ids.len()).map(|it| Program::new(&common, it)));
        let mut console = Console::default();
        if let Some(mistake) = mistake(context).map(Arc::new) {
            programs.iter_mut().for_each(Program::stop);
            console.stops.extend(setup.ids.clone().map(|id| (id, 0.0, mistake.clone())));
        }
        let mut recorder = External::new(context.document, setup)?;
        recorder.command(&vec![Command::default(); programs.len()]);
        Ok(Self { common: Arc::new(common), programs, recorder, console })
    }

    /// Runs each program that is due, until all of them wait. `streams` are the robots' own.
    pub fn run(
        &mut self,
        senses: &GroupSenses,
        streams: &[Rng],
        python: &mut dyn Interpreter,
    ) -> Poll<()> {
        let mut is_ready = true;
        for (rank, program) in self.programs.iter_mut().enumerate() {
            if senses.forced_command(rank, &Command::default()).is_none() {
                is_ready &= program.run(&self.common, &senses.of(rank), &streams[rank], python);
            }
        }
        if is_ready { Poll::Ready(()) } else { Poll::Pending }
    }

    pub fn recorder(&self) -> &External {
        &self.recorder
    }
}

impl Controllers for Programs {
    fn step(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) -> Command {
        let (command, guess) =
            self.programs[rank].end_tick(&self.common, senses, &mut self.console);
        let walls = self.programs[rank].walls().filter(|_| self.recorder.walls(rank).is_none());
        self.recorder.command_one(rank, CommandEntry::new(command, guess).with_walls(walls));
        self.recorder.step(rank, senses, rng)
    }

    fn step_all(&mut self, group: &GroupSenses, streams: &mut [Rng], commands: &mut [Command]) {
        step_each(self, group, streams, commands);
        self.recorder.end_tick(group.common.time);
    }

    fn adopt(&mut self, fresh: Box<dyn Controllers>) {
        if let Ok(fresh) = (fresh as Box<dyn Any>).downcast::<Self>() {
            self.common = fresh.common;
        }
    }

    fn move_sideways(&self) -> bool {
        self.common.source.contains("robot.slide(")
    }

    fn activity(&self, rank: usize) -> &str {
        self.programs[rank].activity()
    }

    fn line(&self, rank: usize) -> Option<u32> {
        self.programs[rank].line()
    }

    fn steering_line(&self, rank: usize) -> Option<u32> {
        self.programs[rank].steering_line()
    }

    fn notes(&self, rank: usize) -> Vec<(&str, String)> {
        Vec::from_iter(self.line(rank).map(|line| ("Waiting at", format!("line {line}"))))
    }

    fn draw<'a>(&'a self, rank: usize, sketch: &mut Sketch<'a>) {
        self.programs[rank].draw(sketch);
    }

    fn keeps_compass_axes(&self) -> bool {
        self.common.config.has(COMPASS.name)
    }

    fn guess(&self, rank: usize) -> Option<Vec2> {
        self.recorder.guess(rank)
    }

    fn walls(&self, rank: usize) -> Option<&[Vec2]> {
        self.recorder.walls(rank)
    }

    fn console(&self) -> Option<&Console> {
        Some(&self.console)
    }
}
