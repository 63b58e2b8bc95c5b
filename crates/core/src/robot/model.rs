//! Robot models: a named body with its sensors, which a scenario may then adjust.

use crate::api::task::Preset;
use crate::base::parameter::Settings;
use serde_json::{Value, json};

pub struct Model {
    pub name: &'static str,
    pub summary: &'static str,
    pub shell: Shell,
    /// What differs from the declared defaults.
    body: fn() -> Value,
    sensors: fn() -> Value,
    /// Sensors that it has only when they are asked for.
    extras: fn() -> Value,
}

/// What a model looks like. It changes nothing in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    /// A round plate that carries its parts in the open.
    Plate,
    /// A closed round case, with a lid and a brush.
    Vacuum,
    /// A hub of building bricks, between two large wheels.
    Bricks,
    /// A small white cube.
    Cube,
}

const BUILT: Model = Model {
    name: "home-built",
    summary: "A two-wheeled robot of your own, with an ultrasonic sensor and a bumper.",
    shell: Shell::Plate,
    body: || json!({ "radius": 0.1, "speed": 0.3 }),
    sensors: || {
        json!({
            "ultrasonic": { "range": 2, "noise": 0.01 },
            "bumper": {},
            "odometry": { "noise": 0.02, "bias": 0.005 },
        })
    },
    extras: || json!({}),
};

/// The first is the default.
pub const MODELS: &[Model] = &[
    Model {
        name: "puck",
        summary: "A small two-wheeled robot with perfect range sensors and no inertia.",
        shell: Shell::Plate,
        body: || json!({ "speed": 0.3 }),
        sensors: || json!({ "ranges": {}, "bumper": {} }),
        extras: || json!({}),
    },
    Model {
        name: "vacuum",
        summary: "A floor cleaner that sweeps its own width.",
        shell: Shell::Vacuum,
        body: || json!({ "radius": 0.175, "speed": 0.3, "acceleration": 1, "turn_acceleration": 10 }),
        sensors: || {
            json!({
                "ranges": { "noise": 0.01 },
                "bumper": {},
                "odometry": { "noise": 0.02, "bias": 0.005 },
                "compass": { "noise": 0.02 },
                "wall": { "noise": 0.002 },
                "dirt": {},
            })
        },
        extras: || json!({ "lidar": { "range": 8, "noise": 0.01 } }),
    },
    Model {
        name: "omni",
        summary: "A holonomic robot with a lidar.",
        shell: Shell::Plate,
        body: || json!({ "drive": "holonomic", "radius": 0.15, "acceleration": 2 }),
        sensors: || {
            json!({
                "ranges": {},
                "lidar": { "noise": 0.01 },
                "bumper": {},
                "odometry": { "noise": 0.02, "bias": 0.005 },
            })
        },
        extras: || json!({}),
    },
    Model {
        name: "scout",
        summary: "The hide-and-seek robot, with a camera, sonars and a radio.",
        shell: Shell::Plate,
        body: || json!({ "radius": 0.175 }),
        sensors: || {
            json!({
                "ranges": { "range": 3, "noise": 0.01 },
                "bumper": {},
                "odometry": { "noise": 0.02, "bias": 0.005 },
                "camera": {},
                "radio": {},
            })
        },
        extras: || json!({}),
    },
    Model {
        name: "nxt",
        summary: "The LEGO ball hunter, with an ultrasonic cone, a compass, touch and colour sensors, and a hatch.",
        shell: Shell::Bricks,
        body: || json!({ "radius": 0.11, "speed": 0.2, "turn_rate": 1.5 }),
        sensors: || {
            let degree = 1_f64.to_radians();
            json!({
                "ultrasonic": { "noise": 0.01, "dropout": 0.03 },
                "compass": { "noise": degree, "step": degree },
                "odometry": { "noise": 0.02, "bias": 0.005 },
                "bumper": {},
                "colour": {},
                "hatch": {},
            })
        },
        extras: || json!({}),
    },
    Model {
        name: "mote",
        summary: "A swarm robot that moves in any direction, with no inertia and no sensors of its own.",
        shell: Shell::Plate,
        body: || json!({ "drive": "holonomic", "speed": 0.45 }),
        sensors: || json!({}),
        extras: || json!({ "neighbours": { "noise": 0.002 } }),
    },
    Model {
        name: "rover",
        summary: "A classroom robot: two wheels with encoders, a gyro, two floor sensors, an ultrasonic sensor and a bumper.",
        shell: Shell::Bricks,
        body: || {
            json!({
                "outline": [[0.08, -0.07], [0.08, 0.07], [-0.08, 0.07], [-0.08, -0.07]],
                "radius": 0.107, "speed": 0.3, "turn_rate": 4, "acceleration": 1.5,
                "turn_acceleration": 25, "track": 0.112, "mass": 0.8, "slip": 0.002,
            })
        },
        sensors: || {
            json!({
                "ultrasonic": { "range": 2.5, "incidence": 60, "noise": 0.003 },
                "bumper": {},
                "encoders": { "bias": 0.001 },
                "gyro": {},
                "floor": {},
            })
        },
        extras: || json!({ "odometry": { "noise": 0.01, "bias": 0.002 } }),
    },
    Model {
        name: "spike",
        summary: "A driving base on a LEGO SPIKE Prime hub, with a distance sensor and a force sensor.",
        shell: Shell::Bricks,
        ..BUILT
    },
    Model {
        name: "pybricks",
        summary: "The same, on any LEGO hub that has Pybricks.",
        shell: Shell::Bricks,
        ..BUILT
    },
    BUILT,
    Model {
        name: "root",
        summary: "The iRobot Root, with a bumper.",
        shell: Shell::Plate,
        body: || json!({ "radius": 0.075, "speed": 0.1, "turn_rate": 1.9 }),
        sensors: || json!({ "bumper": {}, "odometry": { "noise": 0.02, "bias": 0.005 } }),
        extras: || json!({}),
    },
    Model {
        name: "create3",
        summary: "The iRobot Create 3, with a bumper.",
        shell: Shell::Vacuum,
        body: || {
            json!({
                "radius": 0.171, "speed": 0.306, "turn_rate": 2.6,
                "acceleration": 0.9, "turn_acceleration": 7.6,
            })
        },
        sensors: || json!({ "bumper": {}, "odometry": { "noise": 0.02, "bias": 0.002 } }),
        extras: || json!({}),
    },
    Model {
        name: "powered-up",
        summary: "A two-wheeled robot built on a LEGO Powered Up hub, with an ultrasonic sensor.",
        shell: Shell::Bricks,
        body: || json!({ "radius": 0.1, "speed": 0.3 }),
        sensors: || {
            json!({
                "ultrasonic": { "range": 2, "noise": 0.01 },
                "odometry": { "noise": 0.02, "bias": 0.005 },
            })
        },
        extras: || json!({}),
    },
    Model {
        name: "toio",
        summary: "The toio Core Cube, which reads its pose off a mat and feels a jolt.",
        shell: Shell::Cube,
        // The circle round its square body.
        body: || json!({ "radius": 0.0225, "speed": 0.324, "turn_rate": 24.3 }),
        sensors: || json!({ "bumper": {} }),
        extras: || json!({}),
    },
    Model {
        name: "roomba",
        summary: "The iRobot Roomba 600 or Create 2, with bumper, wall and dirt sensors.",
        shell: Shell::Vacuum,
        body: || {
            json!({
                "radius": 0.174, "speed": 0.5, "turn_rate": 4.25,
                "acceleration": 1, "turn_acceleration": 10,
            })
        },
        sensors: || {
            json!({
                "bumper": {},
                "odometry": { "noise": 0.02, "bias": 0.005 },
                "wall": { "noise": 0.002 },
                "dirt": {},
            })
        },
        extras: || json!({}),
    },
];

impl Model {
    pub fn body(&self) -> Settings {
        settings((self.body)())
    }

    /// Each sensor's settings, by its name.
    pub fn sensors(&self) -> Settings {
        settings((self.sensors)())
    }

    /// How it would be fitted with a sensor, whether or not that is one of its own.
    pub fn fitting(&self, sensor: &str) -> Settings {
        let mut fittings = [self.sensors, self.extras].into_iter().map(|all| all()[sensor].clone());
        settings(fittings.find(Value::is_object).unwrap_or_default())
    }
}

fn settings(object: Value) -> Settings {
    object.as_object().cloned().unwrap_or_default()
}

/// A scenario for each model of a real robot, under the model's name.
pub const PRESETS: &[Preset] = &[
    Preset { name: "spike", json: include_str!("presets/spike.json") },
    Preset { name: "pybricks", json: include_str!("presets/pybricks.json") },
    Preset { name: "home-built", json: include_str!("presets/home-built.json") },
    Preset { name: "root", json: include_str!("presets/root.json") },
    Preset { name: "create3", json: include_str!("presets/create3.json") },
    Preset { name: "powered-up", json: include_str!("presets/powered-up.json") },
    Preset { name: "toio", json: include_str!("presets/toio.json") },
    Preset { name: "nxt", json: include_str!("presets/nxt.json") },
    Preset { name: "roomba", json: include_str!("presets/roomba.json") },
];
