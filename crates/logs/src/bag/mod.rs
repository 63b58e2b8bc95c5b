//! ROS 2 bags, in the MCAP format.

mod container;
mod messages;
mod reader;
mod recorder;
mod transforms;

pub use reader::read;
pub use recorder::Recorder;
