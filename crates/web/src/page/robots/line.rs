//! A device that the user has chosen, and an open line to it, whatever carries its bytes.

use super::exception::explain;
use super::{bluetooth, serial};
use crate::page::connection::{Connection, Heard};
use crate::page::{new_seed, window};
use crate::protocol::emulator::{Emulation, Reply, Request};
use botyard_hardware::{Family, Make, Packet};
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{BluetoothDevice, SerialPort};
use yew::Callback;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// To a robot of this family, or of any.
    Bluetooth(Option<Family>),
    Serial,
    Rehearsal(Make),
}

/// It outlasts its lines, so reconnecting needs no chooser.
pub enum Device {
    Bluetooth(BluetoothDevice),
    Serial(SerialPort),
    /// With the worker that emulates it.
    Emulated(Make, Rc<Connection<Emulation>>),
}

/// Dropping it ends the connection.
pub enum Line {
    Bluetooth(bluetooth::Line),
    Serial(serial::Line),
    Emulated(Rc<Connection<Emulation>>),
}

pub enum News {
    /// With the robot's family, if the line shows it.
    Opened(Line, Option<Family>),
    Heard(Packet),
    /// With why it failed, if it did.
    Written(Option<String>),
    Lost(String),
}

impl Way {
    /// Opens the browser's chooser, so it must be called straight from a click.
    pub fn choose(self, tell: Callback<Heard<Device>>) {
        let title = match self {
            Self::Bluetooth(_) => "Web Bluetooth",
            Self::Serial => "Web Serial",
            Self::Rehearsal(make) => return tell.emit(Device::emulate(make)),
        };
        if !window().is_secure_context() {
            let message = format!(
                "{title} works only on a secure page; open this one by HTTPS, or on localhost"
            );
            return tell.emit(Err(message));
        }
        let tell_choice = tell.reform(move |chosen: Result<Device, JsValue>| {
            chosen.map_err(|error| refusal(&error, title))
        });
        let navigator = window().navigator();
        match (self, navigator.bluetooth(), navigator.serial()) {
            (Self::Bluetooth(only), Some(api), _) => {
                let chooser = bluetooth::choose(&api, only);
                spawn_local(async move { tell_choice.emit(chooser.await.map(Device::Bluetooth)) });
            }
            (Self::Serial, _, api) if !api.is_undefined() => {
                let chooser = api.request_port();
                spawn_local(async move { tell_choice.emit(chooser.await.map(Device::Serial)) });
            }
            _ => tell.emit(Err(format!("this browser has no {title}. {}", self.advice()))),
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Bluetooth(_) => {
                "Use Chrome or Edge. On Linux, also switch on \"Experimental Web Platform features\" \
                 in chrome://flags. You can still rehearse"
            }
            _ => "Use Chrome or Edge. You can still rehearse",
        }
    }
}

fn refusal(error: &JsValue, title: &str) -> String {
    match explain(error) {
        (name, message) if name == "NotFoundError" && message.contains("adapter") => {
            "this computer's Bluetooth is off, or it has none".into()
        }
        (name, _) if name == "NotFoundError" => "no robot was chosen".into(),
        (_, message) => format!("{title} is not allowed here: {message}"),
    }
}

impl Device {
    fn emulate(make: Make) -> Heard<Self> {
        let worker = Connection::<Emulation>::start(Callback::noop())?;
        worker.send(&Request::Start(make, new_seed()));
        Ok(Self::Emulated(make, Rc::new(worker)))
    }

    pub fn is_emulated(&self) -> bool {
        matches!(self, Self::Emulated(..))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bluetooth(own), Self::Bluetooth(other)) => own == other,
            (Self::Serial(own), Self::Serial(other)) => own == other,
            _ => false,
        }
    }

    /// What it calls itself. A port does not say.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Bluetooth(device) => device.name(),
            Self::Serial(_) | Self::Emulated(..) => None,
        }
    }

    /// Ends with [`News::Opened`] or [`News::Lost`], unless it hangs.
    pub fn open(&self, tell: Callback<News>) {
        let finish = {
            let tell = tell.clone();
            move |opened: Result<News, JsValue>| {
                let lost =
                    |error| News::Lost(format!("it would not connect: {}", explain(&error).1));
                tell.emit(opened.unwrap_or_else(lost));
            }
        };
        match self {
            Self::Bluetooth(device) => {
                let opening = bluetooth::Line::open(device.clone(), tell);
                let opened = |(line, family)| News::Opened(Line::Bluetooth(line), Some(family));
                spawn_local(async move { finish(opening.await.map(opened)) });
            }
            Self::Serial(port) => {
                let opening = serial::Line::open(port.clone(), tell);
                let opened = |line| News::Opened(Line::Serial(line), None);
                spawn_local(async move { finish(opening.await.map(opened)) });
            }
            Self::Emulated(make, worker) => {
                let family = Some(make.family).filter(|family| !family.is_serial());
                let own = Rc::downgrade(worker);
                worker.redirect(Callback::from(move |heard| match heard {
                    Ok(Reply::Connected) => own.upgrade().into_iter().for_each(|worker| {
                        tell.emit(News::Opened(Line::Emulated(worker), family));
                    }),
                    Ok(Reply::Packets(packets)) => {
                        packets.into_iter().for_each(|it| tell.emit(News::Heard(it)))
                    }
                    Err(cause) => tell.emit(News::Lost(cause)),
                }));
                worker.send(&Request::Connect);
            }
        }
    }

    /// Gives up on a connection that is being made.
    pub fn abandon(&self) {
        if let Self::Bluetooth(device) = self {
            bluetooth::disconnect(device);
        }
    }

    /// Puts an emulated robot down at its start.
    pub fn place(&self, link: &str, id: u32) {
        if let Self::Emulated(_, worker) = self {
            worker.send(&Request::Place(link.to_owned(), id));
        }
    }
}

impl Line {
    /// Ends with [`News::Written`], unless it hangs.
    pub fn write(&self, packet: Packet, tell: Callback<News>) {
        let writing = match self {
            Self::Bluetooth(line) => line.write(&packet),
            Self::Serial(line) => line.write(&packet),
            Self::Emulated(worker) => {
                worker.send(&Request::Write(packet));
                Promise::resolve(&JsValue::NULL)
            }
        };
        spawn_local(async move {
            let failure = writing.await.err();
            tell.emit(News::Written(failure.map(|error| explain(&error).1)));
        });
    }
}
