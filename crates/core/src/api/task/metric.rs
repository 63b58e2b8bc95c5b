//! What a task measures, and what counts as doing well.

use serde::{Deserialize, Serialize};

/// A metric's name, or [`Aim::TIME`], and which way is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Most(&'static str),
    Least(&'static str),
}

impl Aim {
    pub const TIME: &str = "time";

    pub fn measure(self) -> &'static str {
        let (Self::Most(name) | Self::Least(name)) = self;
        name
    }

    /// The value, signed so that more is better.
    pub fn merit(self, value: f64) -> f64 {
        if matches!(self, Self::Most(_)) { value } else { -value }
    }
}

/// As a challenge states it.
impl std::fmt::Display for Aim {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        let way = if matches!(self, Self::Most(_)) { "most" } else { "least" };
        write!(to, "{way}:{}", self.measure())
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Metric {
    pub name: &'static str,
    /// [`Metric::SHARE`] for 0..1, and [`Metric::COUNT`] for a whole number.
    pub unit: &'static str,
    pub summary: &'static str,
}

impl Metric {
    pub const SHARE: &str = "share";
    pub const COUNT: &str = "count";

    /// A value as people should read it.
    pub fn display(&self, value: f64) -> String {
        Self::show(value, self.unit)
    }

    /// Likewise, for any figure with one of the units that a metric can have.
    pub fn show(value: f64, unit: &str) -> String {
        let decimals = match value.abs() {
            100.0.. => 0,
            10.0.. => 1,
            1.0.. => 2,
            _ => 3,
        };
        match unit {
            // Rounding down keeps "100.0%" for a job that is whole.
            Self::SHARE => format!("{:.1}%", (value * 1000.0).floor() / 10.0),
            Self::COUNT => value.to_string(),
            unit => format!("{value:.decimals$} {unit}").trim_end().to_owned(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// The task has a score, but nothing to finish.
    Endless,
    Done,
    /// With what is lacking.
    Short(String),
}

impl Job {
    /// For a job of so many parts, such as "hiders found".
    pub fn counted(done: usize, all: usize, parts: &str) -> Self {
        if done >= all { Self::Done } else { Self::Short(format!("{done} of {all} {parts}")) }
    }
}

/// One line of a task's list of things to do, in a [`Report`](crate::Report).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GoalReport {
    /// Such as "Visit kitchen".
    pub text: String,
    /// Below 0, it is a cost.
    pub points: f64,
    /// When the points were given, or taken.
    pub at: Option<f64>,
    /// Why it cannot be met, if it cannot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why_impossible: Option<String>,
}

impl GoalReport {
    /// Such as "+10 at 4.5 s".
    pub fn progress(&self) -> String {
        match (self.at, &self.why_impossible) {
            (Some(time), _) => format!("{:+} at {time} s", self.points),
            (None, Some(why)) => format!("cannot be done: {why}"),
            (None, None) if self.points < 0.0 => "kept so far".to_owned(),
            (None, None) => "not met".to_owned(),
        }
    }
}

/// One room in a [`Report`](crate::Report).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoomReport {
    /// As the scenario gives it, or else "Room 1" and so on. Floor in no room is "Elsewhere".
    pub name: String,
    /// All its floor, in square metres.
    pub area: f64,
    /// The share of all that floor that has been swept.
    pub swept: f64,
    /// The time that cleaners have spent at work in it, added up.
    pub minutes: f64,
    /// Its floor that cannot be reached, in square metres.
    pub unreachable: f64,
    /// Why not, unless that floor is too little to mention.
    pub why: Option<String>,
}
