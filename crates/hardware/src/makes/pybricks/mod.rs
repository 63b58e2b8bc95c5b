//! A robot built on any LEGO hub that has Pybricks's firmware.
//!
//! The driver uploads `program.py`, and speaks the [line protocol](crate::line_protocol) with it
//! through stdin and stdout. Or else it uploads a program of the user's, and only listens.

pub mod firmware;
mod loader;
pub mod wire;

use crate::build::DRIVING_BASE;
use crate::emulator::emulated;
use crate::line_protocol::{self, Session};
use crate::make::{Family, Make};
use crate::protocol::{Pace, Packet, Protocol, RobotState};
use crate::reckoning::Motion;
use crate::user_program::ProgramStage;
use loader::Loader;
use wire::{Capabilities, Command, Event};

pub const PYBRICKS: Make = Make {
    title: "Pybricks hub",
    model: "pybricks",
    family: Family {
        name: "Pybricks",
        gatt: Some(&wire::GATT),
        protocol: || Box::new(Hub::new()),
        delay: [0.015, 0.04],
        losses: [0.0, 0.02],
    },
    track: 0.12,
    top_speed: 0.3,
    feels_a_touch: true,
    build: Some(DRIVING_BASE),
    firmware: emulated(|| Box::<firmware::Hub>::default()),
    wear: Make::USUAL_WEAR,
};

/// `scripts/compile-hub-program` makes it from `program.py`.
const PROGRAM: &[u8] = include_bytes!("program.mpy");

struct Hub {
    capabilities: Option<Capabilities>,
    loader: Loader,
    session: Session,
}

impl Hub {
    fn new() -> Self {
        let session = Session::new(PYBRICKS, |line| Command::Stdin(line).packet());
        Self { capabilities: None, loader: Loader::new(PROGRAM), session }
    }

    fn takes_lines(&self, state: &RobotState) -> bool {
        state.program.is_none() && self.loader.stage() == ProgramStage::Running
    }

    /// Does what the user has asked of their program, and tells them how far that has got.
    fn follow_program(&mut self, state: &mut RobotState) {
        let Some(program) = &mut state.program else {
            return;
        };
        match program.stage {
            ProgramStage::Queued => self.loader = Loader::new(&program.compiled),
            ProgramStage::Stopping => self.loader.stop(),
            _ => {}
        }
        program.stage = self.loader.stage();
        state.give_up("it holds your program; reconnect to drive it from here");
    }

    fn hear_status(&mut self, now: f64, is_running: bool, state: &mut RobotState) {
        state.recognise(PYBRICKS);
        self.loader.hear_status(now, is_running);
        if let Some(program) = &mut state.program {
            if is_running {
                self.loader.resume();
            }
            program.stage = self.loader.stage();
        } else if self.loader.stage() == ProgramStage::Ended && self.loader.has_started() {
            state.give_up("its program has stopped, by its button or a loose cable; reconnect");
        }
    }
}

impl Protocol for Hub {
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool {
        self.follow_program(state);
        match Event::decode(packet) {
            Some(Event::Capabilities(capabilities)) => self.capabilities = Some(capabilities),
            Some(Event::Status { is_running }) => self.hear_status(now, is_running, state),
            Some(Event::Stdout(bytes)) if self.takes_lines(state) => {
                return self.session.receive(now, &Packet::serial(bytes), state);
            }
            Some(Event::Stdout(bytes)) if self.loader.has_started() => {
                state.program.iter_mut().for_each(|program| program.print(&bytes));
            }
            Some(Event::Stdout(_)) => {}
            None => return false,
        }
        // The firmware reports even if the program has hung.
        !state.is_ready
    }

    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet> {
        self.follow_program(state);
        let hub = self.capabilities?;
        if self.takes_lines(state) {
            return self.session.ask(now, state);
        }
        if self.loader.stage() == ProgramStage::Sending
            && let Some(refusal) = self.loader.refusal(hub)
        {
            self.loader.stop();
            state.program.iter_mut().for_each(|program| program.print(refusal.as_bytes()));
            state.give_up(&refusal);
        }
        Some(self.loader.next(now, hub)?.packet())
    }

    fn period(&self) -> f64 {
        line_protocol::PERIOD
    }

    fn drive(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>) {
        let (motion, packets) = self.session.drive(now, pace, state);
        (motion, if self.takes_lines(state) { packets } else { Vec::new() })
    }

    fn stop(&mut self, state: &RobotState) -> Vec<Packet> {
        match &state.program {
            Some(program) if program.stage == ProgramStage::Stopping => {
                vec![Command::Stop.packet()]
            }
            _ if self.takes_lines(state) => self.session.stop(state),
            _ => Vec::new(),
        }
    }

    fn leave(&mut self, _: &RobotState) -> Vec<Packet> {
        self.loader.stop();
        vec![Command::Stop.packet()]
    }

    fn turn_motor(&mut self, port: u8, percent: i8) -> Option<Packet> {
        self.session.turn_motor(port, percent)
    }

    fn write_failed(&mut self) {
        self.loader.write_failed();
    }

    fn refit(&mut self, state: &mut RobotState) {
        if self.takes_lines(state) {
            self.session.refit(state);
        }
    }

    fn limit(&self, _: &RobotState) -> Option<&'static str> {
        Some(line_protocol::LIMIT)
    }
}
