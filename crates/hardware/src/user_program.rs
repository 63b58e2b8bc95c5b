//! A program of the user's own, which a hub runs by itself. The driver sends it, and can stop it.

/// Only this many of the newest bytes of its output are kept.
const OUTPUT: usize = 8_192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramStage {
    Queued,
    Sending,
    Running,
    Stopping,
    Ended,
}

pub struct UserProgram {
    pub compiled: Vec<u8>,
    pub stage: ProgramStage,
    output: Vec<u8>,
}

impl UserProgram {
    pub fn new(compiled: Vec<u8>) -> Self {
        Self { compiled, stage: ProgramStage::Queued, output: Vec::new() }
    }

    /// A letter may be split between two calls.
    pub fn print(&mut self, bytes: &[u8]) {
        self.output.extend(bytes);
        self.output.drain(..self.output.len().saturating_sub(OUTPUT));
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }
}
