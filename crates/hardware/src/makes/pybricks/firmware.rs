//! An emulated hub with Pybricks. Whatever whole program it is given, it acts as Botyard's own.

use super::wire::{Capabilities, Command, Event};
use crate::emulator::{Firmware, Machine};
use crate::line_protocol::board::{Board, Launch, Program};
use crate::protocol::{Packet, Timer};
use crate::reckoning::Wheels;

/// A Technic hub's.
const CAPABILITIES: Capabilities =
    Capabilities { write_size: 158, program_size: 16_000, runs_mpy_6: true };
const STATUS_INTERVAL: f64 = 0.5;
/// Bytes of stdout in a notification.
const NOTIFICATION: usize = 19;

pub struct Hub {
    launch: Launch,
    memory: Vec<u8>,
    size: usize,
    program: Option<Box<dyn Program>>,
    stdin: Vec<u8>,
    /// It has not begun until the capabilities have been read.
    status: Timer,
}

impl Default for Hub {
    fn default() -> Self {
        Self::launching(|_| Box::new(Board::on_hub()))
    }
}

impl Hub {
    pub fn launching(launch: Launch) -> Self {
        let (memory, size, program, stdin, status) = Default::default();
        Self { launch, memory, size, program, stdin, status }
    }

    fn status(&self) -> Event {
        Event::Status { is_running: self.program.is_some() }
    }

    fn main_module(&self) -> Option<&[u8]> {
        let (size, rest) = self.memory.get(..self.size)?.split_first_chunk()?;
        let module = rest.strip_prefix(b"__main__\0")?;
        (module.len() == u32::from_le_bytes(*size) as usize).then_some(module)
    }
}

impl Firmware for Hub {
    fn receive(&mut self, _: f64, packet: &Packet, _: &mut Machine) -> Vec<Packet> {
        let before = self.status();
        match Command::decode(packet) {
            Some(Command::Stop) => self.program = None,
            Some(Command::Stdin(bytes)) => self.stdin.extend(bytes),
            _ if self.program.is_some() => {}
            Some(Command::Start) => self.program = self.main_module().map(self.launch),
            Some(Command::Size(size)) => self.size = size as usize,
            Some(Command::Write { offset, bytes }) if offset < CAPABILITIES.program_size => {
                self.memory.resize(offset as usize, 0);
                self.memory.extend(bytes);
            }
            _ => {}
        }
        Vec::from_iter((self.status() != before).then(|| self.status().packet()))
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        let mut events =
            Vec::from_iter((!self.status.has_begun()).then_some(Event::Capabilities(CAPABILITIES)));
        events.extend(self.status.is_due(now, STATUS_INTERVAL).then(|| self.status()));
        let stdin = std::mem::take(&mut self.stdin);
        match &mut self.program {
            Some(program) => {
                let stdout = program.step(now, &stdin, machine);
                events.extend(stdout.chunks(NOTIFICATION).map(|it| Event::Stdout(it.into())));
            }
            None => machine.wanted = Wheels::ZERO,
        }
        events.iter().map(Event::packet).collect()
    }

    fn link_opened(&mut self) {
        self.status = Timer::default();
    }

    fn is_news(&self, packet: &Packet) -> bool {
        matches!(Event::decode(packet), Some(Event::Capabilities(_)))
    }
}
