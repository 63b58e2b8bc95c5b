//! The keys of armed robots. They work wherever the focus is, and no control sees them.

use super::Event;
use crate::page::panels::Arrows;
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

/// Where the arrows and Enter are left alone. The arena drives with them itself.
const KEEPS_KEYS: &str = "input[type=text], textarea, script-editor, [role=application]";
const KEEPS_ENTER: &str = "button, a, summary, select";
/// Space never presses this.
const ARMS: &str = "[data-arms]";

#[derive(Default)]
pub struct Keys {
    is_armed: Cell<bool>,
    /// Whether any robot could be moving: one is armed, or a hub runs its own program.
    may_move: Cell<bool>,
    /// From arming until the user turns to something else, so that a tap too many presses nothing.
    is_space_stop: Cell<bool>,
    arrows: RefCell<Arrows>,
}

impl Keys {
    pub fn set_state(&self, is_armed: bool, runs_program: bool) {
        self.is_armed.set(is_armed);
        self.may_move.set(is_armed || runs_program);
        self.is_space_stop.set(self.may_move.get() || self.is_space_stop.get());
    }

    /// The user has pressed something other than Space.
    pub fn turn_away(&self) {
        self.is_space_stop.set(self.may_move.get());
    }

    /// The window has lost the focus, so it will not hear the arrows let go.
    pub fn release(&self) -> Option<Event> {
        self.arrows.borrow_mut().release().map(Event::Drive)
    }

    pub fn hear(&self, event: &KeyboardEvent, is_down: bool) -> Option<Event> {
        let target = event.target().and_then(|it| it.dyn_into::<Element>().ok());
        let is_in =
            |what| target.as_ref().is_some_and(|it| matches!(it.closest(what), Ok(Some(_))));
        let swallow = || {
            event.prevent_default();
            event.stop_propagation();
        };
        let (key, is_fresh) = (event.key(), is_down && !event.repeat());
        if key == " " {
            let stops = self.is_space_stop.get() || is_in(ARMS);
            stops.then(swallow)?;
            return is_down.then_some(Event::Stop("you pressed Space"));
        }
        if is_fresh {
            self.turn_away();
        }
        let is_ours = self.is_armed.get() && !is_in(KEEPS_KEYS);
        if key == "Enter" {
            (is_ours && !is_in(KEEPS_ENTER)).then(swallow)?;
            return is_fresh.then_some(Event::LetGo);
        }
        // An arrow that is held through a stop must not go on to move the cap.
        let mut arrows = self.arrows.borrow_mut();
        let is_held_over = event.repeat() && arrows.any_held();
        if !key.starts_with("Arrow") || (is_down && !is_ours && !is_held_over) {
            return None;
        }
        let shares = arrows.change(event, is_down);
        (is_down && arrows.any_held()).then(swallow);
        shares.map(Event::Drive)
    }
}
