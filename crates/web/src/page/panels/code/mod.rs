//! The Code tab.

mod console;
mod editor;
mod hub;
mod indicators;
mod manual;

use super::complaint::complaint;
use super::field::{Choice, FieldError, self_labelled};
use crate::page::app::Message;
use crate::page::download;
use crate::page::library::Typed;
use crate::page::robots::Roster;
use crate::protocol::{Opened, Status};
use botyard_core::api::behaviour::Mistake;
use botyard_core::script::Language;
use botyard_workbench::view::{Listing, Start, Style, blocks};
use console::Console;
use editor::{BlockEditor, Editor};
use manual::Manual;
use std::rc::Rc;
use yew::prelude::*;

/// The path of an error about a script as a whole.
pub const SCRIPT: &str = "script";

#[derive(Clone, Default, PartialEq)]
pub struct CodeState {
    pub typed: Rc<Typed>,
    /// The name of the script in the editor. With no such script, the first is shown.
    pub shown: String,
    /// Changes when the user turns to another piece of work.
    pub document: u32,
}

impl CodeState {
    /// The script in the editor, and its text as it now stands.
    pub fn script<'a>(&'a self, opened: &'a Opened) -> Option<(&'a Listing, &'a str)> {
        let scripts = &opened.code.scripts;
        let script = scripts.iter().find(|script| script.name == self.shown).or(scripts.first())?;
        let typed = self.typed.iter().find(|(name, _)| *name == script.name);
        Some((script, typed.map_or(&script.source, |(_, text)| text)))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: CodeState,
    pub opened: Rc<Opened>,
    pub status: Rc<Status>,
    pub roster: Rc<Roster>,
    pub is_shown: bool,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

#[component]
pub fn CodeTab(Props { state, opened, status, roster, is_shown, error, send }: &Props) -> Html {
    let code = &opened.code;
    // The editor is fetched when it is first seen, and then keeps its undo history.
    let was_shown = use_mut_ref(|| false);
    *was_shown.borrow_mut() |= *is_shown;
    let script = state.script(opened);

    let starters = |language: Language| {
        let offered = code.starters.iter().filter(|start| start.language == language);
        // Beside a Python program, "a script" would not say what is different.
        let is_named =
            language == Language::Python || script.is_some_and(|it| it.0.language != language);
        let kind = if is_named { language.title() } else { "a script" };
        Html::from_iter(offered.map(|start| {
            let is_primary =
                script.is_none() && language == Language::Python && start.style == Style::Plain;
            let kind = match start.style {
                Style::Plain => kind,
                Style::Blocks => "blocks",
                Style::Pybricks => "Pybricks",
            };
            starter(start, kind, is_primary, send)
        }))
    };
    let error = complaint(FieldError::of(error.as_ref(), SCRIPT).as_ref());
    let Some((script, text)) = script.filter(|_| *was_shown.borrow()) else {
        return html! {
            <>
                <p>{"Write your own behaviour, beginning from a short program that already works. \
                     It runs here, on the command line and on real robots, and travels in the link."}</p>
                <div class="button-row">{starters(Language::Python)}</div>
                <p class="help spaced">{"Or write a script in Rhai, a small language that is quick enough for crowds."}</p>
                <div class="button-row">{starters(Language::Rhai)}</div>
                {error}
            </>
        };
    };

    let faults = status.transcript.faults.iter().filter(|fault| fault.script == script.name);
    let mut mistakes: Vec<Mistake> =
        faults.map(|fault| Mistake { line: fault.line, message: fault.message.clone() }).collect();
    mistakes.dedup();
    let running = status.transcript.running.iter().find(|it| it.0 == script.name);
    let python = blocks::python_of(text);
    let editing = editor::Props {
        name: script.name.clone(),
        document: state.document,
        text: text.to_owned(),
        is_edited: text != script.source,
        is_read_only: false,
        language: script.language,
        running: running.map(|it| it.1.clone()).unwrap_or_default(),
        mistakes,
        opened: opened.clone(),
        send: send.clone(),
    };
    html! {
        <div class="code">
            {toolbar(script, &code.scripts, text, roster, send)}
            {error}
            if let Some(python) = python {
                <div class="blocks">
                    <BlockEditor ..editing.clone() />
                    <Editor text={python.trim_end().to_owned()} is_read_only=true ..editing />
                </div>
            } else {
                <Editor ..editing />
            }
            <Console transcript={status.transcript.clone()} has_many={opened.robots > 1} is_for_blocks={python.is_some()} hub={hub::output(roster)} />
            <div class="more" hidden={python.is_some() && code.challenge.is_some()}>
                <Manual language={script.language} {opened} />
                <div class="button-row">{for Language::ALL.map(starters)}</div>
            </div>
        </div>
    }
}

fn starter(start: &Start, kind: &str, is_primary: bool, send: &Callback<Message>) -> Html {
    let (group, start) = (&start.group, start.clone());
    let onclick = send.reform(move |_| Message::AddScript(start.clone()));
    html! {
        <button type="button" class={classes!(is_primary.then_some("primary"))} {onclick}>
            {format!("Write {kind} for {group}")}
        </button>
    }
}

fn toolbar(
    script: &Listing,
    all: &[Listing],
    text: &str,
    roster: &Roster,
    send: &Callback<Message>,
) -> Html {
    let name = script.name.clone();
    let save = {
        let ending = script.language.ending();
        let (text, stem) = (text.to_owned(), download::stem(name.trim_end_matches(ending)));
        move |_| _ = download::save(&format!("{stem}{ending}"), text.as_bytes())
    };
    let delete =
        send.reform(move |_| Message::Edits(vec![(format!("scripts.{name}"), "null".into())]));
    // Among blocks, those keys open a menu.
    let (run, keys) = (send.reform(|_| Message::Commit(true)), blocks::python_of(text).is_none());
    html! {
        <div class="toolbar">
            if all.len() > 1 {
                <label class="unseen" for="script">{"Script to edit"}</label>
                <Choice
                    id="script"
                    options={self_labelled(all.iter().map(|it| &it.name))}
                    value={script.name.clone()}
                    submit={send.reform(Message::ShowScript)}
                />
            } else {
                <strong>{&script.name}</strong>
            }
            <span class="help">
                if script.groups.is_empty() {
                    {"No group runs it; choose it in Setup."}
                } else {
                    {format!("Run by {}", script.groups.join(", "))}
                }
            </span>
            if script.groups.is_empty() {
                <button type="button" onclick={delete}>{"Delete"}</button>
            }
            if blocks::python_of(text).is_some() {
                <button type="button" onclick={send.reform(|_| Message::LeaveBlocks)}>{"Carry on in Python"}</button>
            }
            <button type="button" onclick={save}>{"Save file"}</button>
            if Style::of(text) == Style::Pybricks {
                {hub::button(text, roster, send)}
            }
            <button type="button" class="primary run" title={keys.then_some("Ctrl+Enter")} aria-keyshortcuts={keys.then_some("Control+Enter")} onclick={run}>{"Run"}</button>
        </div>
    }
}
