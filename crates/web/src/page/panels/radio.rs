//! The Radio tab: the referee's controls, and the log of messages.

use crate::page::app::Message;
use crate::page::player::Control;
use crate::protocol::Status;
use botyard_core::view::{LogEntry, Wish};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub status: Rc<Status>,
    /// The log is long and changes all the time, so it is rendered only while it can be seen.
    pub is_shown: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Radio(Props { status, is_shown, send }: &Props) -> Html {
    let shows_acks = use_state(|| false);
    // While the run plays on, the thumb stays where the user holds it.
    let held = use_state(|| None::<f64>);
    let Some(radio) = status.radio.as_ref().filter(|_| *is_shown) else {
        return Html::default();
    };
    let wish = send.reform(|wish| Message::Control(Control::Wish(wish)));
    let press = |pressed: Wish| wish.reform(move |_| pressed);
    let percent =
        |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value_as_number();
    let hold = {
        let held = held.clone();
        move |event: InputEvent| held.set(Some(percent(&event)))
    };
    let set_loss = {
        let held = held.clone();
        wish.reform(move |event: Event| {
            held.set(None);
            Wish::SetLoss(percent(&event) / 100.0)
        })
    };
    let toggle_acks = {
        let shows_acks = shows_acks.clone();
        move |_| shows_acks.set(!*shows_acks)
    };
    let loss = held.unwrap_or(100.0 * radio.loss).round().to_string();
    let has_ended = status.outcome.is_some();
    let is_over = has_ended || radio.has_stopped;
    let entries = radio.log.iter().filter(|entry| *shows_acks || !entry.is_ack);
    html! {
        <>
            <label class="slider">
                {"Messages lost"}
                <input
                    type="range"
                    aria-label="Messages lost"
                    max="100"
                    step="5"
                    value={loss.clone()}
                    disabled={has_ended}
                    oninput={hold}
                    onchange={set_loss}
                />
                <span>{loss}{"%"}</span>
            </label>
            <div class="orders">
                for &id in &radio.playing {
                    <button key={id} type="button" disabled={is_over} onclick={press(Wish::Kick(id))}>
                        {format!("Kick robot {id}")}
                    </button>
                }
            </div>
            <div class="orders">
                <button type="button" disabled={is_over} onclick={press(Wish::StopGame)}>
                    {"Stop the game"}
                </button>
                <label>
                    <input type="checkbox" checked={*shows_acks} onchange={toggle_acks} />
                    {"Show ACKs"}
                </label>
            </div>
            <ol class="log" aria-label="Messages, the newest first">{for entries.map(entry)}</ol>
        </>
    }
}

fn entry(entry: &LogEntry) -> Html {
    let bytes: Vec<String> = entry.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    html! {
        <li>
            <div class="muted">
                <span>{format!("{:.2} s · {}", entry.time, entry.route)}</span>
                if let Some(fault) = &entry.fault {
                    <strong>{fault}</strong>
                }
            </div>
            <div>{&entry.text}</div>
            <code class="muted">{bytes.join(" ")}</code>
        </li>
    }
}
