//! One set of lessons, as a card for each.

use super::own_set::{OwnSet, lesson_buttons};
use crate::page::app::Message;
use crate::page::lessons::{Pass, Set};
use crate::page::panels::complaint::with_full_stop;
use crate::page::panels::thumbnails::{Picture, use_thumbnails};
use crate::protocol::{Opened, Source};
use std::rc::Rc;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub set: Set,
    pub passes: Rc<Vec<Pass>>,
    /// Stores it changed, or with `None` deletes it. Botyard's own sets have no such thing.
    #[prop_or_default]
    pub change: Option<Callback<Option<Set>>>,
    /// The link of the challenge on screen.
    #[prop_or_default]
    pub on_screen: Option<String>,
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

#[component]
pub fn Ladder(Props { set, passes, change, on_screen, opened, send }: &Props) -> Html {
    let (thumbnails, is_editing) = (use_thumbnails(set.sources()), use_state(|| false));
    let grades = |index: usize| {
        let name = thumbnails.get(index).and_then(|it| Some(&it.as_ref().ok()?.opened.name));
        let own = passes.iter().filter(|it| it.course == set.title && Some(&it.lesson) == name);
        Vec::from_iter(own.map(|pass| pass.grade.clone())).join(", ")
    };
    let count = set.lessons.len();
    let passed = (0..count).filter(|&index| !grades(index).is_empty()).count();
    let next =
        (0..count).find(|&index| grades(index).is_empty()).filter(|_| thumbnails.len() == count);

    // Someone who has come from a lesson of this set wants the next, wherever it is on the screen.
    let next_card = use_node_ref();
    let is_under_way = opened.code.challenge.as_ref().is_some_and(|it| it.course == set.title);
    use_effect_with((next_card.clone(), next.filter(|_| is_under_way)), |(card, next)| {
        next.and(card.cast::<HtmlElement>()).map(|card| card.focus());
    });

    let card = |(index, source): (usize, Source)| {
        let (title, grades, is_next) = (set.title.clone(), grades(index), next == Some(index));
        let (thumbnail, name, summary) = match thumbnails.get(index) {
            Some(Ok(it)) => (Some(it.clone()), &*it.opened.name, it.opened.summary.clone()),
            Some(Err(reason)) => (None, "It does not open", with_full_stop(reason)),
            None => (None, "…", String::new()),
        };
        let badge = match (grades.is_empty(), is_next) {
            (false, _) => html! { <span class="badge passed">{"✓ "}{grades}</span> },
            (_, true) => {
                html! { <span class="badge">{if passed == 0 { "Start here" } else { "Next" }}</span> }
            }
            _ => Html::default(),
        };
        html! {
            <li>
                <button
                    type="button"
                    ref={if is_next { next_card.clone() } else { NodeRef::default() }}
                    onclick={send.reform(move |_| Message::OpenLesson(title.clone(), source.clone()))}
                >
                    <Picture {thumbnail} />
                    <strong>{format!("{}. {name}", index + 1)}</strong>
                    <span class="help">{summary}</span>
                    {badge}
                </button>
                if let Some(change) = change.as_ref().filter(|_| *is_editing) {
                    {lesson_buttons(set, index, change)}
                }
            </li>
        }
    };
    let (checked, toggle) = (*is_editing, is_editing.setter());
    html! {
        <section class="ladder" aria-label={set.title.clone()}>
            <div class="offer">
                <h3>{&set.title}<span class="help">{format!("{passed} of {count} passed")}</span></h3>
                if change.is_some() {
                    <label class="tick">
                        <input type="checkbox" {checked} onchange={move |_| toggle.set(!checked)} />
                        {"Change this set"}
                    </label>
                }
            </div>
            <p class="help">{&set.summary}</p>
            <ol class="gallery">{for set.sources().into_iter().enumerate().map(card)}</ol>
            if let Some(change) = change {
                <OwnSet set={set.clone()} is_editing={checked} on_screen={on_screen.clone()} {change} />
            }
        </section>
    }
}
