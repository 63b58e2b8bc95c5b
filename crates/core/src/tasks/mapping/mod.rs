//! A robot that knows only where it starts, and must map the building and keep its place on that map.

pub mod frontiers;
mod map_error;
pub mod task;
