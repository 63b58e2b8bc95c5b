//! Its messages, as bytes.

use crate::make::{Advertised, Characteristic, Gatt};
use crate::protocol::Packet;

const SERVICE: &str = "5a3c0001-7b1e-4c52-9d0f-3e8a6b2c1d40";
const WRITES: u8 = 0;
const NOTIFIES: u8 = 1;

pub const GATT: Gatt = Gatt {
    advertised: Advertised::Service(SERVICE),
    service: SERVICE,
    characteristics: &[
        Characteristic {
            uuid: "5a3c0002-7b1e-4c52-9d0f-3e8a6b2c1d40",
            notifies: false,
            is_acknowledged: true,
        },
        Characteristic {
            uuid: "5a3c0003-7b1e-4c52-9d0f-3e8a6b2c1d40",
            notifies: true,
            is_acknowledged: false,
        },
    ],
};

/// Metres a second for each level of a wheel's speed.
pub const SPEED_STEP: f64 = 0.001;

pub enum Request {
    /// Left and right.
    Wheels([i8; 2]),
    Status,
}

pub struct Status {
    /// Left and right.
    pub bumper: [bool; 2],
}

impl Request {
    pub fn packet(self) -> Packet {
        let bytes = match self {
            Self::Wheels([left, right]) => vec![b'W', left as u8, right as u8],
            Self::Status => vec![b'?'],
        };
        Packet { channel: WRITES, bytes }
    }

    pub fn decode(packet: &Packet) -> Option<Self> {
        match packet.bytes[..] {
            [b'W', left, right] => Some(Self::Wheels([left as i8, right as i8])),
            [b'?'] => Some(Self::Status),
            _ => None,
        }
    }
}

impl Status {
    pub fn packet(self) -> Packet {
        Packet {
            channel: NOTIFIES,
            bytes: vec![b'S', self.bumper[0].into(), self.bumper[1].into()],
        }
    }

    pub fn decode(packet: &Packet) -> Option<Self> {
        match packet.bytes[..] {
            [b'S', left @ 0..=1, right @ 0..=1] => Some(Self { bumper: [left == 1, right == 1] }),
            _ => None,
        }
    }
}
