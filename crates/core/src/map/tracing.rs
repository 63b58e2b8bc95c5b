//! From a picture of a floor plan, such as a scan or a screenshot, to a map.

use super::picture::{self, Raster};
use super::{Cell, Map};
use crate::error::Result;
use serde::{Deserialize, Serialize};

/// A picture is clean if its three commonest greys are this share of it, as in a robot's map.
const CLEAN: f64 = 0.97;

/// How a picture is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tracing {
    /// Grey above this is floor, and grey up to `wall` is wall. What lies between is unknown.
    pub floor: u8,
    pub wall: u8,
    /// For light walls on a dark floor.
    pub is_inverted: bool,
    /// Patches of up to this many pixels become whatever is round them.
    pub specks: u32,
    /// Metres a pixel.
    pub resolution: f64,
}

/// Grey levels, row by row from the top.
pub struct Picture {
    size: [u32; 2],
    greys: Vec<u8>,
}

impl Picture {
    /// `None` if the bytes are not a picture at all.
    pub fn read(bytes: &[u8]) -> Option<Result<Self>> {
        let stored = picture::is_image(bytes).then(|| picture::read(bytes, |pixel| pixel.grey))?;
        Some(
            stored.map(Raster::upright).map(|shown| Self { size: shown.size, greys: shown.values }),
        )
    }

    /// A first guess. A clean picture is read as the command line reads it, and any other is split
    /// where its two classes of grey are furthest apart (Otsu's method).
    pub fn suggest(&self) -> Tracing {
        let mut counts = [0.0_f64; 256];
        self.greys.iter().for_each(|&grey| counts[usize::from(grey)] += 1.0);
        let (total, mut commonest) = (self.greys.len() as f64, counts);
        commonest.sort_by(|a, b| b.total_cmp(a));
        let has_white =
            counts[usize::from(Map::IMAGE_THRESHOLD) + 1..].iter().sum::<f64>() > 0.02 * total;
        let is_clean = has_white && commonest[..3].iter().sum::<f64>() >= CLEAN * total;
        let separation = |split: &u8| {
            let class = |greys: std::ops::RangeInclusive<u8>| {
                let weighted = greys.map(|grey| (counts[usize::from(grey)], f64::from(grey)));
                weighted
                    .fold((0.0, 0.0), |sum, (count, grey)| (sum.0 + count, sum.1 + count * grey))
            };
            let (dark, light) = (class(0..=*split), class(*split + 1..=255));
            let gap = light.1 / light.0 - dark.1 / dark.0;
            (dark.0 * light.0 * gap * gap).max(0.0)
        };
        let best = (0..255).map(|split| separation(&split)).fold(0.0, f64::max);
        let ties: Vec<u8> = (0..255).filter(|split| separation(split) >= best).collect();
        let floor = if is_clean { Map::IMAGE_THRESHOLD } else { ties[ties.len() / 2] };
        let wall = if is_clean { 100 } else { floor };
        Tracing { floor, wall, is_inverted: false, specks: 0, resolution: Map::IMAGE_RESOLUTION }
    }

    pub fn trace(&self, tracing: &Tracing) -> Result<Map> {
        let [width, height] = self.size.map(u64::from);
        let mut map = Map::empty(width, height, tracing.resolution, [0.0; 3])?;
        map.cells.extend(self.greys.iter().map(|&grey| {
            match if tracing.is_inverted { 255 - grey } else { grey } {
                grey if grey > tracing.floor => Cell::Free,
                grey if grey > tracing.wall => Cell::Unknown,
                _ => Cell::Occupied,
            }
        }));
        if tracing.specks > 0 {
            map.remove_specks(false, tracing.specks as usize);
            map.remove_specks(true, tracing.specks as usize);
        }
        Ok(map)
    }
}

impl Map {
    /// Every `stride`th cell of every `stride`th row, from the top. A wall that lies between is
    /// shown too, or thin ones would seem to be missing.
    pub(crate) fn thumbnail(&self, stride: usize) -> Vec<Cell> {
        let width = self.width as usize;
        let across = width.div_ceil(stride);
        let mut cells = vec![Cell::Free; across * (self.height as usize).div_ceil(stride)];
        for (index, &cell) in self.cells.iter().enumerate().filter(|(_, cell)| **cell != Cell::Free)
        {
            let shown = &mut cells[index / width / stride * across + index % width / stride];
            *shown = if *shown == Cell::Occupied { *shown } else { cell };
        }
        cells
    }

    /// Turns small patches of floor to wall, or the other way. Walls that touch at a corner are
    /// one patch, and floors that do are not, since no robot could pass there.
    fn remove_specks(&mut self, of_floor: bool, most: usize) {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let mut is_seen: Vec<bool> =
            self.cells.iter().map(|&it| (it == Cell::Free) != of_floor).collect();
        let (mut open, mut patch) = (std::collections::VecDeque::new(), Vec::new());
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        for first in 0..self.cells.len() {
            open.extend((!std::mem::replace(&mut is_seen[first], true)).then_some(first));
            while let Some(index) = open.pop_front() {
                patch.extend((patch.len() <= most).then_some(index));
                for (across, down) in &steps[..if of_floor { 4 } else { 8 }] {
                    let (x, y) = (index as i64 % width + across, index as i64 / width + down);
                    if (0..width).contains(&x) && (0..height).contains(&y) {
                        let next = (y * width + x) as usize;
                        open.extend((!std::mem::replace(&mut is_seen[next], true)).then_some(next));
                    }
                }
            }
            let speck = if patch.len() <= most { &patch[..] } else { &[] };
            speck.iter().for_each(|&it| {
                self.cells[it] = if of_floor { Cell::Occupied } else { Cell::Free }
            });
            patch.clear();
        }
    }
}
