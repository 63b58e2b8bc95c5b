//! The Robots tab.

mod arming;
mod card;
mod connect;
mod self_check;
mod set_up;
mod stick;

use super::complaint::with_full_stop;
use super::field::FieldError;
use crate::page::app::Message;
use crate::page::download;
use crate::page::robots::Roster;
use crate::protocol::{Opened, Source};
use arming::Arming;
use botyard_hardware::Recorded;
use card::RobotCard;
use connect::Connect;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub roster: Rc<Roster>,
    pub opened: Rc<Opened>,
    pub is_over: bool,
    pub is_loading: bool,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

#[component]
pub fn RobotsTab(Props { roster, opened, is_over, is_loading, error, send }: &Props) -> Html {
    html! {
        <>
            if roster.cards.iter().any(|card| card.seat.is_some()) {
                <Arming {roster} is_over={*is_over} is_loading={*is_loading} {send} />
            }
            <div>
                for card in &roster.cards {
                    <RobotCard key={card.key} card={card.clone()} {roster} {opened} error={error.clone()} {send} />
                }
            </div>
            if let Some(recorded) = roster.recording.as_ref().filter(|_| !roster.is_armed) {
                {recording(recorded, opened.is_replay, send)}
            }
            <Connect is_first={roster.cards.is_empty()} complaint={roster.complaint.clone()} {send} />
        </>
    }
}

fn recording(recorded: &Rc<Recorded>, is_replay: bool, send: &Callback<Message>) -> Html {
    let save = |name: &'static str, text: fn(&Recorded) -> &str| {
        let recorded = recorded.clone();
        move |_| {
            download::save(name, text(&recorded).as_bytes());
        }
    };
    let json = recorded.clone();
    let cut = if recorded.is_cut_short { ", which is as much as one can hold" } else { "" };
    html! {
        <section aria-label="Recording">
            <h2>{"Recording"}</h2>
            <p class="help">
                {format!("{:.1} s of readings and commands{cut}. It replays without the robots.", recorded.seconds)}
            </p>
            <div class="button-row">
                <button type="button" onclick={send.reform(move |_| Message::Open(Source::Json(json.json.clone())))}>
                    {"Replay"}
                </button>
                <button type="button" onclick={save("recording.json", |it| &it.json)}>
                    {"Save scenario"}
                </button>
                <button type="button" onclick={save("recording.csv", |it| &it.csv)}>{"Save CSV"}</button>
                if is_replay {
                    <button type="button" onclick={send.reform(|_| Message::Edits(vec![("recordings".into(), "[]".into())]))}>
                        {"Leave the replay"}
                    </button>
                }
            </div>
        </section>
    }
}

/// A clause from the core, as a sentence.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    with_full_stop(&capital.chain(letters).collect::<String>())
}
