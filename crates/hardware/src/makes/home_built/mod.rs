//! Any robot that speaks the [line protocol](crate::line_protocol), over Nordic's UART service or a
//! serial port. The project's `firmware` folder has programs that do.

pub mod firmware;

use crate::build::{Base, PORTS};
use crate::emulator::emulated;
use crate::line_protocol::Session;
use crate::make::{Advertised, Characteristic, Family, Gatt, Kit, Make, UART};
use crate::protocol::Packet;
use firmware::Uart;
use serde_json::json;

pub const HOME_BUILT: Make = Make {
    title: "Home-built robot",
    model: "home-built",
    family: FAMILY,
    track: 0.13,
    top_speed: 0.3,
    feels_a_touch: true,
    build: Some(Kit {
        parameters: Base::DECLARED,
        ports: PORTS.len(),
        usual: || json!({"right_port": "B", "track": 130}),
    }),
    firmware: emulated(|| Box::new(Uart::with_sensors(true))),
    wear: Make::USUAL_WEAR,
};

pub const FAMILY: Family = Family {
    name: "Home-built",
    gatt: Some(&UART),
    protocol: || Box::new(Session::new(HOME_BUILT, Packet::serial)),
    delay: [0.015, 0.04],
    losses: [0.0, 0.02],
};

pub const MICROBIT: Make = Make {
    title: "micro:bit",
    family: Family {
        name: "micro:bit",
        gatt: Some(&SWAPPED_UART),
        protocol: || Box::new(Session::new(MICROBIT, Packet::serial)),
        ..FAMILY
    },
    firmware: emulated(|| Box::new(Uart::with_sensors(false))),
    ..HOME_BUILT
};

/// A micro:bit advertises no service, and is written to where others notify.
const SWAPPED_UART: Gatt = Gatt {
    advertised: Advertised::NamePrefix("BBC micro:bit"),
    service: UART.service,
    characteristics: &[
        Characteristic { notifies: false, ..UART.characteristics[1] },
        Characteristic { notifies: true, ..UART.characteristics[0] },
    ],
};
