//! From cells to walls: the boundary of a map's floor, as closed rings.

use super::{Cell, Map};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::world::geometry::{Vec2, contour};

impl Map {
    /// Rings in world coordinates, with the floor on their left. Straight runs are merged.
    #[doc(hidden)]
    pub fn outline(&self) -> Result<Vec<Vec<Vec2>>> {
        let (frame, size) = (self.frame(), [self.width, self.height].map(|side| side as usize));
        let is_floor = |x: usize, y: usize| self.cell(x as i64, y as i64) == Some(Cell::Free);
        let (mut rings, mut walls) = (Vec::new(), 0);
        for steps in contour::rings(size, is_floor) {
            let onward = steps.iter().cycle().skip(1);
            let turns = steps.iter().zip(onward).filter(|(step, next)| step.way != next.way);
            let corners = turns.map(|(step, _)| Vec2::from(step.end().map(|index| index as f64)));
            let ring: Vec<Vec2> =
                corners.map(|corner| frame.point_to_world(corner * self.resolution)).collect();
            walls += ring.len();
            if walls > limits::WALLS {
                return Err(too_ragged());
            }
            rings.push(ring);
        }
        Ok(rings)
    }
}

fn too_ragged() -> Error {
    Error::new(format!(
        "the edge of the floor has more than {} straight pieces; \
         remove the map's specks or scale it down",
        limits::WALLS
    ))
}
