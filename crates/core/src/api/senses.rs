//! What a robot is told on each tick. Each sensor adds its own methods, in its own file.

use super::{Command, Shared};
use crate::algorithms::localisation::Beam;
use crate::robot::sensors::{Bumpers, Localisers, Mappers, SensorArray, Sensors, Sonars};
use crate::robot::{Battery, Body, RobotIndex, Twist};
use crate::world::geometry::{Pose, Vec2};

/// What one robot is told on one tick. A sensor that is not fitted says nothing.
#[derive(Clone, Copy, Default)]
pub struct Senses<'a> {
    pub(crate) time: f64,
    /// The robot's place in its group's sensors.
    pub(crate) rank: usize,
    pub(crate) sensors: Option<&'a Sensors>,
    // Large crowds read these two on every tick, so they are looked up once for the group.
    pub(crate) sonars: Option<&'a Sonars>,
    pub(crate) bumpers: Option<&'a Bumpers>,
    pub(crate) pose: Option<Pose>,
    pub(crate) positions: Option<Positions<'a>>,
    pub(crate) battery: Option<&'a Battery>,
    pub(crate) announcement: Option<&'a Shared>,
}

impl<'a> Senses<'a> {
    /// Seconds since the start.
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Its true pose, if it has declared that it knows that.
    #[inline]
    pub fn pose(&self) -> Option<Pose> {
        self.pose
    }

    /// Where every robot was at the last tick, if it has declared that it knows that.
    #[inline]
    pub fn positions(&self) -> Option<Positions<'a>> {
        self.positions
    }

    /// The share of its charge that is left, if the task has given it a battery.
    pub fn battery(&self) -> Option<f64> {
        self.battery.map(Battery::share)
    }

    /// The reading of the sensor of this name, if it is one number.
    #[doc(hidden)]
    pub fn number(&self, sensor: &str) -> Option<f64> {
        self.sensors?.iter().find(|(name, _)| *name == sensor)?.1.number(self.rank)
    }

    /// The rays of the lidar, or else of the range sensor.
    #[doc(hidden)]
    pub fn beams(&self) -> Option<impl ExactSizeIterator<Item = Beam>> {
        Some(self.sensors?.fitted().best_rays()?.beams(self.rank))
    }

    /// The readings alone.
    #[inline]
    pub(crate) fn of(sensors: &'a Sensors, rank: usize) -> Self {
        let (sonars, bumpers) = (sensors.get(), sensors.get());
        Self { rank, sensors: Some(sensors), sonars, bumpers, ..Self::default() }
    }

    #[inline]
    pub(crate) fn sensor<T: SensorArray>(&self) -> Option<&'a T> {
        self.sensors?.get()
    }

    /// What the task tells every robot, if it is of this type.
    pub(crate) fn announcement<T: 'static>(&self) -> Option<&'a T> {
        self.announcement?.downcast_ref()
    }
}

/// [`Senses`] that borrow nothing, for an interpreter. They leave out the positions.
pub struct OwnedSenses {
    time: f64,
    rank: usize,
    sensors: Option<Sensors>,
    pose: Option<Pose>,
    battery: Option<Battery>,
    announcement: Option<Shared>,
}

impl OwnedSenses {
    pub fn new(senses: &Senses) -> Self {
        let Senses { time, rank, pose, .. } = *senses;
        let (battery, announcement) = (senses.battery.copied(), senses.announcement.cloned());
        Self {
            time,
            rank,
            sensors: senses.sensors.map(Sensors::share),
            pose,
            battery,
            announcement,
        }
    }

    pub fn get(&self) -> Senses<'_> {
        let readings = self.sensors.as_ref().map(|all| Senses::of(all, self.rank));
        Senses {
            time: self.time,
            pose: self.pose,
            battery: self.battery.as_ref(),
            announcement: self.announcement.as_ref(),
            ..readings.unwrap_or_default()
        }
    }
}

/// Hands each robot of a group its senses for one tick, and nothing else of the truth.
#[derive(Clone, Copy)]
pub struct GroupSenses<'a> {
    /// What is the same for all of them.
    pub(crate) common: Senses<'a>,
    /// The group's own, by rank.
    pub(crate) bodies: &'a [Body],
    pub(crate) batteries: &'a [Battery],
    pub(crate) knows_pose: bool,
    /// The ranks of real robots that sit this tick out, for want of a fresh reading.
    pub(crate) waiting: &'a [usize],
}

impl<'a> GroupSenses<'a> {
    #[inline(always)]
    pub fn of(&self, rank: usize) -> Senses<'a> {
        let pose = if self.knows_pose { Some(self.pose_of(rank)) } else { None };
        Senses { rank, pose, battery: self.batteries.get(rank), ..self.common }
    }

    /// What a robot does if its behaviour is not to be asked.
    #[inline(always)]
    pub fn forced_command(&self, rank: usize, last: &Command) -> Option<Command> {
        if !self.waiting.is_empty() && self.waiting.contains(&rank) {
            return Some(Command { motion: Twist::STOP, transmit: None, ..*last });
        }
        (!self.bodies[rank].in_play).then_some(Command::DONE)
    }

    /// A robot that steers by its localiser or by SLAM gets the estimate in place of the truth.
    fn pose_of(&self, rank: usize) -> Pose {
        let own = || Senses { rank, ..self.common };
        let localiser = self.common.sensor::<Localisers>().filter(|it| it.steer);
        let slam = || self.common.sensor::<Mappers>().filter(|it| it.steer);
        let estimate = localiser.and_then(|_| own().estimate());
        estimate
            .or_else(|| slam().and_then(|_| own().slam_pose()))
            .unwrap_or(self.bodies[rank].pose)
    }
}

/// Every robot's position at the last tick, and nothing else about them.
#[derive(Clone, Copy)]
pub struct Positions<'a> {
    bodies: &'a [Body],
    robot_index: &'a RobotIndex,
}

impl<'a> Positions<'a> {
    pub(crate) fn new(bodies: &'a [Body], robot_index: &'a RobotIndex) -> Self {
        Self { bodies, robot_index }
    }

    /// One robot's.
    pub fn of(&self, id: u32) -> Vec2 {
        self.bodies[id as usize].pose.position
    }

    /// By id.
    pub fn all(&self) -> impl Iterator<Item = Vec2> {
        self.bodies.iter().map(|body| body.pose.position)
    }

    /// Where the nearest other robot is.
    pub fn nearest_to(&self, id: u32) -> Option<Vec2> {
        let (here, mut reach) = (self.of(id), self.robot_index.cell());
        // Twice the side of the largest arena.
        while reach < 2.0 * crate::base::limits::ARENA_SIDE {
            let others =
                self.robot_index.near(here, reach).flatten().filter(|other| other.id != id);
            let nearest = others
                .min_by_key(|other| (other.position.distance_squared(here).to_bits(), other.id));
            if let Some(nearest) = nearest.filter(|other| other.position.distance(here) <= reach) {
                return Some(nearest.position);
            }
            reach *= 2.0;
        }
        None
    }
}
