//! Hands the user a file. Nothing leaves the browser.

use super::window;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{Blob, HtmlAnchorElement, Url};

/// The browser reads the file after the click, so its address is kept for this many milliseconds.
const KEPT_MS: u32 = 60_000;

/// A scenario's name, as the start of a file's.
pub fn stem(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = Vec::from_iter(words).join("-").to_lowercase().chars().take(60).collect();
    if stem.is_empty() { "scenario".into() } else { stem }
}

pub fn save(name: &str, bytes: impl Into<Uint8Array>) -> Option<()> {
    save_blob(name, &Blob::new_with_u8_array_sequence(&Array::of1(&bytes.into())).ok()?)
}

pub fn save_blob(name: &str, blob: &Blob) -> Option<()> {
    let url = Url::create_object_url_with_blob(blob).ok()?;
    let anchor: HtmlAnchorElement = window().document()?.create_element("a").ok()?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(KEPT_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Some(())
}
