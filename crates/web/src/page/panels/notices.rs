//! Messages about links and files, shown over the arena until they are dismissed.

use super::complaint::with_full_stop;
use super::icons::{self, IconButton};
use super::progress;
use crate::page::app::Message;
use crate::protocol::Source;
use crate::protocol::run::Planning;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Notice {
    Error(String),
    Warning(String),
    /// Earlier work has opened in place of this link.
    Resumed(String),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub notices: Vec<Notice>,
    pub is_busy: bool,
    /// That of the scenario which is opening, if one is, and otherwise of the run on screen.
    pub planning: Option<Planning>,
    pub send: Callback<Message>,
}

#[component]
pub fn Notices(Props { notices, is_busy, planning, send }: &Props) -> Html {
    let notice = |(index, notice): (usize, &Notice)| {
        let (class, heading, text) = match notice {
            Notice::Error(text) => ("error", "Error: ", text.as_str()),
            Notice::Warning(text) => ("warning", "Warning: ", text.as_str()),
            Notice::Resumed(_) => ("", "", "This is your earlier work from that link"),
        };
        let afresh = match notice.clone() {
            Notice::Resumed(link) => {
                Some(send.reform(move |_| Message::Open(Source::Link(link.clone()))))
            }
            _ => None,
        };
        html! {
            <div key={index} class={classes!("notice", class)} role={if afresh.is_some() { "status" } else { "alert" }}>
                <p><strong>{heading}</strong>{with_full_stop(text)}</p>
                if let Some(onclick) = afresh.clone() {
                    <button type="button" {onclick}>{"Start afresh"}</button>
                }
                <IconButton
                    icon={icons::CLOSE}
                    label="Dismiss"
                    class="quiet"
                    onclick={send.reform(move |_| Message::Dismiss(index))}
                />
            </div>
        }
    };
    let (way_out, onclick) = match is_busy {
        true => ("Cancel", send.reform(|_| Message::CancelLoading)),
        false => ("Stop", send.reform(|_| Message::StopPlanning)),
    };
    html! {
        <div class="notices">
            // A list of their own, since one sibling without a key makes Yew ignore them all.
            {notices.iter().enumerate().map(notice).collect::<Html>()}
            if *is_busy || planning.is_some() {
                <div class={classes!("notice", planning.is_none().then_some("busy"))} role="status">
                    if let Some(now) = planning {
                        {progress::planning(now)}
                    } else {
                        <p>{"Opening…"}</p>
                    }
                    <button type="button" {onclick}>{way_out}</button>
                </div>
            }
        </div>
    }
}
