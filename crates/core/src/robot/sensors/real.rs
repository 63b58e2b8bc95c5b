//! Puts a real robot's readings in place of the simulated ones, for the parts that it has.

use super::{COLOUR, COMPASS, DIRT, ODOMETRY, Sensors, ULTRASONIC, WALL};
use crate::geometry::Pose;
use crate::robot::telemetry::{Parts, Telemetry};

/// One tick's readings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Real {
    pub telemetry: Telemetry,
    pub odometry: Pose,
    pub heading: f64,
    pub bump: Option<f64>,
    pub grains: u32,
}

impl Sensors {
    /// Which of a robot's real parts its behaviour gets.
    pub fn parts_in_use(&self, rank: usize, parts: Parts) -> Parts {
        parts.in_use(self.kits.get(rank).is_some_and(|kit| kit.hatch.is_some()))
    }

    pub fn overrule(&mut self, rank: usize, real: &Real) {
        let parts = self.parts_in_use(rank, real.telemetry.parts);
        // It still feels simulated robots, and a fence.
        if let (Some(bumpers), Some(bearing)) = (&mut self.bumpers, real.bump) {
            bumpers.press(rank, bearing);
        }
        if let Some(odometers) = self.odometers.as_mut().filter(|_| parts.has(ODOMETRY.name)) {
            odometers.set(rank, real.odometry);
        }
        if let Some(compasses) = self.compasses.as_mut().filter(|_| parts.has(COMPASS.name)) {
            compasses.set(rank, real.heading);
        }
        if let Some(wall) = self.wall.as_mut().filter(|_| parts.has(WALL.name)) {
            wall.set(rank, real.telemetry.wall);
        }
        if let Some(dirt) = self.dirt.get_mut(rank).filter(|_| parts.has(DIRT.name)) {
            dirt.reading = real.grains;
        }
        if let Some(kit) = self.kits.get_mut(rank) {
            if parts.has(ULTRASONIC.name) {
                kit.echo = kit.ultrasonic.and(real.telemetry.echo);
            }
            if parts.has(COLOUR.name) {
                kit.sees_wall = kit.sees_wall.and(Some(real.telemetry.sees_wall));
            }
        }
    }
}
