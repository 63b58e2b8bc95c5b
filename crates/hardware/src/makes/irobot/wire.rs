//! The packets of the iRobot Root and Create 3: device, command, id, 16 bytes of big-endian
//! payload, and a CRC-8.

use crate::make::{Advertised, Gatt, UART};
use crate::protocol::{Cut, Packet, field};

pub const GATT: Gatt =
    Gatt { advertised: Advertised::Service("48c5d828-ac2a-442d-97a3-0c9822b04979"), ..UART };
const TO_ROBOT: u8 = 0;
const FROM_ROBOT: u8 = 1;

const LENGTH: usize = 20;
const CRC: crc::Crc<u8, crc::NoTable> = crc::Crc::<u8, crc::NoTable>::new(&crc::CRC_8_SMBUS);

/// Commands of device 1, the motors, that are answered with a pose.
pub const DRIVE: u8 = 8;
pub const ROTATE: u8 = 12;
pub const POSITION: u8 = 16;
pub const ARC: u8 = 27;

/// Lengths are in millimetres, and angles in tenths of a degree, clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    StopAndReset,
    Speeds {
        left: i32,
        right: i32,
    },
    Drive {
        distance: i32,
    },
    Rotate {
        angle: i32,
    },
    /// A positive radius has the centre on the right.
    Arc {
        angle: i32,
        radius: i32,
    },
    Position,
    Infrared,
    Battery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    /// The answer to this command. The heading is anticlockwise, in tenths of a degree.
    Pose {
        command: u8,
        x: i32,
        y: i32,
        heading: i16,
    },
    StopButton,
    Stall {
        motor: u8,
        cause: u8,
    },
    /// Leftmost first.
    Infrared([u16; 7]),
    Bumper {
        left: bool,
        right: bool,
    },
    Battery {
        millivolts: u16,
        percent: u8,
    },
    Cliff {
        sensors: u8,
    },
}

impl Request {
    pub fn packet(self, id: u8) -> Packet {
        let (device, command, words) = match self {
            Self::StopAndReset => (0, 3, [0, 0]),
            Self::Speeds { left, right } => (1, 4, [left, right]),
            Self::Drive { distance } => (1, DRIVE, [distance, 0]),
            Self::Rotate { angle } => (1, ROTATE, [angle, 0]),
            Self::Arc { angle, radius } => (1, ARC, [angle, radius]),
            Self::Position => (1, POSITION, [0, 0]),
            Self::Infrared => (11, 2, [0, 0]),
            Self::Battery => (14, 1, [0, 0]),
        };
        seal(TO_ROBOT, [device, command, id], &words.map(i32::to_be_bytes).concat())
    }

    /// With its id.
    pub fn cut(bytes: &[u8]) -> Cut<(u8, Self)> {
        unseal(bytes, |packet| {
            let word = |offset| field(packet, offset).map(i32::from_be_bytes);
            Some(match (packet[0], packet[1]) {
                (0, 3) => Self::StopAndReset,
                (1, 4) => Self::Speeds { left: word(3)?, right: word(7)? },
                (1, DRIVE) => Self::Drive { distance: word(3)? },
                (1, ROTATE) => Self::Rotate { angle: word(3)? },
                (1, ARC) => Self::Arc { angle: word(3)?, radius: word(7)? },
                (1, POSITION) => Self::Position,
                (11, 2) => Self::Infrared,
                (14, 1) => Self::Battery,
                _ => return None,
            })
        })
    }
}

impl Report {
    pub fn packet(self, id: u8, milliseconds: u32) -> Packet {
        let (device, command, fields) = match self {
            Self::Pose { command, x, y, heading } => (
                1,
                command,
                [&x.to_be_bytes()[..], &y.to_be_bytes(), &heading.to_be_bytes()].concat(),
            ),
            Self::StopButton => (0, 4, Vec::new()),
            Self::Stall { motor, cause } => (1, 29, vec![motor, cause]),
            Self::Infrared(values) => {
                let low = |index: usize| values.get(index).map_or(0, |value| *value as u8 & 15);
                let nibbles = [0, 2, 4, 6].map(|index| low(index) << 4 | low(index + 1));
                (11, 2, [&[0][..], &values.map(|value| (value >> 4) as u8), &nibbles].concat())
            }
            Self::Bumper { left, right } => {
                (12, 0, vec![u8::from(left) << 7 | u8::from(right) << 6])
            }
            Self::Battery { millivolts, percent } => {
                (14, 1, [&millivolts.to_be_bytes()[..], &[percent]].concat())
            }
            Self::Cliff { sensors } => (20, 0, vec![sensors]),
        };
        seal(
            FROM_ROBOT,
            [device, command, id],
            &[&milliseconds.to_be_bytes()[..], &fields].concat(),
        )
    }

    /// With its id.
    pub fn cut(bytes: &[u8]) -> Cut<(u8, Self)> {
        unseal(bytes, |packet| {
            Some(match (packet[0], packet[1]) {
                (0, 4) => Self::StopButton,
                (1, command @ (DRIVE | ROTATE | POSITION | ARC)) => Self::Pose {
                    command,
                    x: i32::from_be_bytes(field(packet, 7)?),
                    y: i32::from_be_bytes(field(packet, 11)?),
                    heading: i16::from_be_bytes(field(packet, 15)?),
                },
                (1, 29) => Self::Stall { motor: packet[7], cause: packet[8] },
                (11, 0 | 2) => Self::Infrared(std::array::from_fn(|index| {
                    let low = packet[15 + index / 2] >> (4 * (1 - index % 2)) & 15;
                    u16::from(packet[8 + index]) << 4 | u16::from(low)
                })),
                (12, 0) => {
                    Self::Bumper { left: packet[7] & 0x80 != 0, right: packet[7] & 0x40 != 0 }
                }
                (14, 0 | 1) => Self::Battery {
                    millivolts: u16::from_be_bytes(field(packet, 7)?),
                    percent: packet[9],
                },
                (20, 0) => Self::Cliff { sensors: packet[7] },
                _ => return None,
            })
        })
    }
}

fn seal(channel: u8, header: [u8; 3], payload: &[u8]) -> Packet {
    let mut bytes = [&header, payload].concat();
    bytes.resize(LENGTH - 1, 0);
    bytes.push(CRC.checksum(&bytes));
    Packet { channel, bytes }
}

fn unseal<T>(bytes: &[u8], read: impl Fn(&[u8; LENGTH]) -> Option<T>) -> Cut<(u8, T)> {
    let Some(packet) = bytes.first_chunk::<LENGTH>() else {
        return Cut::Incomplete;
    };
    let is_whole = CRC.checksum(&packet[..LENGTH - 1]) == packet[LENGTH - 1];
    match is_whole.then(|| read(packet)).flatten() {
        Some(message) => Cut::Message((packet[2], message), LENGTH),
        None => Cut::Garbage,
    }
}
