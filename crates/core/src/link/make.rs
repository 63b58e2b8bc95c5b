//! The robots that can be driven, and how each is reached.

use super::{irobot, powered_up, toio};
use serde::{Deserialize, Serialize};

/// Robots that speak one protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    IRobot,
    PoweredUp,
    Toio,
    Nxt,
    Roomba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Make {
    Root,
    Create3,
    PoweredUp,
    Toio,
    Nxt,
    Roomba,
}

pub struct Facts {
    pub title: &'static str,
    /// The name of both its model and its preset.
    pub model: &'static str,
    pub family: Family,
    /// Metres between the wheels. A built robot's is a setting.
    pub track: f64,
    /// The model's, which the speed cap is a share of.
    pub top_speed: f64,
}

/// A Bluetooth LE robot's services.
pub struct Gatt {
    pub advertised: &'static str,
    pub service: &'static str,
    /// A packet's channel is an index into these.
    pub characteristics: &'static [Characteristic],
}

pub struct Characteristic {
    pub uuid: &'static str,
    pub notifies: bool,
    /// Whether to write with response, where there is a choice.
    pub is_acknowledged: bool,
}

impl Family {
    pub const BLUETOOTH: [(Self, &Gatt); 3] = [
        (Self::IRobot, &irobot::wire::GATT),
        (Self::PoweredUp, &powered_up::wire::GATT),
        (Self::Toio, &toio::wire::GATT),
    ];

    pub fn is_serial(self) -> bool {
        matches!(self, Self::Nxt | Self::Roomba)
    }
}

impl Make {
    pub const ALL: [Self; 6] =
        [Self::Root, Self::Create3, Self::PoweredUp, Self::Toio, Self::Nxt, Self::Roomba];

    pub fn facts(self) -> Facts {
        let (title, model, family, track, top_speed) = match self {
            Self::Root => ("iRobot Root", "root", Family::IRobot, 0.103, 0.1),
            Self::Create3 => ("iRobot Create 3", "create3", Family::IRobot, 0.235, 0.306),
            Self::PoweredUp => ("LEGO Powered Up", "powered-up", Family::PoweredUp, 0.12, 0.3),
            Self::Toio => ("toio", "toio", Family::Toio, 0.0266, 0.324),
            Self::Nxt => ("LEGO NXT", "nxt", Family::Nxt, 0.12, 0.2),
            Self::Roomba => ("Roomba", "roomba", Family::Roomba, 0.235, 0.5),
        };
        Facts { title, model, family, track, top_speed }
    }

    /// Whether its owner built it, so that its wheels and ports must be set up.
    pub fn is_built(self) -> bool {
        matches!(self, Self::PoweredUp | Self::Nxt)
    }
}
