//! The textbook methods. They know nothing of tasks or scenarios, so any behaviour can use them.

pub mod avoidance;
pub mod coverage_planning;
pub mod localisation;
pub mod occupancy;
pub mod path_following;
pub mod paths;
pub mod slam;
pub mod steering;
