//! The toio Core Cube. On a mat it reads its own pose, and off one it is reckoned from its commands.

pub mod firmware;
pub mod wire;

use super::make::Make;
use super::protocol::{Known, PING, Pace, Packet, Protocol, Timer};
use super::reckoning::{MOTOR_LAG, Motion, Wheels};
use crate::geometry::{Pose, Vec2};
use crate::robot::sensors::BUMPER;
use wire::{FASTEST, MAT_UNIT, Notice, Request, SLOWEST, SPEED_STEP};

/// Hundredths of a second that each command lasts, and between positions.
const DURATION: u8 = 25;
const POSITION_INTERVAL: u8 = 5;
/// Seconds for a command to get there and a report to get back.
const ROUND_TRIP: f64 = 0.05;
/// The middles of the mats that are sold. They all have the same y.
const MAT_CENTRES: ([f64; 3], f64) = ([250.0, 750.0, 1255.0], 250.0);

#[derive(Default)]
pub struct Cube {
    is_configured: bool,
    ping: Timer,
    has_collided: bool,
}

impl Protocol for Cube {
    fn receive(&mut self, now: f64, packet: &Packet, known: &mut Known) -> bool {
        let Some(notice) = Notice::decode(packet) else {
            return false;
        };
        known.recognise(Make::Toio);
        known.is_ready = true;
        known.telemetry.parts.set(&BUMPER, true);
        match notice {
            Notice::Position { x, y, angle } => {
                known.reckoning.fix(on_mat(x, y, angle), now - ROUND_TRIP - MOTOR_LAG);
                known.telemetry.is_measured = true;
            }
            Notice::OffMat => {
                if std::mem::take(&mut known.telemetry.is_measured) {
                    known.alarm = Some("left its mat");
                }
            }
            // A jolt has no direction, and is over at once.
            Notice::Motion { has_collided, .. } => {
                let was_felt = std::mem::replace(&mut self.has_collided, has_collided);
                known.telemetry.bumps += u32::from(has_collided && !was_felt);
            }
            Notice::Battery { percent } => known.battery = Some(format!("{percent}%")),
        }
        true
    }

    fn ask(&mut self, now: f64, _: &mut Known) -> Option<Packet> {
        if !std::mem::replace(&mut self.is_configured, true) {
            return Some(Request::PositionsEvery(POSITION_INTERVAL).packet());
        }
        self.ping.is_due(now, PING).then(|| Request::Motion.packet())
    }

    fn period(&self) -> f64 {
        0.05
    }

    fn drive(&mut self, _: f64, pace: &Pace, _: &Known) -> (Motion, Vec<Packet>) {
        // Slower than a wheel can turn, it goes in pulses, as what is owed builds up.
        let speeds = pace.levels(SPEED_STEP, FASTEST.into()).map(|level| match level.abs() {
            SLOWEST.. => level,
            slow if 2 * slow >= SLOWEST => SLOWEST * level.signum(),
            _ => 0,
        });
        let motion = Motion::Speeds(Wheels::from(speeds.map(f64::from)) * SPEED_STEP);
        (motion, vec![Request::Motor { speeds, duration: Some(DURATION) }.packet()])
    }

    fn stop(&mut self, _: &Known) -> Vec<Packet> {
        vec![Request::Motor { speeds: [0; 2], duration: None }.packet()]
    }

    fn limit(&self, _: &Known) -> Option<&'static str> {
        Some("stops by itself within a quarter of a second")
    }
}

/// From the centre of whichever mat this is, with y up and angles anticlockwise.
fn on_mat(x: u16, y: u16, angle: u16) -> Pose {
    let across = MAT_CENTRES.0.map(|centre| f64::from(x) - centre);
    let across = across.into_iter().min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default();
    let position = Vec2::new(across, MAT_CENTRES.1 - f64::from(y)) * MAT_UNIT;
    Pose::new(position, -f64::from(angle).to_radians())
}
