//! An emulated Root or Create 3. A Root takes each step as fast as it can, and brakes for its end.
//! A Create 3 follows its maker's rules for a [`Goal`].

use super::goal::{Goal, accelerate};
use super::wire::{Report, Request};
use crate::emulator::{Firmware, Machine};
use crate::make::Make;
use crate::makes::irobot::{CREATE_3, ROOT};
use crate::protocol::{Cut, Packet, Stream};
use crate::reckoning::{MOTOR_LAG, Wheels};
use botyard_core::robot::Twist;
use botyard_core::world::geometry::{Pose, Vec2};

const ACCELERATION: f64 = 0.9;
/// A step is over within this many metres of its end.
const ARRIVED: f64 = 0.0002;
/// Where a robot is after a reset.
const RESET: Pose = Pose { position: Vec2::ZERO, facing: Vec2::Y };

pub struct IRobot {
    make: Make,
    stream: Stream,
    /// The machine's odometry at the last reset.
    origin: Pose,
    step: Option<Step>,
    /// The speeds that it is to keep while it has no step, and the motion that it has worked up to.
    speeds: Wheels,
    motion: Twist,
    clock: f64,
    bumper: [bool; 2],
    events: u8,
}

struct Step {
    /// The command and the id, which the answer repeats.
    request: (u8, u8),
    from: Wheels,
    travel: Wheels,
    goal: Option<Goal>,
}

impl IRobot {
    pub fn new(make: Make) -> Self {
        let (stream, origin, step, speeds, motion, clock, bumper, events) = Default::default();
        Self { make, stream, origin, step, speeds, motion, clock, bumper, events }
    }

    /// The speeds at which it goes on with a step, or `None` if that is over.
    fn stepping(&self, step: &Step, machine: &Machine) -> Option<Wheels> {
        let rolled = machine.travel - step.from;
        if self.make == CREATE_3 {
            let done = self.twist(rolled);
            return Some(self.wheels(step.goal?.after(done.linear.x, done.turn)?.twist()));
        }
        let longest = step.travel.abs().max_element();
        let left = longest * (1.0 - rolled.dot(step.travel) / step.travel.length_squared());
        let braking = (2.0 * ACCELERATION * left).sqrt().min(left / (2.0 * MOTOR_LAG));
        (left > ARRIVED).then(|| step.travel / longest * braking.min(self.make.top_speed))
    }

    fn twist(&self, wheels: Wheels) -> Twist {
        Twist::new(wheels.element_sum() / 2.0, (wheels.y - wheels.x) / self.make.track)
    }

    fn wheels(&self, twist: Twist) -> Wheels {
        twist.linear.x + Wheels::new(-0.5, 0.5) * twist.turn * self.make.track
    }

    fn pose(&self, (command, id): (u8, u8), now: f64, machine: &Machine) -> Packet {
        let pose = RESET.then(self.origin.seeing(machine.odometry));
        let [x, y] = (pose.position * 1000.0).round().to_array().map(|at| at as i32);
        let heading = (10.0 * pose.heading().to_degrees()).round().rem_euclid(3600.0) as i16;
        Report::Pose { command, x, y, heading }.packet(id, milliseconds(now))
    }

    fn end_step(&mut self, now: f64, machine: &Machine) -> Option<Packet> {
        let step = self.step.take()?;
        Some(self.pose(step.request, now, machine))
    }

    fn obey(&mut self, id: u8, request: Request, now: f64, machine: &Machine) -> Option<Packet> {
        let command = request.packet(id).bytes[1];
        let (distance, angle) = match request {
            Request::Position => return Some(self.pose((command, id), now, machine)),
            Request::Battery => {
                let full = if self.make == ROOT { 4_100.0 } else { 16_000.0 };
                let (millivolts, percent) = ((full * machine.voltage()) as u16, machine.percent());
                return Some(Report::Battery { millivolts, percent }.packet(id, milliseconds(now)));
            }
            Request::Infrared => {
                let values = [65.3_f64, 38.0, 20.0, 3.0, -14.25, -34.0, -65.3].map(|bearing| {
                    let gap = machine.gap(bearing.to_radians()) + 0.03;
                    (3.0 / (gap * gap)) as u16
                });
                return Some(Report::Infrared(values).packet(id, milliseconds(now)));
            }
            Request::StopAndReset | Request::Speeds { .. } => {
                let answer = self.end_step(now, machine);
                self.speeds = match request {
                    Request::Speeds { left, right } => Wheels::new(left.into(), right.into()) / 1e3,
                    _ => {
                        self.origin = machine.odometry;
                        Wheels::ZERO
                    }
                };
                return answer;
            }
            Request::Drive { distance } => (f64::from(distance), 0),
            Request::Rotate { angle } => (0.0, angle),
            Request::Arc { angle, radius } => (f64::from(radius) * radians(angle), angle),
        };
        let answer = self.end_step(now, machine);
        let travel = distance / 1e3 + Wheels::new(0.5, -0.5) * radians(angle) * self.make.track;
        let (from, goal) = (machine.travel, Goal::of(request));
        self.step = Some(Step { request: (command, id), from, travel, goal });
        self.speeds = Wheels::ZERO;
        answer
    }
}

impl Firmware for IRobot {
    fn receive(&mut self, now: f64, packet: &Packet, machine: &mut Machine) -> Vec<Packet> {
        let requests = self.stream.push(&packet.bytes, Request::cut).into_iter();
        requests.filter_map(|(id, request)| self.obey(id, request, now, machine)).collect()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        let seconds = now - std::mem::replace(&mut self.clock, now);
        let stepping = self.step.as_ref().and_then(|step| self.stepping(step, machine));
        let mut packets = Vec::new();
        if stepping.is_none() {
            packets.extend(self.end_step(now, machine));
        }
        machine.wanted = stepping.unwrap_or(self.speeds);
        if self.make == CREATE_3 {
            self.motion = accelerate(self.motion, self.twist(machine.wanted), seconds);
            machine.wanted = self.wheels(self.motion);
        }
        let [left, right] = machine.bumper();
        if std::mem::replace(&mut self.bumper, [left, right]) != [left, right] {
            self.events = self.events.wrapping_add(1);
            packets.push(Report::Bumper { left, right }.packet(self.events, milliseconds(now)));
        }
        packets
    }

    fn is_news(&self, packet: &Packet) -> bool {
        matches!(Report::cut(&packet.bytes), Cut::Message((_, Report::Bumper { .. }), _))
    }
}

fn radians(tenths_of_a_degree: i32) -> f64 {
    (f64::from(tenths_of_a_degree) / 10.0).to_radians()
}

fn milliseconds(now: f64) -> u32 {
    (now * 1000.0) as u32
}
