//! The link to one robot: what is written when, and every rule that keeps it safe.
//!
//! One write is in flight at a time. A stop goes first, and a motor command is made only when it
//! can be written, so none ever waits in a queue and steers by the past.

mod motors;
mod programs;
mod self_checking;
mod set_up;

use super::check::Check;
use super::make::{Family, Make};
use super::probe::Probe;
use super::protocol::{CRAWL, Packet, Protocol, RobotState};
use super::reckoning::{Motion, Wheels};
use super::self_check::SelfCheck;
use super::user_program::ProgramStage;
use botyard_core::robot::sensors::{BUMPER, ULTRASONIC};
use botyard_core::robot::telemetry::{Demand, Telemetry};
use std::collections::VecDeque;

/// Seconds without a valid message after which a robot is silent, and never was there.
const SILENCE: f64 = 1.5;
const NO_ANSWER: f64 = 6.0;
/// A write that takes this many seconds has hung.
const HUNG: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// The transport is being opened.
    Connecting,
    Starting,
    Ready,
    Silent,
    /// With the reason.
    Lost(String),
}

pub struct Driver {
    pub(super) state: RobotState,
    pub(super) protocol: Box<dyn Protocol>,
    phase: Phase,
    /// The last time that it was heard or, until then, that the link opened.
    heard_at: f64,
    has_been_heard: bool,
    /// When the write in flight began, and how long writes take.
    writing_since: Option<f64>,
    write_time: f64,
    /// A stop, or the rest of a command that takes two writes.
    urgent: VecDeque<Packet>,
    stops_left: u32,
    next_motor_write: f64,
    /// Questions take turns with motor commands, so that a slow link cannot starve them.
    is_questions_turn: bool,
    is_leaving: bool,
    /// The share of its top speed that the user allows any robot.
    cap: f64,
    demanded_at: f64,
    /// Rounding and late writes leave travel owed, which later commands make up.
    owed: Wheels,
    wanted: Wheels,
    clock: f64,
    pub(super) check: Option<Check>,
    pub(super) self_check: Option<SelfCheck>,
    pub(super) complaint: Option<String>,
}

impl Default for Driver {
    fn default() -> Self {
        Self::knowing(RobotState::default(), Phase::Connecting, 0.0)
    }
}

impl Driver {
    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn make(&self) -> Option<Make> {
        self.state.make
    }

    /// What it calls itself, if it says so in its protocol.
    pub fn name(&self) -> Option<&str> {
        self.state.name.as_deref()
    }

    pub fn is_armed(&self) -> bool {
        self.state.is_armed
    }

    /// The transport is being opened again.
    pub fn reconnect(&mut self, now: f64) {
        self.lose(now, "");
        self.phase = Phase::Connecting;
    }

    /// The transport is open. A serial port gives no family, and a UART service only a guess. The driver
    /// then finds it out.
    pub fn open(&mut self, now: f64, family: Option<Family>) {
        let mut state = std::mem::take(&mut self.state);
        let is_on_uart = family.is_some_and(Family::is_on_uart);
        state.family = family.filter(|_| !is_on_uart).or(state.make.map(|make| make.family));
        state.program.take_if(|program| program.stage != ProgramStage::Queued);
        state.obstacle = None;
        (state.is_ready, state.is_armed, state.alarm, state.is_at_cliff) = Default::default();
        state.telemetry.is_pressed = false;
        state.reckoning.forget_counts();
        *self = Self {
            self_check: self.self_check.take(),
            ..Self::knowing(state, Phase::Starting, now)
        };
        if is_on_uart && self.state.family.is_none() {
            self.protocol = Box::new(Probe::on_uart());
        }
        // It may still be running on a command from before the link was lost.
        self.stop(now);
    }

    pub fn lose(&mut self, now: f64, reason: &str) {
        if !matches!(self.phase, Phase::Lost(_)) {
            self.disarm(now);
            self.phase = Phase::Lost(reason.to_owned());
        }
    }

    pub fn receive(&mut self, now: f64, packet: &Packet) {
        if !self.is_open() {
            return;
        }
        self.account(now);
        let (bumps, was_advancing) = (self.state.telemetry.bumps, self.wanted.element_sum() > 0.0);
        if self.with_protocol(now, |protocol, state| protocol.receive(now, packet, state)) {
            (self.heard_at, self.has_been_heard) = (now, true);
            self.phase = if self.state.is_ready { Phase::Ready } else { Phase::Starting };
        }
        if self.state.alarm.is_some() && self.state.is_armed {
            self.stop(now);
        } else if self.state.telemetry.bumps != bumps && was_advancing {
            self.halt(now);
        }
    }

    /// The next packet, if one is due and none is in flight. Call [`Self::written`] once it has gone.
    pub fn poll(&mut self, now: f64) -> Option<Packet> {
        self.watch(now);
        if !self.is_open() {
            return None;
        }
        self.account(now);
        if self.writing_since.is_some() {
            return None;
        }
        if self.urgent.is_empty() && self.feigns_lost_link(now) {
            return None;
        }
        let packet = (self.urgent.pop_front())
            .or_else(|| self.is_questions_turn.then(|| self.question(now))?)
            .or_else(|| self.motor_command(now))
            .or_else(|| self.question(now))?;
        self.writing_since = Some(now);
        Some(packet)
    }

    pub fn written(&mut self, now: f64) {
        if let Some(since) = self.writing_since.take() {
            self.write_time += (now - since - self.write_time) / 4.0;
        }
    }

    /// Call this as well, if the packet did not go.
    pub fn write_failed(&mut self) {
        self.protocol.write_failed();
    }

    /// Whether a stop or a farewell is still to be written.
    pub fn is_flushing(&self) -> bool {
        let is_due = !self.urgent.is_empty() || self.stops_left > 0;
        self.is_open() && (self.writing_since.is_some() || is_due)
    }

    /// Lets a robot that would drive on without its link go faster than a crawl.
    pub fn allow_hurry(&mut self, may_hurry: bool) {
        self.state.may_hurry = may_hurry;
    }

    pub(super) fn arm(&mut self, cap: f64) {
        self.set_cap(cap);
        (self.state.is_armed, self.state.alarm, self.is_leaving) = (true, None, false);
    }

    /// `cap` is a share of the top speed.
    pub(super) fn set_cap(&mut self, cap: f64) {
        self.cap = cap;
    }

    /// The share of its top speed that it may use.
    pub(super) fn share(&self) -> f64 {
        let may_hurry = self.state.may_hurry || self.protocol.limit(&self.state).is_some();
        if may_hurry { self.cap } else { self.cap.min(CRAWL / self.top_speed()) }
    }

    fn top_speed(&self) -> f64 {
        self.state.make.map_or(0.0, |make| make.top_speed)
    }

    pub(super) fn demand(&mut self, now: f64, demand: Demand) {
        if self.state.is_armed {
            self.account(now);
            (self.state.demand, self.demanded_at) = (demand, now);
            self.wanted = self.wanted_now(now);
        }
    }

    /// Disarms, and sends a stop before anything else.
    pub(super) fn stop(&mut self, now: f64) {
        self.disarm(now);
        // A stop is on its way already, and another would take the place of the farewell.
        if !(self.is_leaving && self.is_flushing()) {
            self.halt(now);
        }
    }

    /// Stops, and hands the robot back.
    pub fn leave(&mut self, now: f64) {
        self.stop_program(now);
        self.disarm(now);
        self.halt(now);
        self.urgent.extend(self.protocol.leave(&self.state));
        self.is_leaving = true;
        // A serial port drains as it closes, and there a repeat would undo the farewell.
        if self.state.family.is_none_or(Family::is_serial) {
            self.stops_left = 0;
        }
    }

    /// What has happened that must stop every robot.
    pub(super) fn alarm(&self) -> Option<&'static str> {
        self.state.alarm
    }

    /// Whether it has a bumper that a slow touch presses.
    pub(super) fn feels_walls(&self) -> bool {
        self.state.telemetry.parts.has(BUMPER.name)
            && self.make().is_none_or(|make| make.feels_a_touch)
    }

    pub(super) fn telemetry(&self, now: f64) -> Telemetry {
        let reckoning = &self.state.reckoning;
        let owed = self.owed + (self.wanted - reckoning.speeds()) * (now - self.clock);
        let hears = f64::from(self.state.telemetry.parts.has(ULTRASONIC.name));
        let since_echo = reckoning.commanded(now) + owed - self.state.echo_travel;
        let since_echo = reckoning.rolled(since_echo * hears);
        Telemetry {
            echo: self.state.telemetry.echo.map(|range| (range - since_echo.position.x).max(0.0)),
            echo_drive: since_echo.position.x,
            echo_turn: since_echo.heading(),
            pose: reckoning.reported(now),
            ahead: reckoning.expected(now).then(reckoning.rolled(owed)),
            is_pressed: self.is_blocked(),
            ..self.state.telemetry
        }
    }

    fn knowing(state: RobotState, phase: Phase, now: f64) -> Self {
        Self {
            protocol: protocol_of(state.family),
            state,
            phase,
            heard_at: now,
            has_been_heard: false,
            writing_since: None,
            write_time: 0.0,
            urgent: VecDeque::new(),
            stops_left: 0,
            next_motor_write: now,
            is_questions_turn: false,
            is_leaving: false,
            cap: 0.0,
            demanded_at: now,
            owed: Wheels::ZERO,
            wanted: Wheels::ZERO,
            clock: now,
            check: None,
            self_check: None,
            complaint: None,
        }
    }

    fn is_open(&self) -> bool {
        !matches!(self.phase, Phase::Connecting | Phase::Lost(_))
    }

    fn is_blocked(&self) -> bool {
        self.state.telemetry.is_pressed || self.state.is_at_cliff
    }

    /// The protocol changes if it finds out the robot's family.
    fn with_protocol<T>(
        &mut self,
        now: f64,
        act: impl FnOnce(&mut dyn Protocol, &mut RobotState) -> T,
    ) -> T {
        let family = self.state.family;
        let result = act(&mut *self.protocol, &mut self.state);
        if self.state.family != family {
            self.protocol = protocol_of(self.state.family);
            self.halt(now);
        }
        result
    }

    fn watch(&mut self, now: f64) {
        let quiet = now - self.heard_at;
        if self.is_open() && self.writing_since.is_some_and(|since| now - since > HUNG) {
            self.lose(now, "the link has stopped taking commands");
        } else if self.phase == Phase::Starting && !self.has_been_heard && quiet > NO_ANSWER {
            self.lose(now, "nothing answered; check that the robot is on and awake");
        } else if self.is_open()
            && self.has_been_heard
            && self.phase != Phase::Silent
            && quiet > SILENCE
        {
            self.phase = Phase::Silent;
            self.stop_program(now);
            self.stop(now);
        }
    }

    fn disarm(&mut self, now: f64) {
        self.state.is_armed = false;
        self.state.demand =
            Demand { closes_hatch: self.state.is_hatch_closed, ..Demand::default() };
        self.check.take_if(|check| check.result.is_none());
        self.self_check.iter_mut().for_each(SelfCheck::interrupt);
        self.state.reckoning.write(now, Motion::Speeds(Wheels::ZERO));
        (self.wanted, self.owed) = Default::default();
    }

    fn question(&mut self, now: f64) -> Option<Packet> {
        self.is_questions_turn = false;
        let question = self.with_protocol(now, |protocol, state| protocol.ask(now, state));
        question.or_else(|| self.urgent.pop_front())
    }
}

fn protocol_of(family: Option<Family>) -> Box<dyn Protocol> {
    family.map_or_else(|| Box::<Probe>::default() as _, |family| (family.protocol)())
}
