//! An emulated SPIKE Prime hub. It checks an upload as LEGO's documents say, and like a real one it
//! switches off at a tunnel message for which no program is running.

use super::cobs;
use super::wire::{FROM_HUB, Info, Notice, Request, checksum};
use crate::emulator::{Firmware, Machine};
use crate::line_protocol::board::{Board, Launch, Program};
use crate::protocol::{Cut, Packet, Stream};
use crate::reckoning::Wheels;

const INFO: Info = Info { firmware: [1, 8], packet_size: 509, chunk_size: 1_000 };

pub struct Hub {
    launch: Launch,
    stream: Stream,
    /// What has been uploaded, and the CRC that the whole must have.
    file: Vec<u8>,
    crc: Option<u32>,
    program: Option<Box<dyn Program>>,
    heard: Vec<u8>,
    is_off: bool,
}

impl Default for Hub {
    fn default() -> Self {
        Self::launching(|_| Box::new(Board::on_hub()))
    }
}

impl Hub {
    pub fn launching(launch: Launch) -> Self {
        let (stream, file, crc, program, heard, is_off) = Default::default();
        Self { launch, stream, file, crc, program, heard, is_off }
    }

    fn obey(&mut self, request: Request) -> Vec<Notice> {
        let (id, was_running) = (request.id(), self.program.is_some());
        let is_accepted = match request {
            Request::Info => return vec![Notice::Info(INFO)],
            Request::Tunnel(bytes) => {
                self.is_off |= !was_running;
                self.heard.extend(bytes);
                return Vec::new();
            }
            Request::ClearSlot(_) => self.crc.take().is_some(),
            Request::StartUpload { crc, .. } => {
                (self.file, self.crc) = (Vec::new(), Some(crc));
                true
            }
            Request::Chunk { crc, bytes } => {
                self.file.extend(bytes);
                self.crc.is_some() && checksum(&self.file) == crc
            }
            Request::Start(_) => {
                let is_whole = self.crc == Some(checksum(&self.file));
                self.program = is_whole.then(|| (self.launch)(&self.file));
                is_whole
            }
            Request::Stop(_) => self.program.take().is_some(),
        };
        let is_running = self.program.is_some();
        let flow = (is_running != was_running).then_some(Notice::Flow { is_running });
        [Notice::Answer { request: id, is_accepted }].into_iter().chain(flow).collect()
    }
}

impl Firmware for Hub {
    fn receive(&mut self, _: f64, packet: &Packet, _: &mut Machine) -> Vec<Packet> {
        let messages = self.stream.push(&packet.bytes, cobs::cut).into_iter().flatten();
        let requests = messages.filter_map(|message| Request::decode(&message));
        let notices = Vec::from_iter(requests.flat_map(|request| self.obey(request)));
        notices.iter().filter(|_| !self.is_off).map(notification).collect()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        let heard = std::mem::take(&mut self.heard);
        let Some(program) = self.program.as_mut().filter(|_| !self.is_off) else {
            machine.wanted = Wheels::ZERO;
            return Vec::new();
        };
        let said = program.step(now, &heard, machine);
        Vec::from_iter((!said.is_empty()).then(|| notification(&Notice::Tunnel(said))))
    }

    fn link_opened(&mut self) {
        self.stream.clear();
    }

    fn is_news(&self, packet: &Packet) -> bool {
        matches!(cobs::cut(&packet.bytes), Cut::Message(Some(message), _)
            if matches!(Notice::decode(&message), Some(Notice::Flow { .. })))
    }
}

fn notification(notice: &Notice) -> Packet {
    Packet { channel: FROM_HUB, bytes: notice.frame() }
}
