//! The page's end of a worker.

use crate::protocol::{BUILD_ID, NEEDS_SCRIPTS};
use gloo_events::{EventListener, EventListenerOptions};
use serde::{Serialize, de::DeserializeOwned};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, Event, MessageEvent, Worker, WorkerOptions};
use yew::Callback;

/// What a worker said, or why it has stopped for good.
pub type Heard<T> = Result<T, String>;

/// Dropping it ends the worker at once, whatever it is doing, and frees all its memory.
pub struct Connection<T>(Rc<RefCell<State<T>>>);

struct State<T> {
    hired: Option<Hired>,
    listener: Callback<Heard<T>>,
    /// What has been sent before the first reply, in case another worker must take over.
    unanswered: Option<Vec<JsValue>>,
}

struct Hired {
    worker: Worker,
    _events: [EventListener; 2],
}

impl<T: DeserializeOwned + 'static> Connection<T> {
    /// `name` is that of a program in `bin`.
    pub fn start(name: &str, listener: Callback<Heard<T>>) -> Heard<Self> {
        let state = State { hired: None, listener, unanswered: Some(Vec::new()) };
        let connection = Self(Rc::new(RefCell::new(state)));
        connection.hire(name).map(|()| connection)
    }

    /// Sends all later messages somewhere else.
    pub fn redirect(&self, listener: Callback<Heard<T>>) {
        self.0.borrow_mut().listener = listener;
    }

    pub fn send(&self, message: &impl Serialize) {
        let state = &mut *self.0.borrow_mut();
        if let (Ok(message), Some(hired)) = (serde_wasm_bindgen::to_value(message), &state.hired) {
            let _ = hired.worker.post_message(&message);
            state.unanswered.iter_mut().for_each(|kept| kept.push(message.clone()));
        }
    }

    fn hire(&self, name: &str) -> Heard<()> {
        let options = WorkerOptions::new();
        options.set_name(BUILD_ID);
        let address = format!("worker.js?name={name}&build={BUILD_ID}");
        let worker = Worker::new_with_options(&address, &options).map_err(|_| {
            format!("the browser would not start the {name}; the page must come from a web server")
        })?;
        let events = ["message", "error"].map(|kind| {
            let (state, options) =
                (Rc::downgrade(&self.0), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&worker, kind, options, move |event| {
                state.upgrade().into_iter().for_each(|state| Self(state).hear(event));
            })
        });
        let state = &mut *self.0.borrow_mut();
        state.unanswered.iter().flatten().for_each(|message| _ = worker.post_message(message));
        state.hired = Some(Hired { worker, _events: events });
        Ok(())
    }

    fn hear(self, event: &Event) {
        let heard = match event.dyn_ref::<MessageEvent>().map(MessageEvent::data) {
            Some(data) if data == NEEDS_SCRIPTS => match self.hire(NEEDS_SCRIPTS) {
                Ok(()) => return,
                Err(reason) => Err(reason),
            },
            Some(data) => serde_wasm_bindgen::from_value(data).map_err(|error| error.to_string()),
            None => {
                let cause = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                let cause = cause.as_deref().unwrap_or("it could not be loaded");
                Err(format!("the worker has stopped: {cause}"))
            }
        };
        self.0.borrow_mut().unanswered = None;
        let listener = self.0.borrow().listener.clone();
        listener.emit(heard);
    }
}

impl Drop for Hired {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
