//! Carrying out the [self-check](crate::self_check), under every rule that any other driving is.

use super::Driver;
use crate::reckoning::{Motion, Wheels};
use crate::self_check::{Ending, SelfCheck, Verdict};

impl Driver {
    pub fn begin_self_check(&mut self, now: f64) {
        let has_limit = self.protocol.limit(&self.state).is_some();
        self.self_check = Some(SelfCheck::new(&self.state.telemetry, has_limit));
        self.try_step(now);
    }

    /// Begins the step that it is at, or begins it again, if the robot is armed.
    pub fn try_step(&mut self, now: f64) {
        let seen = self.telemetry(now);
        if let Some(self_check) = self.self_check.as_mut().filter(|_| self.state.is_armed) {
            self.check = None;
            self_check.begin_step(now, seen);
        }
    }

    /// Ends that step, and begins the next.
    pub fn judge_step(&mut self, now: f64, verdict: Verdict) {
        self.self_check.iter_mut().for_each(|self_check| self_check.conclude(verdict));
        self.try_step(now);
    }

    pub(super) fn self_checking(&mut self, now: f64) -> Option<Wheels> {
        let seen = self.self_check.is_some().then(|| self.telemetry(now))?;
        match self.self_check.as_mut()?.advance(now, seen) {
            Some(Ending::Stop) => self.halt(now),
            Some(Ending::Silence) => {
                self.state.reckoning.write(now, Motion::Speeds(Wheels::ZERO));
                self.owed = Wheels::ZERO;
            }
            Some(Ending::Rest) | None => {}
        }
        self.self_check.as_ref()?.speeds()
    }

    /// A robot that speaks only when asked is silent meanwhile, which is then no fault.
    pub(super) fn feigns_lost_link(&mut self, now: f64) -> bool {
        let is_silent = self.self_check.as_ref().is_some_and(|it| it.is_silent(now));
        if is_silent {
            self.heard_at = now;
        }
        is_silent
    }
}
