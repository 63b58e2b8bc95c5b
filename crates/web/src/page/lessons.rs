//! Sets of lessons, and the passes that the user has earned. Both are kept in the browser, and are
//! the same JSON there, in a file and in a link.

use super::storage::{self, local};
use super::window;
use crate::protocol::Source;
use js_sys::{decode_uri_component, encode_uri_component};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

pub const SET_ENDING: &str = ".lessons";
pub const PROGRESS_ENDING: &str = ".progress";
pub const MOST_BYTES: usize = 4 << 20;
pub const MOST_LESSONS: usize = 100;
const MOST_TITLE_LETTERS: usize = 200;

const FORMAT: u32 = 1;
const LINK: &str = "#lessons=";
const SET_PREFIX: &str = "botyard.lessons.";
const PROGRESS: &str = "botyard.progress";
pub const NO_ROOM: &str = "the browser's storage is full or blocked";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Set {
    format: u32,
    pub title: String,
    #[serde(default)]
    pub summary: String,
    /// Each is a challenge's link, or the text of its JSON.
    pub lessons: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    format: u32,
    passes: Vec<Pass>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// The title of the set.
    pub course: String,
    pub lesson: String,
    pub grade: String,
}

impl Set {
    pub fn new(lessons: Vec<String>) -> Self {
        Self { format: FORMAT, title: "My lessons".into(), summary: String::new(), lessons }
    }

    pub fn sources(&self) -> Vec<Source> {
        let source = |text: &String| match text.trim_start().starts_with('{') {
            true => Source::Json(text.clone()),
            false => Source::Link(text.clone()),
        };
        self.lessons.iter().map(source).collect()
    }

    pub fn link(&self) -> String {
        format!(
            "{LINK}{}",
            encode_uri_component(&storage::to_json(self)).as_string().unwrap_or_default()
        )
    }
}

/// Botyard's own.
pub async fn built_in() -> Option<Vec<Set>> {
    let response = JsFuture::from(window().fetch_with_str("lessons.json")).await.ok()?;
    let json = JsFuture::from(response.unchecked_into::<Response>().json().ok()?).await.ok()?;
    serde_wasm_bindgen::from_value(json).ok()
}

/// The user's own and those that they have been sent, each with its key, the oldest first.
pub fn stored() -> Vec<(String, Set)> {
    storage::read_all(SET_PREFIX).unwrap_or_default()
}

pub fn add(set: &Set) -> Option<()> {
    storage::write(local(), &storage::fresh_key(SET_PREFIX), set)
}

/// The JSON in a link, if it is a link to a set.
pub fn in_link(link: &str) -> Option<String> {
    Some(decode_uri_component(link.strip_prefix(LINK)?).map(String::from).unwrap_or_default())
}

/// Stores a set or adds to the progress. Nothing that was there is lost.
pub fn receive(json: &str) -> Result<(), String> {
    let json = Some(json).filter(|it| it.len() <= MOST_BYTES).unwrap_or_default();
    let stored = match (storage::from_json::<Set>(json), storage::from_json::<Progress>(json)) {
        (Some(Set { format, .. }), _) | (_, Some(Progress { format, .. })) if format != FORMAT => {
            return Err("that is from a newer Botyard; reload the page to get that".into());
        }
        (Some(set), _)
            if set.lessons.len() > MOST_LESSONS
                || !(1..=MOST_TITLE_LETTERS).contains(&set.title.chars().count()) =>
        {
            return Err(format!(
                "a set has at most {MOST_LESSONS} lessons, and a title of 1 to {MOST_TITLE_LETTERS} letters"
            ));
        }
        (Some(set), _) if stored().iter().any(|(_, known)| *known == set) => Some(()),
        (Some(set), _) => add(&set),
        (_, Some(progress)) => note_passes(progress.passes),
        _ => {
            let most = MOST_BYTES >> 20;
            return Err(format!(
                "that is neither a whole set of lessons nor a record of progress, of at most {most} MiB. If \
                 it came as a link, that may have been cut short; ask for the file"
            ));
        }
    };
    stored.ok_or_else(|| format!("it could not be kept, since {NO_ROOM}"))
}

pub fn passes() -> Vec<Pass> {
    storage::read::<Progress>(local(), PROGRESS).map(|it| it.passes).unwrap_or_default()
}

pub fn progress_file() -> String {
    storage::to_json(&Progress { format: FORMAT, passes: passes() })
}

pub fn note_passes(new: Vec<Pass>) -> Option<()> {
    /// Far more than anyone earns, and few enough to search.
    const MOST: usize = 5_000;
    let mut passes = passes();
    for pass in new.into_iter().take(MOST) {
        if !passes.contains(&pass) {
            passes.push(pass);
        }
    }
    storage::write(local(), PROGRESS, &Progress { format: FORMAT, passes })
}
