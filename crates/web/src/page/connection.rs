//! The page's end of a worker.

use crate::protocol::{BUILD_ID, FULL, PHYSICS, Protocol, SIMULATOR};
use gloo_events::{EventListener, EventListenerOptions};
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageEvent, MessagePort, Worker, WorkerOptions};
use yew::Callback;

// These are in `static/boot.js`.
#[wasm_bindgen]
extern "C" {
    /// [`SIMULATOR`], or a larger build that was fetched in its place for the first link.
    #[wasm_bindgen(js_name = firstSimulator)]
    fn first_simulator() -> String;

    /// Lends sandboxes to the worker at the other end of this port, until the result is called.
    #[wasm_bindgen(js_name = servePython)]
    fn serve_python(port: &JsValue) -> js_sys::Function;

    /// Sees that no sandbox which has been used so far is used again.
    #[wasm_bindgen(js_name = forgetPython)]
    pub fn forget_python();
}

/// What a worker said, or why its job has failed.
pub type Heard<T> = Result<T, String>;

/// Dropping it ends the worker at once, whatever it is doing, and frees all its memory.
pub struct Connection<P>(Channel, PhantomData<P>);

impl<P: Protocol> Connection<P> {
    pub fn start(listener: Callback<Heard<P::Reply>>) -> Heard<Self> {
        let listener = Self::decoding(listener);
        let state = State { job: P::JOB, running: None, listener, unanswered: Some(Vec::new()) };
        let channel = Channel(Rc::new(RefCell::new(state)));
        let program = if P::PROGRAM == SIMULATOR { &first_simulator() } else { P::PROGRAM };
        channel.spawn(program).map(|()| Self(channel, PhantomData))
    }

    /// Starts a worker with its first request. If it will not start, the listener is told.
    pub fn ask(request: &P::Request, listener: Callback<Heard<P::Reply>>) -> Option<Self> {
        let connection = Self::start(listener.clone());
        connection.inspect(|it| it.send(request)).map_err(|reason| listener.emit(Err(reason))).ok()
    }

    /// Sends all later messages somewhere else.
    pub fn redirect(&self, listener: Callback<Heard<P::Reply>>) {
        self.0.0.borrow_mut().listener = Self::decoding(listener);
    }

    pub fn send(&self, request: &P::Request) {
        serde_wasm_bindgen::to_value(request).into_iter().for_each(|message| self.0.send(message));
    }

    fn decoding(listener: Callback<Heard<P::Reply>>) -> Callback<Heard<JsValue>> {
        listener.reform(|heard: Heard<JsValue>| {
            serde_wasm_bindgen::from_value(heard?).map_err(|error| error.to_string())?
        })
    }
}

/// The part that is the same for every protocol.
struct Channel(Rc<RefCell<State>>);

struct State {
    job: &'static str,
    running: Option<Running>,
    listener: Callback<Heard<JsValue>>,
    /// What has been sent before the first reply, in case another worker must take over.
    unanswered: Option<Vec<JsValue>>,
}

struct Running {
    worker: Worker,
    _events: [EventListener; 2],
    release_python: Option<js_sys::Function>,
}

impl Channel {
    fn send(&self, message: JsValue) {
        let state = &mut *self.0.borrow_mut();
        if let Some(running) = &state.running {
            let _ = running.worker.post_message(&message);
            state.unanswered.iter_mut().for_each(|kept| kept.push(message.clone()));
        }
    }

    fn spawn(&self, name: &str) -> Heard<()> {
        let options = WorkerOptions::new();
        options.set_name(&format!("{BUILD_ID} {}", self.0.borrow().job));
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
        state.running = Some(Running { worker, _events: events, release_python: None });
        Ok(())
    }

    fn hear(self, event: &Event) {
        let heard = match event.dyn_ref::<MessageEvent>().map(MessageEvent::data) {
            Some(data) if data == FULL || data == PHYSICS => {
                match self.spawn(&data.as_string().unwrap_or_default()) {
                    Ok(()) => return,
                    Err(reason) => Err(reason),
                }
            }
            Some(port) if port.is_instance_of::<MessagePort>() => {
                let running = &mut self.0.borrow_mut().running;
                return running
                    .iter_mut()
                    .for_each(|it| it.release_python = Some(serve_python(&port)));
            }
            Some(data) => Ok(data),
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

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
        self.release_python.iter().for_each(|release| _ = release.call0(&JsValue::NULL));
    }
}
