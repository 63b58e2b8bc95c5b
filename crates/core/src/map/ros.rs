//! ROS maps: a YAML file that names an image and says how to read it.
//!
//! Cells follow nav2 from Jazzy on: weighted luminance, thresholds that include their ends, and
//! any pixel that is not fully opaque is unknown.

use super::picture::{self, Pixel};
use super::yaml::Fields;
use super::{Cell, Map, MapOptions};
use crate::error::{Error, Result, excerpt, suggest};

/// Fetches a file by its path from the YAML's folder.
pub type Open<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

/// The grey that map savers write for unexplored space.
const UNEXPLORED: u8 = 205;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

struct Rule {
    mode: Mode,
    negate: bool,
    occupied: f64,
    free: f64,
}

pub fn read(text: &str, options: MapOptions, open: Open) -> Result<Map> {
    let fields = Fields::parse(text)?;
    let path = &fields.text("image")?.replace('\\', "/");
    let stated_resolution = fields.number("resolution")?;
    let [x, y, yaw] = fields.triple("origin")?;
    let rule = Rule::read(&fields)?;

    let file_name = path.rsplit('/').next().unwrap_or(path);
    let image = open(path).or_else(|| open(file_name)).ok_or_else(|| {
        let complaint = format!(
            "\"{}\" was not found; it must come with the YAML, in the same folder",
            excerpt(file_name)
        );
        Error::at("image", complaint)
    })?;

    let resolution = options.resolution.unwrap_or(stated_resolution);
    let origin = [x, y, if yaw.is_nan() { 0.0 } else { yaw }];
    let mut unexplored_floor = 0u64;
    // Not turned upright, since nav2 does not read a camera's note either.
    let cells = picture::read(&image, |pixel| {
        let cell = rule.classify(pixel);
        unexplored_floor += u64::from(pixel.grey == UNEXPLORED && cell == Cell::Free);
        cell
    })?;
    let mut map = cells.into_map(resolution, origin)?;

    fields.slip_for("mode").into_iter().for_each(|question| map.warn(question));
    if yaw.is_nan() {
        map.warn("the origin's yaw is not a number, so 0 is used");
    }
    if resolution != stated_resolution {
        map.warn(format!(
            "the YAML says {stated_resolution} m a cell; {resolution} is used, as asked"
        ));
    }
    if unexplored_floor > 0 && !rule.negate {
        map.warn(format!(
            "free_thresh {} turns {unexplored_floor} cells of unexplored grey ({UNEXPLORED}) into \
             floor; set free_thresh to 0.196 to keep robots out of them",
            rule.free
        ));
    }
    Ok(map)
}

impl Rule {
    fn read(fields: &Fields) -> Result<Self> {
        let threshold = |key| match fields.number(key)? {
            value @ 0.0..=1.0 => Ok(value),
            value => Err(Error::at(key, format!("is {value:?}; it must be from 0 to 1"))),
        };
        let mode = if fields.has("mode") { fields.text("mode")? } else { "trinary" };
        let mode = match mode.to_lowercase().as_str() {
            "trinary" => Mode::Trinary,
            "scale" => Mode::Scale,
            "raw" => Mode::Raw,
            other => {
                let remedy = suggest(other, ["trinary", "scale", "raw"]);
                return Err(Error::at("mode", format!("is \"{}\"; {remedy}", excerpt(mode))));
            }
        };
        Ok(Self {
            mode,
            negate: fields.switch("negate")?,
            occupied: threshold("occupied_thresh")?,
            free: threshold("free_thresh")?,
        })
    }

    fn classify(&self, pixel: Pixel) -> Cell {
        if self.mode == Mode::Raw {
            return from_percent(pixel.grey);
        }
        let darkness = if self.negate { pixel.grey } else { 255 - pixel.grey };
        let occupancy = f64::from(darkness) / 255.0;
        if !pixel.opaque {
            Cell::Unknown
        } else if occupancy >= self.occupied {
            Cell::Occupied
        } else if occupancy <= self.free {
            Cell::Free
        } else if self.mode == Mode::Scale {
            let share = (occupancy - self.free) / (self.occupied - self.free);
            from_percent((100.0 * share).round_ties_even() as u8)
        } else {
            Cell::Unknown
        }
    }
}

fn from_percent(percent: u8) -> Cell {
    match percent {
        0 => Cell::Free,
        1..100 => Cell::Partial,
        100 => Cell::Occupied,
        _ => Cell::Unknown,
    }
}
