//! The way to a finishing line from everywhere on the floor, by fast marching.
//!
//! The field is the distance still to go, round the walls, to the deep half of the far side. There
//! it goes on falling, so that going downhill leads to the door, through it, and away in a fan.
//! The line itself would not do as the aim: behind it there may be only a wall, or room for a few.

use crate::algorithms::paths::FreeSpace;
use crate::algorithms::paths::fast_marching::march;
use crate::scenario::layout::Goal;
use crate::world::arena::Arena;
use crate::world::geometry::{Capsule, Grid, Vec2};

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
    pub fn new(arena: &Arena, space: &FreeSpace, radius: f64, goal: Goal) -> Self {
        let size = arena.bounds().size();
        let side = (radius / 2.0)
            .max((size.element_product() / MOST_CELLS).sqrt())
            .max(size.max_element() / 1e5);
        let grid = Grid::over(arena.bounds().grown(3.0 * side), side);
        let steps = step_costs(&grid, arena, radius);

        // How far each cell of the far side is from the line.
        let past_line = |cell: usize| (grid.centre(cell).x - goal.line()) * goal.side;
        let is_across = |cell: usize| steps[cell].is_finite() && past_line(cell) > 0.0;
        let level = |cell| if is_across(cell) { side as f32 } else { f32::INFINITY };
        // Over one cell wide, or rounding would lose them all when the line runs through their centres.
        let on_line =
            (0..grid.cells()).filter(|&cell| is_across(cell) && past_line(cell) < 1.5 * side);
        let depths = march(&grid, level, on_line.map(|cell| (cell, past_line(cell) as f32)));

        // How far inside the deep half each cell is. Parts that are shut off each have their own.
        let mut beyond = vec![None; grid.cells()];
        for region in space.regions() {
            let cells = grid.inside(region.rings()).flatten().filter(|&it| depths[it].is_finite());
            let cells: Vec<usize> = cells.collect();
            let half = cells.iter().map(|&cell| depths[cell]).fold(0.0, f32::max) / 2.0;
            for cell in cells {
                beyond[cell] = Some(depths[cell] - half).filter(|&depth| depth >= 0.0);
            }
        }
        let deep = (0..grid.cells()).filter(|&cell| beyond[cell].is_some());
        let mut to_go = march(&grid, |cell| steps[cell], deep.map(|cell| (cell, 0.0)));
        for (to_go, beyond) in to_go.iter_mut().zip(beyond) {
            *to_go -= beyond.unwrap_or_default();
        }
        Self { grid, to_go }
    }

    /// The distance still to go from a point, and a vector along which it falls.
    #[inline]
    pub fn at(&self, point: Vec2) -> (f64, Vec2) {
        let (grid, (column, row)) = (&self.grid, self.grid.place(point));
        let cell = row * grid.columns + column;
        let value = |cell: usize| {
            self.to_go.get(cell).map(|&value| f64::from(value)).filter(|value| value.is_finite())
        };
        let Some(here) = value(cell) else {
            // It is wedged in a gap that is too narrow, and must back out.
            let open = grid.around(cell, 3).filter(|&cell| value(cell).is_some());
            let ways = open.map(|cell| grid.centre(cell) - point);
            let way = ways.min_by(|a, b| a.length().total_cmp(&b.length()));
            return (f64::MAX, way.unwrap_or_default());
        };
        let slope = |stride: usize| match (value(cell - stride), value(cell + stride)) {
            (Some(before), Some(after)) => (after - before) / 2.0,
            (before, after) => after.unwrap_or(here) - before.unwrap_or(here),
        };
        let gradient = Vec2::new(slope(1), slope(grid.columns)) / grid.side;
        (here + gradient.dot(point - grid.centre_of(column, row)), -gradient)
    }
}

/// The cost to cross each cell. It is infinite in walls, and in gaps that are too narrow.
fn step_costs(grid: &Grid, arena: &Arena, radius: f64) -> Vec<f32> {
    let mut steps = vec![f32::INFINITY; grid.cells()];
    // A little over half a cell, so that a thin wall between two rows of cells blocks one of them.
    let half_cell = 0.51 * grid.side;
    let ((edge, obstacles), berth) = (arena.edge_and_obstacles(), BERTH * radius);
    for cell in grid.inside(edge).flatten() {
        let clearance = arena.clearance(grid.centre(cell), berth.max(grid.side));
        if clearance > half_cell && (obstacles.is_empty() || arena.is_floor(grid.centre(cell))) {
            let nearness = (1.0 - clearance / berth).max(0.0) as f32;
            steps[cell] = grid.side as f32 * (1.0 + AT_THE_WALL * nearness * nearness);
        }
    }
    // A map's gaps are whole cells, so many are exactly as wide as the robot.
    for gap in arena.narrow_gaps(2.01 * radius) {
        for cells in grid.under(Capsule::new(gap, half_cell)) {
            steps[cells].fill(f32::INFINITY);
        }
    }
    steps
}
