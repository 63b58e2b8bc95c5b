//! The messages between the page and its workers. A worker does one job, and each job has its own
//! [`Protocol`].

pub mod emulator;
mod frame;
mod import;
pub mod jobs;
pub mod mapping;
pub mod run;
mod shown;
pub mod study;
pub mod training;

pub use frame::{Frame, MatImage, Patch, Plan};
pub use import::{Import, Imported, Importer, Original, Pixels, Preview, Underlay};
pub use jobs::Export;
pub use run::{Recipe, Source};
pub use shown::{Opened, Status, Trainable};
pub use study::{Conclusion, Study};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The same in a page and its workers only if they were built together.
pub const BUILD_ID: &str = env!("BUILD_ID");

/// The least of the programs that play a scenario.
pub const SIMULATOR: &str = "simulator";
/// The program that has the script engine and does every job. A simulator that meets a script sends
/// this name in place of its first reply.
pub const FULL: &str = "full";
/// Likewise for the one that moves rigid bodies too.
pub const PHYSICS: &str = "physics";

/// What the page and a worker say to each other about one job. In place of any reply, the worker
/// may say why the job has failed.
pub trait Protocol: 'static {
    /// The program in `bin` that does the job.
    const PROGRAM: &str = SIMULATOR;
    /// The worker learns its job from its own name, which is the build's id and then this.
    const JOB: &str;

    type Request: Serialize + DeserializeOwned;
    type Reply: Serialize + DeserializeOwned;
}
