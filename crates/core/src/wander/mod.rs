//! Aimless driving: the simplest behaviour, and the workload that speed is measured on.

pub mod behaviour;
pub mod task;
