//! What an explorer has learnt so far.

use crate::algorithms::occupancy::OccupancyMap;
use crate::algorithms::path_following::Pilot;
use crate::algorithms::slam::{Anchored, Slam};
use crate::api::Senses;
use crate::robot::sensors::Scanner;
use crate::tasks::coverage::traffic::Beacon;
use crate::world::geometry::{Mask, Pose, Vec2, angle, polygon};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Its trail has a point each time it has gone this many radii.
const TRAIL_STEP: f64 = 1.0 / 8.0;
/// While it scouts by SLAM, it keeps the scans of one tick in so many.
const KEPT_SCANS: usize = 4;
/// Keyframes that are looked through for one that its map knows.
const SEARCHED: usize = 64;

#[derive(Clone, Debug)]
pub struct Memory {
    pub dock: Vec2,
    pub map: OccupancyMap,
    pilot: Pilot,
    scanner: Scanner,
    /// Where it was when it last used a scan, and likewise each other robot that shares its SLAM.
    scanned_at: Vec<Vec2>,
    ticks: usize,
    /// What it needs to make its map again. It keeps no more once it has settled that.
    kept: Arc<Vec<KeptScan>>,
    /// Its place on the last tick of scouting, and where SLAM had that.
    last_place: Option<(Anchored, Vec2)>,
    /// Where SLAM had each keyframe when the map was settled.
    keyframes: Vec<Pose>,
    /// The keyframe that SLAM last went by, and the nearest of those to it.
    nearest: [usize; 2],
    trail: Vec<Vec2>,
    /// Where the other cleaners were first heard from.
    other_docks: BTreeMap<u32, Vec2>,
}

#[derive(Clone, Debug)]
struct KeptScan {
    place: Anchored,
    ranges: Arc<[f32]>,
    /// Where the other cleaners were, in the frame of the one that took it.
    cleaners: Arc<[Vec2]>,
}

impl Memory {
    pub fn new(dock: Vec2, pilot: Pilot, scanner: Scanner, most_cells: usize) -> Self {
        Self {
            dock,
            map: OccupancyMap::new(dock, pilot.chassis.radius, most_cells),
            pilot,
            scanner,
            scanned_at: Vec::new(),
            ticks: 0,
            kept: Arc::default(),
            last_place: None,
            keyframes: Vec::new(),
            nearest: [0; 2],
            trail: vec![dock],
            other_docks: BTreeMap::new(),
        }
    }

    /// Takes in a tick's readings, and the scan too if the robot has gone `stride` radii since the last.
    pub fn note(&mut self, pose: Pose, senses: &Senses, stride: f64) {
        let (here, radius) = (pose.position, self.pilot.chassis.radius);
        let others = || senses.packets().iter().filter_map(Beacon::decode);
        for other in others() {
            self.other_docks.entry(other.id).or_insert(other.position());
        }
        let margin = self.margin();
        let is_cleaner = |point: Vec2| {
            others().any(|other| other.position().distance(point) < other.radius + margin)
        };

        let mappers = senses.other_mappers().filter_map(|it| Some((it.slam_pose()?, it)));
        let team = [(pose, *senses)].into_iter().chain(mappers);
        self.scanned_at.resize(team.clone().count(), self.dock);
        let will_remap = self.keyframes.is_empty() && senses.steering_slam().is_some();
        let keeps_scans = will_remap && self.ticks.is_multiple_of(KEPT_SCANS);
        for (index, (from, readings)) in team.clone().enumerate() {
            if from.position.distance(self.scanned_at[index]) < stride * radius {
                continue;
            }
            self.scanned_at[index] = from.position;
            let places = team.clone().map(|it| it.0.position);
            let mates = Vec::from_iter(places.filter(|&it| it != from.position));
            let is_mate = |point: Vec2| mates.iter().any(|it| it.distance(point) < radius + margin);
            let moves = |point| is_mate(point) || (index == 0 && is_cleaner(point));
            self.map.add_scan(from, &self.scanner, readings.lidar(), moves);
            if let Some(place) = readings.slam_place().filter(|_| keeps_scans) {
                let cleaners = mates.iter().map(|&mate| from.point_to_local(mate)).collect();
                let scan = KeptScan { place, ranges: readings.lidar().into(), cleaners };
                Arc::make_mut(&mut self.kept).push(scan);
            }
        }
        self.ticks += 1;
        let touched =
            senses.bump().map(|bearing| pose.point_to_world(angle::direction(bearing) * radius));
        touched.filter(|&point| !is_cleaner(point)).inspect(|&point| self.map.add_touch(point));
        if self.trail.last().is_some_and(|last| last.distance(here) >= TRAIL_STEP * radius) {
            self.trail.push(here);
        }
    }

    /// Makes its map again if closing a loop has just moved the robot by more than its radius, and
    /// says whether it has.
    pub fn follow_loop_closure(&mut self, senses: &Senses) -> bool {
        let Some((slam, place)) = senses.steering_slam().zip(senses.slam_place()) else {
            return false;
        };
        let before = self.last_place.replace((place, slam.pose(place).position));
        let has_moved = before
            .is_some_and(|(place, was)| slam.pose(place).position.distance(was) > self.map.radius);
        if has_moved {
            self.remap(slam);
        }
        has_moved
    }

    /// Makes the map that it will sweep by. Gives its place on that, or `None` if it does not steer by SLAM.
    pub fn settle(&mut self, senses: &Senses) -> Option<Vec2> {
        let slam = senses.steering_slam()?;
        self.keyframes = slam.graph.poses.clone();
        self.remap(slam);
        Some(senses.slam_pose()?.position)
    }

    /// Lays each scan of its scouting where SLAM now puts it.
    fn remap(&mut self, slam: &Slam) {
        let reach = self.pilot.chassis.radius + self.margin();
        self.map = OccupancyMap::new(self.dock, self.map.radius, self.map.most_cells);
        for KeptScan { place, ranges, cleaners } in self.kept.iter() {
            let from = slam.pose(*place);
            let moves =
                |point| cleaners.iter().any(|it| it.distance(from.point_to_local(point)) < reach);
            self.map.add_scan(from, &self.scanner, ranges, moves);
        }
    }

    /// Takes a pose from SLAM's frame to that of its own map. SLAM goes on mending its graph, while
    /// that map and the plans on it stay put, so it goes by a keyframe that both know. That is the
    /// nearest by the graph, since one behind a wall may have drifted another way.
    pub fn on_own_map(&mut self, pose: Pose, senses: &Senses) -> Pose {
        let slam = senses.steering_slam().filter(|_| !self.keyframes.is_empty());
        let Some((slam, place)) = slam.zip(senses.slam_place()) else {
            return pose;
        };
        if self.nearest[0] != place.keyframe {
            let mut near = slam.graph.nearest(place.keyframe).take(SEARCHED).map(|it| it.0);
            let known = near.find(|&keyframe| keyframe < self.keyframes.len());
            self.nearest = [place.keyframe, known.unwrap_or(self.nearest[1])];
        }
        self.keyframes[self.nearest[1]].then(slam.graph.poses[self.nearest[1]].seeing(pose))
    }

    /// How far outside a cleaner it may seem to be: a beacon is rounded and a tick old, and a
    /// reading is noisy.
    fn margin(&self) -> f64 {
        0.01 + 2.0 * self.longest_step() + 4.0 * self.scanner.noise
    }

    pub fn mark_swept(&self, mask: &mut Mask) {
        let radius = self.pilot.chassis.radius;
        // A longer leg is where it was carried.
        let driven =
            polygon::legs(&self.trail).filter(|leg| leg.length() < radius + self.longest_step());
        driven.for_each(|leg| mask.stroke(leg, radius));
    }

    /// Marks the floor that is nearer to another cleaner's dock, if that one can get to it.
    pub fn mark_others_floor(&self, mask: &mut Mask, is_connected: impl Fn(Vec2) -> bool) {
        let reach = 2.0 * mask.grid().bounds().size().length();
        for &other in self.other_docks.values().filter(|&&dock| is_connected(dock)) {
            let facing = (other - self.dock).normalize_or_zero();
            let border = Pose { position: other.midpoint(self.dock), facing };
            let beyond = [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)];
            mask.fill(&[beyond
                .map(|corner| border.point_to_world(Vec2::from(corner) * reach))
                .into()]);
        }
    }

    fn longest_step(&self) -> f64 {
        self.pilot.chassis.speed * self.pilot.tick
    }
}
