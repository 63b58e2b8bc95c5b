//! Finds out which family is on a link that several share. Each is asked in turn until one answers,
//! however slow that is.
//!
//! On a serial port, the NXT's question means nothing to a Roomba or to a home-built robot. Theirs would
//! put an NXT's framing out of step, so they go inside an NXT's telegram, whose body is then no command.
//! On a UART service, an iRobot and a home-built robot each ignore the other's question.

use super::protocol::{Pace, Packet, Protocol, RobotState, Stream};
use super::reckoning::{Motion, Wheels};
use crate::line_protocol::wire as lines;
use crate::makes::nxt::NXT;
use crate::makes::nxt::wire::{Reply, Request};
use crate::makes::roomba::wire::Frame;
use crate::makes::roomba::{self, SETTLING, STREAMED};
use crate::makes::{home_built, irobot};
use std::collections::VecDeque;

/// Seconds before the first question, in which a Roomba that was left driving is heard.
const LISTENING: f64 = 0.15;
/// Seconds between the questions.
const PATIENCE: f64 = 0.5;
/// It first ends whatever line the other questions have begun.
const HELLO: &[u8] = b"\nhello\n";

#[derive(Default)]
pub struct Probe {
    is_on_uart: bool,
    due_at: Option<f64>,
    /// What is left of this round, each with the seconds to wait after it.
    round: VecDeque<(Packet, f64)>,
    is_nxt: bool,
    replies: Stream,
    frames: Stream,
    lines: Stream,
}

impl Probe {
    pub fn on_uart() -> Self {
        Self { is_on_uart: true, due_at: Some(0.0), ..Self::default() }
    }

    fn plan_round(&mut self) {
        let hello = Packet::serial(HELLO.into());
        if self.is_on_uart {
            self.round =
                [(irobot::wire::Request::Battery.packet(0), PATIENCE), (hello, PATIENCE)].into();
            return;
        }
        let start = roomba::wire::Request::Start.packet();
        let mut rest = roomba::wire::Request::Stream(STREAMED.into()).packet();
        rest.bytes.extend(HELLO);
        let length = Packet::serial(vec![(start.bytes.len() + rest.bytes.len()) as u8, 0]);
        let battery = Request::Battery.packet();
        self.round =
            [(battery, PATIENCE), (length, 0.0), (start, SETTLING), (rest, PATIENCE)].into();
    }

    fn is_inside_telegram(&self) -> bool {
        matches!(self.round.len(), 1 | 2)
    }
}

impl Protocol for Probe {
    fn receive(&mut self, _: f64, packet: &Packet, state: &mut RobotState) -> bool {
        if !self.lines.push(&packet.bytes, lines::Reply::cut).is_empty() {
            state.family = Some(home_built::FAMILY);
            return true;
        }
        if self.is_on_uart {
            let reports = self.frames.push(&packet.bytes, irobot::wire::Report::cut);
            state.family = (!reports.is_empty()).then_some(irobot::FAMILY);
            return state.family.is_some();
        }
        if !self.frames.push(&packet.bytes, |bytes| Frame::cut(bytes, &STREAMED)).is_empty() {
            state.family = Some(roomba::FAMILY);
            return true;
        }
        let replies = self.replies.push(&packet.bytes, Reply::cut);
        self.is_nxt |= replies.iter().any(|reply| matches!(reply, Reply::Battery { .. }));
        self.is_nxt
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        if self.is_nxt && !self.is_inside_telegram() {
            state.recognise(NXT);
            return None;
        }
        if now < *self.due_at.get_or_insert(now + LISTENING) {
            return None;
        }
        if self.round.is_empty() {
            self.plan_round();
        }
        let (packet, wait) = self.round.pop_front()?;
        self.due_at = Some(now + wait);
        Some(packet)
    }

    fn period(&self) -> f64 {
        PATIENCE
    }

    fn drive(&mut self, _: f64, _: &Pace, _: &RobotState) -> (Motion, Vec<Packet>) {
        (Motion::Speeds(Wheels::ZERO), Vec::new())
    }

    fn stop(&mut self, _: &RobotState) -> Vec<Packet> {
        Vec::new()
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        None
    }
}
