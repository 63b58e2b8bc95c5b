//! What everything else is built on: errors, limits, declared parameters and random streams.

pub mod digest;
pub mod error;
pub mod limits;
pub mod paged;
pub mod parameter;
pub mod progress;
pub mod random;
mod registry;
pub mod sort;
pub mod text;
pub mod union_find;
