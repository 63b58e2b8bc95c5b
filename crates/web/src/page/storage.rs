//! The browser's storage, holding JSON. Each function gives `None` if that is blocked or full.

use super::window;
use js_sys::{Date, JSON, Object};
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

pub fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

/// One tab's own, which outlasts a reload.
pub fn of_tab() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn to_json(value: &impl Serialize) -> String {
    let value = serde_wasm_bindgen::to_value(value).unwrap_or_default();
    JSON::stringify(&value).map(String::from).unwrap_or_default()
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(JSON::parse(json).ok()?).ok()
}

pub fn write(storage: Option<Storage>, key: &str, value: &impl Serialize) -> Option<()> {
    storage?.set_item(key, &to_json(value)).ok()
}

pub fn read<T: DeserializeOwned>(storage: Option<Storage>, key: &str) -> Option<T> {
    from_json(&storage?.get_item(key).ok()??)
}

pub fn remove(key: &str) -> Option<()> {
    local()?.remove_item(key).ok()
}

/// No other tab makes the same one, and a later one sorts after it.
pub fn fresh_key(prefix: &str) -> String {
    format!("{prefix}{}-{}", Date::now(), super::random() as u32)
}

/// All whose keys begin so, in the order of those.
pub fn read_all<T: DeserializeOwned>(prefix: &str) -> Option<Vec<(String, T)>> {
    let keys = Object::keys(local()?.as_ref()).sort().into_iter().filter_map(|key| key.as_string());
    let keys = keys.filter(|key| key.starts_with(prefix));
    Some(keys.filter_map(|key| read(local(), &key).map(|value| (key, value))).collect())
}
