//! The messages between the page and the worker that reads files.

use botyard_core::view::Tracing;
use js_sys::{Array, Uint8ClampedArray};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

/// To the importer.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Import {
    /// `File`s. The first is the one to open, and a YAML's image is among the others.
    #[serde(with = "preserve")]
    pub files: Array,
    /// The link of the scenario that a map goes into.
    pub base: String,
    pub resolution: Option<f64>,
    /// How to read a bare picture. Without it, the importer suggests a way.
    pub tracing: Option<Tracing>,
    pub wants_preview: bool,
}

/// From the importer.
#[derive(Serialize, Deserialize)]
pub enum Imported {
    Scenario { json: String, warnings: Vec<String> },
    Refused { message: String, wants_image: bool },
    Preview(Preview),
}

/// A bare picture, as a tracing reads it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Preview {
    pub tracing: Tracing,
    /// The picture's, in pixels.
    pub size: [u32; 2],
    /// The shares of floor, wall and unknown.
    pub shares: [f64; 3],
    /// RGBA of a smaller copy, and its width.
    #[serde(with = "preserve")]
    pub pixels: Uint8ClampedArray,
    pub width: u32,
}

impl PartialEq for Preview {
    fn eq(&self, other: &Self) -> bool {
        js_sys::Object::is(&self.pixels, &other.pixels)
    }
}
