//! The map that the keyframes add up to. Each ray is a vote for floor in the cells that it crosses,
//! and for wall in the one where it ends. When the graph moves a keyframe, it takes its votes back
//! and casts them anew.

use super::search::Window;
use super::{Scan, Slam};
use crate::base::error::Result;
use crate::world::geometry::{Bounds, Grid, Mask, Pose, Vec2};
use crate::world::map::{Cell, Map};

/// The usual side of a cell, and the most cells along the map. A vast map gets coarser ones.
const CELL: f64 = 0.05;
const MOST_CELLS: f64 = 4_000.0;
/// A cell is wall if one in so many of the rays that reach it end there. Rays that graze a wall
/// cross its cells, so it is well under a half.
const SOLID: i32 = 4;
/// Cells before its end in which a ray does not vote, since its range is noisy.
const SPARED: f64 = 1.5;
/// A keyframe that has moved less than this is left as it was drawn.
const UNMOVED: Window = Window { distance: 0.02, turn: 0.003 };
/// The share of its size by which a map that has been outgrown is made larger than it must be.
const SPARE: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Occupancy {
    /// Cells that a ray has reached, and those of them that are wall.
    pub seen: Mask,
    pub walls: Mask,
    /// For each cell, the rays that have crossed it, and those that have ended in it.
    votes: Vec<[i32; 2]>,
    /// Where each keyframe was when it voted.
    drawn: Vec<Pose>,
}

impl Occupancy {
    pub fn new(slam: &Slam) -> Self {
        Self::with_spare(slam, 0.0)
    }

    /// Catches up with the graph from which it was made.
    pub fn follow(&mut self, slam: &Slam) {
        for (index, (scan, pose)) in slam.scans().enumerate() {
            let drawn = self.drawn.get(index).copied();
            if drawn.is_some_and(|drawn| UNMOVED.holds(drawn.seeing(pose))) {
                continue;
            }
            let bounds = self.seen.grid().bounds();
            if !extent(scan, pose).all(|point| bounds.contains(point)) {
                return *self = Self::with_spare(slam, SPARE);
            }
            drawn.inspect(|&drawn| self.vote(scan, drawn, -1));
            self.vote(scan, pose, 1);
            self.drawn.resize(self.drawn.len().max(index + 1), pose);
            self.drawn[index] = pose;
        }
    }

    pub fn at(&self, point: Vec2) -> Cell {
        match (self.walls.contains(point), self.seen.contains(point)) {
            (true, _) => Cell::Occupied,
            (false, true) => Cell::Free,
            (false, false) => Cell::Unknown,
        }
    }

    pub fn to_map(&self) -> Result<Map> {
        let grid = self.seen.grid();
        Map::of_grid(grid, |cell| self.at(grid.centre(cell)))
    }

    fn with_spare(slam: &Slam, spare: f64) -> Self {
        let bounds = Bounds::around(slam.scans().flat_map(|(scan, pose)| extent(scan, pose)));
        let size = bounds.size().max_element();
        let side = CELL * (size / CELL / MOST_CELLS).ceil().max(1.0);
        let grid = Grid::over(bounds.grown(2.0 * side + spare * size), side);
        let (seen, walls) = (Mask::blank(grid), Mask::blank(grid));
        let (votes, drawn) = (vec![[0; 2]; grid.cells()], slam.graph.poses.clone());
        let mut map = Self { seen, walls, votes, drawn };
        slam.scans().for_each(|(scan, pose)| map.vote(scan, pose, 1));
        map
    }

    fn vote(&mut self, scan: &Scan, pose: Pose, count: i32) {
        let (grid, laser) = (self.seen.grid(), pose.point_to_world(scan.laser));
        let mut add = |point: Vec2, is_end: bool| {
            let cell = grid.cell_at(point);
            self.votes[cell][usize::from(is_end)] += count;
            let [crossed, ended] = self.votes[cell];
            let (column, row) = (cell % grid.columns, cell / grid.columns);
            self.seen.set(column, row, crossed + ended > 0);
            self.walls.set(column, row, ended > 0 && SOLID * ended >= crossed + ended);
        };
        for end in scan.seen_from(pose).map(|point| point.position) {
            let (way, range) = (end - laser).normalize_and_length();
            // Each step is to the next row or column.
            let stride = grid.side / way.abs().max_element();
            for step in 0..((range - SPARED * grid.side) / stride).ceil() as u32 {
                add(laser + way * stride * f64::from(step), false);
            }
            add(end, true);
        }
    }
}

impl Slam {
    fn scans(&self) -> impl Iterator<Item = (&Scan, Pose)> {
        self.keyframes.iter().map(|it| &*it.scan).zip(self.graph.poses.iter().copied())
    }
}

/// Where a scan was taken, and all that it saw.
fn extent(scan: &Scan, pose: Pose) -> impl Iterator<Item = Vec2> {
    let seen = scan.seen_from(pose).map(|point| point.position);
    seen.chain([pose.point_to_world(scan.laser)])
}
