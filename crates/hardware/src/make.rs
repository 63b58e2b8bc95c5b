//! How a make of robot declares itself.

use crate::emulator::Firmware;
use crate::makes::MAKES;
use crate::protocol::Protocol;
use botyard_core::base::parameter::Parameter;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

#[derive(Clone, Copy)]
pub struct Make {
    pub title: &'static str,
    /// The core's model of its body. A preset has the same name.
    pub model: &'static str,
    pub family: Family,
    /// Metres between the wheels. A built robot's is a setting.
    pub track: f64,
    /// The model's, which the speed cap is a share of.
    pub top_speed: f64,
    /// Whether its bumper, if it has one, is pressed even by a slow touch.
    pub feels_a_touch: bool,
    /// For one that its owner built.
    pub build: Option<Kit>,
    /// Give it through [`emulated`](crate::emulator::emulated).
    pub firmware: fn() -> Box<dyn Firmware>,
    /// The most by which an emulated wheel's true size differs from what its firmware thinks.
    /// Its slip is in proportion.
    pub wear: f64,
}

/// The settings of a robot that is built from parts.
#[derive(Clone, Copy)]
pub struct Kit {
    pub parameters: &'static [Parameter],
    /// How many ports a wheel's motor can be on.
    pub ports: usize,
    /// Those in which its usual build differs from their defaults.
    pub usual: fn() -> serde_json::Value,
}

/// Robots that speak one protocol.
#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    /// With none, it is on a serial port, where `probe` must tell it from the others.
    pub gatt: Option<&'static Gatt>,
    pub protocol: fn() -> Box<dyn Protocol>,
    /// For the emulator: the least and the most seconds that a packet takes, and the shares that
    /// are lost on the way to the robot and from it.
    pub delay: [f64; 2],
    pub losses: [f64; 2],
}

/// A Bluetooth LE robot's services.
pub struct Gatt {
    pub advertised: Advertised,
    pub service: &'static str,
    /// A packet's channel is an index into these.
    pub characteristics: &'static [Characteristic],
}

/// What the browser's chooser knows a robot by.
#[derive(Clone, Copy, PartialEq)]
pub enum Advertised {
    Service(&'static str),
    NamePrefix(&'static str),
}

/// One that can be neither written nor subscribed to is read once, as the link opens.
#[derive(Clone, Copy, PartialEq)]
pub struct Characteristic {
    pub uuid: &'static str,
    pub notifies: bool,
    /// Whether to write with response, where there is a choice.
    pub is_acknowledged: bool,
}

/// Nordic's UART service, which several families use. It is written on channel 0, and notifies on 1.
pub const UART: Gatt = Gatt {
    advertised: Advertised::Service(UART_SERVICE),
    service: UART_SERVICE,
    characteristics: &[
        Characteristic {
            uuid: "6e400002-b5a3-f393-e0a9-e50e24dcca9e",
            notifies: false,
            is_acknowledged: true,
        },
        Characteristic {
            uuid: "6e400003-b5a3-f393-e0a9-e50e24dcca9e",
            notifies: true,
            is_acknowledged: true,
        },
    ],
};
const UART_SERVICE: &str = "6e400001-b5a3-f393-e0a9-e50e24dcca9e";

impl Family {
    /// Each once, with its services.
    pub fn bluetooth() -> Vec<(Self, &'static Gatt)> {
        let mut all =
            Vec::from_iter(MAKES.iter().filter_map(|make| Some((make.family, make.family.gatt?))));
        all.dedup_by_key(|(family, _)| family.name);
        all
    }

    pub fn is_serial(self) -> bool {
        self.gatt.is_none()
    }

    /// Whether its services are also another family's, so that only its answers tell which it is.
    pub fn is_on_uart(self) -> bool {
        self.gatt.is_some_and(|gatt| gatt.characteristics == UART.characteristics)
    }
}

impl Make {
    pub const USUAL_WEAR: f64 = 0.002;

    /// Whether its owner built it, so that its wheels and ports must be set up.
    pub fn is_built(self) -> bool {
        self.build.is_some()
    }
}

impl PartialEq for Make {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Make {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str(self.title)
    }
}

impl Serialize for Make {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.title.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Make {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let title = String::deserialize(from)?;
        let make = MAKES.iter().find(|make| make.title == title);
        make.copied().ok_or_else(|| de::Error::custom("no such make"))
    }
}
