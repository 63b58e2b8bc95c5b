//! The self-check: each wheel, each sensor, a stop and a lost link, tried in turn and reported.
//!
//! Only someone who watches can tell what a robot truly did, so each move ends in a question. What
//! the robot's own odometry made of it goes in the report beside their answer.

use crate::reckoning::Wheels;
use botyard_core::robot::sensors::{BUMPER, COLOUR, ODOMETRY, ULTRASONIC, WALL};
use botyard_core::robot::telemetry::{DIRT_DETECTOR, Telemetry};
use botyard_core::world::geometry::angle;

/// Metres a second, and the seconds for which the wheels turn.
const SPEED: f64 = 0.03;
const MOVING: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
}

/// What the user should do next.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Watch(&'static str),
    /// Answer this, with a verdict.
    Ask(&'static str),
    /// Do this to a sensor. The step passes once that has noticed.
    Act(&'static str),
    /// The step waits to be begun, or begun again.
    Begin,
    Report(String),
}

#[derive(Clone, Copy)]
struct Step {
    title: &'static str,
    instruction: &'static str,
    trial: Trial,
}

#[derive(Clone, Copy)]
enum Trial {
    /// These shares of the speed, how the move ends, and the question.
    Move([f64; 2], Ending, &'static str),
    /// The part, and whether its reading has changed between two moments.
    Sensor(&'static str, fn(&Telemetry, &Telemetry) -> bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Rest,
    Stop,
    /// Nothing at all is written.
    Silence,
}

const SPIN: [f64; 2] = [-1.0, 1.0];
const STEPS: [Step; 9] = [
    Step {
        title: "Left wheel",
        instruction: "Watch the left wheel.",
        trial: Trial::Move(
            [1.0, 0.0],
            Ending::Rest,
            "Did the left wheel, and only that, roll forward?",
        ),
    },
    Step {
        title: "Right wheel",
        instruction: "Watch the right wheel.",
        trial: Trial::Move(
            [0.0, 1.0],
            Ending::Rest,
            "Did the right wheel, and only that, roll forward?",
        ),
    },
    Step {
        title: "Bumper",
        instruction: "Press the bumper, or tap the robot.",
        trial: Trial::Sensor(BUMPER.name, |before, now| now.bumps != before.bumps),
    },
    Step {
        title: "Ultrasonic sensor",
        instruction: "Bring a book up to the ultrasonic sensor, and take it away.",
        trial: Trial::Sensor(ULTRASONIC.name, |before, now| {
            now.echo
                .is_some_and(|echo| echo < 0.3 && (echo - before.echo.unwrap_or(1.0)).abs() > 0.08)
        }),
    },
    Step {
        title: "Colour sensor",
        instruction: "Hold white paper up to the colour sensor, and take it away.",
        trial: Trial::Sensor(COLOUR.name, |before, now| now.sees_wall != before.sees_wall),
    },
    Step {
        title: "Wall sensor",
        instruction: "Hold white paper by its right side, and take it away.",
        trial: Trial::Sensor(WALL.name, |before, now| now.wall.is_some() != before.wall.is_some()),
    },
    Step {
        title: "Dirt sensor",
        instruction: "Tap the dirt sensor, above the brushes.",
        trial: Trial::Sensor(DIRT_DETECTOR, |before, now| now.dirt != before.dirt),
    },
    Step {
        title: "Stop",
        instruction: "It turns on the spot, and is then told to stop.",
        trial: Trial::Move(SPIN, Ending::Stop, "Did it stop at once?"),
    },
    Step {
        title: "Lost link",
        instruction: "It turns on the spot, and is then told nothing for four seconds.",
        trial: Trial::Move(
            SPIN,
            Ending::Silence,
            "Did it stop by itself, well before this question came?",
        ),
    },
];

enum Progress {
    Waiting,
    /// Since this time, with the readings from which it is measured.
    Begun(f64, Telemetry),
    Ending(f64, Telemetry),
    /// With what the odometry made of it.
    Asking(String),
}

pub struct SelfCheck {
    /// Those that are left, with the next one last.
    steps: Vec<Step>,
    progress: Progress,
    findings: Vec<String>,
    /// A robot with no limit of its own is not left without its link.
    has_limit: bool,
}

impl Ending {
    /// From the last command to the question.
    fn seconds(self) -> f64 {
        if self == Self::Silence { 4.6 } else { 1.0 }
    }
}

impl SelfCheck {
    /// Seconds for which nothing is written. In the rest of that step, the robot is asked where it is.
    const SILENT: f64 = 4.0;

    pub fn new(seen: &Telemetry, has_limit: bool) -> Self {
        let applies = |step: &Step| match step.trial {
            Trial::Sensor(part, _) => seen.parts.has(part),
            Trial::Move(_, ending, _) => has_limit || ending != Ending::Silence,
        };
        let steps = STEPS.into_iter().rev().filter(applies).collect();
        Self { steps, progress: Progress::Waiting, findings: Vec::new(), has_limit }
    }

    pub fn begin_step(&mut self, now: f64, seen: Telemetry) {
        self.progress = Progress::Begun(now, seen);
    }

    pub fn interrupt(&mut self) {
        if !matches!(self.progress, Progress::Asking(_)) {
            self.progress = Progress::Waiting;
        }
    }

    pub fn conclude(&mut self, verdict: Verdict) {
        let progress = std::mem::replace(&mut self.progress, Progress::Waiting);
        let measured = if let Progress::Asking(measured) = &progress { measured } else { "" };
        let verdict = match verdict {
            Verdict::Passed => "passed",
            Verdict::Failed => "FAILED",
            Verdict::Skipped => "skipped",
        };
        self.findings
            .extend(self.steps.pop().map(|step| format!("{}: {verdict}{measured}", step.title)));
    }

    /// Moves it on, and gives how a move ends, if one does just now.
    pub fn advance(&mut self, now: f64, seen: Telemetry) -> Option<Ending> {
        match (self.steps.last()?.trial, &self.progress) {
            (Trial::Sensor(_, has_changed), Progress::Begun(_, before))
                if has_changed(before, &seen) =>
            {
                // The next move would begin with a hand on the robot, so it waits to be asked for.
                self.conclude(Verdict::Passed);
                if matches!(self.steps.last()?.trial, Trial::Sensor(..)) {
                    self.begin_step(now, seen);
                }
            }
            (Trial::Move(_, ending, _), &Progress::Begun(since, before))
                if now - since >= MOVING =>
            {
                self.progress =
                    Progress::Ending(now, if ending == Ending::Rest { before } else { seen });
                return Some(ending);
            }
            (Trial::Move(_, ending, _), Progress::Ending(since, before))
                if now - since >= ending.seconds() =>
            {
                self.progress = Progress::Asking(measure(ending, before, &seen));
            }
            _ => {}
        }
        None
    }

    /// `None` if it leaves the wheels to whoever else drives them.
    pub fn speeds(&self) -> Option<Wheels> {
        match (self.steps.last()?.trial, &self.progress) {
            (Trial::Move(shares, ..), Progress::Begun(..)) => Some(Wheels::from(shares) * SPEED),
            (_, Progress::Ending(..)) => Some(Wheels::ZERO),
            _ => None,
        }
    }

    pub fn is_silent(&self, now: f64) -> bool {
        matches!((self.steps.last().map(|step| step.trial), &self.progress),
            (Some(Trial::Move(_, Ending::Silence, _)), Progress::Ending(since, _)) if now - since < Self::SILENT)
    }

    /// The title of the step that it is at, and what to do. `facts` end the report.
    pub fn prompt(&self, facts: impl FnOnce() -> Vec<String>) -> (&'static str, Prompt) {
        let Some(step) = self.steps.last() else {
            let untried =
                (!self.has_limit).then(|| "Lost link: not tried, since it would drive on".into());
            let lines = self.findings.iter().cloned().chain(untried).chain(facts());
            return ("Report", Prompt::Report(Vec::from_iter(lines).join("\n")));
        };
        let prompt = match (step.trial, &self.progress) {
            (_, Progress::Waiting) => Prompt::Begin,
            (Trial::Sensor(..), _) => Prompt::Act(step.instruction),
            (Trial::Move(.., question), Progress::Asking(_)) => Prompt::Ask(question),
            (Trial::Move(..), _) => Prompt::Watch(step.instruction),
        };
        (step.title, prompt)
    }
}

fn measure(ending: Ending, before: &Telemetry, now: &Telemetry) -> String {
    if !(now.is_measured || now.parts.has(ODOMETRY.name)) {
        return String::new();
    }
    let turned = angle::wrap(now.pose.heading() - before.pose.heading()).to_degrees();
    let way = if turned < 0.0 { "right" } else { "left" };
    let when = if ending == Ending::Rest { "" } else { " after its last report" };
    format!(" (by its odometry, it turned {:.0}° {way}{when})", turned.abs())
}
