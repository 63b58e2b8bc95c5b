//! Real robots: their protocols, as bytes in and bytes out. The caller owns the radio and the clock.
//!
//! ```text
//!  Simulation --Demand--> Fleet --> Driver --> Protocol --Packet--> a robot, or an Emulator
//!             <--Row-----       <--        <--          <--Packet--
//! ```
//!
//! Each make declares itself in [`makes`]. This crate is for Botyard's own use, and may change in any
//! release.

mod build;
mod check;
mod describe;
mod driver;
mod emulator;
mod fleet;
mod line_protocol;
mod make;
pub mod makes;
mod probe;
mod protocol;
mod reckoning;
mod run;
mod seating;
mod self_check;
mod user_program;

#[cfg(test)]
mod tests;

pub use botyard_core::robot::telemetry::{Demand, Row};
pub use build::PORTS;
pub use check::{Move, Seen};
pub use describe::Description;
pub use driver::{Driver, Phase};
pub use emulator::Emulator;
pub use fleet::{Fleet, Member};
pub use make::{Advertised, Characteristic, Family, Gatt, Make};
pub use makes::MAKES;
pub use protocol::{CRAWL, Packet};
pub use run::{Recorded, before_edits, demands, hear, is_armed, recorded, without_recording};
pub use seating::{Place, Seat, SeatRequest, open, seats};
pub use self_check::{Prompt, Verdict};
pub use user_program::ProgramStage;

pub const MOST_ROBOTS: usize = botyard_core::base::limits::REAL_ROBOTS;
