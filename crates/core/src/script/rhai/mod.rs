//! Runs Rhai scripts as behaviours.
//!
//! A script has `fn tick()`, and perhaps `fn init()`. All that lasts from one tick to the next is
//! in `this` and in the robot's [`State`], so a clone carries on identically.

mod actions;
mod call;
mod field;
mod host;
mod interpreter;
mod library;
mod meter;
mod program;
mod store;
#[cfg(test)]
mod tests;
mod text;

pub use library::manual;

use super::Charter;
use crate::behaviour::pilot::PATH;
use crate::behaviour::{Briefing, Command, Console, Minds, Mistake, Printed, Senses};
use crate::error::Result;
use crate::geometry::Vec2;
use crate::random::Rng;
use crate::sketch::Sketch;
use host::{Outfit, Robot, Sensed, State};
use meter::{Allowance, Meter};
use program::Program;
use rhai::{Dynamic, Map};
use std::any::Any;
use std::sync::Arc;

/// The inspector lists this many of the fields of `this`.
const FIELDS_SHOWN: usize = 16;

/// What would stop the robots before they start.
pub fn mistake(charter: Charter) -> Option<Mistake> {
    Program::new(charter).err()
}

/// A script with a mistake still gives minds, which stand still, so that its scenario opens.
pub fn minds(charter: Charter, briefing: &Briefing) -> Result<Box<dyn Minds>> {
    let outfit = Outfit::new(charter, briefing)?;
    let program = Program::new(charter).map(Arc::new).map_err(Arc::new);
    let mind = |rank| Mind {
        memory: Map::new().into(),
        state: State::new(&outfit, rank),
        steps: None,
        has_stopped: program.is_err(),
    };
    let stops = program
        .as_ref()
        .err()
        .into_iter()
        .flat_map(|mistake| briefing.ids.clone().map(|id| (id, 0.0, mistake.clone())));
    Ok(Box::new(Troupe {
        minds: (0..briefing.ids.len()).map(mind).collect(),
        console: Console { stops: stops.collect(), ..Console::default() },
        program: program.ok(),
        outfit: Arc::new(outfit),
        allowance: Allowance::shared_by(charter.sharers),
        positions: None,
    }))
}

/// A group that runs one script.
#[derive(Clone)]
struct Troupe {
    program: Option<Arc<Program>>,
    outfit: Arc<Outfit>,
    allowance: Allowance,
    minds: Vec<Mind>,
    console: Console,
    /// Copied once a tick for the whole group, with the time of that.
    positions: Option<(f64, Arc<[Vec2]>)>,
}

#[derive(Clone)]
struct Mind {
    /// The script's `this`.
    memory: Dynamic,
    state: State,
    /// Those taken in its last tick, once it has had one.
    steps: Option<u64>,
    has_stopped: bool,
}

impl Minds for Troupe {
    fn step(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) -> Command {
        let mind = &mut self.minds[rank];
        let Some(program) = self.program.as_ref().filter(|_| !mind.has_stopped) else {
            return Command::default();
        };
        self.positions.take_if(|(time, _)| *time != senses.time);
        let positions = senses.positions.map(|known| {
            self.positions.get_or_insert_with(|| (senses.time, known.all().collect())).1.clone()
        });
        let mut robot = Robot {
            rank,
            outfit: self.outfit.clone(),
            sensed: Sensed::new(senses, positions),
            state: std::mem::take(&mut mind.state),
            rng: rng.clone(),
            printed: Vec::new(),
        };
        robot.begin_tick();

        let is_first = mind.steps.is_none();
        let meter = Meter::new(self.allowance, is_first);
        let (outcome, mut robot, meter) = program.tick(&mut mind.memory, robot, meter, is_first);
        let command = robot.end_tick();

        let (id, time) = (self.outfit.ids.start + rank as u32, senses.time);
        for text in robot.printed {
            self.console.print(Printed { time, robot: id, text });
        }
        (*rng, mind.state, mind.steps) = (robot.rng, robot.state, Some(meter.spent));
        let Err(mistake) = outcome else {
            return command;
        };
        // What it hoarded would otherwise be in every snapshot.
        (mind.memory, mind.state, mind.has_stopped) = (Dynamic::UNIT, State::default(), true);
        self.console.stops.push((id, time, Arc::new(mistake)));
        Command::default()
    }

    fn adopt(&mut self, fresh: Box<dyn Minds>) {
        if let Ok(fresh) = (fresh as Box<dyn Any>).downcast::<Self>() {
            self.outfit = fresh.outfit;
        }
    }

    fn move_sideways(&self) -> bool {
        self.program.as_ref().is_some_and(|program| program.slides)
    }

    fn wait(&mut self, _: usize, _: &Senses, _: &mut Rng) {}

    fn look(&mut self, _: usize, _: &Senses, _: &mut Rng) {}

    fn quarry(&self, _: usize) -> Option<u32> {
        None
    }

    fn activity(&self, rank: usize) -> &str {
        match &self.minds[rank] {
            Mind { has_stopped: true, .. } => "stopped by a mistake in its script",
            Mind { state: State { saying: Some(words), .. }, .. } => words,
            Mind { state, .. } => state.actions.activity(),
        }
    }

    fn notes(&self, rank: usize) -> Vec<(&str, String)> {
        let Mind { memory, steps: Some(steps), .. } = &self.minds[rank] else {
            return Vec::new();
        };
        let fields = memory.as_map_ref().into_iter().flat_map(|fields| {
            let each = fields.iter().take(FIELDS_SHOWN);
            each.map(|(name, value)| format!("{name}: {}", text::brief(value))).collect::<Vec<_>>()
        });
        let memory = fields.map(|field| ("Remembers", field));
        let spent = format!("{steps} of {} in the last tick", self.allowance.steps);
        [("Steps", spent)].into_iter().chain(memory).collect()
    }

    fn draw<'a>(&'a self, rank: usize, sketch: &mut Sketch<'a>) {
        let state = &self.minds[rank].state;
        for (layer, drawing) in &state.drawings {
            sketch.add(*layer, drawing.shape());
        }
        if let Some(course) = state.actions.course() {
            sketch.line(PATH, course.points());
        }
    }

    fn keeps_compass_axes(&self) -> bool {
        self.outfit.has_compass()
    }

    fn guess(&self, rank: usize) -> Option<Vec2> {
        self.minds[rank].state.guess
    }

    fn console(&self) -> Option<&Console> {
        Some(&self.console)
    }
}
