//! The toio Core Cube's messages. Each write or notification is one, and integers are little-endian.

use crate::make::{Advertised, Characteristic, Gatt};
use crate::protocol::{Packet, field};

const SERVICE: &str = "10b20100-5b3b-4571-9508-cf3efcd7bbae";
pub const GATT: Gatt = Gatt {
    advertised: Advertised::Service(SERVICE),
    service: SERVICE,
    characteristics: &[
        characteristic("10b20101-5b3b-4571-9508-cf3efcd7bbae", true, true),
        characteristic("10b20102-5b3b-4571-9508-cf3efcd7bbae", false, false),
        characteristic("10b20106-5b3b-4571-9508-cf3efcd7bbae", true, true),
        characteristic("10b20108-5b3b-4571-9508-cf3efcd7bbae", true, true),
        characteristic("10b201ff-5b3b-4571-9508-cf3efcd7bbae", true, true),
    ],
};
pub const ID: u8 = 0;
pub const MOTOR: u8 = 1;
pub const SENSOR: u8 = 2;
pub const BATTERY: u8 = 3;
pub const CONFIGURATION: u8 = 4;

const fn characteristic(
    uuid: &'static str,
    notifies: bool,
    is_acknowledged: bool,
) -> Characteristic {
    Characteristic { uuid, notifies, is_acknowledged }
}

/// Metres a second for each unit of speed. A wheel turns only from 8 units to 115.
pub const SPEED_STEP: f64 = 0.002814;
pub const SLOWEST: i16 = 8;
pub const FASTEST: i16 = 115;
/// Metres for each unit on a mat.
pub const MAT_UNIT: f64 = 0.0013625;
/// The least and the greatest x and y on each mat: the toio COLLECTION's two sides, Gesundroid's,
/// and the four of PICOTONS. The mat that comes with a cube is the middle of the first.
pub const MATS: [[[u16; 2]; 2]; 7] = [
    [[45, 45], [455, 455]],
    [[545, 45], [955, 455]],
    [[1050, 45], [1460, 455]],
    [[59, 2088], [437, 2285]],
    [[59, 2303], [437, 2499]],
    [[764, 2093], [953, 2290]],
    [[554, 2093], [742, 2290]],
];

/// The protocol's major and minor version.
pub type Version = [u8; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Left and right, for this many hundredths of a second or else until the next.
    Motor {
        speeds: [i16; 2],
        duration: Option<u8>,
    },
    /// Positions this many hundredths of a second apart, changed or not.
    PositionsEvery(u8),
    Motion,
    Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// On the mat, y grows downward, and the angle is clockwise in degrees.
    Position {
        x: u16,
        y: u16,
        angle: u16,
    },
    OffMat,
    Motion {
        is_level: bool,
        has_collided: bool,
    },
    Battery {
        percent: u8,
    },
    Version(Version),
}

impl Request {
    pub fn packet(self) -> Packet {
        let (channel, bytes) = match self {
            Self::Motor { speeds, duration } => {
                let wheel = |id: u8, speed: i16| {
                    [id, 1 + u8::from(speed < 0), speed.unsigned_abs().min(255) as u8]
                };
                let wheels = [wheel(1, speeds[0]), wheel(2, speeds[1])].concat();
                // A duration of 0 would mean for ever.
                let timed = duration.map(|duration| duration.max(1));
                (MOTOR, [&[1 + u8::from(timed.is_some())], &wheels[..], timed.as_slice()].concat())
            }
            Self::PositionsEvery(interval) => (CONFIGURATION, vec![0x18, 0, interval, 0]),
            Self::Motion => (SENSOR, vec![0x81]),
            Self::Version => (CONFIGURATION, vec![1, 0]),
        };
        Packet { channel, bytes }
    }

    pub fn decode(packet: &Packet) -> Option<Self> {
        match (packet.channel, &packet.bytes[..]) {
            (MOTOR, &[kind @ (1 | 2), 1, left_way, left, 2, right_way, right, ref rest @ ..]) => {
                let signed = |way: u8, speed: u8| i16::from(speed) * if way == 2 { -1 } else { 1 };
                let duration = rest.first().copied().filter(|&duration| kind == 2 && duration > 0);
                Some(Self::Motor {
                    speeds: [signed(left_way, left), signed(right_way, right)],
                    duration,
                })
            }
            (CONFIGURATION, &[0x18, 0, interval, ..]) => Some(Self::PositionsEvery(interval)),
            (SENSOR, [0x81, ..]) => Some(Self::Motion),
            (CONFIGURATION, [1, 0, ..]) => Some(Self::Version),
            _ => None,
        }
    }
}

impl Notice {
    pub fn packet(self) -> Packet {
        let (channel, bytes) = match self {
            Self::Position { x, y, angle } => {
                let pose = [x, y, angle].map(u16::to_le_bytes).concat();
                (ID, [&[1], &pose[..], &pose[..]].concat())
            }
            Self::OffMat => (ID, vec![3]),
            Self::Motion { is_level, has_collided } => {
                (SENSOR, vec![1, is_level.into(), has_collided.into(), 0, 1, 0])
            }
            Self::Battery { percent } => (BATTERY, vec![percent]),
            Self::Version([major, minor]) => {
                (CONFIGURATION, [&[0x81, 0], format!("{major}.{minor}.0").as_bytes()].concat())
            }
        };
        Packet { channel, bytes }
    }

    pub fn decode(packet: &Packet) -> Option<Self> {
        let word = |offset| field(&packet.bytes, offset).map(u16::from_le_bytes);
        match (packet.channel, &packet.bytes[..]) {
            (ID, [1, ..]) => {
                word(11)?;
                Some(Self::Position {
                    x: word(1)?,
                    y: word(3)?,
                    angle: word(5).filter(|&a| a <= 360)?,
                })
            }
            (ID, [3, ..]) => Some(Self::OffMat),
            (SENSOR, &[1, level, collision, ..]) => {
                Some(Self::Motion { is_level: level == 1, has_collided: collision == 1 })
            }
            (BATTERY, &[percent @ ..=100, ..]) => Some(Self::Battery { percent }),
            (CONFIGURATION, [0x81, _, text @ ..]) => {
                let mut numbers = str::from_utf8(text).ok()?.split('.').map(str::parse);
                Some(Self::Version([numbers.next()?.ok()?, numbers.next()?.ok()?]))
            }
            _ => None,
        }
    }
}
