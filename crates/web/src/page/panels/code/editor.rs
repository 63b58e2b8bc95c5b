//! The page's end of `<script-editor>` and `<block-editor>`, which `static/editor` and `static/blocks` define.

use crate::page::app::Message;
use crate::page::storage::to_json;
use crate::page::window;
use crate::protocol::{BUILD_ID, Opened};
use botyard_core::api::behaviour::Mistake;
use botyard_core::script::Language;
use gloo_events::EventListener;
use js_sys::Reflect;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// The script's, and the number of the work that it belongs to.
    pub name: String,
    pub document: u32,
    pub text: String,
    /// Whether that differs from the script that is running.
    pub is_edited: bool,
    pub is_read_only: bool,
    pub language: Language,
    /// The lines that a Python program is at. It is waiting at the first.
    pub running: Vec<u32>,
    pub mistakes: Vec<Mistake>,
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let Props { name, document, text, is_edited, language, running, mistakes, opened, .. } = props;
    let node = use_editor("editor.js", props);
    let manual = use_memo(*language, |&it| AttrValue::from(to_json(&opened.code.manual(it))));
    html! {
        <script-editor
            ref={node}
            name={format!("{document}/{name}")}
            text={text.clone()}
            edited={is_edited.to_string()}
            read-only={props.is_read_only.to_string()}
            language={language.title()}
            running={running.first().map(u32::to_string)}
            mistakes={to_json(mistakes)}
            manual={&*manual}
        >
            <p class="help">{"Loading the editor…"}</p>
        </script-editor>
    }
}

#[component]
pub fn BlockEditor(props: &Props) -> Html {
    let Props { name, document, text, is_edited, running, mistakes, opened, .. } = props;
    let node = use_editor("blocks/blocks.js", props);
    // Outside a challenge, a sensor is fitted when a block needs it.
    let terms = opened.code.challenge.as_ref().zip(opened.code.scripts.first());
    html! {
        <block-editor
            ref={node}
            name={format!("{document}/{name}")}
            text={text.clone()}
            edited={is_edited.to_string()}
            running={to_json(running)}
            mistakes={to_json(mistakes)}
            sensors={terms.map(|(_, script)| script.sensors.join(" "))}
            forbids={terms.map(|(terms, _)| terms.forbids.join(" "))}
        >
            <p class="help">{"Loading the blocks…"}</p>
        </block-editor>
    }
}

/// Fetches the element's file, and passes its events on.
#[hook]
fn use_editor(file: &'static str, props: &Props) -> NodeRef {
    let Props { name, send, .. } = props;
    let node = use_node_ref();
    use_effect_with(file, |file| _ = fetch_once(file));
    use_effect_with((node.clone(), name.clone(), send.clone()), |(node, name, send)| {
        let listeners = ["edit", "leave", "run"].map(|kind| {
            let (editor, name, send) = (node.clone(), name.clone(), send.clone());
            let listen = move |_: &Event| match (kind, value(&editor)) {
                ("edit", Some(text)) => send.emit(Message::Typed(name.clone(), text)),
                _ => send.emit(Message::Commit(kind == "run")),
            };
            node.get().map(|target| EventListener::new(&target, kind, listen))
        });
        move || drop(listeners)
    });
    node
}

fn value(editor: &NodeRef) -> Option<String> {
    Reflect::get(&editor.cast::<Element>()?.into(), &"value".into()).ok()?.as_string()
}

fn fetch_once(file: &str) -> Option<()> {
    let document = window().document().filter(|it| it.get_element_by_id(file).is_none())?;
    let script = document.create_element("script").ok()?;
    for (name, value) in [("id", file), ("type", "module"), ("src", &format!("{file}?{BUILD_ID}"))]
    {
        script.set_attribute(name, value).ok()?;
    }
    document.query_selector("head").ok()??.append_child(&script).map(drop).ok()
}
