//! SLAM on board, from odometry and lidar. The robots of a group make one map between them.
//!
//! It is told where each starts, which sets the map's frame, and nothing else.

use super::odometry::Odometers;
use super::{Fitted, Fitting, LIDAR, Lidars, ODOMETRY, Scene, Sensor, SensorArray};
use crate::algorithms::slam::{Anchored, Occupancy, Scan, Slam, Window};
use crate::api::Senses;
use crate::api::functions::{Call, Outcome, function, give, maybe};
use crate::base::digest::Digest;
use crate::base::error::{Error, Result};
use crate::base::limits::ARENA_SIDE;
use crate::base::parameter::{parameters, switch};
use crate::robot::{Body, Roster};
use crate::world::geometry::{Bounds, Pose, Vec2};
use crate::world::map::Cell;
use crate::world::words::pose_in_words;

pub const SLAM: Sensor = Sensor {
    name: "slam",
    summary: "A map, and the pose on it, worked out from odometry and lidar. A group shares one map.",
    parameters: Params::DECLARED,
    functions: &[
        function("slam_pose()", "-> pose?", "The pose that SLAM has worked out.", |call| {
            maybe(call.sensor(&SLAM)?.slam_pose())
        }),
        function(
            "slam_cell(place)",
            "point -> text",
            "What SLAM's map has at a point: `free`, `occupied` or `unknown`.",
            |call| {
                let place = call.point(0)?;
                let cell = call.sensor(&SLAM)?.slam_map().map(|map| map.at(place));
                give(cell.unwrap_or(Cell::Unknown).name())
            },
        ),
        function(
            "slam_walls(reach)",
            "number -> [point]",
            "The occupied cells of that map, as far as this from the robot along each axis.",
            walls,
        ),
    ],
    build: |fitting| Ok(Box::new(Mappers::new(fitting)?)),
};

/// A scan is matched once the robot has moved more than this. Until then the wheels are believed.
const MATCH_AFTER: Window = Window { distance: 0.04, turn: 0.08 };
/// A script's step pays for looking at this many cells.
const CELLS_A_STEP: f64 = 64.0;

parameters! {
    struct Params {
        /// Whether the behaviour gets this estimate in place of the true pose.
        steers: bool = switch(true),
    }
}

#[derive(Clone)]
pub struct Mappers {
    pub slam: Slam,
    pub map: Occupancy,
    pub steer: bool,
    /// By rank.
    robots: Vec<Mapper>,
}

#[derive(Clone)]
struct Mapper {
    /// Its number in the map, from its first scan on.
    number: Option<usize>,
    start: Pose,
    /// The odometry at the last scan that was matched, and now.
    matched_at: Pose,
    odometry: Pose,
}

impl<'a> Senses<'a> {
    /// The pose that `slam` has worked out.
    pub fn slam_pose(&self) -> Option<Pose> {
        Some(self.sensor::<Mappers>()?.pose(self.rank))
    }

    /// The map that it has made.
    #[doc(hidden)]
    pub fn slam_map(&self) -> Option<&'a Occupancy> {
        Some(&self.sensor::<Mappers>()?.map)
    }

    /// The graph behind its pose, if it steers by SLAM.
    pub(crate) fn steering_slam(&self) -> Option<&'a Slam> {
        Some(&self.sensor::<Mappers>().filter(|it| it.steer)?.slam)
    }

    /// Where it is by SLAM, in a form that stays right when the map is mended.
    pub(crate) fn slam_place(&self) -> Option<Anchored> {
        self.sensor::<Mappers>()?.place(self.rank)
    }

    /// The readings of the others that work on the same map.
    pub(crate) fn other_mappers(&self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let (own, count) = (*self, self.sensor::<Mappers>().map_or(0, |it| it.robots.len()));
        (0..count).filter(move |&rank| rank != own.rank).map(move |rank| Self { rank, ..own })
    }
}

impl Mappers {
    fn new(fitting: &Fitting) -> Result<Self> {
        if !fitting.has(&ODOMETRY) || !fitting.has(&LIDAR) {
            return Err(Error::new("SLAM needs odometry and a lidar; fit them"));
        }
        let mapper = |body: &Body| Mapper {
            number: None,
            start: body.pose,
            matched_at: Pose::ORIGIN,
            odometry: Pose::ORIGIN,
        };
        let (slam, robots) = (Slam::default(), fitting.bodies.iter().map(mapper).collect());
        let steer = Params::read(fitting.settings).steers;
        Ok(Self { map: Occupancy::new(&slam), slam, steer, robots })
    }

    fn place(&self, rank: usize) -> Option<Anchored> {
        Some(self.slam.place(self.robots[rank].number?, self.robots[rank].odometry))
    }

    fn pose(&self, rank: usize) -> Pose {
        self.place(rank).map_or(self.robots[rank].start, |place| self.slam.pose(place))
    }

    fn measure(&mut self, rank: usize, odometry: Pose, Lidars(lidars): &Lidars) {
        let robot = &mut self.robots[rank];
        robot.odometry = odometry;
        let is_still = MATCH_AFTER.holds(robot.matched_at.seeing(odometry));
        if is_still && robot.number.is_some() {
            return;
        }
        robot.matched_at = odometry;
        let returns = lidars.beams(rank).filter(|beam| beam.distance < beam.reach);
        let scan = Scan::new(Vec2::ZERO, returns.map(|beam| beam.direction * beam.distance));
        match robot.number {
            Some(number) => self.slam.update(number, odometry, scan),
            None => {
                robot.number = Some(self.slam.add_robot(robot.start.then(odometry), odometry, scan))
            }
        }
    }
}

impl SensorArray for Mappers {
    fn feel(&mut self, scene: &Scene, _: f64, earlier: Fitted) {
        let Some((odometers, lidars)) = earlier.get::<Odometers>().zip(earlier.get()) else {
            return;
        };
        let keyframes = self.slam.keyframes.len();
        scene.robots().for_each(|(rank, ..)| self.measure(rank, odometers.reading(rank), lidars));
        // Only a new keyframe moves the graph.
        if self.slam.keyframes.len() > keyframes {
            self.map.follow(&self.slam);
        }
    }

    fn describe(&self, rank: usize, _: &Roster) -> Option<String> {
        let (keyframes, loops) = (self.slam.keyframes.len(), self.slam.loop_closures().count());
        let pose = pose_in_words(self.pose(rank));
        Some(format!("{pose}; keyframes: {keyframes}, loop closures: {loops}"))
    }

    fn hash(&self, rank: usize, digest: &mut Digest) {
        digest.numbers(self.pose(rank).position.to_array());
    }
}

fn walls(call: &mut Call) -> Outcome {
    let (reach, senses) = (call.between(0, 0.0, ARENA_SIDE)?, call.sensor(&SLAM)?);
    let (mut walls, mut cells) = (Vec::new(), 0);
    if let Some((map, pose)) = senses.slam_map().zip(senses.slam_pose()) {
        walls.extend(map.walls.centres_in(Bounds::at(pose.position).grown(reach)));
        cells = map.walls.grid().cells();
    }
    call.charge((cells as f64 / CELLS_A_STEP) as usize)?;
    call.list(walls)
}
