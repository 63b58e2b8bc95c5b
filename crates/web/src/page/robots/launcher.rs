//! Sends the user's own program to a Pybricks hub.

use super::exception::explain;
use super::line::Device;
use super::{Event, Order, Robots, now};
use crate::page::connection::Heard;
use botyard_hardware::Phase;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

#[wasm_bindgen]
extern "C" {
    /// It is in `static/boot.js`.
    #[wasm_bindgen(js_name = compileForHub)]
    fn compile_for_hub(source: &str) -> Promise;
}

pub enum Hub {
    /// With its key.
    Connected(u32),
    Chosen(Heard<Device>),
}

#[derive(Default)]
pub struct Launcher {
    /// Counts the requests, so that an older one's program is known as such.
    requests: u32,
    /// Where the program that is being compiled will go. A stop takes it away.
    target: Option<Hub>,
    pub complaint: Option<String>,
}

impl Robots {
    pub fn runs_program(&self) -> bool {
        self.launcher.target.is_some() || self.fleet.runs_programs()
    }

    pub fn stop_programs(&mut self) {
        self.launcher.target = None;
        self.fleet.stop_programs(now());
    }

    pub(super) fn compile(&mut self, source: &str, hub: Hub) {
        self.stop("a hub was sent a program");
        let requests = self.launcher.requests + 1;
        self.launcher = Launcher { requests, target: Some(hub), complaint: None };
        let (compiling, send) = (compile_for_hub(source), self.send.clone());
        spawn_local(async move {
            let compiled = compiling.await.map(|bytes| Uint8Array::new(&bytes).to_vec());
            let refusal = |error| format!("it could not be compiled: {}", explain(&error).1);
            send.emit(Event::Compiled(requests, compiled.map_err(refusal)));
        });
    }

    pub(super) fn launch(&mut self, request: u32, compiled: Heard<Vec<u8>>) {
        let is_current = request == self.launcher.requests;
        if let Some(hub) = self.launcher.target.take_if(|_| is_current) {
            self.launcher.complaint = compiled.and_then(|it| self.send_program(hub, it)).err();
        }
    }

    fn send_program(&mut self, hub: Hub, compiled: Vec<u8>) -> Heard<()> {
        let key = match hub {
            Hub::Connected(key) => key,
            Hub::Chosen(device) => self.add(device?)?,
        };
        let member = self.fleet.members.get_mut(&key).ok_or("the hub has been disconnected")?;
        member.driver.run_program(now(), compiled);
        // The simulation goes on without it.
        self.has_departed |= member.seat.take().is_some();
        if matches!(member.driver.phase(), Phase::Lost(_)) {
            self.obey(key, Order::Reconnect);
        }
        Ok(())
    }
}
