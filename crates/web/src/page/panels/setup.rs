//! The Setup tab: the form that the core makes from its declarations.

use super::field::{FieldError, FieldRow};
use super::open_button::OpenButton;
use crate::page::app::{Message, Overlay};
use crate::page::loader::TASK;
use crate::protocol::Opened;
use botyard_workbench::view::{Control, Field};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub can_correct_map: bool,
    /// The moment at which the run is paused, if it has begun.
    pub paused_at: Option<f64>,
    /// Paths, and the values that timed inputs have given them.
    pub tuned: Vec<(String, String)>,
    pub error: Option<FieldError>,
    pub is_locked: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Setup(props: &Props) -> Html {
    let Props { opened, tuned, error, is_locked, send, .. } = props;
    let rows = |fields: &[Field]| -> Html {
        let row = |field: &Field| {
            let (error, mut field) = (FieldError::of(error.as_ref(), &field.path), field.clone());
            if let Some((_, value)) = tuned.iter().find(|(path, _)| *path == field.path) {
                field.value.clone_from(value);
            }
            let key = field.path.clone();
            html! { <FieldRow {key} {field} {error} {opened} {send} /> }
        };
        fields.iter().map(row).collect()
    };
    let is_fixed = opened.is_locked();
    let leave = send.reform(|_| Message::Edits(vec![("challenge".into(), "null".into())]));
    let timing = match props.paused_at {
        Some(time) => format!("A change now takes effect from {time:.1} s on."),
        None => "A change restarts the run, unless it is paused on the way.".to_owned(),
    };
    html! {
        <>
            if !opened.summary.is_empty() {
                <p class="summary">{&opened.summary}</p>
            }
            if is_fixed {
                <div class="invitation">
                    <p class="help">{"The challenge fixes all of this."}</p>
                    <button type="button" onclick={send.reform(|_| Message::Unlock)}>{"Change a copy"}</button>
                    <button type="button" onclick={leave}>{"Leave the challenge"}</button>
                </div>
            }
            <div>
                if let Some(terms) = opened.code.challenge.as_ref().filter(|_| !is_fixed) {
                    <section>
                        <h2>{"Lesson"}</h2>
                        {rows(&terms.fields)}
                        <div class="invitation">
                            <p class="help">{"Students begin from the program that is in the Code tab, so leave no answer in it."}</p>
                            <button type="button" class="primary" onclick={send.reform(|_| Message::Show(Some(Overlay::Lessons)))}>
                                {"Add to a set"}
                            </button>
                        </div>
                    </section>
                }
            </div>
            <fieldset disabled={*is_locked || is_fixed}>
                <div class="invitation">
                    <p class="help">{"Drop or paste a picture of your floor plan, or a robot's map."}</p>
                    <OpenButton label="Choose a map" {send} />
                </div>
                if props.can_correct_map {
                    <div class="invitation">
                        <p class="help">{"Its scale, rooms and doors can still be changed."}</p>
                        <button type="button" onclick={send.reform(|_| Message::CorrectMap)}>
                            {"Correct the map"}
                        </button>
                    </div>
                }
                <div class="spaced">{rows(&[task_field(opened)])}</div>
                for section in &opened.form {
                    <section>
                        <h2>{&section.title}</h2>
                        {rows(&section.fields)}
                        for fold in &section.folds {
                            <details>
                                <summary>{&fold.title}</summary>
                                if fold.fields.iter().any(|field| field.path.contains(".params.")) {
                                    <p class="help">{&timing}</p>
                                }
                                {rows(&fold.fields)}
                            </details>
                        }
                    </section>
                }
            </fieldset>
        </>
    }
}

fn task_field(opened: &Opened) -> Field {
    Field {
        path: TASK.into(),
        label: "Task".into(),
        help: "Another task keeps the arena, and brings its own robots.".into(),
        value: opened.task.clone(),
        control: Control::Choice {
            options: opened.tasks.iter().map(|task| task.name.clone()).collect(),
        },
    }
}
