//! What the whole window listens for.

use super::{Message, Overlay};
use crate::page::panels::undo;
use crate::page::{files, window};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, Event, KeyboardEvent};
use yew::Callback;

pub fn listen(send: &Callback<Message>) -> [EventListener; 3] {
    let on = |name: &'static str, meaning: fn(&Event) -> Option<Message>| {
        let (send, options) = (send.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&window(), name, options, move |event| {
            if let Some(message) = meaning(event) {
                event.prevent_default();
                send.emit(message);
            }
        })
    };
    [
        on("popstate", |_| Some(Message::AddressChanged)),
        on("keydown", |event| key(event.dyn_ref()?)),
        on("paste", |event| {
            let pasted =
                files::listed(event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.files());
            (!pasted.is_empty()).then_some(Message::Files(pasted))
        }),
    ]
}

fn key(event: &KeyboardEvent) -> Option<Message> {
    // A box of text has an undo of its own.
    let target = event.target()?.dyn_into::<Element>().ok();
    let is_typing = target
        .and_then(|it| {
            it.closest("input[type=text], textarea, script-editor, block-editor, .blocklyWidgetDiv, dialog").ok()?
        })
        .is_some();
    if event.key() == "F1" {
        return Some(Message::Show(Some(Overlay::Help)));
    }
    undo(event).filter(|_| !is_typing).map(Message::Undo)
}
