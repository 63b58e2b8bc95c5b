//! The messages of a SPIKE Prime hub with SPIKE App 3's firmware. Numbers are little-endian.

use super::cobs;
use crate::make::{Advertised, Characteristic, Gatt};
use crate::protocol::field;

const SERVICE: &str = "0000fd02-0000-1000-8000-00805f9b34fb";

pub const GATT: Gatt = Gatt {
    advertised: Advertised::Service(SERVICE),
    service: SERVICE,
    characteristics: &[
        Characteristic {
            uuid: "0000fd02-0001-1000-8000-00805f9b34fb",
            notifies: false,
            is_acknowledged: false,
        },
        Characteristic {
            uuid: "0000fd02-0002-1000-8000-00805f9b34fb",
            notifies: true,
            is_acknowledged: false,
        },
    ],
};
pub const FROM_HUB: u8 = 1;

/// The id of each answer is one more than that of its request.
const INFO: u8 = 0;
const START_UPLOAD: u8 = 12;
const CHUNK: u8 = 16;
const FLOW: u8 = 30;
const CLEAR_SLOT: u8 = 70;
const FLOW_NOTICE: u8 = 32;
const CONSOLE: u8 = 33;
const TUNNEL: u8 = 50;

const FILE_NAME: &[u8] = b"program.py\0";
const CRC: crc::Crc<u32, crc::NoTable> = crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Info,
    ClearSlot(u8),
    StartUpload {
        slot: u8,
        crc: u32,
    },
    /// With the CRC of the file up to its end.
    Chunk {
        crc: u32,
        bytes: Vec<u8>,
    },
    Start(u8),
    Stop(u8),
    Tunnel(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(Info),
    /// To the request with this id.
    Answer {
        request: u8,
        is_accepted: bool,
    },
    Flow {
        is_running: bool,
    },
    Console(Vec<u8>),
    Tunnel(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info {
    /// Major and minor.
    pub firmware: [u8; 2],
    /// The most bytes in one write, and in one chunk of a file.
    pub packet_size: u16,
    pub chunk_size: u16,
}

/// Of a file that is padded with zeros to a multiple of four bytes.
pub fn checksum(file: &[u8]) -> u32 {
    let mut digest = CRC.digest();
    digest.update(file);
    digest.update(&[0; 4][..file.len().next_multiple_of(4) - file.len()]);
    digest.finalize()
}

/// All that puts a program in a slot and starts it. Each must be answered before the next is sent.
pub fn upload(program: &[u8], slot: u8, chunk_size: u16) -> Vec<Request> {
    // So that only the last chunk is padded.
    let size = usize::from(chunk_size / 4 * 4).max(4);
    let mut requests =
        vec![Request::ClearSlot(slot), Request::StartUpload { slot, crc: checksum(program) }];
    for (index, chunk) in program.chunks(size).enumerate() {
        let crc = checksum(&program[..index * size + chunk.len()]);
        requests.push(Request::Chunk { crc, bytes: chunk.into() });
    }
    requests.push(Request::Start(slot));
    requests
}

impl Request {
    pub fn id(&self) -> u8 {
        match self {
            Self::Info => INFO,
            Self::ClearSlot(_) => CLEAR_SLOT,
            Self::StartUpload { .. } => START_UPLOAD,
            Self::Chunk { .. } => CHUNK,
            Self::Start(_) | Self::Stop(_) => FLOW,
            Self::Tunnel(_) => TUNNEL,
        }
    }

    pub fn frame(&self) -> Vec<u8> {
        let body = match self {
            Self::Info => Vec::new(),
            Self::ClearSlot(slot) => vec![*slot],
            Self::StartUpload { slot, crc } => [FILE_NAME, &[*slot], &crc.to_le_bytes()].concat(),
            Self::Chunk { crc, bytes } => [&crc.to_le_bytes()[..], &sized(bytes)].concat(),
            Self::Start(slot) => vec![0, *slot],
            Self::Stop(slot) => vec![1, *slot],
            Self::Tunnel(bytes) => sized(bytes),
        };
        cobs::pack(&[&[self.id()], &body[..]].concat())
    }

    pub fn decode(message: &[u8]) -> Option<Self> {
        let crc = |bytes, offset| field(bytes, offset).map(u32::from_le_bytes);
        Some(match *message {
            [INFO] => Self::Info,
            [CLEAR_SLOT, slot] => Self::ClearSlot(slot),
            [START_UPLOAD, ref body @ ..] => {
                let rest = body.strip_prefix(FILE_NAME)?;
                Self::StartUpload { slot: *rest.first()?, crc: crc(rest, 1)? }
            }
            [CHUNK, ref body @ ..] => {
                Self::Chunk { crc: crc(body, 0)?, bytes: payload(&body[4..])? }
            }
            [FLOW, 0, slot] => Self::Start(slot),
            [FLOW, 1, slot] => Self::Stop(slot),
            [TUNNEL, ref body @ ..] => Self::Tunnel(payload(body)?),
            _ => return None,
        })
    }
}

impl Notice {
    pub fn frame(&self) -> Vec<u8> {
        cobs::pack(&match self {
            Self::Info(Info { firmware, packet_size, chunk_size }) => {
                let sizes = [0, *packet_size, 2 * chunk_size, *chunk_size, 0].map(u16::to_le_bytes);
                [&[INFO + 1, 1, 0, 0, 0], &firmware[..], sizes.as_flattened()].concat()
            }
            Self::Answer { request, is_accepted } => vec![request + 1, (!is_accepted).into()],
            Self::Flow { is_running } => vec![FLOW_NOTICE, (!is_running).into()],
            Self::Console(text) => [&[CONSOLE], &text[..], &[0]].concat(),
            Self::Tunnel(bytes) => [&[TUNNEL], &sized(bytes)[..]].concat(),
        })
    }

    pub fn decode(message: &[u8]) -> Option<Self> {
        let size = |offset| field(message, offset).map(u16::from_le_bytes);
        Some(match *message {
            [id, ..] if id == INFO + 1 && message.len() == 17 => Self::Info(Info {
                firmware: field(message, 5)?,
                packet_size: size(9)?,
                chunk_size: size(13)?,
            }),
            [FLOW_NOTICE, action @ 0..=1] => Self::Flow { is_running: action == 0 },
            [CONSOLE, ref text @ ..] => Self::Console(text.split(|&it| it == 0).next()?.into()),
            [TUNNEL, ref body @ ..] => Self::Tunnel(payload(body)?),
            [id @ 1..=255, status]
                if [START_UPLOAD, CHUNK, FLOW, CLEAR_SLOT].contains(&(id - 1)) =>
            {
                Self::Answer { request: id - 1, is_accepted: status == 0 }
            }
            _ => return None,
        })
    }
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_le_bytes()[..], bytes].concat()
}

fn payload(bytes: &[u8]) -> Option<Vec<u8>> {
    let (size, rest) = bytes.split_first_chunk()?;
    (usize::from(u16::from_le_bytes(*size)) == rest.len()).then(|| rest.into())
}
