//! Correlative scan matching (Olson, 2009): try every pose in a window, and keep the best.
//!
//! It cannot be trapped in a poor fit, as [`icp`](super::icp) can, but it is only as fine as its steps.

use super::scan::Point;
use crate::world::geometry::{Bounds, Grid, Pose, Vec2, angle};

/// The steps, in metres and radians.
const CELL: f64 = 0.1;
const TURN: f64 = 0.02;
/// A point scores `FULL` on a surface, and nothing from this many metres away.
const BLUR: f64 = 0.25;
const FULL: u8 = 63;
/// So that a score fits in 16 bits.
const MOST_POINTS: usize = 400;
/// A pose that is this far from the best is another answer, and not the same one.
const DISTINCT: Window = Window { distance: 0.45, turn: 0.17 };
/// The share of its score that a pose loses by being at the edge of the window.
const DOUBT: f64 = 0.15;

/// How far a pose may be from a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub distance: f64,
    pub turn: f64,
}

pub struct Found {
    pub pose: Pose,
    /// From 0 to 1: its score, and that of the best pose that is far from it.
    pub score: f64,
    pub rival: f64,
}

/// What a point would score in each cell.
#[derive(Clone, Debug)]
pub struct LikelihoodField {
    grid: Grid,
    scores: Vec<u8>,
}

impl Window {
    pub fn holds(self, offset: Pose) -> bool {
        offset.position.length() <= self.distance && offset.heading().abs() <= self.turn
    }
}

impl LikelihoodField {
    pub fn new(points: &[Point]) -> Self {
        let bounds = Bounds::around(points.iter().map(|point| point.position));
        let grid = Grid::over(bounds.grown(BLUR), CELL);
        let mut scores = vec![0; grid.cells()];
        for &Point { position, .. } in points {
            let near = Bounds::at(position).grown(BLUR);
            for row in grid.rows_in(near) {
                for column in grid.columns_in([near.min.x, near.max.x]) {
                    let centre = grid.centre_of(column, row);
                    let nearness =
                        (1.0 - centre.distance_squared(position) / (BLUR * BLUR)).max(0.0);
                    let score = &mut scores[row * grid.columns + column];
                    *score = (*score).max((f64::from(FULL) * nearness * nearness) as u8);
                }
            }
        }
        Self { grid, scores }
    }

    /// The pose near `guess` from which these points fit best. Of equals, it prefers the nearest.
    pub fn search(&self, points: &[Point], guess: Pose, window: Window) -> Found {
        let points = points.iter().step_by(points.len().div_ceil(MOST_POINTS).max(1));
        let (reach, turns) =
            ((window.distance / CELL).ceil() as i32, (window.turn / TURN).ceil() as i32);
        let side = 2 * reach as usize + 1;
        let mut totals = vec![0; side * side];
        // For each shift, the best score of any turn, and that turn. And for each turn, the best score.
        let mut by_shift = vec![(0.0, 0.0); side * side];
        let mut by_turn = Vec::new();
        for turn in (-turns..=turns).map(|step| f64::from(step) * TURN) {
            let pose = guess.then(Pose::new(Vec2::ZERO, turn));
            totals.fill(0);
            for point in points.clone() {
                self.add_scores(pose.point_to_world(point.position), reach, &mut totals);
            }
            let share = belief(turn / window.turn) / f64::from(FULL) / points.len().max(1) as f64;
            for (best, &total) in by_shift.iter_mut().zip(&totals) {
                if f64::from(total) * share > best.0 {
                    *best = (f64::from(total) * share, turn);
                }
            }
            by_turn.push((turn, share * f64::from(totals.iter().copied().max().unwrap_or(0))));
        }

        let poses = by_shift.iter().enumerate().map(|(index, &(score, turn))| {
            let shift =
                (Vec2::new((index % side) as f64, (index / side) as f64) - f64::from(reach)) * CELL;
            (score * belief(shift.length() / window.distance), shift, turn)
        });
        let better = |best: (f64, Vec2, f64), next: (f64, Vec2, f64)| {
            if next.0 > best.0 { next } else { best }
        };
        let (score, shift, turn) = poses.clone().fold((0.0, Vec2::ZERO, 0.0), better);
        let shifted = poses.filter(|it| it.1.distance(shift) > DISTINCT.distance).map(|it| it.0);
        let turned = by_turn.iter().filter(|it| (it.0 - turn).abs() > DISTINCT.turn).map(|it| it.1);
        let facing = guess.facing.rotate(angle::direction(turn));
        Found {
            pose: Pose { position: guess.position + shift, facing },
            score,
            rival: shifted.chain(turned).fold(0.0, f64::max),
        }
    }

    /// Adds what one point scores under each shift. Those are a square of cells, so this goes by rows.
    fn add_scores(&self, point: Vec2, reach: i32, totals: &mut [u16]) {
        let (side, Grid { origin, columns, rows, .. }) = (2 * i64::from(reach) + 1, self.grid);
        let corner = ((point - origin) / CELL).floor() - f64::from(reach);
        let [left, bottom] = corner.to_array().map(|cells| i64::from(cells as i32));
        let (first, end) = (left.max(0), (left + side).min(columns as i64));
        for row in (bottom.max(0)..(bottom + side).min(rows as i64)).filter(|_| first < end) {
            let scores = &self.scores[row as usize * columns..][first as usize..end as usize];
            let totals = &mut totals[((row - bottom) * side + first - left) as usize..];
            totals.iter_mut().zip(scores).for_each(|(total, &score)| *total += u16::from(score));
        }
    }
}

fn belief(share_of_window: f64) -> f64 {
    1.0 - DOUBT * (share_of_window * share_of_window).min(2.0)
}
