//! The toio Core Cube. On a mat it reads its own pose, and off one it is reckoned from its commands.

pub mod firmware;
pub mod wire;

use crate::emulator::emulated;
use crate::make::{Family, Make};
use crate::protocol::{PING, Pace, Packet, Protocol, RobotState, Timer};
use crate::reckoning::{MOTOR_LAG, Motion, Wheels};
use botyard_core::robot::sensors::BUMPER;
use botyard_core::world::geometry::{Pose, Vec2};
use wire::{FASTEST, MAT_UNIT, MATS, Notice, Request, SLOWEST, SPEED_STEP, Version};

pub const TOIO: Make = Make {
    title: "toio",
    model: "toio",
    family: FAMILY,
    track: 0.0266,
    top_speed: 0.324,
    feels_a_touch: false,
    build: None,
    firmware: emulated(|| Box::<firmware::Cube>::default()),
    wear: Make::USUAL_WEAR,
};

pub const FAMILY: Family = Family {
    name: "toio",
    gatt: Some(&wire::GATT),
    protocol: || Box::<Cube>::default(),
    delay: [0.015, 0.04],
    losses: [0.02, 0.02],
};

/// Hundredths of a second that each command lasts, and between positions.
const DURATION: u8 = 25;
const POSITION_INTERVAL: u8 = 5;
/// Seconds for a command to get there and a report to get back.
const ROUND_TRIP: f64 = 0.05;
/// The first version, and the slowest and the fastest speed that it takes.
const FIRST: (Version, [i16; 2]) = ([2, 0], [10, 100]);
/// From this version on, it can be asked for its motion, and told how often to give its position.
const ASKABLE: Version = [2, 2];
/// A cube's centre can be this many units past the edge of a mat while its sensor is still on it.
const OVERHANG: f64 = 20.0;

#[derive(Default)]
pub struct Cube {
    version: Option<Version>,
    is_configured: bool,
    ping: Timer,
    has_asked_version: bool,
    /// The middle of the mat that it was last on.
    centre: Option<Vec2>,
    has_collided: bool,
}

impl Protocol for Cube {
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let Some(notice) = Notice::decode(packet) else {
            return false;
        };
        state.recognise(TOIO);
        state.telemetry.parts.set(BUMPER.name, true);
        match notice {
            Notice::Position { x, y, angle } => {
                state.reckoning.fix(self.on_mat(x, y, angle), now - ROUND_TRIP - MOTOR_LAG);
                state.telemetry.is_measured = true;
            }
            Notice::OffMat => {
                if std::mem::take(&mut state.telemetry.is_measured) {
                    state.alarm = Some("left its mat");
                }
            }
            // A jolt has no direction, and is over at once.
            Notice::Motion { has_collided, .. } => {
                let was_felt = std::mem::replace(&mut self.has_collided, has_collided);
                state.telemetry.bumps += u32::from(has_collided && !was_felt);
            }
            Notice::Battery { percent } => state.battery = Some(format!("{percent}%")),
            Notice::Version(version @ [major, minor]) => {
                self.version = Some(version);
                state.notes.insert("Protocol", format!("{major}.{minor}"));
            }
        }
        let strange = self.version.filter(|version| version[0] != FIRST.0[0]);
        state.is_ready = strange.is_none();
        state.obstacle = strange.map(|[major, minor]| {
            format!(
                "it speaks version {major}.{minor} of toio's protocol, and only 2 is known here"
            )
        });
        true
    }

    fn ask(&mut self, now: f64, _: &mut RobotState) -> Option<Packet> {
        let is_askable = self.version.map(|version| version >= ASKABLE);
        if is_askable == Some(true) && !std::mem::replace(&mut self.is_configured, true) {
            return Some(Request::PositionsEvery(POSITION_INTERVAL).packet());
        }
        self.ping.is_due(now, PING).then(|| {
            // Until it gives its version, the two questions take turns.
            self.has_asked_version = !is_askable.unwrap_or(self.has_asked_version);
            if self.has_asked_version { Request::Version } else { Request::Motion }.packet()
        })
    }

    fn period(&self) -> f64 {
        0.05
    }

    fn drive(&mut self, _: f64, pace: &Pace, _: &RobotState) -> (Motion, Vec<Packet>) {
        let [slowest, fastest] =
            if self.version > Some(FIRST.0) { [SLOWEST, FASTEST] } else { FIRST.1 };
        // Slower than a wheel can turn, it goes in pulses, as what is owed builds up.
        let speeds = pace.levels(SPEED_STEP, fastest.into()).map(|level| match level.abs() {
            fast if fast >= slowest => level,
            slow if 2 * slow >= slowest => slowest * level.signum(),
            _ => 0,
        });
        let motion = Motion::Speeds(Wheels::from(speeds.map(f64::from)) * SPEED_STEP);
        (motion, vec![Request::Motor { speeds, duration: Some(DURATION) }.packet()])
    }

    fn stop(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![Request::Motor { speeds: [0; 2], duration: None }.packet()]
    }

    fn leave(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![Request::Version.packet()]
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        Some("stops by itself within a quarter of a second")
    }
}

impl Cube {
    /// From the centre of whichever mat this is, with y up and angles anticlockwise. On a mat that
    /// is not known, the centre is where the cube was first seen.
    fn on_mat(&mut self, x: u16, y: u16, angle: u16) -> Pose {
        let point = |at: [u16; 2]| Vec2::from(at.map(f64::from));
        let (here, mats) = (point([x, y]), MATS.map(|corners| corners.map(point)));
        let gaps =
            mats.map(|[low, high]| (here.distance(here.clamp(low, high)), (low + high) / 2.0));
        let nearest = gaps.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        self.centre = nearest.filter(|mat| mat.0 <= OVERHANG).map(|mat| mat.1).or(self.centre);
        let offset = here - *self.centre.get_or_insert(here);
        Pose::new(Vec2::new(offset.x, -offset.y) * MAT_UNIT, -f64::from(angle).to_radians())
    }
}
