//! Runs Rhai scripts as behaviours.
//!
//! A script has `fn tick()`, and perhaps `fn init()`. All that lasts from one tick to the next is
//! in `this` and in the robot's [`State`], so a clone carries on identically.

mod collections;
mod convert;
mod host;
mod interpreter;
mod library;
mod meter;
mod program;
#[cfg(test)]
mod tests;

pub use library::manual;

use super::ScriptContext;
use crate::api::OwnedSenses;
use crate::api::behaviour::{Command, Console, Controllers, Mistake, Senses, Setup};
use crate::api::functions::{Allowance, Budget, Robot, RobotConfig, State};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::robot::sensors::COMPASS;
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;
use convert::from_rhai;
use meter::Meter;
use program::Program;
use rhai::{Dynamic, Map};
use std::any::Any;
use std::sync::Arc;

/// The inspector lists this many of the fields of `this`.
const FIELDS_SHOWN: usize = 16;

/// What would stop the robots before they start.
pub fn mistake(context: ScriptContext) -> Option<Mistake> {
    Program::new(context).err()
}

/// A script with a mistake still gives controllers, which stand still, so that its scenario opens.
pub fn controllers(context: ScriptContext, setup: &Setup) -> Result<Box<dyn Controllers>> {
    let config = RobotConfig::new(setup, context.fitted, context.forbidden)?;
    let setting = |(name, value): (&String, &serde_json::Value)| {
        let number = value.as_i64().map(Dynamic::from).or(value.as_f64().map(Dynamic::from));
        (name.into(), number.unwrap_or((*value == true).into()))
    };
    let program = Program::new(context).map(Arc::new).map_err(Arc::new);
    let allowance = Allowance::shared_by(context.sharers);
    let controller = |rank| ScriptState {
        memory: Map::new().into(),
        state: State::new(&config, rank),
        steps: None,
        reserve: allowance.reserve,
        has_stopped: program.is_err(),
    };
    let stops = program
        .as_ref()
        .err()
        .into_iter()
        .flat_map(|mistake| setup.ids.clone().map(|id| (id, 0.0, mistake.clone())));
    Ok(Box::new(ScriptControllers {
        controllers: (0..setup.ids.len()).map(controller).collect(),
        console: Console { stops: stops.collect(), ..Console::default() },
        program: program.ok(),
        config: Arc::new(config),
        params: Arc::new(Map::from_iter(setup.params.iter().map(setting)).into()),
        allowance,
        positions: None,
    }))
}

/// A group that runs one script.
#[derive(Clone)]
struct ScriptControllers {
    program: Option<Arc<Program>>,
    config: Arc<RobotConfig>,
    params: Arc<Dynamic>,
    allowance: Allowance,
    controllers: Vec<ScriptState>,
    console: Console,
    /// Copied once a tick for the whole group, with the time of that.
    positions: Option<(f64, Arc<[Vec2]>)>,
}

#[derive(Clone)]
struct ScriptState {
    /// The script's `this`.
    memory: Dynamic,
    state: State,
    /// Those taken in its last tick, once it has had one.
    steps: Option<u64>,
    reserve: u64,
    has_stopped: bool,
}

impl Controllers for ScriptControllers {
    fn step(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) -> Command {
        let controller = &mut self.controllers[rank];
        let Some(program) = self.program.as_ref().filter(|_| !controller.has_stopped) else {
            return Command::default();
        };
        self.positions.take_if(|(time, _)| *time != senses.time);
        let positions = senses.positions.map(|known| {
            self.positions.get_or_insert_with(|| (senses.time, known.all().collect())).1.clone()
        });
        let mut robot = Robot {
            rank,
            config: self.config.clone(),
            senses: OwnedSenses::new(senses),
            positions,
            state: std::mem::take(&mut controller.state),
            rng: rng.clone(),
            printed: Vec::new(),
            plotted: Vec::new(),
        };
        robot.begin_tick();

        let is_first = controller.steps.is_none();
        let meter = Meter::new(Budget::new(self.allowance, controller.reserve));
        let (outcome, mut robot, meter) =
            program.tick(&mut controller.memory, robot, self.params.clone(), meter, is_first);
        let command = robot.end_tick();

        let (id, time) = (robot.id(), senses.time);
        robot.write_to(&mut self.console);
        controller.reserve = meter.budget.reserve();
        (*rng, controller.state, controller.steps) =
            (robot.rng, robot.state, Some(meter.budget.spent));
        let Err(mistake) = outcome else {
            return command;
        };
        // What it hoarded would otherwise be in every snapshot.
        (controller.memory, controller.state, controller.has_stopped) =
            (Dynamic::UNIT, State::default(), true);
        self.console.stops.push((id, time, Arc::new(mistake)));
        Command::default()
    }

    fn adopt(&mut self, fresh: Box<dyn Controllers>) {
        if let Ok(fresh) = (fresh as Box<dyn Any>).downcast::<Self>() {
            (self.config, self.params) = (fresh.config, fresh.params);
        }
    }

    fn move_sideways(&self) -> bool {
        self.program.as_ref().is_some_and(|program| program.slides)
    }

    fn activity(&self, rank: usize) -> &str {
        match &self.controllers[rank] {
            ScriptState { has_stopped: true, .. } => "stopped by a mistake in its script",
            ScriptState { state, .. } => state.activity(),
        }
    }

    fn notes(&self, rank: usize) -> Vec<(&str, String)> {
        let ScriptState { memory, steps: Some(steps), reserve, .. } = &self.controllers[rank]
        else {
            return Vec::new();
        };
        let fields = memory.as_map_ref().into_iter().flat_map(|fields| {
            let each = fields.iter().take(FIELDS_SHOWN);
            each.map(|(name, value)| format!("{name}: {}", from_rhai(value).brief()))
                .collect::<Vec<_>>()
        });
        let memory = fields.map(|field| ("Remembers", field));
        let spent = format!(
            "{steps} of {} in the last tick, with {reserve} in reserve",
            self.allowance.steps
        );
        [("Steps", spent)].into_iter().chain(memory).collect()
    }

    fn draw<'a>(&'a self, rank: usize, sketch: &mut Sketch<'a>) {
        self.controllers[rank].state.draw(sketch);
    }

    fn keeps_compass_axes(&self) -> bool {
        self.config.has(COMPASS.name)
    }

    fn guess(&self, rank: usize) -> Option<Vec2> {
        self.controllers[rank].state.guess
    }

    fn walls(&self, rank: usize) -> Option<&[Vec2]> {
        self.controllers[rank].state.walls.as_deref()
    }

    fn console(&self) -> Option<&Console> {
        Some(&self.console)
    }
}
