//! From cells to walls: the boundary of a map's floor, as closed rings.

use super::{Cell, Map};
use crate::error::{Error, Result};
use crate::geometry::Vec2;
use crate::limits;

type Corner = (i64, i64);

/// East, north, west and south, each with the cell on the left of a step that way from a corner.
const WAYS: [(Corner, Corner); 4] =
    [((1, 0), (0, 0)), ((0, 1), (-1, 0)), ((-1, 0), (-1, -1)), ((0, -1), (0, -1))];
const EAST: usize = 0;

impl Map {
    /// Rings in world coordinates, with the floor on their left. Straight runs are merged.
    pub(crate) fn outline(&self) -> Result<Vec<Vec<Vec2>>> {
        let frame = self.frame();
        let mut rings = Vec::new();
        let mut walls = 0;
        // Every ring has a step to the east, so marking those finds each ring once.
        let mut traced = vec![false; self.cells.len()];
        let slot = |(x, y): Corner| (y * i64::from(self.width) + x) as usize;

        for start in
            (0..self.height.into()).flat_map(|y| (0..self.width.into()).map(move |x| (x, y)))
        {
            if traced[slot(start)] || !self.is_boundary(start, EAST) {
                continue;
            }
            let mut ring = Vec::new();
            let (mut corner, mut way) = (start, EAST);
            loop {
                if way == EAST {
                    traced[slot(corner)] = true;
                }
                corner = (corner.0 + WAYS[way].0.0, corner.1 + WAYS[way].0.1);
                let onward = self.way_on(corner, way);
                if onward != way {
                    let local = Vec2::new(corner.0 as f64, corner.1 as f64) * self.resolution;
                    ring.push(frame.point_to_world(local));
                    walls += 1;
                }
                way = onward;
                if walls > limits::WALLS {
                    return Err(too_ragged());
                }
                if (corner, way) == (start, EAST) {
                    break;
                }
            }
            rings.push(ring);
        }
        Ok(rings)
    }

    /// Left comes first, which keeps apart two free cells that touch only at a corner.
    fn way_on(&self, corner: Corner, way: usize) -> usize {
        let (left, right) = ((way + 1) % 4, (way + 3) % 4);
        let open = [left, way].into_iter().find(|&w| self.is_boundary(corner, w));
        open.unwrap_or(right)
    }

    /// Whether a step this way has floor on its left and none on its right.
    fn is_boundary(&self, (x, y): Corner, way: usize) -> bool {
        let is_floor = |(dx, dy): Corner| self.cell(x + dx, y + dy) == Some(Cell::Free);
        is_floor(WAYS[way].1) && !is_floor(WAYS[(way + 3) % 4].1)
    }
}

fn too_ragged() -> Error {
    Error::new(format!(
        "the edge of the floor has more than {} straight pieces; \
         remove the map's specks or scale it down",
        limits::WALLS
    ))
}
