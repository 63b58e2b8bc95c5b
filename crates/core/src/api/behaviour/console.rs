//! What a group's script has printed and plotted, and what has stopped its robots.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

/// Something wrong with a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// From 1.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "line {}: {}", self.line, self.message)
    }
}

/// Why a robot's script stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// The robot's id.
    pub robot: u32,
    /// When, in seconds.
    pub time: f64,
    /// The script's name.
    pub script: String,
    /// From 1.
    pub line: u32,
    /// The cause.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let Self { robot, time, script, line, message } = self;
        write!(to, "{script}, line {line}: {message} (robot {robot} stopped at {time} s)")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub time: f64,
    pub robot: u32,
    pub text: String,
}

/// One line of the chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub name: String,
    /// The newest few, oldest first, each a time and a value.
    pub points: VecDeque<[f64; 2]>,
}

/// A robot's light, display and speaker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Indicators {
    /// Red, green and blue.
    pub light: [u8; 3],
    /// Percent, row by row from the top left.
    pub pixels: [u8; 25],
    /// Hertz, or 0 for silence.
    pub tone: u32,
}

/// It is part of the run, so it rewinds with it.
#[derive(Clone, Debug, Default)]
pub struct Console {
    /// The newest few, oldest first.
    pub lines: VecDeque<Arc<Printed>>,
    pub plots: Vec<Plot>,
    /// Those of its first robot, once that has used any.
    pub indicators: Option<Indicators>,
    /// Each robot that has stopped, with when and why.
    pub stops: Vec<(u32, f64, Arc<Mistake>)>,
}

impl Console {
    pub const LINES: usize = 200;
    pub const PLOTS: usize = 6;
    const PLOT_POINTS: usize = 400;

    pub fn too_many_plots() -> String {
        format!(
            "it plots over {} names in one tick; the name comes first, and then the value",
            Self::PLOTS
        )
    }

    /// A new name takes the place of the one that has been idle longest, if the chart is full.
    pub fn plot(&mut self, name: String, time: f64, value: f64) {
        let index = self.plots.iter().position(|plot| plot.name == name).unwrap_or_else(|| {
            let last_used =
                |&it: &usize| self.plots[it].points.back().map(|point| point[0].to_bits());
            let idlest = (0..self.plots.len()).min_by_key(last_used);
            if let Some(idlest) = idlest.filter(|_| self.plots.len() == Self::PLOTS) {
                self.plots.remove(idlest);
            }
            self.plots.push(Plot { name, points: VecDeque::new() });
            self.plots.len() - 1
        });
        let points = &mut self.plots[index].points;
        if points.len() == Self::PLOT_POINTS {
            points.pop_front();
        }
        points.push_back([time, value]);
    }

    pub fn print(&mut self, line: Printed) {
        if self.lines.len() == Self::LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Arc::new(line));
    }
}
