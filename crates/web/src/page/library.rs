//! The user's scenarios, saved in the browser after every change and every key that is typed.
//!
//! Each has a key of its own, and a tab writes only over what it last saw there. So two tabs can
//! never undo each other's work.

use super::storage::{self, local, of_tab, read};
use crate::protocol::Opened;
use botyard_core::base::sort::SortByNumber;
use botyard_core::base::text::fnv_hash;
use js_sys::Date;
use serde::{Deserialize, Serialize};

const PREFIX: &str = "botyard.scenario.";
/// In the tab's own storage.
const TAB: &str = "botyard.typed";

/// Scripts by name, each with text that has been typed and is not yet in the link.
pub type Typed = Vec<(String, String)>;

/// What is stored, as JSON. The link carries its own format version.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub link: String,
    /// Milliseconds since 1970.
    pub saved: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed: Typed,
    #[serde(default)]
    challenge: Option<Origin>,
}

/// The challenge that some work is for, and a hash of the script that it began from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Origin {
    id: u32,
    starter: u32,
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
    /// The entry of the scenario on screen: its key, and what was last seen there.
    own: Option<(String, Entry)>,
    origin: Option<Origin>,
}

impl Entry {
    pub fn holds(&self, link: &str, typed: &[(String, String)]) -> bool {
        self.link == link && self.typed == typed
    }
}

impl Origin {
    fn of(opened: &Opened) -> Option<Self> {
        let (terms, script) = (opened.code.challenge.as_ref()?, opened.code.scripts.first()?);
        Some(Self { id: terms.id, starter: fnv_hash(&script.source) })
    }
}

impl Library {
    /// For a scenario that has just been opened. Unless it is in the list, its first change adds it.
    ///
    /// One that did not come `from_outside` goes on from any earlier work on its challenge.
    pub fn begin(opened: &Opened, typed: &Typed, from_outside: bool) -> Self {
        let (entries, origin) = (entries().unwrap_or_default(), Origin::of(opened));
        let own = entries.iter().find(|(_, entry)| entry.holds(&opened.link, typed)).cloned();
        let earlier = own.iter().chain(entries.iter().filter(|_| !from_outside));
        let mut origins = earlier.filter_map(|(_, entry)| entry.challenge);
        let origin = origin.map(|new| origins.find(|old| old.id == new.id).unwrap_or(new));
        Self { own, origin }
    }

    /// For one that was chosen from the list.
    pub fn resume(opened: &Opened, key: &str, entry: &Entry) -> Self {
        let origin = entry.challenge.or_else(|| Origin::of(opened));
        Self { own: Some((key.to_owned(), entry.clone())), origin }
    }

    /// The next save adds an entry.
    pub fn branch(&mut self) {
        self.own = None;
    }

    pub fn save(&mut self, opened: &Opened, typed: &Typed) -> Saved {
        let entry = Entry {
            name: opened.name.clone(),
            link: opened.link.clone(),
            saved: Date::now(),
            typed: typed.clone(),
            // A teacher's changes make it another challenge.
            challenge: Origin::of(opened)
                .map(|new| self.origin.filter(|old| old.id == new.id).unwrap_or(new)),
        };
        if typed.is_empty() {
            of_tab().map(|tab| tab.remove_item(TAB));
        } else {
            storage::write(of_tab(), TAB, &entry);
        }
        let is_taken = |(key, seen): &(String, Entry)| {
            let is_news =
                |it: Entry| ![seen, &entry].iter().any(|own| it.holds(&own.link, &own.typed));
            read(local(), key).is_some_and(is_news)
        };
        let was_taken = self.own.take_if(|own| is_taken(own)).is_some();
        let fresh = || storage::fresh_key(PREFIX);
        let key = self.own.as_ref().map_or_else(fresh, |(key, _)| key.clone());
        if write(&key, &entry).is_none() {
            return Saved::Refused;
        }
        self.own = Some((key, entry));
        if was_taken { Saved::AsCopy } else { Saved::Quietly }
    }
}

/// Each with its key, the newest first. `None` if the browser blocks storage.
pub fn entries() -> Option<Vec<(String, Entry)>> {
    let mut entries: Vec<(String, Entry)> = storage::read_all(PREFIX)?;
    entries.sort_by_number(|(_, entry)| -entry.saved);
    Some(entries)
}

/// The newest work that began from this challenge, or that was being typed into this very link.
pub fn earlier_work(opened: &Opened) -> Option<(String, Entry)> {
    let origin = Origin::of(opened);
    let follows =
        |entry: &Entry| entry.link == opened.link || origin.is_some() && entry.challenge == origin;
    let newest = entries()?.into_iter().find(|(_, entry)| follows(entry));
    newest.filter(|(_, entry)| !entry.holds(&opened.link, &[]))
}

/// What this tab was typing into a link when it last showed it.
pub fn typed_in_tab(link: &str) -> Typed {
    read::<Entry>(of_tab(), TAB).filter(|it| it.link == link).map(|it| it.typed).unwrap_or_default()
}

/// Release 0.1 filed typed text apart, under the script that it began from. Gives its key too.
pub fn old_draft(scenario: &str, script: &str, source: &str) -> Option<(String, String)> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let (length, hash) = (source.encode_utf16().count(), fnv_hash(&source));
    let key = format!("botyard.draft.{scenario}/{script}.{length}.{hash}");
    local()?.get_item(&key).ok()?.map(|text| (key, text))
}

pub fn write(key: &str, entry: &Entry) -> Option<()> {
    storage::write(local(), key, entry)
}
