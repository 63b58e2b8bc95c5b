//! The occupancy map that a cleaner builds from its lidar.
//!
//! Coarse cells say what has been seen, and are enough to find the way by. A wall pass needs walls
//! to a few millimetres, so each coarse cell in which a ray has ended holds a block of fine ones.
//! A ray votes "clear" on each fine cell whose centre it passes, and "solid" on those just beyond
//! its end. Half the noisy readings of a wall fall short of it and half go past, so the votes
//! are even at the wall itself, at whatever angle it is seen.

mod frontier;
mod outline;

pub use frontier::Outing;

use crate::robot::sensors::Scanner;
use crate::world::geometry::{Bounds, Grid, Mask, Pose, Vec2};

/// A coarse cell's side in radii, and the fine cells along it.
const CELL: f64 = 2.0 / 7.0;
pub const SPLIT: usize = 4;
/// A fine cell with this share of solid votes is solid. Just under a half errs on the safe side.
pub const SOLID: f64 = 0.4;
/// A wall cell with fewer solid votes than this is worth a closer look.
const WELL_SEEN: u32 = 12;
/// The grid grows by this many cells more than it must, so that it seldom has to.
const SPARE_CELLS: f64 = 64.0;
/// In cells: how much more than its radius the robot keeps from the centre of a wall cell.
const BERTH: f64 = 0.9;
/// In radii: how far round a frontier is dismissed with it.
const DISMISSED: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
struct Votes {
    solid: u8,
    clear: u8,
}

type Block = [Votes; SPLIT * SPLIT];

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// One more than its block's index, or 0 for none.
    block: u32,
    /// How many wall cells are too near for the robot to stand here.
    walls_near: u8,
    /// Whether a ray has gone right through it.
    is_crossed: bool,
    is_dismissed: bool,
}

#[derive(Clone, Debug)]
pub struct OccupancyMap {
    pub radius: f64,
    pub grid: Grid,
    /// Cells that a ray has entered, and those of them that hold some wall.
    pub seen: Mask,
    pub walls: Mask,
    cells: Vec<Cell>,
    pub most_cells: usize,
    blocks: Vec<Block>,
    /// Points of wall that the bumper has found.
    pub touches: Vec<Vec2>,
}

impl OccupancyMap {
    pub fn new(start: Vec2, radius: f64, most_cells: usize) -> Self {
        let side = CELL * radius;
        let grid = Grid::over(Bounds::at(start).grown(SPARE_CELLS * side), side);
        let (seen, cells) = (Mask::blank(grid), vec![Cell::default(); grid.cells()]);
        Self {
            radius,
            grid,
            walls: seen.clone(),
            seen,
            cells,
            most_cells,
            blocks: Vec::new(),
            touches: Vec::new(),
        }
    }

    /// A ray that ends on something that `moves` only clears the way to it.
    pub fn add_scan(
        &mut self,
        pose: Pose,
        scanner: &Scanner,
        ranges: &[f32],
        moves: impl Fn(Vec2) -> bool,
    ) {
        let depth = (2.0 * scanner.noise).max(1.5 * self.fine_side());
        // A ray that reads its full range may only have dropped out, unless its neighbours agree.
        let is_hit = |ray: usize| ranges[ray % ranges.len()] < scanner.range as f32;
        let rays =
            (0..ranges.len()).filter(|&ray| is_hit(ray) || (1..5).all(|next| !is_hit(ray + next)));
        let beams = rays.map(|ray| {
            (pose.facing.rotate(scanner.rays[ray]), f64::from(ranges[ray]), is_hit(ray))
        });
        let ends = beams.clone().map(|(way, range, _)| pose.position + way * (range + depth));
        self.make_room(Bounds::around(ends.chain([pose.position])));

        for (way, range, is_hit) in beams {
            let is_wall = is_hit && !moves(pose.position + way * range);
            let end = range + if is_wall { depth } else { 0.0 };
            // One that met nothing crosses its last cell too, which makes that a frontier.
            self.add_ray(pose.position, way, if is_hit { range } else { f64::INFINITY }, end);
        }
    }

    pub fn add_touch(&mut self, point: Vec2) {
        if self.touches.last().is_none_or(|last| last.distance(point) > self.fine_side() / 4.0) {
            self.touches.push(point);
        }
    }

    /// Gives up on seeing any more about a point.
    pub fn dismiss(&mut self, point: Vec2) {
        for cell in self.grid.within(Bounds::at(point).grown(DISMISSED * self.radius)) {
            self.cells[cell].is_dismissed = true;
        }
    }

    pub fn fine_side_for(radius: f64) -> f64 {
        CELL * radius / SPLIT as f64
    }

    pub fn fine_side(&self) -> f64 {
        self.grid.side / SPLIT as f64
    }

    pub fn open_area(&self) -> f64 {
        self.seen.area() - self.walls.area()
    }

    /// Whether a cell has been seen, and holds no wall.
    pub fn is_open(&self, cell: usize) -> bool {
        self.seen.has(cell) && !self.walls.has(cell)
    }

    pub fn has_room(&self, cell: usize) -> bool {
        self.cells[cell].walls_near == 0 && self.seen.has(cell)
    }

    /// Whether a cell is open floor that borders on the unknown, or on a wall that was only glimpsed.
    pub fn is_frontier(&self, cell: usize) -> bool {
        let is_vague = |next: usize| {
            let votes = self.block(next).into_iter().flatten().map(|votes| u32::from(votes.solid));
            !self.seen.has(next) || (self.walls.has(next) && votes.sum::<u32>() < WELL_SEEN)
        };
        let beside = || [cell - 1, cell + 1, cell - self.grid.columns, cell + self.grid.columns];
        let Cell { is_dismissed, is_crossed, .. } = self.cells[cell];
        is_crossed && !is_dismissed && self.is_open(cell) && beside().into_iter().any(is_vague)
    }

    /// The share of solid votes on a fine cell. What has never been seen is solid.
    pub fn solidity(&self, column: usize, row: usize) -> f64 {
        let (x, y) = (column / SPLIT, row / SPLIT);
        let votes =
            self.block(y * self.grid.columns + x).map(|block| block[fine_index(column, row)]);
        votes
            .and_then(Votes::share)
            .unwrap_or_else(|| (!self.seen.get(x, y) || self.walls.get(x, y)).into())
    }

    fn block(&self, cell: usize) -> Option<&Block> {
        self.blocks.get((self.cells[cell].block as usize).checked_sub(1)?)
    }

    /// It is clear as far as `range`, and solid from there to `end`.
    fn add_ray(&mut self, origin: Vec2, way: Vec2, range: f64, end: f64) {
        // From here on, lengths are in fine cells.
        let fine = self.fine_side();
        let (origin, range, end) = ((origin - self.grid.origin) / fine, range / fine, end / fine);
        let meets_wall = end > range;
        for ([column, row], enters, leaves) in walk(origin, way, SPLIT as f64, 0.0, end) {
            // The border stays unseen, so that every seen cell has neighbours.
            if !(1..self.grid.columns - 1).contains(&column)
                || !(1..self.grid.rows - 1).contains(&row)
            {
                return;
            }
            let index = row * self.grid.columns + column;
            let cell = &mut self.cells[index];
            if !cell.is_crossed {
                cell.is_crossed = leaves < range;
                self.seen.set(column, row, true);
            }
            if cell.block == 0 && meets_wall && leaves > range {
                self.blocks.push(Block::default());
                cell.block = self.blocks.len() as u32;
            }
            let Some(block) =
                cell.block.checked_sub(1).map(|block| &mut self.blocks[block as usize])
            else {
                continue;
            };
            for ([x, y], ..) in walk(origin, way, 1.0, enters + 1e-6, leaves - 1e-6) {
                let is_beyond = (Vec2::new(x as f64, y as f64) + 0.5 - origin).dot(way) > range;
                block[fine_index(x, y)].add(is_beyond && meets_wall);
            }
            let is_wall = block.iter().any(|votes| votes.solid > votes.clear);
            if is_wall != self.walls.get(column, row) {
                self.set_wall(index, is_wall);
            }
        }
    }

    fn set_wall(&mut self, cell: usize, is_wall: bool) {
        let (grid, centre) = (self.grid, self.grid.centre(cell));
        self.walls.set(cell % grid.columns, cell / grid.columns, is_wall);
        let berth = self.radius + BERTH * grid.side;
        for near in grid.within(Bounds::at(centre).grown(berth)) {
            if grid.centre(near).distance(centre) < berth {
                let count = &mut self.cells[near].walls_near;
                *count = if is_wall { *count + 1 } else { count.saturating_sub(1) };
            }
        }
    }

    /// Grows the grid to hold a box, unless it would be over the limit.
    fn make_room(&mut self, wanted: Bounds) {
        let (old, side) = (self.grid, self.grid.side);
        let (wanted, held) = (wanted.grown(2.0 * self.radius), old.bounds());
        let cells_short = |gap: Vec2| {
            gap.map(|gap| if gap > 0.0 { (gap / side).ceil() + SPARE_CELLS } else { 0.0 })
        };
        let (below, above) =
            (cells_short(held.min - wanted.min), cells_short(wanted.max - held.max));
        let grid = old.padded(below, above);
        if grid == old || grid.cells() > self.most_cells {
            return;
        }
        let (mut seen, mut walls) = (Mask::blank(grid), Mask::blank(grid));
        let mut cells = vec![Cell::default(); grid.cells()];
        for (index, &cell) in self.cells.iter().enumerate() {
            let (column, row) =
                (index % old.columns + below.x as usize, index / old.columns + below.y as usize);
            cells[row * grid.columns + column] = cell;
            seen.set(column, row, self.seen.has(index));
            walls.set(column, row, self.walls.has(index));
        }
        (self.grid, self.seen, self.walls, self.cells) = (grid, seen, walls, cells);
    }
}

impl Votes {
    /// Old votes are halved to make room, so that what has moved away is forgotten.
    fn add(&mut self, is_solid: bool) {
        if self.solid.max(self.clear) == u8::MAX {
            *self = Self { solid: self.solid / 2, clear: self.clear / 2 };
        }
        *if is_solid { &mut self.solid } else { &mut self.clear } += 1;
    }

    fn share(self) -> Option<f64> {
        let (solid, clear) = (f64::from(self.solid), f64::from(self.clear));
        (solid + clear > 0.0).then(|| solid / (solid + clear))
    }
}

fn fine_index(column: usize, row: usize) -> usize {
    row % SPLIT * SPLIT + column % SPLIT
}

/// The square cells of this side that a ray crosses between two distances, each with the distances
/// at which it enters and leaves (Amanatides and Woo). Cell (0, 0) has its corner at the origin.
fn walk(
    start: Vec2,
    way: Vec2,
    side: f64,
    from: f64,
    to: f64,
) -> impl Iterator<Item = ([usize; 2], f64, f64)> {
    let mut cell = ((start + way * from) / side).to_array().map(|place| place as usize);
    let (step, spacing) = (way.signum(), side / way.abs());
    let borders = (Vec2::from(cell.map(|index| index as f64)) + step.max(Vec2::ZERO)) * side;
    let mut next = Vec2::select(way.cmpeq(Vec2::ZERO), Vec2::INFINITY, (borders - start) / way);
    let (mut enters, step) = (from, step.to_array().map(|sign| sign as isize));
    std::iter::from_fn(move || {
        let crossing = (enters < to).then_some((cell, enters, next.min_element().min(to)));
        enters = next.min_element();
        if next.x <= next.y {
            (next.x, cell[0]) = (next.x + spacing.x, cell[0].wrapping_add_signed(step[0]));
        } else {
            (next.y, cell[1]) = (next.y + spacing.y, cell[1].wrapping_add_signed(step[1]));
        }
        crossing
    })
}
