//! The work that would freeze the page.

mod areas;
mod describe;
mod emulator;
mod export;
mod frame;
mod importer;
mod jobs;
mod mapping;
mod planning;
mod playback;
mod python;
mod run;
mod source;
mod study;
mod training;
mod underlay;

use crate::protocol::emulator::Emulation;
use crate::protocol::jobs::{Benchmarks, Exporting, Gallery};
use crate::protocol::mapping::LogMapping;
use crate::protocol::run::Run;
use crate::protocol::study::Studying;
use crate::protocol::training::Training;
use crate::protocol::{BUILD_ID, FULL, PHYSICS, Protocol};
use botyard_core::{Error, Scenario};
use botyard_workbench::view;
use js_sys::Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Starts the job that the worker is named for, if it is one of those that every visitor needs.
/// `gauge` tells how much memory is in use.
pub fn start(gauge: fn() -> usize) {
    match job().as_str() {
        Run::JOB => run::start(gauge),
        Gallery::JOB => listen::<Gallery>(move |sources| jobs::gallery(&sources, gauge)),
        _ => wasm_bindgen::throw_str("there is no such job"),
    }
}

/// Likewise for any job at all, in the program that is fetched only when it is needed.
pub fn start_any(gauge: fn() -> usize) {
    match job().as_str() {
        Studying::JOB => study::start(),
        Emulation::JOB => emulator::start(),
        Training::JOB => training::start(),
        Exporting::JOB => export::start(),
        Benchmarks::JOB => listen::<Benchmarks>(|link| jobs::bench(&link)),
        _ => start(gauge),
    }
}

/// Likewise in the program that reads files.
pub fn start_reader() {
    if job() == LogMapping::JOB { mapping::start() } else { importer::start() }
}

fn job() -> String {
    match scope().name().split_once(' ') {
        Some((BUILD_ID, job)) => job.to_owned(),
        _ => wasm_bindgen::throw_str("Botyard has been updated, so reload the page"),
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Handles the page's messages for as long as the worker lives.
fn listen<P: Protocol>(mut handle: impl FnMut(P::Request) + 'static) {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    assert_eq!(job(), P::JOB);
    let on_message = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        handle(serde_wasm_bindgen::from_value(event.data()).expect_throw("a known message"));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

fn reply<P: Protocol>(result: Result<P::Reply, Error>) {
    post(&result.map_err(|error| error.to_string()), &Array::new());
}

/// `buffers` are handed over instead of copied.
fn post(message: &impl Serialize, buffers: &Array) {
    let message = serde_wasm_bindgen::to_value(message).expect_throw("a plain message");
    scope().post_message_with_transfer(&message, buffers).expect_throw("a cloneable message");
}

/// If this worker cannot run the scenario, the page puts one that can in its place.
fn check_program(scenario: &Scenario) {
    if !view::can_run(scenario) {
        post(&if view::needs_physics(scenario) { PHYSICS } else { FULL }, &Array::new());
    }
}

/// Likewise for work that no link needs, and that the first simulator therefore leaves out.
fn ask_for_full() -> Error {
    post(&FULL, &Array::new());
    Error::new("this simulator cannot do that")
}
