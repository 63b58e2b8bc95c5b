//! The engine's side of one robot's program: when it wakes, and the answers to its calls.

use super::messages::{Request, Then, from_json, to_json};
use super::{Common, in_python};
use crate::api::behaviour::{Console, Mistake};
use crate::api::functions::{
    self, Allowance, Budget, Call, Function, Handle, Outcome, Robot, State, Value,
};
use crate::api::{Command, OwnedSenses, Senses};
use crate::base::error::excerpt;
use crate::base::limits;
use crate::base::random::Rng;
use crate::robot::telemetry::FINE;
use crate::script::{Exchange, Interpreter};
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;
use serde_json::{Value as Json, json};
use std::sync::{Arc, LazyLock};
use std::task::Poll;

/// Python keeps its own values, so a function may hand it a longer list than Rhai could hold.
const ALLOWANCE: Allowance = Allowance { values: 500_000, ..Allowance::FULL };
/// What any call costs, so that a flood of them is stopped.
const STEPS_A_CALL: u64 = 100;

static FUNCTIONS: LazyLock<Vec<&Function>> = LazyLock::new(|| functions::all().collect());

#[derive(Clone)]
enum Stage {
    Unstarted,
    /// It is working on this message.
    Thinking(String),
    /// Until a time or, with none, until its moves are over.
    Waiting {
        until: Option<f64>,
        readings: Arc<[String]>,
    },
    Ended,
    /// With the mistake, until that has been reported.
    Stopped(Option<Mistake>),
}

#[derive(Clone)]
pub struct Program {
    rank: usize,
    stage: Stage,
    state: State,
    /// A copy of the robot's stream. The original is in the digest, and a replay would not draw from it.
    rng: Option<Rng>,
    line: u32,
    /// The line that last set the wheels going, if it did so just before this wait.
    steering_line: Option<u32>,
    exchanges: u64,
    /// Once this tick has begun.
    tick: Option<Tick>,
}

#[derive(Clone)]
struct Tick {
    budget: Budget,
    exchanges: u32,
    steering_line: Option<u32>,
    printed: Vec<String>,
    plotted: Vec<(String, f64)>,
}

impl Program {
    pub fn new(common: &Common, rank: usize) -> Self {
        let state = State::new(&common.config, rank);
        Self {
            rank,
            stage: Stage::Unstarted,
            state,
            rng: None,
            line: 1,
            steering_line: None,
            exchanges: 0,
            tick: None,
        }
    }

    pub fn stop(&mut self) {
        (self.stage, self.state) = (Stage::Stopped(None), State::default());
    }

    /// Lets it run if it is due, and says whether it has finished with this tick.
    pub fn run(
        &mut self,
        common: &Common,
        senses: &Senses,
        stream: &Rng,
        python: &mut dyn Interpreter,
    ) -> bool {
        let is_new_tick = self.tick.is_none();
        let (mut robot, mut tick) = self.lend(common, senses, stream.clone());
        if is_new_tick {
            robot.begin_tick();
            self.wake(common, &mut robot, &mut tick.budget);
        }
        while let Stage::Thinking(message) = &self.stage {
            let exchange = Exchange { robot: robot.id(), number: self.exchanges, message };
            let Poll::Ready(request) = python.exchange(&exchange) else {
                break;
            };
            (self.exchanges, tick.exchanges) = (self.exchanges + 1, tick.exchanges + 1);
            let stage = request.and_then(|it| self.answer(&it, &mut robot, &mut tick));
            self.stage = stage.unwrap_or_else(|message| {
                let message = message.chars().take(Value::LONGEST_TEXT).collect();
                Stage::Stopped(Some(Mistake { line: self.line, message }))
            });
        }
        (self.state, self.rng) = (robot.state, Some(robot.rng));
        self.tick = Some(Tick { printed: robot.printed, plotted: robot.plotted, ..tick });
        !matches!(self.stage, Stage::Thinking(_))
    }

    /// Its robot's command, and where it thinks that it is. The console is written only now, so that
    /// its order does not depend on which program was the quickest.
    pub fn end_tick(
        &mut self,
        common: &Common,
        senses: &Senses,
        console: &mut Console,
    ) -> (Command, Option<Vec2>) {
        let Some(rng) = self.rng.clone() else {
            return Default::default();
        };
        let (mut robot, _) = self.lend(common, senses, rng);
        robot.write_to(console);
        let (id, mut command) = (robot.id(), robot.end_tick());
        // If a move's last creep were rounded to nothing, the move would never end.
        let speed = &mut command.motion.linear.x;
        if *speed != 0.0 && robot.state.outcome_of_moves().is_none() {
            *speed = speed.abs().max(1.0 / FINE).copysign(*speed);
        }
        self.state = robot.state;
        let Stage::Stopped(mistake) = &mut self.stage else {
            return (command, self.state.guess);
        };
        console.stops.extend(mistake.take().map(|it| (id, senses.time(), Arc::new(it))));
        self.stop();
        Default::default()
    }

    /// The map that it has handed in.
    pub fn walls(&self) -> Option<&[Vec2]> {
        self.state.walls.as_deref()
    }

    pub fn activity(&self) -> &str {
        match self.stage {
            Stage::Unstarted => "waiting for its program to start",
            Stage::Ended => "at the end of its program",
            Stage::Stopped(_) => "stopped by a mistake in its program",
            Stage::Thinking(_) | Stage::Waiting { .. } => self.state.activity(),
        }
    }

    /// Where it waits, or last did.
    pub fn line(&self) -> Option<u32> {
        let has_waited = self.exchanges > 0;
        (has_waited && matches!(self.stage, Stage::Thinking(_) | Stage::Waiting { .. }))
            .then_some(self.line)
    }

    pub fn steering_line(&self) -> Option<u32> {
        self.line().and(self.steering_line)
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        self.state.draw(sketch);
    }

    fn lend(&mut self, common: &Common, senses: &Senses, stream: Rng) -> (Robot, Tick) {
        let mut tick = self.tick.take().unwrap_or(Tick {
            budget: Budget::new(ALLOWANCE, ALLOWANCE.reserve),
            exchanges: 0,
            steering_line: None,
            printed: Vec::new(),
            plotted: Vec::new(),
        });
        let robot = Robot {
            rank: self.rank,
            config: common.config.clone(),
            senses: OwnedSenses::new(senses),
            positions: senses.positions().map(|known| known.all().collect()),
            state: std::mem::take(&mut self.state),
            rng: self.rng.clone().unwrap_or(stream),
            printed: std::mem::take(&mut tick.printed),
            plotted: std::mem::take(&mut tick.plotted),
        };
        (robot, tick)
    }

    fn wake(&mut self, common: &Common, robot: &mut Robot, budget: &mut Budget) {
        let Common { name, source, params, .. } = common;
        let message = match &self.stage {
            Stage::Unstarted => {
                let seed = (robot.rng.unit() * f64::from(u32::MAX)) as u32;
                json!({ "name": name, "source": source, "seed": seed, "params": params })
            }
            Stage::Waiting { until, readings } => {
                let is_due =
                    |until: f64| (robot.senses.get().time() >= until - 1e-9).then_some(true);
                let Some(value) = until.map_or(robot.state.outcome_of_moves(), is_due) else {
                    return;
                };
                let read = |name: &String| {
                    Some((name.clone(), to_json(&call(name, &[], robot, budget).ok()?)))
                };
                let readings = Json::from_iter(readings.iter().filter_map(read));
                json!({ "value": value, "readings": readings, "params": params })
            }
            _ => return,
        };
        self.stage = Stage::Thinking(message.to_string());
    }

    fn answer(&mut self, request: &str, robot: &mut Robot, tick: &mut Tick) -> Outcome<Stage> {
        if request.len() > limits::PYTHON_MESSAGE_BYTES {
            let most = limits::PYTHON_MESSAGE_BYTES >> 20;
            return Err(format!("it passed over {most} MiB to the robot's functions at once"));
        }
        let Request { line, calls, then } = serde_json::from_str(request)
            .map_err(|error| format!("it sent the simulator nonsense ({})", excerpt(error)))?;
        let budget = &mut tick.budget;
        for (line, name, arguments) in calls {
            self.line = line;
            if matches!(&*name, "steer" | "wheels" | "slide") {
                tick.steering_line = Some(line);
            }
            call(&name, &arguments, robot, budget)?;
        }
        self.line = line;
        match then {
            Then::Call(..) if tick.exchanges > limits::PYTHON_CALLS => Err(format!(
                "it made {} calls without waiting. Time passes only in robot.wait() or in a \
                 move, so put one in the loop",
                limits::PYTHON_CALLS
            )),
            Then::Call(name, arguments) => {
                let reply = match call(&name, &arguments, robot, budget) {
                    Ok(value) => json!({ "value": to_json(&value) }),
                    Err(error) if budget.is_spent() => return Err(error),
                    Err(error) => json!({ "error": error }),
                };
                Ok(Stage::Thinking(reply.to_string()))
            }
            Then::Wait { seconds, readings, held } => {
                robot.state.keep_only(|| held.into_iter().map(Handle).collect(), ALLOWANCE)?;
                let until = seconds.map(|seconds| robot.senses.get().time() + seconds);
                let readings = readings.into_iter().take(FUNCTIONS.len()).collect();
                self.steering_line = tick.steering_line;
                Ok(Stage::Waiting { until, readings })
            }
            Then::End => {
                robot.state.finish();
                Ok(Stage::Ended)
            }
            Then::Fail(message) => Err(message),
        }
    }
}

fn call(name: &str, arguments: &[Json], robot: &mut Robot, budget: &mut Budget) -> Outcome {
    budget.charge(STEPS_A_CALL)?;
    let fits = |it: &&&Function| it.name() == name && it.parameters().count() == arguments.len();
    // Grids, particles and queues have no two functions of one name.
    let function = FUNCTIONS.iter().filter(|it| it.usage.contains(name)).find(fits);
    let function = function.ok_or_else(|| {
        format!("there is no function {} that takes {} values", excerpt(name), arguments.len())
    })?;
    functions::forbidden(name, &robot.config.forbidden).map_or(Ok(()), Err)?;
    let arguments = Vec::from_iter(arguments.iter().map(from_json));
    (function.run)(&mut Call { function, arguments: &arguments, budget, robot: Some(robot) })
        .map_err(|error| in_python(&error))
}
