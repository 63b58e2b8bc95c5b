//! The Share dialog.

use crate::page::{address, window};
use crate::protocol::Opened;
use botyard_core::Link;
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
    let at_moment = use_state(|| false);
    let result = use_state(|| "");

    let start = address::page() + &opened.link;
    let url = if *at_moment { Link::at_moment(&start, moment) } else { start };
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
    let toggle = {
        let (at_moment, result) = (at_moment.clone(), result.setter());
        move |_| {
            at_moment.set(!*at_moment);
            result.set("");
        }
    };
    let advice = match url.len() {
        ..=LONG_LINK => None,
        length if length > address::LONGEST_LINK => {
            Some("It is too long for a browser to open. Save it in a text file, which the command line can run.".into())
        }
        length => Some(format!("It is {length} characters long, so check that your chat or mail does not cut it.")),
    };
    html! {
        <>
            <p>
                {"This link holds the whole scenario, floor plan included, and replays it exactly. Nothing is uploaded."}
            </p>
            <textarea
                aria-label="Link"
                readonly=true
                rows="4"
                value={url}
                onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select()}
            />
            if let Some(advice) = advice {
                <p class="help">{advice}</p>
            }
            <div class="dialog-actions">
                <label>
                    <input type="checkbox" checked={*at_moment} onchange={toggle} />
                    {format!("Open paused at {moment} s")}
                </label>
                <span role="status">{*result}</span>
                <button type="button" class="primary" onclick={copy}>{"Copy link"}</button>
            </div>
        </>
    }
}

async fn write_clipboard(text: &str) -> bool {
    // There is no clipboard to ask on a page that came over plain HTTP.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}
