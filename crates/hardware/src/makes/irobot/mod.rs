//! The iRobot Root and Create 3.
//!
//! A speed would stay in force for ever, so they are driven in short steps, which end by themselves.
//! A step takes no speed. Its length is what holds the mean speed under the cap: a Root is given
//! just as far as it should go, and a Create 3, which slows for its goal, one that is further off.

pub mod firmware;
mod goal;
mod pacer;
pub mod wire;

use crate::emulator::emulated;
use crate::make::{Family, Make};
use crate::protocol::{PING, Pace, Packet, Protocol, RobotState, Stream, Timer};
use crate::reckoning::{Motion, Wheels};
use botyard_core::robot::sensors::{BUMPER, ODOMETRY};
use botyard_core::world::geometry::{Pose, Vec2};
use pacer::Pacer;
use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_2;
use wire::{POSITION, Report, Request};

pub const ROOT: Make = Make {
    title: "iRobot Root",
    model: "root",
    family: FAMILY,
    track: 0.103,
    top_speed: 0.1,
    feels_a_touch: true,
    build: None,
    firmware: emulated(|| Box::new(firmware::IRobot::new(ROOT))),
    wear: Make::USUAL_WEAR,
};

pub const CREATE_3: Make = Make {
    title: "iRobot Create 3",
    model: "create3",
    family: FAMILY,
    track: 0.235,
    top_speed: 0.306,
    feels_a_touch: true,
    build: None,
    firmware: emulated(|| Box::new(firmware::IRobot::new(CREATE_3))),
    // It corrects its odometry with a gyroscope and a floor sensor.
    wear: 0.0003,
};

pub const FAMILY: Family = Family {
    name: "iRobot",
    gatt: Some(&wire::GATT),
    protocol: || Box::<IRobot>::default(),
    delay: [0.015, 0.04],
    losses: [0.0, 0.02],
};

const PERIOD: f64 = 0.15;
/// A Root's battery has one cell and a Create 3's four. Their packets tell them apart no other way.
const ONE_CELL: u16 = 8_000;
/// Requests whose answers are still looked for.
const REMEMBERED: usize = 8;
/// With no step for this many seconds, it is standing still.
const AT_REST: f64 = 0.6;
/// Stop and Reset would also erase its pose.
const HALT: Request = Request::Speeds { left: 0, right: 0 };

#[derive(Default)]
pub struct IRobot {
    stream: Stream,
    next_id: u8,
    has_reset: bool,
    /// Each step and question about its pose: its id, and the moment that its answer is of.
    awaited: VecDeque<(u8, f64)>,
    stepped_at: Option<f64>,
    /// `None` until it has answered a question about its pose, which a Root may never do.
    pose: Option<Pose>,
    timers: [Timer; 3],
    pacer: Pacer,
}

impl Protocol for IRobot {
    fn receive(&mut self, _: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let reports = self.stream.push(&packet.bytes, Report::cut);
        reports.iter().for_each(|&(id, report)| self.note(id, report, state));
        !reports.is_empty()
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        let [battery, position, infrared] = &mut self.timers;
        let is_at_rest = self.stepped_at.is_none_or(|then| now - then > AT_REST);
        let request = if !std::mem::replace(&mut self.has_reset, true) {
            Request::StopAndReset
        } else if battery.is_due(now, PING) {
            Request::Battery
        } else if is_at_rest && position.is_due(now, PING) {
            return Some(self.awaiting(Request::Position, now));
        } else if state.make == Some(CREATE_3) && infrared.is_due(now, 2.0 * PING) {
            Request::Infrared
        } else {
            return None;
        };
        Some(self.numbered(request))
    }

    fn period(&self) -> f64 {
        PERIOD
    }

    fn drive(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        if state.make == Some(CREATE_3) {
            return self.lead_on(now, pace, state);
        }
        let track = state.reckoning.track;
        let travel = pace.owed * (pace.cap * PERIOD / pace.owed.abs().max_element()).min(1.0);
        let distance = (500.0 * travel.element_sum()).trunc();
        let angle = (10.0 * ((travel.x - travel.y) / track).to_degrees()).trunc();
        let turn = -(angle / 10.0).to_radians();
        let radius = (distance / -turn).round();
        let (request, distance) = match (distance as i32, angle as i32) {
            (0, 0) => return (Motion::Step(Wheels::ZERO), Vec::new()),
            (whole, 0) => (Request::Drive { distance: whole }, distance),
            (_, angle) if radius == 0.0 => (Request::Rotate { angle }, 0.0),
            (_, angle) => (Request::Arc { angle, radius: radius as i32 }, radius * -turn),
        };
        self.stepped_at = Some(now);
        let step = distance / 1000.0 + Wheels::new(-0.5, 0.5) * turn * track;
        (Motion::Step(step), vec![self.awaiting(request, now)])
    }

    fn stop(&mut self, _: &RobotState) -> Vec<Packet> {
        self.pacer.halt();
        vec![self.numbered(HALT)]
    }

    fn limit(&self, state: &RobotState) -> Option<&'static str> {
        Some(match state.make {
            Some(make) if make == ROOT => {
                "stops by itself at the end of its last step, within 5 cm"
            }
            _ => "stops by itself at the end of its last step, within 15 cm",
        })
    }
}

impl IRobot {
    fn lead_on(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        let (step, speeds) = self.pacer.step(now, pace, &state.reckoning);
        if speeds == Wheels::ZERO {
            return (Motion::Speeds(speeds), Vec::new());
        }
        // This cuts the last step short, if that is still going.
        if let Some(last) = self.awaited.front_mut().filter(|last| now - last.1 < PERIOD) {
            last.1 = now;
        }
        self.stepped_at = Some(now);
        let packet = match step {
            Some(step) => self.awaiting(step, now + PERIOD),
            None => self.numbered(HALT),
        };
        (Motion::Speeds(speeds), vec![packet])
    }

    fn numbered(&mut self, request: Request) -> Packet {
        let id = self.next_id;
        self.next_id = id.wrapping_add(1);
        request.packet(id)
    }

    fn awaiting(&mut self, request: Request, as_of: f64) -> Packet {
        self.awaited.push_front((self.next_id, as_of));
        self.awaited.truncate(REMEMBERED);
        self.numbered(request)
    }

    fn note(&mut self, id: u8, report: Report, state: &mut RobotState) {
        match report {
            Report::Battery { millivolts, percent } => {
                state.recognise(if millivolts < ONE_CELL { ROOT } else { CREATE_3 });
                state.battery = Some(format!("{percent}%, {:.1} V", f64::from(millivolts) / 1e3));
                state.telemetry.parts.set(BUMPER.name, true);
                state.is_ready = true;
            }
            Report::Pose { command, x, y, heading }
                if command == POSITION || self.pose.is_some() =>
            {
                // A step is answered when it ends or the next cuts it short. Either way, the answer
                // holds all of that step that will ever be done, and none of the next.
                let Some(&(_, as_of)) = self.awaited.iter().find(|awaited| awaited.0 == id) else {
                    return;
                };
                self.awaited.retain(|awaited| awaited.1 > as_of);
                let position = Vec2::new(x.into(), y.into()) / 1000.0;
                let pose = Pose::new(position, FRAC_PI_2 * f64::from(heading) / 900.0);
                match self.pose.replace(pose) {
                    Some(before) => state.reckoning.advance(before.seeing(pose), as_of),
                    None => state.reckoning.fix(state.reckoning.expected(as_of), as_of),
                }
                state.telemetry.parts.set(ODOMETRY.name, true);
            }
            Report::Pose { .. } => {}
            Report::StopButton => {
                state.alarm = Some("had its stop button pressed");
                // That has reset its pose.
                self.pose = None;
                self.awaited.clear();
            }
            // A cause of 0 says that there is no stall.
            Report::Stall { motor: 0 | 1, cause: 1.. } => state.alarm = Some("has a stalled wheel"),
            Report::Stall { .. } => {}
            Report::Infrared(values) => {
                state.notes.insert("Infrared", values.map(|value| value.to_string()).join(" "));
            }
            Report::Bumper { left, right } => state.feel_bumper(left, right),
            Report::Cliff { sensors } => state.feel_cliff(sensors != 0),
        }
    }
}
