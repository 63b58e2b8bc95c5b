//! The Help dialog.

use super::manual_link::manual_link;
use super::play::task_title;
use super::shortcuts::{EDITING, KEYS};
use crate::page::app::{Message, Overlay};
use crate::protocol::Opened;
use botyard_core::ENGINE_VERSION;
use std::rc::Rc;
use yew::prelude::*;

const TIPS: [&str; 6] = [
    "Change anything in Setup, or draw in Edit. It is saved as you go, and Ctrl+Z undoes it.",
    "Drag to pan, scroll or pinch to zoom, and click a robot to inspect it.",
    "Pause at any moment, drag a robot or change a parameter, and play on from there.",
    "Drop or paste a picture of your floor plan, and see it cleaned. It never leaves your browser.",
    "Write your own behaviour in Code, and see in Compare whether it is really better.",
    "The same scenario always gives the same run, on any machine and at any speed.",
];

const ABOUT_KEYS: &str = "These keys work while the arena has focus, and each has a control in the \
                          Play or Edit tab. Those about one robot mean the selected one.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

#[component]
pub fn Help(Props { opened, send }: &Props) -> Html {
    let version = env!("CARGO_PKG_VERSION");
    html! {
        <>
            <div class="offer">
                <p>
                    {"New here? Take the lessons, follow "}{manual_link("learn-tutorial", "the ten-minute tutorial")}
                    {", or search "}{manual_link("index", "the manual")}{"."}
                </p>
                <button type="button" class="primary" onclick={send.reform(|_| Message::Show(Some(Overlay::Lessons)))}>
                    {"Take the lessons"}
                </button>
            </div>
            <ul>
                for tip in TIPS {
                    <li>{tip}</li>
                }
            </ul>
            <p>{ABOUT_KEYS}</p>
            for group in KEYS.iter().chain([&EDITING]) {
                {key_list(group.title, group.shortcuts.iter().map(|it| (it.key, it.label)))}
            }
            for task in opened.tasks.iter().filter(|task| !task.keys.is_empty()) {
                {key_list(&task_title(&task.name), task.keys.iter().map(|(key, label)| (&**key, &**label)))}
            }
            <div class="offer">
                <p class="help">{format!("Botyard {version}, engine version {ENGINE_VERSION}")}</p>
                <button type="button" onclick={send.reform(|_| Message::Show(Some(Overlay::Bench)))}>
                    {"Run the benchmarks"}
                </button>
            </div>
        </>
    }
}

fn key_list<'a>(title: &str, keys: impl Iterator<Item = (&'a str, &'a str)>) -> Html {
    html! {
        <>
            <h3>{title}</h3>
            <dl class="keys">
                for (key, label) in keys {
                    <div><dt><kbd>{key}</kbd></dt><dd>{label}</dd></div>
                }
            </dl>
        </>
    }
}
