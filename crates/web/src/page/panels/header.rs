//! The bar along the top.

use super::open_button::OpenButton;
use crate::page::app::{Message, Overlay};
use crate::page::robots;
use crate::protocol::Opened;
use std::rc::Rc;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Option<Rc<Opened>>,
    /// Whether the real robots are armed, if there are any.
    pub armed: Option<bool>,
    pub send: Callback<Message>,
}

#[component]
pub fn Header(Props { opened, armed, send }: &Props) -> Html {
    let pick = send.reform(|event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let name = select.value();
        // It acts as a menu, so that the same preset can be picked again to undo all edits.
        select.set_selected_index(0);
        Message::Preset(name)
    });
    let show = |overlay| send.reform(move |_| Message::Show(Some(overlay)));
    let stop = send.reform(|()| Message::Robots(robots::Event::Stop("you pressed Stop")));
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
            if let Some(is_armed) = armed {
                <button
                    type="button"
                    class={classes!("stop", is_armed.then_some("armed"))}
                    title="Stops and disarms every real robot. Space does the same."
                    onpointerdown={stop.reform(drop)}
                    onclick={stop.reform(drop)}
                >
                    {"Stop"}
                </button>
            }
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
