//! Tells the page how far a robot's planning has got, since the worker can do nothing else meanwhile.

use super::{reply, scope};
use crate::protocol::run::{Planning, Reply, Run};
use botyard_core::base::progress;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Milliseconds for which a plan goes unreported, and between reports after that.
const PATIENCE: f64 = 300.0;
const INTERVAL: f64 = 100.0;

/// Gives what to call whenever the worker is free again.
pub fn report_to_page() -> impl Fn() + Clone {
    let (due, clock) = (Rc::new(Cell::new(None)), scope().performance().unwrap_throw());
    let next = due.clone();
    progress::watch(Some(Box::new(move |doing, share| {
        let now = clock.now();
        match next.get() {
            None => next.set(Some(now + PATIENCE)),
            Some(time) if now < time => {}
            Some(_) => {
                next.set(Some(now + INTERVAL));
                reply::<Run>(Ok(Reply::Planning(Planning { doing: doing.into(), share })));
            }
        }
    })));
    move || due.set(None)
}
