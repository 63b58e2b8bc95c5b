//! What a robot looks like from above: its shell, its wheels, and the sensors that it is fitted with.

use super::BodyLook;
use botyard_core::base::parameter::{Settings, as_number};
use botyard_core::robot::model::Shell;
use botyard_core::robot::sensors::{BUMPER, CAMERA, LIDAR, RANGES, Sensor, ULTRASONIC};
use botyard_core::simulation::group::RobotGroup;
use botyard_core::world::geometry::angle;
use botyard_core::{Pose, Vec2};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// More sonars than this would run together.
const MOST_SONARS: f64 = 16.0;

/// A dot, a line with round ends, or a polygon with round corners. It is in the robot's own frame,
/// and measured in radii.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub points: Vec<[f32; 2]>,
    pub width: f64,
    pub is_filled: bool,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    /// The robot's own colour.
    Own,
    /// That, with the floor showing through.
    Glass,
    Case,
    Tyre,
    Lens,
}

/// From the bottom up. The first is the whole body, which casts the shadow.
pub fn sprite(group: &RobotGroup, shell: Shell, fitted: &Settings) -> Vec<Part> {
    let (radius, footprint) = (group.chassis.radius, &group.build.footprint);
    let (mut sprite, look) = (Sprite(Vec::new()), BodyLook::new(&group.chassis, &group.build));
    let in_radii = |points: &[[f64; 2]]| {
        Vec::from_iter(points.iter().map(|&point| (Vec2::from(point) / radius).to_array()))
    };
    let wheels = |sprite: &mut Sprite, reach: f64| {
        for wheel in &look.wheels {
            let [x, y] = (Vec2::from(wheel[0]).midpoint(wheel[2].into()) / radius).to_array();
            let y = y.clamp(-reach, reach);
            sprite.line(Tone::Tyre, 0.26, &[[x - 0.24, y], [x + 0.24, y]]);
        }
    };
    let shell = if footprint.is_disc() { shell } else { Shell::Bricks };
    match shell {
        Shell::Plate => {
            sprite.dot(Tone::Tyre, 2.0, [0.0, 0.0]);
            sprite.dot(Tone::Own, 1.86, [0.0, 0.0]);
            wheels(&mut sprite, 0.74);
            sprite.polygon(Tone::Case, 0.2, &[[0.5, 0.0], [-0.42, 0.34], [-0.42, -0.34]]);
        }
        Shell::Vacuum => {
            sprite.dot(Tone::Tyre, 2.0, [0.0, 0.0]);
            sprite.dot(Tone::Case, 1.84, [0.0, 0.0]);
            sprite.arc(Tone::Own, 0.2, 0.74, 0.0, 1.2);
            sprite.arc(Tone::Tyre, 0.06, 0.7, TAU / 2.0, 0.6);
            sprite.dot(Tone::Own, 0.86, [-0.05, 0.0]);
            sprite.dot(Tone::Case, 0.3, [-0.05, 0.0]);
            for bristle in [[1.16, -0.5], [0.9, -0.92], [0.5, -1.08]] {
                sprite.line(Tone::Tyre, 0.05, &[[0.68, -0.64], bristle]);
            }
        }
        Shell::Bricks => {
            let outline = in_radii(&look.outline);
            sprite.polygon(Tone::Glass, 0.0, &outline);
            sprite.line(Tone::Own, 0.07, &[&outline[..], &outline[..1]].concat());
            wheels(&mut sprite, if footprint.is_disc() { 0.74 } else { 1.5 });
            sprite.hub(footprint.depth(Vec2::ZERO).max(0.3 * radius) / radius);
        }
        Shell::Cube => {
            let square = |half: f64| [[half, half], [-half, half], [-half, -half], [half, -half]];
            sprite.polygon(Tone::Tyre, 0.26, &square(0.6));
            sprite.polygon(Tone::Case, 0.18, &square(0.58));
            square(0.26).into_iter().for_each(|[x, y]| sprite.dot(Tone::Own, 0.3, [x - 0.1, y]));
            sprite.line(Tone::Own, 0.14, &[[0.54, -0.42], [0.54, 0.42]]);
        }
    }

    let setting = |sensor: &Sensor, name: &str| as_number(fitted.get(sensor.name)?.get(name)?);
    let mount = |sensor: &Sensor| {
        let share = Vec2::new(setting(sensor, "mount_ahead")?, setting(sensor, "mount_left")?);
        let place = footprint.keep_inside(share * radius) / radius;
        Some(Pose::new(place, setting(sensor, "mount_angle")?))
    };
    if shell == Shell::Plate && fitted.contains_key(BUMPER.name) {
        sprite.arc(Tone::Tyre, 0.16, 0.92, 0.0, 0.8);
    }
    let sonars = setting(&RANGES, "rays").filter(|&it| it <= MOST_SONARS && shell == Shell::Plate);
    for ray in 0..sonars.unwrap_or_default() as u32 {
        let way = angle::direction(TAU * f64::from(ray) / sonars.unwrap_or(1.0));
        sprite.dot(Tone::Lens, 0.14, (0.88 * way).to_array());
    }
    if fitted.contains_key(LIDAR.name) {
        sprite.dot(Tone::Tyre, 0.56, [-0.1, 0.0]);
        sprite.dot(Tone::Lens, 0.2, [0.02, 0.0]);
    }
    if let Some(mount) = mount(&CAMERA).filter(|_| shell != Shell::Cube) {
        let at = |x: f64| mount.point_to_world(Vec2::X * x).to_array();
        sprite.line(Tone::Tyre, 0.46, &[at(0.42), at(0.74)]);
        sprite.dot(Tone::Lens, 0.28, at(0.74));
    }
    if let Some(mount) = mount(&ULTRASONIC) {
        for side in [-0.3, 0.3] {
            let eye = |x: f64| mount.point_to_world(Vec2::new(x, side)).to_array();
            sprite.dot(Tone::Tyre, 0.32, eye(-0.14));
            sprite.dot(Tone::Case, 0.23, eye(-0.14));
            sprite.dot(Tone::Tyre, 0.12, eye(-0.09));
        }
    }
    sprite.0
}

struct Sprite(Vec<Part>);

impl Sprite {
    fn add(&mut self, tone: Tone, width: f64, points: &[[f64; 2]], is_filled: bool) {
        let points = points.iter().map(|point| point.map(|it| it as f32)).collect();
        self.0.push(Part { points, width, is_filled, tone });
    }

    fn dot(&mut self, tone: Tone, width: f64, centre: [f64; 2]) {
        self.add(tone, width, &[centre], true);
    }

    fn line(&mut self, tone: Tone, width: f64, points: &[[f64; 2]]) {
        self.add(tone, width, points, false);
    }

    fn polygon(&mut self, tone: Tone, rounding: f64, corners: &[[f64; 2]]) {
        self.add(tone, rounding, &[corners, &corners[..1]].concat(), true);
    }

    /// It reaches this far each way from a bearing.
    fn arc(&mut self, tone: Tone, width: f64, radius: f64, bearing: f64, reach: f64) {
        let point = |step: i32| radius * angle::direction(bearing + reach * f64::from(step) / 6.0);
        self.line(tone, width, &Vec::from_iter((-6..=6).map(|step| point(step).to_array())));
    }

    /// A case with an arrow on it, within this distance of the centre.
    fn hub(&mut self, room: f64) {
        let sized = |points: &[[f64; 2]]| {
            Vec::from_iter(points.iter().map(|point| point.map(|it| it * room)))
        };
        let case = sized(&[[0.4, 0.44], [-0.78, 0.44], [-0.78, -0.44], [0.4, -0.44]]);
        self.polygon(Tone::Tyre, 0.3 * room, &case);
        self.polygon(Tone::Case, 0.22 * room, &case);
        self.polygon(Tone::Own, 0.1 * room, &sized(&[[0.3, 0.0], [-0.22, 0.32], [-0.22, -0.32]]));
        self.line(Tone::Own, 0.2 * room, &sized(&[[-0.2, 0.0], [-0.6, 0.0]]));
    }
}
