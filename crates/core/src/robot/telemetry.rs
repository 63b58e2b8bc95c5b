//! What a real robot tells a run on each tick, and what the run asks of it.

use super::Twist;
use super::sensors::{COLOUR, HATCH, ULTRASONIC};
use crate::world::geometry::{Pose, Vec2, angle};
use serde::{Deserialize, Serialize};

/// The part that counts grains of dirt, for any task's sensor of this name.
pub const DIRT_DETECTOR: &str = "dirt";

/// The parts that can be real, in the order of their bits. Recordings hold those bits, so a new
/// part goes at the end. There is room for 31.
const PARTS: &[&str] =
    &["odometry", "compass", "bumper", "ultrasonic", "colour", "wall", DIRT_DETECTOR, "hatch"];

/// The parts that a robot really has. Any other sensor is virtual: it is worked out in the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(u32);

impl Parts {
    pub fn has(self, sensor: &str) -> bool {
        self.0 & Self::bit(sensor) != 0
    }

    pub fn set(&mut self, sensor: &str, is_real: bool) {
        let bit = Self::bit(sensor);
        self.0 = if is_real { self.0 | bit } else { self.0 & !bit };
    }

    /// A virtual hatch catches only simulated balls, so a robot that has one must look for those,
    /// with virtual eyes and ears.
    pub fn in_use(mut self, wants_hatch: bool) -> Self {
        if wants_hatch && !self.has(HATCH.name) {
            self.set(ULTRASONIC.name, false);
            self.set(COLOUR.name, false);
        }
        self
    }

    fn bit(sensor: &str) -> u32 {
        PARTS.iter().position(|part| *part == sensor).map_or(0, |index| 1 << index)
    }
}

/// All that is known of a real robot. Events are counted, so that only the newest of these matters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Telemetry {
    pub parts: Parts,
    /// Whether the poses are read off a mat, from its centre. Otherwise only their changes count.
    pub is_measured: bool,
    /// Where it last said that it was.
    pub pose: Pose,
    /// Where it will be once it has done all that it has been asked since.
    pub ahead: Pose,
    pub bumps: u32,
    /// The bearing of the last bump.
    pub bearing: f64,
    pub is_pressed: bool,
    /// Less the way that it has driven since the echo was heard.
    pub echo: Option<f64>,
    /// How far it has driven and turned since then.
    pub echo_drive: f64,
    pub echo_turn: f64,
    pub sees_wall: bool,
    pub wall: Option<f64>,
    /// Grains in all.
    pub dirt: u32,
}

/// One tick's input for one real robot: its telemetry, and what the user allows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    pub telemetry: Telemetry,
    /// The share of its top speed that it may use: 0 while it is disarmed.
    pub cap: f64,
    /// Shares of that speed and of the turn rate, while it is driven by hand.
    pub hand: Option<[f64; 2]>,
    /// Whether the arena's walls stop it, as a fence. Otherwise they stand for real ones.
    pub is_fenced: bool,
}

/// What the run asks of a real robot for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Demand {
    pub speed: f64,
    pub turn: f64,
    pub closes_hatch: bool,
    pub sweeps: bool,
    /// It holds until the robot has been disarmed, so that no tick's failure can go unheard.
    pub failure: Option<Failure>,
}

/// What has gone wrong in a run that must stop every real robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    Script,
    NotANumber,
}

/// A [`Sample`] in whole numbers. A run only ever sees this, so a recording of it is exact.
pub type Row = [i32; COLUMNS.len()];

/// The column that is 0 while a robot is disarmed.
pub const CAP: usize = 0;

/// Each column's name, and how many counts make one metre, radian or whole.
pub const COLUMNS: [(&str, f64); 22] = [
    ("cap", 100.0),
    ("by_hand", 1.0),
    ("hand_speed", 100.0),
    ("hand_turn", 100.0),
    ("fenced", 1.0),
    ("parts", 1.0),
    ("measured", 1.0),
    ("x", FINE),
    ("y", FINE),
    ("heading", FINE),
    ("ahead_x", FINE),
    ("ahead_y", FINE),
    ("ahead_heading", FINE),
    ("bumps", 1.0),
    ("bump_bearing", 100.0),
    ("pressed", 1.0),
    ("echo", 1000.0),
    ("echo_drive", 1000.0),
    ("echo_turn", 100.0),
    ("sees_wall", 1.0),
    ("wall", 1000.0),
    ("dirt", 1.0),
];
pub const FINE: f64 = 10_000.0;
/// Stands for a range at which nothing is seen.
const NOTHING: f64 = -1.0;

impl Sample {
    pub fn to_row(self) -> Row {
        let Telemetry { pose, ahead, .. } = self.telemetry;
        let (seen, [speed, turn]) = (self.telemetry, self.hand.unwrap_or_default());
        let values: [f64; COLUMNS.len()] = [
            self.cap,
            self.hand.is_some().into(),
            speed,
            turn,
            self.is_fenced.into(),
            seen.parts.0.into(),
            seen.is_measured.into(),
            pose.position.x,
            pose.position.y,
            pose.heading(),
            ahead.position.x,
            ahead.position.y,
            ahead.heading(),
            seen.bumps.into(),
            seen.bearing,
            seen.is_pressed.into(),
            seen.echo.unwrap_or(NOTHING),
            seen.echo_drive,
            seen.echo_turn,
            seen.sees_wall.into(),
            seen.wall.unwrap_or(NOTHING),
            seen.dirt.into(),
        ];
        std::array::from_fn(|column| (values[column] * COLUMNS[column].1).round() as i32)
    }

    /// Any row makes a sample that is safe to run.
    pub fn from_row(row: &Row) -> Self {
        let values: [f64; COLUMNS.len()] =
            std::array::from_fn(|column| f64::from(row[column]) / COLUMNS[column].1);
        let [cap, by_hand, speed, turn, fenced, parts, measured, readings @ ..] = values;
        let [x, y, heading, ahead_x, ahead_y, ahead_heading, readings @ ..] = readings;
        let [bumps, bearing, pressed, echo, echo_drive, echo_turn, sees_wall, wall, dirt] =
            readings;
        let range = |range: f64| (range >= 0.0).then_some(range);
        Self {
            cap: cap.clamp(0.0, 1.0),
            hand: (by_hand != 0.0).then(|| [speed, turn].map(|share| share.clamp(-1.0, 1.0))),
            is_fenced: fenced != 0.0,
            telemetry: Telemetry {
                parts: Parts(parts as u32),
                is_measured: measured != 0.0,
                pose: Pose::new(Vec2::new(x, y), heading),
                ahead: Pose::new(Vec2::new(ahead_x, ahead_y), ahead_heading),
                bumps: bumps as u32,
                bearing: angle::wrap(bearing),
                is_pressed: pressed != 0.0,
                echo: range(echo),
                echo_drive,
                echo_turn,
                sees_wall: sees_wall != 0.0,
                wall: range(wall),
                dirt: dirt as u32,
            },
        }
    }
}

impl Demand {
    pub fn twist(&self) -> Twist {
        Twist::new(self.speed, self.turn)
    }

    /// To stand still, with the hatch as it is.
    pub fn standing(&self) -> Self {
        Self { closes_hatch: self.closes_hatch, ..Self::default() }
    }
}
