//! A Roomba 600 or Create 2, in Safe mode. It has no limit of any kind: its last speed holds for ever.

pub mod firmware;
pub mod wire;

use crate::emulator::emulated;
use crate::make::{Family, Make};
use crate::protocol::{CRAWL, Pace, Packet, Protocol, RobotState, Stream, Timer};
use crate::reckoning::{MOTOR_LAG, Motion, Wheels};
use botyard_core::robot::sensors::{BUMPER, ODOMETRY, WALL};
use botyard_core::robot::telemetry::DIRT_DETECTOR;
use wire::{CLIFFS, COUNT, ENCODERS, Frame, PASSIVE, Request, SAFE, SPEED_STEP};

pub const ROOMBA: Make = Make {
    title: "Roomba",
    model: "roomba",
    family: FAMILY,
    track: 0.235,
    top_speed: 0.5,
    feels_a_touch: true,
    build: None,
    firmware: emulated(|| Box::<firmware::Roomba>::default()),
    wear: Make::USUAL_WEAR,
};

pub const FAMILY: Family = Family {
    name: "Roomba",
    gatt: None,
    protocol: || Box::<Roomba>::default(),
    delay: [0.005, 0.02],
    losses: [0.0, 0.02],
};

/// Bumps, cliffs, dirt, mode, encoders, the light bumper, and the battery.
pub const STREAMED: [u8; 13] = [7, 9, 10, 11, 12, 15, 35, 43, 44, 45, 22, 25, 26];
/// Seconds for a change of mode to take, and between attempts to start the stream.
pub const SETTLING: f64 = 0.1;
const RETRY: f64 = 1.0;
/// Seconds for a command to get there and a frame to get back.
const ROUND_TRIP: f64 = 0.03;
/// Its light bumper says only that a wall is on its right, at about this many metres.
const WALL_DISTANCE: f64 = 0.03;
const RIGHTMOST_LIGHT: i32 = 1 << 5;

#[derive(Default)]
pub struct Roomba {
    stream: Stream,
    has_flushed: bool,
    heard_at: Option<f64>,
    starting: Timer,
    /// When it was started, until its stream has been asked for.
    started_at: Option<f64>,
    /// Some report their mode one too high. It is learnt just after a start, when that is Passive.
    mode_offset: Option<i32>,
    may_learn_at: f64,
    is_safe: bool,
    /// When Safe mode was asked for, while it has not come.
    safe_asked_at: Option<f64>,
    counts: Option<[i32; 2]>,
    travel: Wheels,
    are_brushes_on: bool,
}

impl Protocol for Roomba {
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let frames = self.stream.push(&packet.bytes, |bytes| Frame::cut(bytes, &STREAMED));
        for frame in &frames {
            state.recognise(ROOMBA);
            self.heard_at = Some(now);
            self.note_mode(now, frame.get(wire::MODE), state);
            self.count(now, frame, state);
            feel(frame, state);
        }
        !frames.is_empty()
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        let is_streaming = self.heard_at.is_some_and(|then| now - then < RETRY);
        let needs_start = !is_streaming || self.mode_offset.is_none();
        let request = if self.started_at.take_if(|then| now - *then >= SETTLING).is_some() {
            self.may_learn_at = now + SETTLING;
            Request::Stream(STREAMED.into())
        } else if needs_start && self.starting.is_due(now, RETRY) {
            (self.started_at, self.may_learn_at) = (Some(now), f64::INFINITY);
            (self.is_safe, self.counts) = (false, None);
            Request::Start
        } else if state.is_armed && !self.is_safe && self.safe_asked_at.is_none() {
            // It neither sleeps nor charges in Safe mode, so that waits until it is armed.
            self.safe_asked_at = Some(now);
            Request::Safe
        } else if state.is_armed && self.is_safe && self.are_brushes_on != state.demand.sweeps {
            self.are_brushes_on = state.demand.sweeps;
            Request::Brushes(self.are_brushes_on)
        } else {
            return None;
        };
        Some(request.packet())
    }

    fn period(&self) -> f64 {
        0.05
    }

    fn drive(&mut self, _: f64, pace: &Pace, _: &RobotState) -> (Motion, Vec<Packet>) {
        let levels = if self.is_safe { pace.levels(SPEED_STEP, 17.0) } else { [0; 2] };
        let speeds = Wheels::from(levels.map(f64::from)) * SPEED_STEP;
        let [left, right] = (speeds * 1000.0).round().to_array().map(|speed| speed as i16);
        (Motion::Speeds(speeds), vec![Request::Drive { right, left }.packet()])
    }

    fn stop(&mut self, state: &RobotState) -> Vec<Packet> {
        let mut packets = self.rest(state);
        // A command that a lost link cut short would swallow the stop as its data.
        if !std::mem::replace(&mut self.has_flushed, true) {
            packets[0].bytes.splice(..0, [0; 4]);
        }
        (self.are_brushes_on, self.safe_asked_at) = (false, None);
        packets[0].bytes.extend(Request::Brushes(false).packet().bytes);
        packets
    }

    fn rest(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![Request::Drive { right: 0, left: 0 }.packet()]
    }

    fn leave(&mut self, _: &RobotState) -> Vec<Packet> {
        vec![Request::Start.packet(), Request::Quit.packet()]
    }

    /// Its cliff sensors are at the front, and Safe mode ignores them in reverse.
    fn fastest_reverse(&self) -> f64 {
        (CRAWL / SPEED_STEP).floor() * SPEED_STEP
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        None
    }
}

impl Roomba {
    fn note_mode(&mut self, now: f64, mode: i32, state: &mut RobotState) {
        if self.mode_offset.is_none() && now >= self.may_learn_at && self.starting.has_begun() {
            self.mode_offset = Some(mode - PASSIVE);
        }
        let Some(offset) = self.mode_offset else {
            return;
        };
        state.is_ready = true;
        let was_safe = std::mem::replace(&mut self.is_safe, mode - offset == SAFE);
        if self.is_safe {
            self.safe_asked_at = None;
        } else if was_safe {
            state.alarm = Some("stopped itself, for a cliff, a lifted wheel or a charger");
        } else if self.safe_asked_at.is_some_and(|then| now - then > RETRY) {
            state.alarm = Some("would not enter Safe mode; take it off its charger");
        }
    }

    fn count(&mut self, now: f64, frame: &Frame, state: &mut RobotState) {
        let counts = ENCODERS.map(|id| frame.get(id));
        let before = self.counts.replace(counts).unwrap_or(counts);
        // The counts wrap round at 16 bits.
        let rolled = [0, 1].map(|wheel| f64::from((counts[wheel] - before[wheel]) as i16));
        self.travel += Wheels::from(rolled) * COUNT;
        state.reckoning.count(self.travel, [now - ROUND_TRIP - MOTOR_LAG; 2]);
    }
}

fn feel(frame: &Frame, state: &mut RobotState) {
    let switches = frame.get(wire::BUMPS_AND_DROPS);
    state.feel_bumper(switches & 2 != 0, switches & 1 != 0);
    state.feel_cliff(switches & 12 != 0 || CLIFFS.iter().any(|&id| frame.get(id) != 0));
    let seen = &mut state.telemetry;
    [BUMPER.name, ODOMETRY.name, WALL.name, DIRT_DETECTOR]
        .into_iter()
        .for_each(|part| seen.parts.set(part, true));
    seen.wall = (frame.get(wire::LIGHT_BUMPER) & RIGHTMOST_LIGHT != 0).then_some(WALL_DISTANCE);
    seen.dirt = seen.dirt.saturating_add(frame.get(wire::DIRT) as u32);
    let percent = 100 * frame.get(wire::CHARGE) / frame.get(wire::CAPACITY).max(1);
    let volts = f64::from(frame.get(wire::VOLTAGE)) / 1000.0;
    state.battery = Some(format!("{}%, {volts:.1} V", percent.min(100)));
}
