//! A bar on stderr for one run and its planning, when that is a terminal and the wait is a long one.

use botyard_core::Simulation;
use botyard_core::base::progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::cell::OnceCell;
use std::time::{Duration, Instant};

/// What is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// The clock is read once in about this many robot-steps.
const STEPS_BETWEEN_UPDATES: u64 = 2_000;
const BAR_LENGTH: u64 = 10_000;

pub struct Progress {
    bar: Bar,
    /// When the run began to step, which is after any first plan.
    stepping_since: OnceCell<Instant>,
}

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
        Self { bar, stepping_since: OnceCell::new() }
    }

    pub fn update(&self, simulation: &Simulation) {
        let since = self.stepping_since.get_or_init(Instant::now);
        let between = STEPS_BETWEEN_UPDATES.div_ceil(simulation.poses().len().max(1) as u64);
        if simulation.ticks().is_multiple_of(between) {
            let (time, limit) = (simulation.time(), simulation.scenario().time_limit());
            self.bar.show(time / limit, || describe(time, limit, since.elapsed()));
        }
    }

    /// Makes way for other text. The next update brings it back.
    pub fn clear(&self) {
        self.bar.bar.finish_and_clear();
    }
}

/// A run may end before its limit, so the time that is left is only a bound.
fn describe(time: f64, limit: f64, taken: Duration) -> String {
    match Duration::try_from_secs_f64(taken.as_secs_f64() * (limit / time - 1.0)) {
        Ok(left) => format!("{time:.1} of {limit} s, at most {:#} left", HumanDuration(left)),
        Err(_) => format!("{time:.1} of {limit} s"),
    }
}

impl Bar {
    fn show(&self, share: f64, message: impl FnOnce() -> String) {
        if self.started.elapsed() > PATIENCE {
            if self.bar.is_finished() {
                self.bar.reset();
            }
            self.bar.set_message(message());
            self.bar.set_position((share * BAR_LENGTH as f64) as u64);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        progress::watch(None);
        self.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let taken = Duration::from_secs(5);
        assert_eq!(describe(20.0, 100.0, taken), "20.0 of 100 s, at most 20s left");
        assert_eq!(describe(0.0, 100.0, taken), "0.0 of 100 s");
    }
}
