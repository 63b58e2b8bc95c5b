//! Turns dropped files into a scenario. They never leave the browser.

use crate::protocol::{Import, Imported, Preview};
use botyard_core::view::{
    self, MOST_MAP_FILE_BYTES, MOST_SCENARIO_BYTES, Picture, Tracing, decode_text,
};
use botyard_core::{Cell, Error, Link, Map, MapOptions};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{File, FileReaderSync};

const PREVIEW_SIDE: u32 = 700;
/// Floor, wall and unknown, in the colours that the preview's key gives them in either theme.
const SHADES: [(Cell, [u8; 4]); 3] = [
    (Cell::Free, [255, 255, 255, 255]),
    (Cell::Occupied, [43, 51, 64, 255]),
    (Cell::Unknown, [226, 185, 110, 255]),
];

/// A worker serves one set of files, and keeps their picture from one preview to the next.
pub fn start() {
    let mut picture = None;
    super::listen(move |request: Import| {
        super::post(&import(&request, &mut picture), &Array::new())
    });
}

fn import(request: &Import, picture: &mut Option<Picture>) -> Imported {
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
    } else if let Some(read) = picture.take().map(Ok).or_else(|| Picture::read(&bytes)) {
        read.and_then(|read| trace(request, picture.insert(read)))
    } else {
        import_map(request, &name, &bytes, &files[1..])
    };
    imported.unwrap_or_else(|error| Imported::Refused {
        wants_image: error.field() == Some("image"),
        message: error.to_string(),
    })
}

fn trace(request: &Import, picture: &Picture) -> Result<Imported, Error> {
    let tracing = request.tracing.unwrap_or_else(|| picture.suggest());
    let map = picture.trace(&tracing)?;
    if request.wants_preview {
        Ok(Imported::Preview(preview(&map, tracing)))
    } else {
        with_map(request, &map)
    }
}

fn preview(map: &Map, tracing: Tracing) -> Preview {
    let (cells, width) = view::thumbnail(map, PREVIEW_SIDE);
    let shade = |cell: Cell| SHADES.iter().find(|shade| shade.0 == cell).unwrap_or(&SHADES[2]).1;
    let pixels: Vec<u8> = cells.into_iter().flat_map(shade).collect();
    let total = f64::from(map.width()) * f64::from(map.height());
    Preview {
        tracing,
        size: [map.width(), map.height()],
        shares: SHADES.map(|(cell, _)| map.count(cell) as f64 / total),
        pixels: pixels.as_slice().into(),
        width,
    }
}

fn import_map(
    request: &Import,
    name: &str,
    bytes: &[u8],
    beside: &[File],
) -> Result<Imported, Error> {
    let mut options = MapOptions::default();
    options.resolution = request.resolution;
    let open = |wanted: &str| {
        let file =
            beside.iter().find(|file| file.name().to_lowercase() == wanted.to_lowercase())?;
        read(file, MOST_MAP_FILE_BYTES).ok()
    };
    with_map(request, &Map::read(name, bytes, options, open)?)
}

fn with_map(request: &Import, map: &Map) -> Result<Imported, Error> {
    let scenario = Link::parse(&request.base)?.scenario.with_map(map)?;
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
