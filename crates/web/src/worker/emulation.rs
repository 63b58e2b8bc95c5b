//! A worker as an emulated robot. It keeps time by the wall clock, as a real one would.

use super::{post, scope};
use crate::protocol::{Emulation, Reply};
use botyard_core::Link;
use botyard_core::link::Emulator;
use gloo_timers::callback::Interval;
use js_sys::Array;
use std::cell::RefCell;
use std::rc::Rc;

const STEP_MS: u32 = 5;

#[derive(Default)]
pub struct Rehearsal(Rc<RefCell<Option<Emulator>>>);

impl Rehearsal {
    pub fn handle(&self, request: Emulation) {
        if let Emulation::Start(make, seed) = request {
            self.0.replace(Some(Emulator::new(make, seed)));
            let shared = self.0.clone();
            Interval::new(STEP_MS, move || shared.borrow_mut().iter_mut().for_each(run)).forget();
        }
        let mut shared = self.0.borrow_mut();
        let Some(emulator) = shared.as_mut() else {
            return;
        };
        match request {
            Emulation::Start(..) => {}
            Emulation::Connect => {
                emulator.reconnect();
                post(&Reply::Connected, &Array::new());
            }
            // The page has just opened this very link, so it cannot be refused.
            Emulation::Place(link, id) => {
                drop(Link::parse(&link).and_then(|link| emulator.place(&link.scenario, id)))
            }
            Emulation::Write(packet) => {
                run(emulator);
                emulator.receive(packet);
            }
        }
    }
}

fn run(emulator: &mut Emulator) {
    let now = scope().performance().map_or(0.0, |clock| clock.now() / 1000.0);
    let packets = emulator.advance(now);
    if !packets.is_empty() {
        post(&Reply::Packets(packets), &Array::new());
    }
}
