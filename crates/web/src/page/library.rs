//! The user's scenarios, saved in the browser after every change.
//!
//! Each has a key of its own, and a tab writes only over what it last saw there. So two tabs can
//! never undo each other's work.

use super::window;
use js_sys::{Date, JSON, Math};
use serde::{Deserialize, Serialize};
use web_sys::Storage;

const PREFIX: &str = "botyard.scenario.";

/// What is stored, as JSON. The link carries its own format version.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub link: String,
    /// Milliseconds since 1970.
    pub saved: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    Quietly,
    /// Another tab had changed the entry.
    AsCopy,
    Refused,
}

#[derive(Default)]
pub struct Library {
    /// The entry of the scenario on screen: its key, and the link that was last seen there.
    own: Option<(String, String)>,
}

impl Library {
    /// For a scenario that has just been opened. Unless it is in the list, its first change adds it.
    pub fn begin(link: &str) -> Self {
        let own = entries().into_iter().flatten().find(|(_, entry)| entry.link == link);
        Self { own: own.map(|(key, entry)| (key, entry.link)) }
    }

    pub fn save(&mut self, name: &str, link: &str) -> Saved {
        let is_taken =
            |(key, seen): &(String, String)| read(key).is_some_and(|entry| entry.link != *seen);
        let was_taken = self.own.take_if(|own| is_taken(own)).is_some();
        let fresh = || format!("{PREFIX}{}-{}", Date::now(), (Math::random() * 1e9) as u32);
        let key = self.own.as_ref().map_or_else(fresh, |(key, _)| key.clone());
        if write(&key, &Entry { name: name.into(), link: link.into(), saved: Date::now() })
            .is_none()
        {
            return Saved::Refused;
        }
        self.own = Some((key, link.into()));
        if was_taken { Saved::AsCopy } else { Saved::Quietly }
    }
}

/// Each with its key, the newest first. `None` if the browser blocks storage.
pub fn entries() -> Option<Vec<(String, Entry)>> {
    let storage = storage()?;
    let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
    let mut entries: Vec<(String, Entry)> = keys
        .filter(|key| key.starts_with(PREFIX))
        .filter_map(|key| read(&key).map(|entry| (key, entry)))
        .collect();
    entries.sort_by(|a, b| b.1.saved.total_cmp(&a.1.saved));
    Some(entries)
}

pub fn write(key: &str, entry: &Entry) -> Option<()> {
    let json = JSON::stringify(&serde_wasm_bindgen::to_value(entry).ok()?).ok()?;
    storage()?.set_item(key, &String::from(json)).ok()
}

pub fn remove(key: &str) -> Option<()> {
    storage()?.remove_item(key).ok()
}

fn read(key: &str) -> Option<Entry> {
    serde_wasm_bindgen::from_value(JSON::parse(&storage()?.get_item(key).ok()??).ok()?).ok()
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
