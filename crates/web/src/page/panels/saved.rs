//! The list of the user's scenarios.

use super::field::as_json;
use super::header::title;
use super::icons::{self, IconButton};
use crate::page::app::Message;
use crate::page::library::{self, Entry};
use crate::page::{storage, window};
use crate::protocol::Opened;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const BLOCKED: &str = "This browser blocks storage, so nothing is kept here. Export saves a file.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

#[component]
pub fn SavedList(Props { opened, send }: &Props) -> Html {
    let (refresh, deleted) = (use_force_update(), use_state(|| None::<(String, Entry)>));
    {
        // The browser says when another tab has saved something.
        let refresh = refresh.clone();
        use_effect_with((), |()| {
            let listener =
                EventListener::new(&window(), "storage", move |_| refresh.force_update());
            move || drop(listener)
        });
    }
    let name = use_node_ref();
    use_effect_with((name.clone(), opened.name.clone()), |(input, name)| {
        input.cast::<HtmlInputElement>().iter().for_each(|input| input.set_value(name));
    });
    let rename = send.reform(|event: Event| {
        let name = event.target_unchecked_into::<HtmlInputElement>().value();
        Message::Edit("name".into(), as_json(&name))
    });
    let save_copy = send.reform(move |_| {
        let refresh = refresh.clone();
        Timeout::new(0, move || refresh.force_update()).forget();
        Message::SaveCopy
    });
    let restore = {
        let deleted = deleted.clone();
        move |_| {
            deleted
                .set((*deleted).clone().filter(|(key, entry)| library::write(key, entry).is_none()))
        }
    };
    let row = |(key, entry): (String, Entry)| {
        let (name, chosen) = (title(&entry.name).to_owned(), (key.clone(), Rc::new(entry.clone())));
        let saved = Date::new(&entry.saved.into()).to_locale_string("default", &JsValue::UNDEFINED);
        let is_open = entry.link == opened.link;
        let (deleted, id) = (deleted.setter(), key.clone());
        let delete =
            move |_| deleted.set(storage::remove(&key).map(|()| (key.clone(), entry.clone())));
        html! {
            <li key={id}>
                <button
                    type="button"
                    class="quiet"
                    aria-current={is_open.to_string()}
                    onclick={send.reform(move |_| Message::OpenSaved(chosen.0.clone(), chosen.1.clone()))}
                >
                    <span>{&name}</span><span class="help">{String::from(saved)}</span>
                </button>
                <IconButton icon={icons::DELETE} label={format!("Delete {name}")} class="quiet" onclick={delete} />
            </li>
        }
    };
    let entries = library::entries();
    html! {
        <section class="saved">
            <h3>{"Yours"}</h3>
            <p class="help">
                {if entries.is_some() { "Whatever you change is saved here, in this browser." } else { BLOCKED }}
            </p>
            <div class="naming">
                <label for="name">{"Name"}</label>
                <input id="name" type="text" maxlength="200" ref={name} onchange={rename} />
                <button type="button" onclick={save_copy}>{"Save a copy"}</button>
            </div>
            <ul aria-label="Your scenarios">{for entries.into_iter().flatten().map(row)}</ul>
            if let Some((_, entry)) = &*deleted {
                <div class="invitation" role="status">
                    <p>{format!("Deleted {}.", title(&entry.name))}</p>
                    <button type="button" onclick={restore}>{"Restore"}</button>
                </div>
            }
        </section>
    }
}
