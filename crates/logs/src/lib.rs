//! Laser logs: reading them, mapping them, and writing a run as one.
//!
//! It opens no file. This is a part of Botyard, and may change in any release.

mod bag;
mod carmen;
mod mapping;
mod picture;
#[cfg(test)]
mod tests;

pub use bag::Recorder;
pub use mapping::Mapping;

use botyard_core::algorithms::slam::Scan;
use botyard_core::base::error::{Error, Result};
use botyard_core::base::{limits, text};
use botyard_core::world::geometry::{Pose, Vec2, angle};
use glam::DAffine2;

/// How files begin that are logs of another kind, and what to do with each.
const OTHER_KINDS: [(&[u8], &str); 3] = [
    (b"#ROSBAG", "it is a ROS 1 bag; make MCAP of it, with `rosbags-convert --dst-storage mcap`"),
    (b"SQLite", "it is a bag in SQLite; make MCAP of it, with `ros2 bag convert`"),
    (b"\x1f\x8b", "it is packed with gzip; unpack it first"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    /// There is at least one.
    pub sweeps: Vec<Sweep>,
    pub warnings: Vec<String>,
}

/// One scan, as the laser reported it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// Seconds, by the log's own clock.
    pub stamp: f64,
    pub odometry: Option<Pose>,
    /// From the laser's frame to the robot's. It mirrors if the laser is upside down.
    pub mounting: DAffine2,
    /// The first ray's bearing, and the turn to each next.
    pub first: f64,
    pub step: f64,
    /// Infinite where nothing came back.
    pub ranges: Vec<f32>,
}

impl Log {
    /// Reads a CARMEN log, or the MCAP files of one ROS 2 bag. `topic` chooses among a bag's lasers.
    pub fn read(files: &[&[u8]], topic: Option<&str>) -> Result<Self> {
        let first = files.first().copied().unwrap_or_default();
        if let Some((_, remedy)) = OTHER_KINDS.iter().find(|kind| first.starts_with(kind.0)) {
            return Err(Error::new(*remedy));
        }
        match topic {
            _ if first.starts_with(mcap::MAGIC) => bag::read(files, topic),
            None => carmen::read(&text::decode(first)),
            Some(_) => Err(Error::new("it is not a ROS 2 bag, so it has no topics to choose from")),
        }
    }

    /// Seconds from its first scan to its last.
    pub fn duration(&self) -> f64 {
        self.sweeps
            .last()
            .zip(self.sweeps.first())
            .map_or(0.0, |(last, first)| last.stamp - first.stamp)
    }
}

impl Sweep {
    fn scan(&self) -> Scan {
        let end = |(ray, &range): (u32, &f32)| {
            let way = angle::direction(self.first + self.step * f64::from(ray));
            self.mounting.transform_point2(way * f64::from(range))
        };
        let returns = (0..).zip(&self.ranges).filter(|it| it.1.is_finite());
        Scan::new(self.mounting.translation, returns.map(end))
    }
}

/// `None` for numbers that no robot could have reported.
fn plausible(x: f64, y: f64, heading: f64) -> Option<Pose> {
    let is_sound = [x, y, heading].iter().all(|part| part.abs() <= limits::COORDINATE);
    is_sound.then(|| Pose::new(Vec2::new(x, y), heading))
}

fn check_count(scans: usize) -> Result<()> {
    if scans > limits::LOG_SCANS {
        return Err(Error::new(format!(
            "it has over {} scans; cut it into parts",
            limits::LOG_SCANS
        )));
    }
    Ok(())
}
