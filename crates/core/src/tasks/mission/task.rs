//! Keeps the score of a mission's goals.

use super::goal::{Aim as GoalAim, Goal, Progress};
use super::{follow_line, go_to_goal, goal_sensor, layout, push_home, reach, templates};
use crate::api::task::{
    Aim, Blank, Declaration, Event, GoalReport, GroupTemplate, Job, Metric, Setup, Task, Tool,
    Truth, Verdict,
};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters, switch};
use crate::world::geometry::Vec2;
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::sync::Arc;

pub const NAME: &str = "mission";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Earn points for your own goals: visit zones, follow lines and push things.",
    parameters: Params::DECLARED,
    build: |setup| Ok(Box::new(Mission::new(setup)?)),
    metrics: &[
        Metric {
            name: "score",
            unit: Metric::COUNT,
            summary: "The points of the goals that have been met, less the costs.",
        },
        Metric { name: "goals_met", unit: Metric::COUNT, summary: "Of those that give points." },
        Metric {
            name: "bumps",
            unit: Metric::COUNT,
            summary: "Contacts with walls, robots and objects that do not give way.",
        },
        Metric { name: "travelled", unit: "m", summary: "By all the robots together." },
    ],
    aim: |_| Aim::Most("score"),
    tie_break: Some(Aim::Least(Aim::TIME)),
    other_aims: &[Aim::Most("goals_met"), Aim::Least("bumps"), Aim::Least("travelled")],
    presets: templates::PRESETS,
    behaviours: &[&go_to_goal::DECLARATION, &follow_line::DECLARATION, &push_home::DECLARATION],
    sensors: &[&goal_sensor::GOAL],
    knowledge: &[layout::LAYOUT],
    functions: layout::FUNCTIONS,
    beginning: Some(templates::beginning),
    tells_all: true,
    layers: &[MET, PENALTIES],
    tools: &[Tool::Scenery],
    blank: Blank {
        size: [3.0, 2.0],
        time_limit: 120.0,
        groups: &[GroupTemplate::new("robot", follow_line::DECLARATION.name, "rover")],
    },
    fit_to_floor: templates::fit_to_floor,
    reward: |_| &[("score", 1.0), ("approach", 1.0)],
    ..Declaration::DEFAULT
};

const MET: Layer = Layer { name: "goals met", ink: Ink::Progress };
const PENALTIES: Layer = Layer { name: "to avoid", ink: Ink::Missed };

parameters! {
    struct Params {
        /// Whether zones must be visited and stopped in, and objects brought, in the order of the goals.
        in_order: bool = switch(false),
        /// The points that each bump costs. Pushing an object along is no bump.
        bump_cost: f64 = number(0.0, "", 0.0, 1e6),
        /// The points that each second costs.
        time_cost: f64 = number(0.0, "/s", 0.0, 1e6),
    }
}

#[derive(Clone)]
pub struct Mission {
    params: Params,
    time_limit: f64,
    goals: Arc<[Goal]>,
    why_impossible: Arc<[Option<String>]>,
    warnings: Arc<[String]>,
    progress: Vec<Progress>,
    events: Vec<Event>,
}

impl Mission {
    fn new(setup: &Setup) -> Result<Self> {
        let robots = setup.bodies.len() as u32;
        let goals =
            setup.document.goals.iter().filter_map(|it| Goal::new(it, setup.scenery, robots));
        let goals: Arc<[Goal]> = goals.collect();
        let check = |goal: &Goal| {
            if goal.gives_points() { reach::why_impossible(goal, setup) } else { Ok(None) }
        };
        let mut mission = Self {
            params: Params::read(setup.params),
            time_limit: setup.document.time_limit,
            why_impossible: goals.iter().map(check).collect::<Result<_>>()?,
            warnings: Arc::default(),
            progress: vec![Progress::default(); goals.len()],
            events: Vec::new(),
            goals,
        };
        let each = (0..mission.goals.len()).filter_map(|index| mission.warning(index, setup));
        mission.warnings = each.collect();
        Ok(mission)
    }

    fn warning(&self, index: usize, setup: &Setup) -> Option<String> {
        let goal = &self.goals[index];
        let is_met_already = match &goal.aim {
            GoalAim::Enter(zone) | GoalAim::StopIn(zone) => {
                goal.robots.clone().any(|id| zone.contains(setup.bodies[id as usize].pose.position))
            }
            GoalAim::Bring(object, zone) => {
                zone.contains(setup.scenery.objects[*object].solid.centre())
            }
            GoalAim::StayOn(_) | GoalAim::FinishIn(_) => false,
        };
        let task = &goal.wording[0];
        match &self.why_impossible[index] {
            Some(why) => Some(format!("\"{task}\" cannot be done: {why}")),
            None if is_met_already && !self.is_waiting(index) => {
                Some(format!("\"{task}\" counts at the very start, before any robot has moved"))
            }
            None => None,
        }
    }

    /// The goals that give points and have not been met.
    fn open(&self) -> impl Iterator<Item = &Goal> {
        let goals = self.goals.iter().zip(&self.progress);
        goals
            .filter(|(goal, progress)| goal.gives_points() && progress.met.is_none())
            .map(|it| it.0)
    }

    /// Whether a goal must wait for an earlier one of the same robots.
    fn is_waiting(&self, index: usize) -> bool {
        let goal = &self.goals[index];
        let mut earlier = self.goals[..index].iter().zip(&self.progress);
        self.params.in_order
            && goal.takes_its_turn()
            && earlier.any(|(other, progress)| {
                other.takes_its_turn() && other.robots == goal.robots && progress.met.is_none()
            })
    }

    /// How many goals that give points have been met, and how many there are.
    fn tally(&self) -> (usize, usize) {
        let all = self.goals.iter().filter(|goal| goal.gives_points()).count();
        (all - self.open().count(), all)
    }
}

fn is_a_finish(goal: &Goal) -> bool {
    matches!(goal.aim, GoalAim::FinishIn(_))
}

impl Task for Mission {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        let is_last_tick = truth.robots.all_done() || truth.time >= self.time_limit;
        let goals = self.goals.clone();
        let those = |finish| goals.iter().enumerate().filter(move |it| is_a_finish(it.1) == finish);
        for (index, goal) in those(false).chain(those(true)) {
            if self.progress[index].met.is_some() || self.is_waiting(index) {
                continue;
            }
            let is_the_end = is_last_tick || self.open().all(is_a_finish);
            if let Some(robot) = goal.judge(&mut self.progress[index], truth, is_the_end) {
                self.progress[index].met = Some(truth.time);
                self.events.push((robot, goal.wording[1].clone().into()));
            }
        }
        match self.job(truth) {
            Job::Done => Verdict::Completed,
            _ if truth.robots.all_done() => Verdict::Stopped,
            _ => Verdict::PlayOn,
        }
    }

    fn metrics(&self, truth: &Truth) -> Vec<Option<f64>> {
        let met = self.goals.iter().zip(&self.progress).filter(|it| it.1.met.is_some());
        let bumps: f64 = truth.bodies.iter().map(|body| f64::from(body.bumps)).sum();
        let costs = self.params.bump_cost * bumps + self.params.time_cost * truth.time;
        let score = met.map(|(goal, _)| goal.points).sum::<f64>() - costs;
        // To the thousandth, so that equal scores are equal.
        let score = (score * 1e3).round() / 1e3 + 0.0;
        [score, self.tally().0 as f64, bumps, truth.travelled()].map(Some).into()
    }

    /// The zone of its first goal that is still to be met.
    fn destination(&self, robot: u32) -> Option<Vec2> {
        let own = self.open().filter(|goal| goal.robots.contains(&robot));
        // Finishing comes last, wherever it stands in the list.
        let next = own.filter(|goal| goal.zone().is_some()).min_by_key(|it| is_a_finish(it))?;
        Some(next.zone()?.centre)
    }

    fn job(&self, _: &Truth) -> Job {
        match self.tally() {
            (_, 0) => Job::Endless,
            (met, all) => Job::counted(met, all, "goals met"),
        }
    }

    fn out_of(&self, metric: &Metric) -> Option<usize> {
        (metric.name == "goals_met").then(|| self.tally().1)
    }

    fn goals(&self) -> Vec<GoalReport> {
        let report = |(index, goal): (usize, &Goal)| GoalReport {
            text: goal.wording[0].clone(),
            points: goal.points,
            at: self.progress[index].met,
            why_impossible: self.why_impossible[index].clone(),
        };
        self.goals.iter().enumerate().map(report).collect()
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        for (goal, progress) in self.goals.iter().zip(&self.progress) {
            let layer = match (goal.points < 0.0, progress.met) {
                (true, _) => PENALTIES,
                (false, Some(_)) => MET,
                (false, None) => continue,
            };
            goal.zone()
                .into_iter()
                .for_each(|zone| sketch.add(layer, Shape::Zone(zone.outline.clone())));
        }
    }
}
