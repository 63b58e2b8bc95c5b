//! Messages about links and files, shown over the arena until they are dismissed.

use super::complaint::with_full_stop;
use super::icons::{self, IconButton};
use crate::page::app::Message;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Notice {
    Error(String),
    Warning(String),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub notices: Vec<Notice>,
    pub is_busy: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Notices(Props { notices, is_busy, send }: &Props) -> Html {
    let notice = |(index, notice): (usize, &Notice)| {
        let (class, heading, text) = match notice {
            Notice::Error(text) => ("error", "Error: ", text),
            Notice::Warning(text) => ("warning", "Warning: ", text),
        };
        html! {
            <div key={index} class={classes!("notice", class)} role="alert">
                <p><strong>{heading}</strong>{with_full_stop(text)}</p>
                <IconButton
                    icon={icons::CLOSE}
                    label="Dismiss"
                    class="quiet"
                    onclick={send.reform(move |_| Message::Dismiss(index))}
                />
            </div>
        }
    };
    html! {
        <div class="notices">
            // A list of their own, since one sibling without a key makes Yew ignore them all.
            {notices.iter().enumerate().map(notice).collect::<Html>()}
            if *is_busy {
                <div class="notice busy" role="status">
                    <p>{"Opening…"}</p>
                    <button type="button" onclick={send.reform(|_| Message::CancelLoading)}>
                        {"Cancel"}
                    </button>
                </div>
            }
        </div>
    }
}
