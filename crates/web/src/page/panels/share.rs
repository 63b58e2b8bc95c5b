//! The Share dialog.

use super::export_button::ExportButton;
use super::header::title;
use crate::page::{address, window};
use crate::protocol::{Export, Opened};
use crate::stage::escaped;
use std::rc::Rc;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Chat and mail programs begin to cut links at about this length.
const LONG_LINK: usize = 2_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub time: f64,
}

#[component]
pub fn Share(Props { opened, time }: &Props) -> Html {
    // The moment at which the dialog opened, though the run goes on behind it.
    let moment = *use_state(|| *time);
    let (at_moment, is_embed) = (use_state(|| false), use_state(|| false));
    let result = use_state(|| "");

    let start = address::page() + if *is_embed { address::EMBED } else { "" } + &opened.link;
    let url = if *at_moment { botyard_core::scenario::at_moment(&start, moment) } else { start };
    let advice = advice(url.len());
    let url = if *is_embed { frame(&url, title(&opened.name)) } else { url };
    let copy = {
        let (url, result) = (url.clone(), result.setter());
        move |_| {
            let (url, result) = (url.clone(), result.clone());
            spawn_local(async move {
                result.set(if write_clipboard(&url).await {
                    "Copied."
                } else {
                    "Select the link and copy it."
                });
            });
        }
    };
    let switch = |label: String, state: &UseStateHandle<bool>| {
        let (checked, state, result) = (**state, state.setter(), result.setter());
        let onchange = move |_| {
            state.set(!checked);
            result.set("");
        };
        html! { <label class="tick"><input type="checkbox" {checked} {onchange} />{label}</label> }
    };
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <>
            <p>{"This link holds the whole scenario, and replays it exactly. Nothing is uploaded."}</p>
            if opened.code.challenge.is_some() {
                <p>{"It holds the challenge, and the script as it now stands."}</p>
            }
            if opened.map_id.is_some() {
                <p class="caution">{"It holds an imported floor plan. Anyone who has the link can see that plan."}</p>
            }
            <textarea aria-label="Link" readonly=true rows="4" value={url} onfocus={select} />
            if let Some(advice) = advice {
                <div class="offer">
                    <p class="help">{advice}</p>
                    <ExportButton label="Save as a file" what={Export::Json} {opened} />
                </div>
            }
            <div class="dialog-actions">
                <div>
                    {switch(format!("Open paused at {moment} s"), &at_moment)}
                    {switch("Embed in a page".into(), &is_embed)}
                </div>
                <span role="status">{*result}</span>
                <button type="button" class="primary" onclick={copy}>
                    {if *is_embed { "Copy HTML" } else { "Copy link" }}
                </button>
            </div>
        </>
    }
}

pub fn advice(length: usize) -> Option<String> {
    (length > LONG_LINK).then(|| match length {
        ..=address::LONGEST_LINK => {
            format!("It is {length} characters long, and chat or mail may cut it.")
        }
        _ => "It is too long for a browser to open, so send the file.".into(),
    })
}

fn frame(url: &str, title: &str) -> String {
    let (url, title) = (escaped(url), escaped(title));
    format!(r#"<iframe src="{url}" title="{title}" width="100%" height="520"></iframe>"#)
}

pub async fn write_clipboard(text: &str) -> bool {
    // There is no clipboard to ask on a page that came over plain HTTP.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}
