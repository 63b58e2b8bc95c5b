//! Occupancy grids, and the file formats that they come in.

mod corrections;
pub(super) mod decode;
mod doubts;
mod export;
mod layout;
mod levels;
mod marks;
mod moving_ai;
mod outline;
mod overlay;
mod plan;
pub(super) mod raster;
mod reading;
mod robot_map;
mod ros;
mod rows;
mod source;
mod style;
mod svg;
pub mod tracing;
mod valetudo;
mod yaml;

pub(crate) use marks::Marks;
pub(crate) use rows::MapRows;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::world::geometry::{Pose, Vec2};
use tracing::{Picture, Tracing};

/// What a map says about one cell. All but `Free` are solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Floor.
    Free,
    /// A wall or an obstacle.
    Occupied,
    /// Unexplored.
    Unknown,
    /// Between free and occupied, in a ROS map of mode `scale` or `raw`.
    Partial,
}

impl Cell {
    /// `free`, `occupied`, `unknown` or `partial`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Occupied => "occupied",
            Self::Unknown => "unknown",
            Self::Partial => "partial",
        }
    }
}

/// What a map file may not say about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapOptions {
    /// Metres a pixel. By default 0.05 for a picture, 1 for a Moving AI map, and what any other map
    /// states.
    pub resolution: Option<f64>,
    /// Reads a picture as a plain grid, in which grey above this is floor and all else is wall.
    pub threshold: Option<u8>,
}

/// A floor plan as a grid of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    width: u32,
    height: u32,
    resolution: f64,
    origin: [f64; 3],
    /// Row by row from the top, as in an image.
    cells: Vec<Cell>,
    pub(crate) marks: Marks,
    warnings: Vec<String>,
}

impl Map {
    /// Reads a picture (PNG, JPEG, WebP, GIF, BMP, PGM or SVG), a ROS map's YAML, a Valetudo map or
    /// a Moving AI map, told apart by content.
    ///
    /// `name` is used in messages. `open` fetches a YAML's image by its path, which is absolute or
    /// relative to the YAML; if that fails, it is asked for the bare file name.
    pub fn read(
        name: &str,
        bytes: &[u8],
        options: MapOptions,
        open: impl FnMut(&str) -> Option<Vec<u8>>,
    ) -> Result<Self> {
        Ok(Picture::open(name, bytes, open)?.trace(&Tracing::from(options))?.map)
    }

    fn check_size(width: u64, height: u64) -> Result<()> {
        let side = 1..=u64::from(limits::MAP_SIDE);
        if !side.contains(&width) || !side.contains(&height) {
            return Err(Error::new(format!(
                "the map is {width} x {height} cells; each side must be from 1 to {}, \
                 so crop it or scale it down",
                limits::MAP_SIDE
            )));
        }
        Ok(())
    }

    fn check_resolution(resolution: f64) -> Result<()> {
        if !(0.001..=100.0).contains(&resolution) {
            return Err(Error::new(format!(
                "resolution is {resolution:?}; give the side of a cell in metres, from 0.001 to 100"
            )));
        }
        Ok(())
    }

    /// A map with room for its cells, which the caller then pushes.
    fn empty(width: u64, height: u64, resolution: f64, origin: [f64; 3]) -> Result<Self> {
        Self::check_size(width, height)?;
        Self::check_resolution(resolution)?;
        if !origin.iter().all(|part| part.abs() <= limits::COORDINATE) {
            return Err(Error::new(format!(
                "origin is {origin:?}; give [x, y, yaw], each within {} of 0",
                limits::COORDINATE
            )));
        }
        Ok(Self {
            width: width as u32,
            height: height as u32,
            resolution,
            origin,
            cells: Vec::with_capacity((width * height) as usize),
            marks: Marks::default(),
            warnings: Vec::new(),
        })
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Cells from left to right.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Cells from bottom to top.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The side of a cell, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The outer lower-left corner, as `[x, y, yaw]`.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// How many cells are of this kind.
    pub fn count(&self, kind: Cell) -> u64 {
        self.cells.iter().filter(|&&cell| cell == kind).count() as u64
    }

    /// The cell at a point in the world, or `None` off the map.
    pub fn cell_at(&self, point: [f64; 2]) -> Option<Cell> {
        let frame = self.frame();
        let place = frame.vector_to_local(Vec2::from(point) - frame.position) / self.resolution;
        let place = place.is_finite().then(|| place.floor())?;
        self.cell(place.x as i64, place.y as i64)
    }

    /// What was doubtful in the file, and how it was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn frame(&self) -> Pose {
        let [x, y, yaw] = self.origin;
        Pose::new(Vec2::new(x, y), yaw)
    }

    /// The cell `x` across and `y` up from the lower-left one.
    #[doc(hidden)]
    pub fn cell(&self, x: i64, y: i64) -> Option<Cell> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        inside.then(|| self.cells[((height - 1 - y) * width + x) as usize])
    }
}
