//! The bar along the top.

use super::Tab;
use crate::page::app::{Message, Overlay};
use crate::page::{address, robots};
use crate::protocol::Opened;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Option<Rc<Opened>>,
    /// Whether the real robots are armed, if there are any.
    pub armed: Option<bool>,
    pub is_embedded: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Header(Props { opened, armed, is_embedded, send }: &Props) -> Html {
    let title = opened.as_ref().map_or("Botyard", |opened| title(&opened.name));
    if *is_embedded {
        let href = address::page() + opened.as_ref().map_or("", |opened| &opened.link);
        return html! {
            <header class="embedded">
                <h1>{title}</h1>
                <a {href} target="_blank" rel="noopener">{"Open in Botyard"}</a>
            </header>
        };
    }
    let opener = |label: &str, class: &'static str, overlay: Overlay| {
        let onclick = send.reform(move |_| Message::Show(Some(overlay.clone())));
        html! { <button type="button" {class} disabled={opened.is_none()} {onclick}>{label}</button> }
    };
    let stop = send.reform(|()| Message::Robots(robots::Event::Stop("you pressed Stop")));
    html! {
        <header>
            <button type="button" class="brand quiet" title="Back to the ways in" onclick={send.reform(|_| Message::Tab(Tab::Start))}>
                {"Botyard"}
            </button>
            {opener("Scenarios", "opener", Overlay::Scenarios)}
            {opener("Lessons", "opener", Overlay::Lessons)}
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
                {opener("Share", "primary", Overlay::Share)}
                {opener("Export", "", Overlay::Export)}
                {opener("Help", "quiet", Overlay::Help)}
            </div>
        </header>
    }
}

pub fn title(name: &str) -> &str {
    if name.is_empty() { "Untitled" } else { name }
}
