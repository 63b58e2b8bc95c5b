//! The jobs that take just one request.

use super::{Frame, Opened, Plan, Protocol, Source};
use botyard_experiments::benchmark::Measurement;
use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

pub struct Exporting;

impl Protocol for Exporting {
    const PROGRAM: &str = super::FULL;
    const JOB: &str = "export";

    type Request = ExportRequest;
    type Reply = Vec<NamedFile>;
}

/// It replies once for each scenario, in order.
pub struct Gallery;

impl Protocol for Gallery {
    const JOB: &str = "gallery";

    type Request = Vec<Source>;
    type Reply = Box<Thumbnail>;
}

/// It is given the link of an arena. It replies once for each case, with how many are still to come.
pub struct Benchmarks;

impl Protocol for Benchmarks {
    const PROGRAM: &str = super::PHYSICS;
    const JOB: &str = "bench";

    type Request = String;
    type Reply = (Measurement, usize);
}

#[derive(Serialize, Deserialize)]
pub struct ExportRequest {
    pub link: String,
    /// What the files are named after.
    pub stem: String,
    pub what: Export,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Json,
    RosMap,
    /// Each up to this time.
    Trace(f64),
    Metrics(f64),
    Bag(f64),
}

#[derive(Serialize, Deserialize)]
pub struct NamedFile {
    pub name: String,
    #[serde(with = "preserve")]
    pub bytes: Uint8Array,
}

impl NamedFile {
    pub fn new(stem: &str, ending: &str, bytes: &[u8]) -> Self {
        Self { name: format!("{stem}{ending}"), bytes: bytes.into() }
    }
}

/// A moment from the middle of a preset's run, or the start of any other.
#[derive(Serialize, Deserialize)]
pub struct Thumbnail {
    pub opened: Opened,
    pub plan: Plan,
    pub frame: Frame,
}
