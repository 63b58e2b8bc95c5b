//! Running a program of the user's own on a hub, in place of driving it.

use super::Driver;
use crate::user_program::{ProgramStage, UserProgram};

impl Driver {
    /// It is sent, and started, once the link is open. Only a Pybricks hub takes one.
    pub fn run_program(&mut self, now: f64, compiled: Vec<u8>) {
        self.stop(now);
        self.state.program = Some(UserProgram::new(compiled));
        self.state.is_ready = false;
    }

    pub fn holds_program(&self) -> bool {
        self.state.program.is_some()
    }

    /// Whether that is running or on its way, as far as can be known.
    pub fn runs_program(&self) -> bool {
        self.state.program.as_ref().is_some_and(|program| match program.stage {
            ProgramStage::Queued => !matches!(self.phase, super::Phase::Lost(_)),
            ProgramStage::Sending | ProgramStage::Running => self.is_open(),
            ProgramStage::Stopping | ProgramStage::Ended => false,
        })
    }

    pub fn stop_program(&mut self, now: f64) {
        if let Some(program) =
            self.state.program.as_mut().filter(|it| it.stage != ProgramStage::Ended)
        {
            program.stage = ProgramStage::Stopping;
            self.halt(now);
        }
    }
}
