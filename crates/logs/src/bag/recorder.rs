//! Writes a run as a bag, a tick at a time.

use super::messages::{
    Header, LaserScan, Message, OccupancyGrid, Odometry, Placement, Time, Transform, Transforms,
    Twist,
};
use botyard_core::base::limits::BAG_ROBOTS;
use botyard_core::world::geometry::{Pose, Vec2, angle};
use botyard_core::{Cell, Map, Senses, Simulation, robot};
use mcap::records::MessageHeader;
use mcap::write::NoSeek;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// So that a node which starts late still gets the map and the fixed frames.
const LATCHED: &str = "- history: 1\n  depth: 1\n  reliability: 1\n  durability: 1\n  \
    deadline: {sec: 0, nsec: 0}\n  lifespan: {sec: 0, nsec: 0}\n  liveliness: 1\n  \
    liveliness_lease_duration: {sec: 0, nsec: 0}\n  avoid_ros_namespace_conventions: false";

pub struct Recorder<W: Write> {
    writer: mcap::Writer<NoSeek<W>>,
    /// By topic.
    channels: BTreeMap<String, u16>,
    /// Where each robot that is recorded began.
    starts: Vec<Pose>,
    now: u64,
}

impl<W: Write> Recorder<W> {
    /// Writes what does not change.
    pub fn new(output: W, simulation: &Simulation, map: &Map) -> io::Result<Self> {
        let options =
            mcap::WriteOptions::new().profile("ros2").library("Botyard").disable_seeking(true);
        let writer = options.create(NoSeek::new(output)).map_err(failure)?;
        let starts = simulation.bodies().iter().take(BAG_ROBOTS).map(|body| body.pose).collect();
        let mut recorder = Self { writer, channels: BTreeMap::new(), starts, now: 0 };
        recorder.write("/map", &occupancy_grid(map))?;
        let mountings = (0..recorder.starts.len() as u32).filter_map(|id| {
            let position = simulation.readings(id).beams()?.next()?.origin;
            let frames = ["base_link", "laser"].map(|frame| recorder.name(id, frame));
            Some(recorder.transform(frames, Pose { position, ..Pose::ORIGIN }))
        });
        let mountings = Transforms(mountings.collect());
        recorder.write("/tf_static", &mountings)?;
        Ok(recorder)
    }

    /// Call at the start, and after every tick.
    pub fn record(&mut self, simulation: &Simulation) -> io::Result<()> {
        self.now = (simulation.time() * 1e9).round() as u64;
        let commands = simulation.groups().iter().flat_map(|group| &group.commands);
        let robots = (0..).zip(simulation.bodies().iter().zip(commands)).take(self.starts.len());
        let mut transforms = Vec::new();
        for (id, (body, command)) in robots.filter(|(_, (body, _))| body.in_play) {
            let senses = simulation.readings(id);
            let reckoned =
                senses.odometry_pose().unwrap_or(self.starts[id as usize].seeing(body.pose));
            let [odom, base, laser] =
                ["odom", "base_link", "laser"].map(|frame| self.name(id, frame));
            let pose = self.transform([odom.clone(), base], reckoned);
            // This puts the robot where it truly is on the map.
            let drift = body.pose.then(reckoned.seeing(Pose::ORIGIN));
            transforms.extend([self.transform(["map".into(), odom], drift), pose.clone()]);

            let [odom, cmd_vel, scan] =
                ["odom", "cmd_vel", "scan"].map(|it| format!("/{}", self.name(id, it)));
            self.write(
                &odom,
                &Odometry { pose, twist: twist(body.velocity), ..Odometry::default() },
            )?;
            self.write(&cmd_vel, &twist(command.motion))?;
            if let Some(message) = laser_scan(self.header(laser), senses, simulation.tick()) {
                self.write(&scan, &message)?;
            }
        }
        self.write("/tf", &Transforms(transforms))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.finish().map(drop).map_err(failure)
    }

    /// A robot that is alone needs no namespace.
    fn name(&self, id: u32, name: &str) -> String {
        if self.starts.len() == 1 { name.to_owned() } else { format!("robot_{id}/{name}") }
    }

    fn header(&self, frame: String) -> Header {
        Header { stamp: Time::of(self.now), frame }
    }

    fn transform(&self, [parent, child]: [String; 2], pose: Pose) -> Transform {
        Transform { header: self.header(parent), child, placement: Placement::of(pose) }
    }

    fn write<M: Message>(&mut self, topic: &str, message: &M) -> io::Result<()> {
        if !self.channels.contains_key(topic) {
            let schema = self
                .writer
                .add_schema(M::TYPE, "ros2msg", M::definition().as_bytes())
                .map_err(failure)?;
            let quality = if ["/map", "/tf_static"].contains(&topic) { LATCHED } else { "" };
            let metadata = [("offered_qos_profiles".to_owned(), quality.to_owned())].into();
            let channel =
                self.writer.add_channel(schema, topic, "cdr", &metadata).map_err(failure)?;
            self.channels.insert(topic.to_owned(), channel);
        }
        let (channel_id, now) = (self.channels[topic], self.now);
        let header = MessageHeader { channel_id, sequence: 0, log_time: now, publish_time: now };
        self.writer.write_to_known_channel(&header, &message.encode()?).map_err(failure)
    }
}

fn failure(error: mcap::McapError) -> io::Error {
    match error {
        mcap::McapError::Io(error) => error,
        other => io::Error::other(other),
    }
}

fn twist(motion: robot::Twist) -> Twist {
    Twist { linear: motion.linear.extend(0.0).into(), angular: [0.0, 0.0, motion.turn] }
}

fn laser_scan(header: Header, senses: Senses, tick: f64) -> Option<LaserScan> {
    let beams = Vec::from_iter(senses.beams()?);
    let (first, last) = (beams.first()?, beams.len() - 1);
    let step = beams.get(1).map_or(0.0, |second| angle::between(first.direction, second.direction));
    let angle_min = angle::of(first.direction);
    let ranges = beams
        .iter()
        .map(|it| if it.distance < it.reach { it.distance as f32 } else { f32::INFINITY });
    Some(LaserScan {
        header,
        angle_min: angle_min as f32,
        angle_max: (angle_min + step * last as f64) as f32,
        angle_increment: step as f32,
        scan_time: tick as f32,
        range_max: first.reach as f32,
        ranges: ranges.collect(),
        ..LaserScan::default()
    })
}

fn occupancy_grid(map: &Map) -> OccupancyGrid {
    let (size, [x, y, heading]) = ([map.width(), map.height()], map.origin());
    let places = (0..size[1]).flat_map(|row| (0..size[0]).map(move |column| (column, row)));
    let cells = places.map(|(column, row)| match map.cell(column.into(), row.into()) {
        Some(Cell::Free) => 0,
        Some(Cell::Occupied) => 100,
        _ => -1,
    });
    OccupancyGrid {
        header: Header { frame: "map".into(), ..Header::default() },
        loaded: Time::default(),
        resolution: map.resolution() as f32,
        size,
        origin: Placement::of(Pose::new(Vec2::new(x, y), heading)),
        cells: cells.collect(),
    }
}
