//! The messages between the page and the worker that maps a laser log.

use super::jobs::NamedFile;
use super::{Pixels, Protocol};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

pub struct LogMapping;

impl Protocol for LogMapping {
    const PROGRAM: &str = "importer";
    const JOB: &str = "map-log";

    type Request = Request;
    type Reply = Reply;
}

/// Each is answered in turn.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The log's `File`s.
    Open(#[serde(with = "preserve")] Array),
    /// The map after so many scans. If that takes long, the answer is a map from on the way.
    Seek(u32),
    /// Puts the map into the scenario of this link, or else into the coverage preset.
    Take(Option<String>),
    /// The map and the poses, in files that are named after this.
    Save(String),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Shown(Shown),
    /// A scenario's JSON.
    Taken(String),
    Saved(Vec<NamedFile>),
}

#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub picture: Pixels,
    /// How many scans it has taken in, out of all.
    pub scan: u32,
    pub scans: u32,
    /// How far it has got, in words.
    pub progress: String,
    pub warnings: Vec<String>,
}
