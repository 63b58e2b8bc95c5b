//! The Scenarios dialog: the presets by what they are for, an empty floor for each task, and the user's own.

use super::open_button::OpenButton;
use super::saved::SavedList;
use super::thumbnails::{Picture, use_thumbnails};
use crate::page::app::Message;
use crate::protocol::{Opened, Source};
use botyard_core::api::task::Topic;
use botyard_core::base::sort::SortByNumber;
use botyard_core::base::text::label;
use botyard_workbench::view::{PresetEntry, TaskEntry};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

#[component]
pub fn Scenarios(Props { opened, send }: &Props) -> Html {
    let source = |preset: &PresetEntry| Source::Preset(preset.name.clone());
    let mut presets = Vec::from_iter(&opened.presets);
    let place = |preset: &PresetEntry| Topic::ALL.iter().position(|it| it.0 == preset.topic);
    presets.sort_by_number(|preset| place(preset).unwrap_or_default() as f64);
    let thumbnails = use_thumbnails(presets.iter().copied().map(source).collect());
    let open = |source: Source| send.reform(move |_| Message::Open(source.clone()));
    let card = |(index, preset): (usize, &&PresetEntry)| {
        html! {
            <button type="button" data-preset={preset.name.clone()} onclick={open(source(preset))}>
                <Picture thumbnail={thumbnails.get(index).cloned().and_then(Result::ok)} />
                <strong>{&preset.title}</strong>
                <span class="help">{first_sentence(&preset.summary)}</span>
            </button>
        }
    };
    html! {
        <>
            for (topic, heading) in Topic::ALL {
                <section>
                    <h3>{heading}</h3>
                    <div class="gallery">
                        {for presets.iter().enumerate().filter(|it| it.1.topic == topic).map(card)}
                    </div>
                </section>
            }
            <section>
                <h3>{"Start from nothing"}</h3>
                <div class="button-row">
                    for TaskEntry { name: task, summary, .. } in &opened.tasks {
                        <button
                            type="button"
                            title={summary.clone()}
                            onclick={open(Source::Empty(task.clone()))}
                        >
                            {format!("New {}", label(task).replace('-', " ").to_lowercase())}
                        </button>
                    }
                    <OpenButton label="Open a file" {send} />
                </div>
            </section>
            <SavedList {opened} {send} />
        </>
    }
}

fn first_sentence(text: &str) -> &str {
    text.find(". ").map_or(text, |stop| &text[..=stop])
}
