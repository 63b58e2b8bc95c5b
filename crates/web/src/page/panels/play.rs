//! The Play tab: a button for every key. All but driving is folded away.

use super::shortcuts::{self, KEYS, KeyGroup, Shortcut};
use crate::page::app::Message;
use crate::page::player::Control;
use crate::protocol::Opened;
use botyard_core::base::text::label;
use botyard_workbench::view::ControlEntry;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    /// The selected robot's title.
    pub selected: Option<String>,
    pub send: Callback<Message>,
}

#[component]
pub fn Play(Props { opened, selected, send }: &Props) -> Html {
    let is_held = use_memo((), |()| Cell::new(false));
    let edit = |path: &'static str, value: &'static str| {
        send.reform(move |_| Message::Edits(vec![(path.into(), value.into())]))
    };
    let recorded = match opened.inputs {
        0 => "What you do is recorded, so the link replays it.".to_owned(),
        1 => "1 move is recorded. A new one replaces any that come later.".to_owned(),
        moves => format!("{moves} moves are recorded. A new one replaces any that come later."),
    };
    let fold = |title: &str, buttons: Html| {
        html! { <details><summary>{title}</summary><div class="key-buttons">{buttons}</div></details> }
    };
    let buttons = |group: &'static KeyGroup| -> Html {
        group.shortcuts.iter().map(|it| button(it, &is_held, send)).collect()
    };
    let of_task = |control: &ControlEntry| {
        let message = Control::OfTask(control.clone());
        let onclick = send.reform(move |_| Message::Control(message.clone()));
        html! { <button type="button" {onclick}>{face(&control.label, &control.key)}</button> }
    };
    html! {
        <>
            <div class="selection">
                <h2>{selected.as_deref().unwrap_or("No robot is selected")}</h2>
            </div>
            <div class="invitation">
                <p class="help">{recorded}</p>
                if opened.inputs > 0 {
                    <button type="button" onclick={edit("inputs", "[]")}>{"Clear moves"}</button>
                }
            </div>
            <section><h3>{KEYS[0].title}</h3><div class="key-buttons">{buttons(&KEYS[0])}</div></section>
            <div class="spaced">
                if !opened.controls.is_empty() {
                    {fold(&task_title(&opened.task), opened.controls.iter().map(of_task).collect())}
                }
                {for KEYS[1..].iter().map(|group| fold(group.title, buttons(group)))}
            </div>
        </>
    }
}

/// "hide-and-seek" as "Hide and seek".
pub fn task_title(name: &str) -> String {
    label(name).replace('-', " ")
}

fn face(label: &str, key: &str) -> Html {
    html! { <><span>{label}</span>if !key.is_empty() { <kbd aria-hidden="true">{key}</kbd> }</> }
}

fn button(shortcut: &'static Shortcut, is_held: &Rc<Cell<bool>>, send: &Callback<Message>) -> Html {
    let content = face(shortcut.label, shortcut.key);
    if shortcut.drive().is_none() {
        let onclick = send.reform(|_| Message::Act(shortcut.action.clone()));
        return html! { <button type="button" {onclick}>{content}</button> };
    }
    let hold = |holds: bool| {
        let (is_held, send) = (is_held.clone(), send.clone());
        Callback::from(move |()| {
            if is_held.replace(holds) != holds {
                send.emit(Message::Act(if holds {
                    shortcut.action.clone()
                } else {
                    shortcuts::drive([0.0; 2])
                }));
            }
        })
    };
    let (press, release) = (hold(true), hold(false));
    // A click that no pointer made, as from the keyboard, is one nudge.
    let nudge = {
        let (press, release) = (press.clone(), release.clone());
        move |event: MouseEvent| {
            if event.detail() == 0 {
                [&press, &release].into_iter().for_each(|half| half.emit(()));
            }
        }
    };
    html! {
        <button
            type="button"
            class="held"
            onpointerdown={press.reform(drop)}
            onpointerup={release.reform(drop)}
            onpointerleave={release.reform(drop)}
            onpointercancel={release.reform(drop)}
            oncontextmenu={|event: MouseEvent| event.prevent_default()}
            onclick={nudge}
        >
            {content}
        </button>
    }
}
