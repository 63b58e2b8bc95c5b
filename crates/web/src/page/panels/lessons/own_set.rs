//! What a teacher does with a set: adds to it, orders it, names it and shares it.

use crate::page::lessons::{MOST_LESSONS, SET_ENDING, Set};
use crate::page::panels::icons::{self, IconButton};
use crate::page::panels::share::{advice, write_clipboard};
use crate::page::{address, download, storage};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub set: Set,
    pub is_editing: bool,
    pub on_screen: Option<String>,
    pub change: Callback<Option<Set>>,
}

#[component]
pub fn OwnSet(Props { set, is_editing, on_screen, change }: &Props) -> Html {
    let result = use_state(String::new);
    let new = on_screen
        .clone()
        .filter(|it| !set.lessons.contains(it) && set.lessons.len() < MOST_LESSONS);
    let (disabled, mut longer) = (new.is_none(), set.clone());
    longer.lessons.extend(new);
    let copy = {
        let (url, result) = (address::page() + &set.link(), result.setter());
        move |_| {
            let (url, result) = (url.clone(), result.clone());
            spawn_local(async move {
                result.set(match write_clipboard(&url).await {
                    true => format!("Copied. {}", advice(url.len()).unwrap_or_default()),
                    false => "This browser would not copy it, so send the file.".into(),
                });
            });
        }
    };
    let (name, json) = (download::stem(&set.title) + SET_ENDING, storage::to_json(set));
    let rename = {
        let set = set.clone();
        change.reform(move |event: Event| {
            let (mut set, typed) =
                (set.clone(), event.target_unchecked_into::<HtmlInputElement>().value());
            if !typed.trim().is_empty() {
                typed.trim().clone_into(&mut set.title);
            }
            Some(set)
        })
    };
    html! {
        <>
            <div class="naming" hidden={!is_editing}>
                <input type="text" aria-label="Title of the set" maxlength="200" value={set.title.clone()} onchange={rename} />
                <button type="button" onclick={change.reform(|_| None)}>{"Delete the set"}</button>
            </div>
            <div class="button-row">
                <button type="button" {disabled} onclick={change.reform(move |_| Some(longer.clone()))}>
                    {"Add the lesson on screen"}
                </button>
                <button type="button" onclick={copy}>{"Copy its link"}</button>
                <button type="button" onclick={move |_| _ = download::save(&name, json.as_bytes())}>
                    {"Save it as a file"}
                </button>
            </div>
            <p class="help" role="status">{&*result}</p>
        </>
    }
}

pub fn lesson_buttons(set: &Set, index: usize, change: &Callback<Option<Set>>) -> Html {
    let changed = |edit: fn(&mut Vec<String>, usize)| {
        let mut set = set.clone();
        edit(&mut set.lessons, index);
        change.reform(move |_| Some(set.clone()))
    };
    html! {
        <div class="selection">
            <IconButton
                icon={icons::PREVIOUS}
                label={format!("Move lesson {} earlier", index + 1)}
                disabled={index == 0}
                onclick={changed(|lessons, index| lessons.swap(index, index.saturating_sub(1)))}
            />
            <IconButton
                icon={icons::DELETE}
                label={format!("Remove lesson {}", index + 1)}
                onclick={changed(|lessons, index| drop(lessons.remove(index)))}
            />
        </div>
    }
}
