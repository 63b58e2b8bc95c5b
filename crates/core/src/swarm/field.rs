//! The way to a finishing line from everywhere on the floor, by fast marching (Sethian, 1996).
//!
//! The field is the distance still to go, round the walls. Past the line it goes on falling, so
//! that going downhill leads to the door, through it, and then away from the line, in a fan.

use crate::arena::Arena;
use crate::behaviour::Goal;
use crate::geometry::{Grid, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Cells are half a radius wide, unless they would be more than this many.
const MOST_CELLS: f64 = 8e6;
/// A step costs more within this many radii of a wall, up to this many times its length.
const BERTH: f64 = 1.5;
const AT_THE_WALL: f32 = 12.0;

#[derive(Debug)]
pub struct Field {
    grid: Grid,
    /// Infinite where there is no way.
    to_go: Vec<f32>,
}

impl Field {
    pub fn new(arena: &Arena, radius: f64, goal: Goal) -> Self {
        let size = arena.bounds().size();
        let side = (radius / 2.0)
            .max((size.element_product() / MOST_CELLS).sqrt())
            .max(size.max_element() / 1e5);
        let grid = Grid::over(arena.bounds().grown(3.0 * side), side);
        // How near each cell is to a wall, from 0 to 1, if it is floor.
        let mut nearness = vec![None; grid.cells()];
        let ((edge, obstacles), berth) = (arena.edge_and_obstacles(), BERTH * radius);
        for cell in grid.inside(edge).flatten() {
            let clearance = arena.clearance(grid.centre(cell), berth.max(side));
            // No step may cross a thin wall.
            let is_floor = clearance > side / 2.0
                && (obstacles.is_empty() || arena.is_floor(grid.centre(cell)));
            nearness[cell] = is_floor.then(|| (1.0 - clearance / berth).max(0.0) as f32);
        }
        // Past the line a costly step would lower the field, and so draw robots to the walls.
        let is_across = |cell: usize| goal.is_across(grid.centre(cell));
        let step = |(cell, nearness): (usize, &Option<f32>)| match nearness {
            Some(_) if is_across(cell) => side as f32,
            Some(nearness) => side as f32 * (1.0 + AT_THE_WALL * nearness * nearness),
            None => f32::INFINITY,
        };
        let steps: Vec<f32> = nearness.iter().enumerate().map(step).collect();
        let to_line = |cell: usize| (grid.centre(cell).x - goal.line()).abs();
        let mut to_go = march(&grid, &steps, to_line);
        for (cell, distance) in to_go.iter_mut().enumerate() {
            if distance.is_finite() && is_across(cell) {
                *distance = -(*distance + to_line(cell) as f32) / 2.0;
            }
        }
        Self { grid, to_go }
    }

    /// The distance still to go from a point, and the direction in which it falls.
    pub fn at(&self, point: Vec2) -> (f64, Vec2) {
        let (grid, cell) = (&self.grid, self.grid.cell_at(point));
        let value = |cell: usize| {
            self.to_go.get(cell).map(|&value| f64::from(value)).filter(|value| value.is_finite())
        };
        let Some(here) = value(cell) else {
            return (f64::MAX, Vec2::ZERO);
        };
        let slope = |stride: usize| match (value(cell - stride), value(cell + stride)) {
            (Some(before), Some(after)) => (after - before) / 2.0,
            (before, after) => after.unwrap_or(here) - before.unwrap_or(here),
        };
        let gradient = Vec2::new(slope(1), slope(grid.columns)) / grid.side;
        (here + gradient.dot(point - grid.centre(cell)), -gradient.normalize_or_zero())
    }
}

/// Spreads distances from the cells within one side of the line. `steps` is the cost to cross each.
fn march(grid: &Grid, steps: &[f32], to_line: impl Fn(usize) -> f64) -> Vec<f32> {
    let mut distances = vec![f32::INFINITY; grid.cells()];
    let on_line =
        (0..grid.cells()).filter(|&cell| steps[cell].is_finite() && to_line(cell) <= grid.side);
    // Positive floats sort as their bits do.
    let mut open: BinaryHeap<_> =
        on_line.map(|cell| Reverse(((to_line(cell) as f32).to_bits(), cell))).collect();
    while let Some(Reverse((bits, cell))) = open.pop() {
        if distances[cell].is_finite() {
            continue;
        }
        distances[cell] = f32::from_bits(bits);
        for next in [cell - 1, cell + 1, cell - grid.columns, cell + grid.columns] {
            if steps[next].is_finite() && distances[next].is_infinite() {
                let [a, b] = [1, grid.columns]
                    .map(|stride| distances[next - stride].min(distances[next + stride]));
                let (step, apart) = (steps[next], (a - b).abs());
                // The front arrives as a straight wave from both sides, or else from one.
                let distance = if apart < step {
                    (a + b + (2.0 * step * step - apart * apart).sqrt()) / 2.0
                } else {
                    a.min(b) + step
                };
                open.push(Reverse((distance.to_bits(), next)));
            }
        }
    }
    distances
}
