//! The page's end of `<script-editor>`, which `static/editor` defines.

use crate::page::window;
use crate::protocol::{BUILD_ID, Opened};
use botyard_core::view::Mistake;
use gloo_events::EventListener;
use js_sys::{JSON, Reflect};
use serde::Serialize;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const LOADER_ID: &str = "editor-loader";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub node: NodeRef,
    /// Tells its drafts from those of other scripts.
    pub name: String,
    pub source: String,
    pub mistakes: Vec<Mistake>,
    pub opened: Rc<Opened>,
    /// Is given the text, and whether to run it.
    pub hand_over: Callback<(String, bool)>,
}

#[component]
pub fn Editor(Props { node, name, source, mistakes, opened, hand_over }: &Props) -> Html {
    let manual = use_memo((), |()| AttrValue::from(json(&opened.code.manual)));
    use_effect_with((), |()| _ = fetch_once());
    use_effect_with((node.clone(), hand_over.clone()), |(node, hand_over)| {
        let on = |kind: &'static str| {
            let (editor, hand_over) = (node.clone(), hand_over.clone());
            let listen = move |_: &Event| {
                text(&editor).into_iter().for_each(|it| hand_over.emit((it, kind == "run")))
            };
            node.get().map(|target| EventListener::new(&target, kind, listen))
        };
        let listeners = [on("change"), on("run")];
        move || drop(listeners)
    });
    html! {
        <script-editor
            ref={node}
            name={name.clone()}
            source={source.clone()}
            mistakes={json(mistakes)}
            manual={&*manual}
        >
            <p class="help">{"Loading the editor…"}</p>
        </script-editor>
    }
}

/// What is in it now, once it has loaded.
pub fn text(editor: &NodeRef) -> Option<String> {
    Reflect::get(&editor.cast::<Element>()?.into(), &"value".into()).ok()?.as_string()
}

fn json(value: &impl Serialize) -> String {
    let value = serde_wasm_bindgen::to_value(value).unwrap_or_default();
    JSON::stringify(&value).map(String::from).unwrap_or_default()
}

fn fetch_once() -> Option<()> {
    let document = window().document().filter(|it| it.get_element_by_id(LOADER_ID).is_none())?;
    let script = document.create_element("script").ok()?;
    for (name, value) in
        [("id", LOADER_ID), ("type", "module"), ("src", &format!("editor.js?{BUILD_ID}"))]
    {
        script.set_attribute(name, value).ok()?;
    }
    document.query_selector("head").ok()??.append_child(&script).map(drop).ok()
}
