//! A range-and-bearing sensor for the robots close by, which tells its own group from others.
//!
//! ```text
//! reading = the offset between the centres + N(0, noise) on each axis
//! ```
//!
//! Walls hide robots, and robots do not hide each other.

use super::{Drawn, Fitting, LAYER, Scene, Sensor, SensorArray};
use crate::api::Senses;
use crate::api::functions::{function, record};
use crate::base::parameter::{integer, number, parameters};
use crate::base::random::Rng;
use crate::robot::motion::Clearance;
use crate::robot::{Body, Roster};
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;

pub const NEIGHBOURS: Sensor = Sensor {
    name: "neighbours",
    summary: "Where the nearest robots are, and whether each is of its own group.",
    parameters: Params::DECLARED,
    functions: &[function(
        "neighbours()",
        "-> [map]",
        "The robots close by, nearest first, each a map of `offset` in the robot's own frame \
         and `kin`, which is true for one of its own group.",
        |call| {
            let described =
                |it: &Neighbour| record([("offset", it.offset.into()), ("kin", it.is_kin.into())]);
            let near = Vec::from_iter(call.sensor(&NEIGHBOURS)?.neighbours().iter().map(described));
            call.list(near)
        },
    )],
    build: |fitting| Ok(Box::new(NeighbourSensors::new(fitting))),
};

/// There is room for this many robots in range from the start, so that a tick seldom allocates.
const USUAL_CROWD: usize = 64;

parameters! {
    struct Params {
        /// How far it sees, from centre to centre.
        range: f64 = number(0.5, "m", 0.01, 20.0),
        /// It reports only this many of the nearest.
        most: u32 = integer(10, 1, 32),
        /// The standard deviation of each coordinate.
        noise: f64 = number(0.0, "m", 0.0, 1.0),
    }
}

/// A robot close by.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    /// In the robot's own frame.
    pub offset: Vec2,
    /// Whether it is of the same group.
    pub is_kin: bool,
}

#[derive(Clone, Debug)]
struct NeighbourSensors {
    params: Params,
    streams: Vec<Rng>,
    readings: Vec<Vec<Neighbour>>,
    /// Working space: the squared distance and the id of each robot in range, as one number that sorts by both.
    in_range: Vec<u64>,
}

impl<'a> Senses<'a> {
    /// The robots that the `neighbours` sensor finds, nearest first.
    pub fn neighbours(&self) -> &'a [Neighbour] {
        self.sensor::<NeighbourSensors>().map_or(&[], |sensors| &sensors.readings[self.rank])
    }
}

impl NeighbourSensors {
    fn new(fitting: &Fitting) -> Self {
        let params = Params::read(fitting.settings);
        let readings = (0..fitting.count()).map(|_| Vec::with_capacity(params.most as usize));
        Self {
            params,
            streams: fitting.streams(),
            readings: readings.collect(),
            in_range: Vec::with_capacity(USUAL_CROWD),
        }
    }

    /// Takes one robot's reading, and gives the room that it has.
    fn measure(&mut self, rank: usize, id: u32, body: &Body, scene: &Scene) -> Clearance {
        let (Params { range, most, noise }, pose, index) =
            (self.params, body.pose, scene.robot_index);
        self.in_range.clear();
        for others in index.sift(pose.position, range, id) {
            for other in index.selected(&others) {
                let squared = other.position.distance_squared(pose.position);
                if squared <= range * range {
                    self.in_range
                        .push(u64::from((squared as f32).to_bits()) << 32 | u64::from(other.id));
                }
            }
        }
        self.in_range.sort_unstable();
        self.in_range.dedup();

        let to_walls = scene.arena.quick_clearance(pose.position, range);
        let (seen, rng) = (&mut self.readings[rank], &mut self.streams[rank]);
        seen.clear();
        for other in self.in_range.iter().map(|&key| key as u32) {
            let there = scene.bodies[other as usize].pose.position;
            let offset = pose.point_to_local(there);
            if offset.length_squared() < to_walls * to_walls
                || scene.arena.is_clear(pose.position, there)
            {
                let offset = offset + Vec2::from(rng.normal_pair(noise));
                seen.push(Neighbour { offset, is_kin: scene.ids.contains(&other) });
                if seen.len() == most as usize {
                    break;
                }
            }
        }
        let nearest = self.in_range.first().map(|key| f32::from_bits((key >> 32) as u32).sqrt());
        let to_robots = nearest.unwrap_or(range as f32) - index.largest_radius() as f32;
        Clearance { to_walls: to_walls as f32, to_robots }.less(body.radius as f32)
    }
}

impl SensorArray for NeighbourSensors {
    fn look(&mut self, scene: &Scene, room: &mut [Clearance]) {
        for (rank, id, body) in scene.robots() {
            room[rank] = self.measure(rank, id, body, scene);
        }
    }

    fn describe(&self, rank: usize, _: &Roster) -> Option<String> {
        Some(self.readings[rank].len().to_string())
    }

    fn draw(&self, rank: usize, robot: &Drawn, sketch: &mut Sketch) {
        let pose = robot.body.pose;
        for neighbour in self.readings[rank].iter().filter(|_| robot.shows_rays) {
            sketch.line(LAYER, [pose.position, pose.point_to_world(neighbour.offset)]);
        }
    }
}
