//! A robot built on a LEGO SPIKE Prime hub, with LEGO's own firmware.
//!
//! That firmware has no commands for motors. So the driver uploads `program.py`, starts it, and speaks
//! the [line protocol](crate::line_protocol) with it through the hub's tunnel.

pub mod cobs;
pub mod firmware;
pub mod wire;

use crate::build::DRIVING_BASE;
use crate::emulator::emulated;
use crate::line_protocol::{self, Session};
use crate::make::{Family, Make};
use crate::protocol::{PING, Pace, Packet, Protocol, RobotState, Stream, Timer};
use crate::reckoning::Motion;
use botyard_core::base::error::excerpt;
use std::collections::VecDeque;
use wire::{Notice, Request};

pub const SPIKE_PRIME: Make = Make {
    title: "LEGO SPIKE Prime",
    model: "spike",
    family: Family {
        name: "SPIKE Prime",
        gatt: Some(&wire::GATT),
        protocol: || Box::new(Hub::new()),
        delay: [0.015, 0.04],
        losses: [0.02, 0.02],
    },
    track: 0.12,
    top_speed: 0.3,
    feels_a_touch: true,
    build: Some(DRIVING_BASE),
    firmware: emulated(|| Box::<firmware::Hub>::default()),
    wear: Make::USUAL_WEAR,
};

pub const PROGRAM: &str = include_str!("program.py");
/// The last, which is the least likely to hold anyone's work.
const SLOT: u8 = 19;
/// Seconds for an answer, and for the program's first words. After either, the upload begins again.
const ANSWERING: f64 = 1.2;
const STARTING: f64 = 4.0;
const ATTEMPTS: u32 = 6;
/// Bytes that any Bluetooth link takes in one write.
const LEAST_PACKET: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Uploading,
    /// A tunnel message that no program awaits can switch the hub off, so only now is one sent.
    Running,
    Ended,
}

struct Hub {
    stage: Stage,
    stream: Stream,
    session: Session,
    /// What is left of the upload, and the writes that are left of its first request.
    requests: VecDeque<Request>,
    writes: VecDeque<Packet>,
    /// When the hub must have answered, if it has been asked.
    deadline: Option<f64>,
    attempts: u32,
    packet_size: usize,
    ping: Timer,
}

impl Hub {
    fn new() -> Self {
        Self {
            stage: Stage::Uploading,
            stream: Stream::default(),
            session: Session::new(SPIKE_PRIME, |line| {
                Packet::serial(Request::Tunnel(line).frame())
            }),
            requests: [Request::Info].into(),
            writes: VecDeque::new(),
            deadline: None,
            attempts: 1,
            packet_size: LEAST_PACKET,
            ping: Timer::default(),
        }
    }

    fn try_again(&mut self, state: &mut RobotState) {
        *self = Self { attempts: self.attempts + 1, ..Self::new() };
        if self.attempts > ATTEMPTS {
            self.stage = Stage::Ended;
            state.give_up(
                "the hub will not run Botyard's program; switch it off and on, and reconnect",
            );
        }
    }

    /// Returns whether it shows that the hub is still listening. Once the program runs, only its
    /// own lines do.
    fn note(&mut self, now: f64, notice: Notice, state: &mut RobotState) -> bool {
        let asked = self.requests.front().filter(|_| self.deadline.is_some());
        match (notice, asked) {
            (Notice::Info(info), Some(Request::Info)) => {
                state.recognise(SPIKE_PRIME);
                state
                    .notes
                    .insert("Firmware", format!("{}.{}", info.firmware[0], info.firmware[1]));
                self.packet_size = usize::from(info.packet_size).max(LEAST_PACKET);
                self.requests = wire::upload(PROGRAM.as_bytes(), SLOT, info.chunk_size).into();
                self.requests.push_front(Request::Stop(SLOT));
                self.deadline = None;
            }
            (Notice::Answer { request, is_accepted }, Some(asked)) if request == asked.id() => {
                // There may have been nothing to stop, or to clear.
                if is_accepted || matches!(asked, Request::Stop(_) | Request::ClearSlot(_)) {
                    self.requests.pop_front();
                    self.deadline = self.requests.is_empty().then_some(now + STARTING);
                } else {
                    self.try_again(state);
                }
            }
            (Notice::Tunnel(bytes), _)
                if self.requests.is_empty() && self.stage != Stage::Ended =>
            {
                self.stage = Stage::Running;
                return self.session.receive(now, &Packet::serial(bytes), state);
            }
            (Notice::Flow { is_running: false }, _) if self.stage == Stage::Running => {
                self.stage = Stage::Ended;
                state.give_up("its program has stopped, by its button or a loose cable; reconnect");
            }
            (Notice::Console(text), _) if !text.trim_ascii().is_empty() => {
                state
                    .notes
                    .insert("Last printed", excerpt(String::from_utf8_lossy(text.trim_ascii())));
            }
            _ => {}
        }
        self.stage != Stage::Running
    }

    fn upload(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        if self.deadline.is_some_and(|deadline| now > deadline) {
            self.try_again(state);
            return None;
        }
        if self.deadline.is_none() {
            let frame = self.requests.front()?.frame();
            self.writes =
                frame.chunks(self.packet_size).map(|it| Packet::serial(it.into())).collect();
        }
        self.writes.pop_front().inspect(|_| self.deadline = Some(now + ANSWERING))
    }
}

impl Protocol for Hub {
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool {
        let messages = self.stream.push(&packet.bytes, cobs::cut).into_iter().flatten();
        let notices = messages.filter_map(|message| Notice::decode(&message));
        notices.fold(false, |is_heard, notice| self.note(now, notice, state) | is_heard)
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        match self.stage {
            Stage::Uploading => self.upload(now, state),
            Stage::Running => self.session.ask(now, state),
            Stage::Ended => {
                self.ping.is_due(now, PING).then(|| Packet::serial(Request::Info.frame()))
            }
        }
    }

    fn period(&self) -> f64 {
        line_protocol::PERIOD
    }

    fn drive(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        let (motion, packets) = self.session.drive(now, pace, state);
        (motion, if self.stage == Stage::Running { packets } else { Vec::new() })
    }

    fn stop(&mut self, state: &RobotState) -> Vec<Packet> {
        if self.stage == Stage::Running { self.session.stop(state) } else { Vec::new() }
    }

    fn leave(&mut self, _: &RobotState) -> Vec<Packet> {
        self.stage = Stage::Ended;
        vec![Packet::serial(Request::Stop(SLOT).frame())]
    }

    fn turn_motor(&mut self, port: u8, percent: i8) -> Option<Packet> {
        self.session.turn_motor(port, percent).filter(|_| self.stage == Stage::Running)
    }

    fn refit(&mut self, state: &mut RobotState) {
        if self.stage == Stage::Running {
            self.session.refit(state);
        }
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        Some(line_protocol::LIMIT)
    }
}
