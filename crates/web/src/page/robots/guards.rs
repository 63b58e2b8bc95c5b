//! What stops the robots from outside the page's own controls: Space, a gamepad, and leaving.

use super::Event;
use crate::page::window;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, KeyboardEvent};
use yew::Callback;

/// A stick this near its middle is at rest.
const DEAD_ZONE: f64 = 0.2;

/// Listens for as long as the result is kept.
pub fn listen(is_armed: &Rc<Cell<bool>>, send: &Callback<Event>) -> Vec<EventListener> {
    // Before any control sees the key, and until it is let go: it must not go on to press Arm.
    let first = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let is_swallowing = Rc::new(Cell::new(false));
    let keys = [("keydown", true), ("keyup", false)].map(|(name, is_down)| {
        let (is_armed, is_swallowing, send) =
            (is_armed.clone(), is_swallowing.clone(), send.clone());
        EventListener::new_with_options(&window(), name, first, move |event| {
            let is_space = event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == " ");
            if is_space && ((is_down && is_armed.get()) || is_swallowing.get()) {
                event.prevent_default();
                event.stop_propagation();
                is_swallowing.set(is_down);
                if is_armed.get() {
                    send.emit(Event::Stop("you pressed Space"));
                }
            }
        })
    });
    let on = |name: &'static str, event: fn() -> Option<Event>| {
        let send = send.clone();
        let listener = move |_: &web_sys::Event| event().into_iter().for_each(|it| send.emit(it));
        EventListener::new_with_options(&window(), name, first, listener)
    };
    let others = [
        on("visibilitychange", || is_hidden().then_some(Event::Stop("the tab was hidden"))),
        on("pagehide", || Some(Event::Closing)),
    ];
    keys.into_iter().chain(others).collect()
}

pub fn is_hidden() -> bool {
    window().document().is_some_and(|document| document.hidden())
}

/// The first gamepad's left stick, as shares of speed and turn, and whether any button is down.
pub fn gamepad() -> ([f64; 2], bool) {
    let pads = window().navigator().get_gamepads().unwrap_or_default();
    let Some(pad) = pads.iter().find(|pad| pad.is_object()).map(Gamepad::unchecked_from_js) else {
        return ([0.0; 2], false);
    };
    let share = |axis| {
        let tilt = -pad.axes().get(axis).as_f64().unwrap_or_default();
        ((tilt.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0).copysign(tilt)
    };
    let is_pressed = |button| GamepadButton::unchecked_from_js(button).pressed();
    ([share(1), share(0)], pad.buttons().iter().any(is_pressed))
}
