//! What a run came to.

use super::Simulation;
use crate::api::behaviour::Fault;
use crate::api::task::{GoalReport, Job, RoomReport};
use crate::base::digest::Digest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The task ended it, perhaps because the robots gave up: see [`Report::job_done`].
    Completed,
    /// It reached its time limit.
    Timeout,
    /// The robots said that they were done, in a mission whose goals were not all met.
    Stopped,
}

impl Outcome {
    /// `completed`, `timeout` or `stopped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::Timeout => "timeout",
            Self::Stopped => "stopped",
        }
    }
}

/// A run so far. Serialised, it is what `botyard run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The scenario's seed.
    pub seed: u64,
    /// Ticks taken.
    pub ticks: u64,
    /// Simulated seconds.
    pub time: f64,
    /// `None` while the run goes on.
    pub outcome: Option<Outcome>,
    /// Whether the job has been done. `None` in a task that has nothing to finish.
    pub job_done: Option<bool>,
    /// What is lacking, if it has not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<String>,
    /// See [`Simulation::digest`].
    pub digest: String,
    /// In order of id.
    pub robots: Vec<Robot>,
    /// Those of the arena, in order of name, as they now lie.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<ObjectReport>,
    /// The task's figures, by name. One that has no value yet, such as the time to a coverage that
    /// has not been reached, is left out.
    pub metrics: BTreeMap<String, f64>,
    /// The score in a line, if the task has more to say than its figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headline: Option<String>,
    /// The score goal by goal, in a mission.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<GoalReport>,
    /// The score room by room, if the task keeps one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<RoomReport>,
    /// The robots whose scripts have been stopped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
}

/// One robot in a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Robot {
    /// From 0, through the groups in alphabetical order.
    pub id: u32,
    /// The name of its group.
    pub group: String,
    /// In metres.
    pub radius: f64,
}

/// One object in a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ObjectReport {
    /// As the scenario gives it.
    pub name: String,
    /// In metres.
    pub x: f64,
    /// Likewise.
    pub y: f64,
    /// In radians, anticlockwise from the x axis.
    pub heading: f64,
}

impl Simulation {
    /// The run so far.
    pub fn report(&self) -> Report {
        let robots = self.groups.iter().flat_map(|group| {
            group.ids.clone().map(|id| Robot {
                id,
                group: group.name.to_string(),
                radius: group.chassis.radius,
            })
        });
        let shortfall = self.shortfall();
        Report {
            seed: self.scenario.document().seed,
            ticks: self.ticks,
            time: self.time(),
            outcome: self.outcome,
            job_done: (self.task.job(&self.truth()) != Job::Endless).then_some(shortfall.is_none()),
            shortfall,
            digest: self.digest(),
            robots: robots.collect(),
            objects: self.object_reports(),
            goals: self.task.goals(),
            metrics: self
                .metrics()
                .filter_map(|(metric, value)| Some((metric.name.into(), value?)))
                .collect(),
            headline: self.headline(),
            rooms: self.task.rooms(),
            faults: self.faults().collect(),
        }
    }

    fn object_reports(&self) -> Vec<ObjectReport> {
        let loose = self.scenery.objects.iter().zip(self.objects().into_iter().map(|it| it.pose));
        let fixed = self.scenery.fixtures.iter().map(|prop| (prop, prop.solid.pose));
        let by_name =
            BTreeMap::from_iter(loose.chain(fixed).map(|(it, pose)| (&it.name, pose.to_array())));
        let report = |(name, [x, y, heading]): (&String, [f64; 3])| ObjectReport {
            name: name.clone(),
            x,
            y,
            heading,
        };
        by_name.into_iter().map(report).collect()
    }

    #[doc(hidden)]
    pub fn shortfall(&self) -> Option<String> {
        match self.task.job(&self.truth()) {
            Job::Short(lack) => Some(lack),
            Job::Endless | Job::Done => None,
        }
    }

    #[doc(hidden)]
    pub fn headline(&self) -> Option<String> {
        let score = self.task.headline(&self.truth())?;
        let unfinished_reason = (self.groups.iter()).find_map(|group| {
            (0..group.ids.len()).find_map(|rank| group.controllers.unfinished_reason(rank))
        });
        let timeout = (self.outcome == Some(Outcome::Timeout)).then_some("time ran out");
        Some(
            Vec::from_iter([&*score].into_iter().chain(unfinished_reason).chain(timeout))
                .join("; "),
        )
    }

    /// One sentence on how the run stands: the task's own, or else one made from its score.
    #[doc(hidden)]
    pub fn commentary(&self) -> String {
        let (truth, task) = (self.truth(), self.task_declaration);
        self.task.commentary(&truth, self.outcome.is_some()).unwrap_or_else(|| {
            let standing = match (self.task.job(&truth), self.metrics().next()) {
                (Job::Short(lack), _) => lack,
                (Job::Done, _) => "done".to_owned(),
                (Job::Endless, Some((score, Some(value)))) => {
                    format!("{} {}", score.name.replace('_', " "), score.display(value))
                }
                (Job::Endless, _) => "no score".to_owned(),
            };
            let (aim, time) = (task.summary.trim_end_matches('.'), self.time().floor());
            format!("{aim} ({standing} after {time} s).")
        })
    }

    #[doc(hidden)]
    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.groups.iter().flat_map(|group| {
            let stops = group.controllers.console().into_iter().flat_map(|console| &console.stops);
            stops.map(|(robot, time, mistake)| Fault {
                robot: *robot,
                time: *time,
                script: group.method.name().to_owned(),
                line: mistake.line,
                message: mistake.message.clone(),
            })
        })
    }

    /// Sixteen hexadecimal digits that hash the present state: the tick, every body, its readings
    /// and its random stream, and the metrics. Two runs that agree on it are the same run.
    pub fn digest(&self) -> String {
        let mut digest = Digest::default();
        digest.whole(self.ticks);
        for group in &self.groups {
            let hash_readings = group.sensors.hasher();
            for (rank, id) in group.ids.clone().enumerate() {
                let body = &self.bodies[id as usize];
                for vector in [body.pose.position, body.pose.facing, body.velocity.linear] {
                    digest.numbers(vector.to_array());
                }
                digest.numbers([body.velocity.turn, body.travelled, body.bumps.into()]);
                digest.whole(group.streams[rank].fingerprint());
                hash_readings(rank, &mut digest);
            }
        }
        digest.numbers(self.task.objects().iter().flat_map(|object| object.position.to_array()));
        digest.numbers(self.objects().iter().flat_map(|object| object.pose.to_array()));
        digest.numbers(self.task.batteries().iter().map(|battery| battery.left));
        let metrics = self
            .metrics()
            .filter(|(metric, _)| !self.task_declaration.unhashed.contains(&metric.name));
        digest.numbers(metrics.filter_map(|(_, value)| value));
        digest.finish()
    }
}
