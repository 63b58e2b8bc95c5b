//! Turns dropped files into a scenario. They never leave the browser.

use crate::protocol::{Import, Imported};
use botyard_core::view::{MOST_MAP_FILE_BYTES, MOST_SCENARIO_BYTES, decode_text};
use botyard_core::{Error, Link, Map, MapOptions};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{File, FileReaderSync};

pub fn start() {
    super::listen(|request: Import| super::post(&import(&request), &Array::new()));
}

fn import(request: &Import) -> Imported {
    let files: Vec<File> = request.files.iter().map(JsCast::unchecked_into).collect();
    let name = files[0].name();
    let is_scenario = name.to_lowercase().ends_with(".json");
    let limit = if is_scenario { MOST_SCENARIO_BYTES } else { MOST_MAP_FILE_BYTES };
    let bytes = match read(&files[0], limit) {
        Ok(bytes) => bytes,
        Err(message) => return Imported::Refused { message, wants_image: false },
    };
    let imported = if is_scenario {
        decode_text(&bytes)
            .map(|json| Imported::Scenario { json: json.into(), warnings: Vec::new() })
    } else {
        import_map(request, &name, &bytes, &files[1..])
    };
    imported.unwrap_or_else(|error| Imported::Refused {
        wants_image: error.field() == Some("image"),
        message: error.to_string(),
    })
}

fn import_map(
    request: &Import,
    name: &str,
    bytes: &[u8],
    beside: &[File],
) -> Result<Imported, Error> {
    let mut options = MapOptions::default();
    options.resolution = request.resolution;
    options.threshold = request.threshold;
    let open = |wanted: &str| {
        let file = beside.iter().find(|file| file.name().eq_ignore_ascii_case(wanted))?;
        read(file, MOST_MAP_FILE_BYTES).ok()
    };
    let map = Map::read(name, bytes, options, open)?;
    let scenario = Link::parse(&request.base)?.scenario.with_map(&map)?;
    Ok(Imported::Scenario { json: scenario.to_json(), warnings: map.warnings().to_vec() })
}

fn read(file: &File, limit: usize) -> Result<Vec<u8>, String> {
    if file.size() > limit as f64 {
        return Err(format!("{} is over the limit of {} MiB", file.name(), limit >> 20));
    }
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let unreadable =
        |_| format!("{} cannot be read; if it is a folder, choose the files in it", file.name());
    Ok(Uint8Array::new(&buffer.map_err(unreadable)?.into()).to_vec())
}
