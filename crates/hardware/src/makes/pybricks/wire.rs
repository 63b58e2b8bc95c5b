//! The Pybricks Bluetooth profile, from version 1.3. Each write or notification is one message, and
//! numbers are little-endian.

use crate::make::{Advertised, Characteristic, Gatt};
use crate::protocol::{Packet, field};

const SERVICE: &str = "c5f50001-8280-46da-89f4-6d8051e4aeef";

pub const GATT: Gatt = Gatt {
    advertised: Advertised::Service(SERVICE),
    service: SERVICE,
    characteristics: &[
        Characteristic {
            uuid: "c5f50002-8280-46da-89f4-6d8051e4aeef",
            notifies: true,
            is_acknowledged: true,
        },
        Characteristic {
            uuid: "c5f50003-8280-46da-89f4-6d8051e4aeef",
            notifies: false,
            is_acknowledged: false,
        },
    ],
};
const COMMANDS: u8 = 0;
const CAPABILITIES: u8 = 1;

/// A bit of the status, and one of the features.
const PROGRAM_RUNNING: u32 = 1 << 6;
const MPY_6: u32 = 1 << 1;
/// A write to memory begins with its command and its offset.
const HEADER: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Stop,
    Start,
    /// The program's, in bytes. It is 0 while one is being written.
    Size(u32),
    Write {
        offset: u32,
        bytes: Vec<u8>,
    },
    Stdin(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// It comes whenever it changes, and twice a second.
    Status {
        is_running: bool,
    },
    Stdout(Vec<u8>),
    Capabilities(Capabilities),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// The most bytes in one write, and in a program.
    pub write_size: u16,
    pub program_size: u32,
    /// Whether it runs what version 6 of mpy-cross makes.
    pub runs_mpy_6: bool,
}

/// A hub holds a list of modules, each with its size and name. This has only the main one.
pub fn image(compiled: &[u8]) -> Vec<u8> {
    [&(compiled.len() as u32).to_le_bytes()[..], b"__main__\0", compiled].concat()
}

/// All that puts an image in an idle hub, and starts it.
pub fn upload(image: &[u8], write_size: u16) -> Vec<Command> {
    let size = usize::from(write_size.clamp(20, 512)) - HEADER;
    let write = |(index, bytes): (usize, &[u8])| Command::Write {
        offset: (index * size) as u32,
        bytes: bytes.into(),
    };
    let mut commands = vec![Command::Size(0)];
    commands.extend(image.chunks(size).enumerate().map(write));
    commands.extend([Command::Size(image.len() as u32), Command::Start]);
    commands
}

impl Command {
    pub fn packet(&self) -> Packet {
        let bytes = match self {
            Self::Stop => vec![0],
            Self::Start => vec![1],
            Self::Size(size) => [&[3], &size.to_le_bytes()[..]].concat(),
            Self::Write { offset, bytes } => [&[4], &offset.to_le_bytes()[..], bytes].concat(),
            Self::Stdin(bytes) => [&[6], &bytes[..]].concat(),
        };
        Packet { channel: COMMANDS, bytes }
    }

    pub fn decode(Packet { bytes, .. }: &Packet) -> Option<Self> {
        let number = field(bytes, 1).map(u32::from_le_bytes);
        Some(match bytes.first()? {
            0 => Self::Stop,
            1 => Self::Start,
            3 => Self::Size(number?),
            4 => Self::Write { offset: number?, bytes: bytes[HEADER..].into() },
            6 => Self::Stdin(bytes[1..].into()),
            _ => return None,
        })
    }
}

impl Event {
    pub fn packet(&self) -> Packet {
        let (channel, bytes) = match self {
            Self::Status { is_running } => {
                let flags = u32::from(*is_running) * PROGRAM_RUNNING;
                (COMMANDS, [&[0], &flags.to_le_bytes()[..]].concat())
            }
            Self::Stdout(bytes) => (COMMANDS, [&[1], &bytes[..]].concat()),
            Self::Capabilities(can) => {
                let words =
                    [u32::from(can.runs_mpy_6) * MPY_6, can.program_size].map(u32::to_le_bytes);
                (CAPABILITIES, [&can.write_size.to_le_bytes()[..], words.as_flattened()].concat())
            }
        };
        Packet { channel, bytes }
    }

    pub fn decode(Packet { channel, bytes }: &Packet) -> Option<Self> {
        let word = |offset| field(bytes, offset).map(u32::from_le_bytes);
        Some(match (*channel, bytes.first()?) {
            (COMMANDS, 0) => Self::Status { is_running: word(1)? & PROGRAM_RUNNING != 0 },
            (COMMANDS, 1) => Self::Stdout(bytes[1..].into()),
            (CAPABILITIES, _) => Self::Capabilities(Capabilities {
                write_size: u16::from_le_bytes(field(bytes, 0)?),
                runs_mpy_6: word(2)? & MPY_6 != 0,
                program_size: word(6)?,
            }),
            _ => return None,
        })
    }
}
