//! A bar on stderr for one run and its planning, when that is a terminal and the wait is a long one.

use botyard_core::Simulation;
use botyard_core::base::progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::time::{Duration, Instant};

/// What is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// The clock is read once in about this many robot-steps.
const STEPS_BETWEEN_UPDATES: u64 = 2_000;
const BAR_LENGTH: u64 = 10_000;

pub struct Progress(Bar);

#[derive(Clone)]
struct Bar {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
        let bar =
            Bar { bar: ProgressBar::new(BAR_LENGTH).with_style(style), started: Instant::now() };
        let planning = bar.clone();
        progress::watch(Some(Box::new(move |doing, share| {
            planning.show(share, || format!("Planning: {doing}"));
        })));
        Self(bar)
    }

    pub fn update(&self, simulation: &Simulation) {
        let between = STEPS_BETWEEN_UPDATES.div_ceil(simulation.poses().len().max(1) as u64);
        if simulation.ticks().is_multiple_of(between) {
            let (time, limit) = (simulation.time(), simulation.scenario().time_limit());
            self.0.show(time / limit, || {
                let left = HumanDuration(self.0.bar.eta());
                format!("{time:.1} of {limit} s, at most {left:#} left")
            });
        }
    }

    /// Makes way for other text. The next update brings it back.
    pub fn clear(&self) {
        self.0.bar.finish_and_clear();
    }
}

impl Bar {
    fn show(&self, share: f64, message: impl FnOnce() -> String) {
        if self.started.elapsed() > PATIENCE {
            if self.bar.is_finished() {
                self.bar.reset();
            }
            self.bar.set_position((share * BAR_LENGTH as f64) as u64);
            self.bar.set_message(message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        progress::watch(None);
        self.clear();
    }
}
