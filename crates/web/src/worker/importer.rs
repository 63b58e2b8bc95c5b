//! Turns dropped files into a scenario. They never leave the browser.

use super::underlay::underlay;
use crate::protocol::{Import, Imported, Importer, Original, Pixels, Preview};
use botyard_core::base::limits::{MAP_FILE_BYTES, SCENARIO_BYTES};
use botyard_core::base::text::decode;
use botyard_core::world::map::tracing::{Picture, Rgba, Traced, Tracing, is_map_json};
use botyard_core::{Cell, Error, Link, Scenario};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{File, FileReaderSync};

/// The most pixels along a side of any picture that the page is sent.
const SIDE: u32 = 1600;

/// A map file, kept from one preview to the next.
struct Reader {
    picture: Picture,
    original: Rgba,
    /// The last preview, which is usually the one that is taken.
    last: Option<(Tracing, Traced)>,
}

/// A worker serves one set of files.
pub fn start() {
    let mut reader = None;
    super::listen::<Importer>(move |request| {
        let reply = match (request, &mut reader) {
            (Import::Open(files), reader) => open(&files, reader),
            (Import::Mat(file, link), _) => lay_mat(&file, &link),
            (Import::Preview(tracing), Some(reader)) => reader.preview(&tracing),
            (Import::Take(tracing, link), Some(reader)) => reader.take(&tracing, link.as_deref()),
            (_, None) => Ok(refused("the file can no longer be read; give it again".into())),
        };
        let reply = reply.unwrap_or_else(|error| Imported::Refused {
            wants_image: error.field() == Some("image"),
            message: error.to_string(),
        });
        super::reply::<Importer>(Ok(reply))
    });
}

fn refused(message: String) -> Imported {
    Imported::Refused { message, wants_image: false }
}

fn open(files: &Array, reader: &mut Option<Reader>) -> Result<Imported, Error> {
    let files: Vec<File> = files.iter().map(JsCast::unchecked_into).collect();
    let (first, beside) = files.split_first().expect_throw("at least one file");
    let name = first.name();
    let is_json = name.to_lowercase().ends_with(".json");
    let bytes = match read(first, if is_json { SCENARIO_BYTES } else { MAP_FILE_BYTES }) {
        Ok(bytes) => bytes,
        Err(message) => return Ok(refused(message)),
    };
    if is_json && !is_map_json(&bytes) {
        return Ok(Imported::Scenario(decode(&bytes).into()));
    }
    let picture = Picture::open(&name, &bytes, |wanted: &str| {
        let file =
            beside.iter().find(|file| file.name().to_lowercase() == wanted.to_lowercase())?;
        read(file, MAP_FILE_BYTES).ok()
    })?;
    let original = picture.original(SIDE);
    Ok(Imported::Original(reader.insert(Reader { picture, original, last: None }).describe()))
}

fn lay_mat(file: &File, link: &str) -> Result<Imported, Error> {
    let bytes = read(file, MAP_FILE_BYTES).map_err(Error::new)?;
    Ok(Imported::Scenario(Link::parse(link)?.scenario.with_mat(&bytes)?.to_json()))
}

impl Reader {
    fn stride(&self) -> u32 {
        let [width, height] = self.picture.size();
        width.max(height).div_ceil(SIDE)
    }

    fn describe(&self) -> Original {
        Original {
            size: self.picture.size(),
            image: pixels(&self.original),
            stride: self.stride(),
            states_scale: self.picture.states_scale(),
            units: self.picture.units(),
            levels: self.picture.levels(),
        }
    }

    fn trace(&mut self, tracing: &Tracing) -> Result<&Traced, Error> {
        let last = match self.last.take().filter(|(last, _)| last == tracing) {
            Some(last) => last,
            None => (tracing.clone(), self.picture.trace(tracing)?),
        };
        Ok(&self.last.insert(last).1)
    }

    fn preview(&mut self, tracing: &Tracing) -> Result<Imported, Error> {
        let traced = self.trace(tracing)?;
        let map = &traced.map;
        Ok(Imported::Preview(Preview {
            overlay: pixels(&traced.overlay(SIDE)),
            style: traced.style,
            resolution: traced.resolution,
            guessed_resolution: traced.guessed_resolution,
            building: traced.building,
            floor_area: map.count(Cell::Free) as f64 * map.resolution() * map.resolution(),
            warnings: map.warnings().to_vec(),
        }))
    }

    fn take(&mut self, tracing: &Tracing, link: Option<&str>) -> Result<Imported, Error> {
        let scenario = destination(link)?;
        let traced = self.trace(tracing)?;
        let json = scenario.with_map(&traced.map)?.to_json();
        // A file that states its cells has nothing to show that the arena does not.
        let resolution = traced.style.map(|_| traced.resolution);
        let underlay = resolution.map(|resolution| {
            let (size, pixel) = (self.picture.size(), resolution * self.picture.units());
            underlay(&self.original, self.stride(), size, pixel, tracing.crop)
        });
        Ok(Imported::Taken { json, underlay })
    }
}

/// The scenario that a map is to go into.
pub fn destination(link: Option<&str>) -> Result<Scenario, Error> {
    link.map_or_else(|| Scenario::preset("coverage"), |link| Ok(Link::parse(link)?.scenario))
}

fn pixels(image: &Rgba) -> Pixels {
    Pixels { bytes: image.pixels.as_slice().into(), width: image.width }
}

pub fn read(file: &File, limit: usize) -> Result<Vec<u8>, String> {
    if file.size() > limit as f64 {
        return Err(format!("{} is over the limit of {} MiB", file.name(), limit >> 20));
    }
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let unreadable =
        |_| format!("{} cannot be read; if it is a folder, choose the files in it", file.name());
    Ok(Uint8Array::new(&buffer.map_err(unreadable)?.into()).to_vec())
}
