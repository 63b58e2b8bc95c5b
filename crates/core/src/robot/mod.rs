//! A robot's hardware: a disc that moves within limits, collides, and carries sensors.

mod body;
mod chassis;
mod crowd;
pub mod model;
pub mod motion;
pub mod sensors;

pub use body::Body;
pub use chassis::{Chassis, Drive, Twist};
pub use crowd::{Crowd, Member};
