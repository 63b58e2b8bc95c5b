//! Changing how a built robot is put together, by hand or by a short move.

use super::Driver;
use crate::check::{Check, Move, Seen};
use crate::reckoning::Wheels;
use crate::self_check::SelfCheck;
use botyard_core::base::error::Result;
use botyard_core::base::parameter::Settings;

impl Driver {
    /// Its set-up, to be stored, once the user has had a say in it.
    pub fn saved_build(&self) -> Option<String> {
        let build = &self.state.build;
        build.is_chosen.then(|| serde_json::json!(build.settings).to_string())
    }

    /// Takes the names and values of what was saved, each as text.
    pub fn restore_build(&mut self, now: f64, saved: Vec<(String, String)>) -> Result<()> {
        self.refit(now, &Settings::from_iter(saved.into_iter().map(|(name, it)| (name, it.into()))))
    }

    pub fn set_up(&mut self, now: f64, name: &str, value: &str) -> Result<()> {
        self.check = None;
        self.refit(now, &Settings::from_iter([(name.to_owned(), value.into())]))
    }

    /// Begins a short move, if it is armed.
    pub fn check(&mut self, now: f64, motion: Move) {
        self.complaint = None;
        self.self_check.iter_mut().for_each(SelfCheck::interrupt);
        let is_possible =
            !matches!(motion, Move::Motor(port) if !self.state.motors.contains(&port));
        self.check =
            (self.state.is_armed && is_possible).then(|| Check::new(motion, now, &self.state));
    }

    /// Mends the set-up by what the user saw of the last short move.
    pub fn answer(&mut self, now: f64, seen: Seen) {
        if matches!(seen, Seen::Measured(size) if !(size.is_finite() && size > 0.0)) {
            self.complaint = Some("give what you measured as a number above 0".into());
        } else if let Some(check) = self.check.filter(|check| check.result.is_some()) {
            let mended = self.refit(now, &check.mend(seen, &self.state.build));
            self.check.take_if(|_| mended.is_ok());
            self.complaint = mended.err().map(|error| error.to_string());
        }
    }

    pub(super) fn refit(&mut self, now: f64, changes: &Settings) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let build = self.state.build.with(changes)?;
        // The stop is for the motors that it had.
        self.halt(now);
        self.state.reckoning.track = build.base.track / 1000.0;
        self.state.reckoning.forget_counts();
        self.state.build = build;
        self.protocol.refit(&mut self.state);
        Ok(())
    }

    pub(super) fn checking(&mut self, now: f64) -> Option<Wheels> {
        let check = self.check.as_mut().filter(|check| check.result.is_none())?;
        check.speeds(now, &self.state).or_else(|| {
            let learnt = self.check.as_mut()?.finish(now, &self.state);
            if let Err(error) = learnt.and_then(|changes| self.refit(now, &changes)) {
                (self.check, self.complaint) = (None, Some(error.to_string()));
            }
            None
        })
    }
}
