//! LEGO Wireless Protocol 3: length, 0, type and a little-endian body, the same both ways.

use crate::make::{Advertised, Characteristic, Gatt};
use crate::protocol::{Cut, Packet, field};

const SERVICE: &str = "00001623-1212-efde-1623-785feabcd123";
const HUB: &str = "00001624-1212-efde-1623-785feabcd123";
pub const GATT: Gatt = Gatt {
    advertised: Advertised::Service(SERVICE),
    service: SERVICE,
    characteristics: &[
        Characteristic { uuid: HUB, notifies: true, is_acknowledged: false },
        Characteristic { uuid: HUB, notifies: false, is_acknowledged: true },
    ],
};
/// The channel that writes to the same characteristic, but waits for the hub to take each write.
pub const ACKNOWLEDGED: u8 = 1;

pub const BATTERY: u8 = 0x06;
pub const REQUEST_ONCE: u8 = 0x05;
pub const UPDATE: u8 = 0x06;
/// As a power, and as the end state of a timed command.
pub const BRAKE: i8 = 127;
/// Run now, in place of whatever is running, and send feedback.
const AT_ONCE: u8 = 0x11;
/// No hub sends a longer one, so a longer length is garbage.
const LONGEST: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Property {
        property: u8,
        operation: u8,
        value: Option<u8>,
    },
    /// The hub is about to switch off or disconnect.
    Leaving,
    /// A device's type, or `None` once it has been taken out.
    Attached {
        port: u8,
        device: Option<u16>,
    },
    Error {
        command: u8,
        code: u8,
    },
    /// Asks for a port's value whenever it changes by `delta`. The hub confirms it.
    Subscribe {
        port: u8,
        mode: u8,
        delta: u32,
        is_confirmation: bool,
    },
    /// Ports and their values, whose sizes depend on each port's mode.
    Values(Vec<u8>),
    Power {
        port: u8,
        power: i8,
    },
    /// It brakes at the end.
    SpeedForTime {
        port: u8,
        milliseconds: i16,
        speed: i8,
    },
    /// Valid, and of no use here.
    Other,
}

impl Message {
    pub fn packet(&self) -> Packet {
        let body = match *self {
            Self::Property { property, operation, value } => {
                [&[0x01, property, operation], value.as_slice()].concat()
            }
            Self::Leaving => vec![0x02, 0x30],
            Self::Attached { port, device: None } => vec![0x04, port, 0],
            Self::Attached { port, device: Some(device) } => {
                [&[0x04, port, 1][..], &device.to_le_bytes(), &[0; 8]].concat()
            }
            Self::Error { command, code } => vec![0x05, command, code],
            Self::Subscribe { port, mode, delta, is_confirmation } => {
                let kind = if is_confirmation { 0x47 } else { 0x41 };
                [&[kind, port, mode][..], &delta.to_le_bytes(), &[1]].concat()
            }
            Self::Values(ref values) => [&[0x45], &values[..]].concat(),
            Self::Power { port, power } => vec![0x81, port, AT_ONCE, 0x51, 0, power as u8],
            Self::SpeedForTime { port, milliseconds, speed } => {
                let [low, high] = milliseconds.to_le_bytes();
                vec![0x81, port, AT_ONCE, 0x09, low, high, speed as u8, 100, BRAKE as u8, 0]
            }
            Self::Other => vec![0x82, 0, 0x0A],
        };
        Packet { channel: 0, bytes: [&[body.len() as u8 + 2, 0], &body[..]].concat() }
    }

    pub fn cut(bytes: &[u8]) -> Cut<Self> {
        let is_plausible = match *bytes {
            [length, ..] if !(4..=LONGEST).contains(&length.into()) => false,
            [_, hub, kind, ..] => hub == 0 && matches!(kind, 1..=5 | 0x41..=0x48 | 0x81 | 0x82),
            _ => return Cut::Incomplete,
        };
        let length = usize::from(bytes[0]);
        match bytes.get(2..length) {
            _ if !is_plausible => Cut::Garbage,
            None => Cut::Incomplete,
            Some(body) => {
                Self::decode(body).map_or(Cut::Garbage, |read| Cut::Message(read, length))
            }
        }
    }

    fn decode(body: &[u8]) -> Option<Self> {
        Some(match *body {
            [0x01, property, operation, ref value @ ..] => {
                Self::Property { property, operation, value: value.first().copied() }
            }
            [0x02, 0x30 | 0x31] => Self::Leaving,
            [0x04, port, 0] => Self::Attached { port, device: None },
            [0x04, port, 1 | 2, ..] => {
                Self::Attached { port, device: Some(u16::from_le_bytes(field(body, 3)?)) }
            }
            [0x05, command, code] => Self::Error { command, code },
            [kind @ (0x41 | 0x47), port, mode, ..] => {
                let delta = u32::from_le_bytes(field(body, 3)?);
                Self::Subscribe { port, mode, delta, is_confirmation: kind == 0x47 }
            }
            [0x45, ref values @ ..] => Self::Values(values.to_vec()),
            [0x81, port, _, 0x51, 0, power] => Self::Power { port, power: power as i8 },
            [0x81, port, _, 0x09, low, high, speed, _, _, _] => {
                let milliseconds = i16::from_le_bytes([low, high]);
                Self::SpeedForTime { port, milliseconds, speed: speed as i8 }
            }
            [0x01 | 0x04 | 0x05 | 0x41 | 0x47, ..] => return None,
            _ => Self::Other,
        })
    }
}

/// What can be plugged into a hub, so far as it matters here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    PlainMotor,
    EncoderMotor,
    Colour,
    Ultrasonic,
}

impl Device {
    pub fn of(kind: u16) -> Option<Self> {
        match kind {
            1 | 2 => Some(Self::PlainMotor),
            38 | 39 | 46..=49 | 65 | 75 | 76 => Some(Self::EncoderMotor),
            37 | 61 => Some(Self::Colour),
            62 => Some(Self::Ultrasonic),
            _ => None,
        }
    }

    /// The mode that is read, the change that is worth a report, and the size of a value.
    pub fn mode(self) -> Option<(u8, u32, usize)> {
        match self {
            Self::PlainMotor => None,
            Self::EncoderMotor => Some((2, 2, 4)),
            Self::Colour => Some((0, 1, 1)),
            Self::Ultrasonic => Some((0, 5, 2)),
        }
    }

    /// The value at the start of these bytes, and what follows it.
    pub fn read(self, bytes: &[u8]) -> Option<(i32, &[u8])> {
        let (value, rest) = bytes.split_at_checked(self.mode()?.2)?;
        let mut padded = [0; 4];
        padded[..value.len()].copy_from_slice(value);
        Some((i32::from_le_bytes(padded), rest))
    }
}
