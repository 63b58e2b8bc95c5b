//! Runs SLAM through a log, a scan at a time.

use crate::Log;
use botyard_core::algorithms::slam::{Anchored, Slam, Window};
use botyard_core::base::error::{Error, Result};
use botyard_core::base::limits;
use botyard_core::world::geometry::Pose;
use std::fmt::Write;

/// Until the wheels have moved more than this, they are believed and no scan is matched.
const STILL: Window = Window { distance: 0.03, turn: 0.02 };

#[derive(Clone, Debug)]
pub struct Mapping<'a> {
    log: &'a Log,
    pub slam: Slam,
    /// One for each scan so far.
    places: Vec<Anchored>,
    /// The odometry at the last scan that was matched.
    matched_at: Pose,
}

impl<'a> Mapping<'a> {
    pub fn new(log: &'a Log) -> Self {
        Self { log, slam: Slam::default(), places: Vec::new(), matched_at: Pose::ORIGIN }
    }

    /// How many scans it has taken in.
    pub fn scans(&self) -> usize {
        self.places.len()
    }

    pub fn is_done(&self) -> bool {
        self.places.len() == self.log.sweeps.len()
    }

    /// Takes in the next scan, if there is one.
    pub fn step(&mut self) -> Result<()> {
        let Some(sweep) = self.log.sweeps.get(self.places.len()) else {
            return Ok(());
        };
        let odometry =
            sweep.odometry.unwrap_or_else(|| self.matched_at.then(self.last_move()).tidied());
        let is_still = STILL.holds(self.matched_at.seeing(odometry));
        if self.places.is_empty() {
            self.slam.add_robot(odometry, odometry, sweep.scan());
            self.matched_at = odometry;
        } else if !is_still || sweep.odometry.is_none() {
            self.slam.update(0, odometry, sweep.scan());
            self.matched_at = odometry;
        }
        self.places.push(self.slam.place(0, odometry));
        if self.slam.keyframes.len() > limits::KEYFRAMES {
            let (most, stamp) = (limits::KEYFRAMES, sweep.stamp);
            return Err(Error::new(format!(
                "it needs over {most} keyframes; cut it before {stamp}"
            )));
        }
        if self.is_done() {
            self.slam.optimise();
        }
        Ok(())
    }

    /// Each scan's stamp, and the robot's pose as it is now known.
    pub fn poses(&self) -> impl Iterator<Item = (f64, Pose)> {
        let stamps = self.log.sweeps.iter().map(|sweep| sweep.stamp);
        stamps.zip(self.places.iter().map(|&place| self.slam.pose(place)))
    }

    pub fn poses_csv(&self) -> String {
        let mut csv = String::from("t,x,y,heading\n");
        for (stamp, pose) in self.poses() {
            let [x, y, heading] = pose.to_array();
            let _ = writeln!(csv, "{stamp},{x},{y},{heading}");
        }
        csv
    }

    /// With no odometry, the robot is taken to go on as it was going.
    fn last_move(&self) -> Pose {
        match self.places[..] {
            [.., before, last] => self.slam.pose(before).seeing(self.slam.pose(last)),
            _ => Pose::ORIGIN,
        }
    }
}
