//! The page's end of a worker.

use crate::protocol::BUILD_ID;
use gloo_events::{EventListener, EventListenerOptions};
use serde::{Serialize, de::DeserializeOwned};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker, WorkerOptions};
use yew::Callback;

/// What a worker said, or why it has stopped for good.
pub type Heard<T> = Result<T, String>;

/// Dropping it ends the worker at once, whatever it is doing, and frees all its memory.
pub struct Connection<T> {
    worker: Worker,
    listener: Rc<RefCell<Callback<Heard<T>>>>,
    _events: [EventListener; 2],
}

impl<T: DeserializeOwned + 'static> Connection<T> {
    /// `name` is `simulator` or `importer`.
    pub fn start(name: &str, listener: Callback<Heard<T>>) -> Heard<Self> {
        let options = WorkerOptions::new();
        options.set_name(BUILD_ID);
        let worker = Worker::new_with_options(
            &format!("worker.js?name={name}&build={BUILD_ID}"),
            &options,
        )
        .map_err(|_| {
            format!("the browser would not start the {name}; the page must come from a web server")
        })?;

        let listener = Rc::new(RefCell::new(listener));
        let on = |event: &'static str, hear: fn(&Event) -> Heard<T>| {
            let (listener, options) =
                (listener.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&worker, event, options, move |event| {
                let listener = listener.borrow().clone();
                listener.emit(hear(event));
            })
        };
        let events = [
            on("message", |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                serde_wasm_bindgen::from_value(data).map_err(|error| error.to_string())
            }),
            on("error", |event| {
                let cause = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                Err(format!(
                    "the worker has stopped: {}",
                    cause.as_deref().unwrap_or("it could not be loaded")
                ))
            }),
        ];
        Ok(Self { worker, listener, _events: events })
    }

    /// Sends all later messages somewhere else.
    pub fn redirect(&self, listener: Callback<Heard<T>>) {
        self.listener.replace(listener);
    }

    pub fn send(&self, message: &impl Serialize) {
        if let Ok(message) = serde_wasm_bindgen::to_value(message) {
            let _ = self.worker.post_message(&message);
        }
    }
}

impl<T> Drop for Connection<T> {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
