//! The bar along the top.

use super::open_button::OpenButton;
use crate::page::app::{Message, Overlay};
use crate::protocol::Opened;
use std::rc::Rc;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Option<Rc<Opened>>,
    pub send: Callback<Message>,
}

#[component]
pub fn Header(Props { opened, send }: &Props) -> Html {
    let pick = send.reform(|event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let name = select.value();
        // It acts as a menu, so that the same preset can be picked again to undo all edits.
        select.set_selected_index(0);
        Message::Preset(name)
    });
    let show = |overlay| send.reform(move |_| Message::Show(Some(overlay)));
    let presets = opened.iter().flat_map(|opened| &opened.presets);
    let title = match opened {
        Some(opened) if opened.name.is_empty() => "Untitled",
        Some(opened) => &opened.name,
        None => "Botyard",
    };
    html! {
        <header>
            <span class="brand">{"Botyard"}</span>
            <select aria-label="Scenarios" onchange={pick}>
                <option value="" selected=true disabled=true hidden=true>{"Scenarios"}</option>
                for preset in presets {
                    <option value={preset.name.clone()} selected=false>{&preset.title}</option>
                }
            </select>
            <h1>{title}</h1>
            <div class="actions">
                <OpenButton label="Open" {send} />
                <button
                    type="button"
                    class="primary"
                    disabled={opened.is_none()}
                    onclick={show(Overlay::Share)}
                >
                    {"Share"}
                </button>
                <button type="button" class="quiet" onclick={show(Overlay::Help)}>{"Help"}</button>
            </div>
        </header>
    }
}
