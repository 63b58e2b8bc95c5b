//! Frontier exploration (Yamauchi, 1997): go to the nearest place where seen floor meets unseen.
//!
//! The robot need only look at a frontier, so the search may go on for a short way into places
//! that are too tight to stand in. The outing ends where that tail begins.

use super::OccupancyMap;
use crate::algorithms::path_following::{Course, Pilot, Waypoint};
use crate::algorithms::paths::OpenList;
use crate::base::paged::PagedArray;
use crate::world::geometry::{Grid, Segment, Vec2, polygon};

/// The longest tail, in cells.
const TAIL: u8 = 8;
/// The robot may squeeze this many cells to get clear of a wall that it starts beside.
const SQUEEZE: u32 = 3;
/// A frontier counts if it has this many cells in a square of five by five.
const LEAST_FRONTIER: usize = 4;
/// How far the robot may stray from its course, in cells.
const SLACK: f64 = 0.3;

/// A drive to look at a place.
#[derive(Clone, Debug)]
pub struct Outing {
    pub course: Course,
    pub place: Vec2,
    /// If it is not there by then, something is in the way.
    pub deadline: f64,
}

impl Outing {
    pub fn to_nearest_frontier(
        map: &OccupancyMap,
        pilot: Pilot,
        from: Vec2,
        time: f64,
    ) -> Option<Self> {
        Self::to_nearest(&|cell| is_wide_frontier(map, cell), map, pilot, from, time)
    }

    pub fn to_nearest(
        is_wanted: &dyn Fn(usize) -> bool,
        map: &OccupancyMap,
        pilot: Pilot,
        from: Vec2,
        time: f64,
    ) -> Option<Self> {
        let (found, cells) = search(map, map.grid.cell_at(from), is_wanted)?;
        let centres = cells.iter().skip(1).map(|&cell| map.grid.centre(cell));
        let points = pulled_taut(map, &[from].into_iter().chain(centres).collect::<Vec<_>>());
        let slack = SLACK * map.grid.side;
        let seconds: f64 = polygon::legs(&points).map(|leg| pilot.seconds_for(leg.length())).sum();
        Some(Self {
            course: Course::new(
                from,
                points[1..].iter().map(|&position| Waypoint { position, slack }).collect(),
            ),
            place: map.grid.centre(found),
            deadline: time + 2.0 * seconds,
        })
    }

    pub fn leads_to_frontier(&self, map: &OccupancyMap) -> bool {
        is_wide_frontier(map, map.grid.cell_at(self.place))
    }

    /// Whether a wall has turned up on the next of its way.
    pub fn is_blocked(&self, map: &OccupancyMap) -> bool {
        let soon = [2.0, 3.0, 4.0].map(|radii| self.course.point_ahead(radii * map.radius));
        let is_blocked = |point: Vec2| {
            map.grid.around(map.grid.cell_at(point), 1).all(|cell| !map.has_room(cell))
        };
        soon.into_iter().any(is_blocked)
    }
}

fn is_wide_frontier(map: &OccupancyMap, cell: usize) -> bool {
    let around = || map.grid.around(cell, 2).filter(|&near| map.is_frontier(near));
    map.is_frontier(cell) && around().count() >= LEAST_FRONTIER
}

/// The nearest cell that is wanted, by a best-first search, and the cells to drive through to see it.
fn search(
    map: &OccupancyMap,
    start: usize,
    is_wanted: &dyn Fn(usize) -> bool,
) -> Option<(usize, Vec<usize>)> {
    // For a cell in which the robot stands, the one before it. A tail needs no such record.
    let mut came_from = PagedArray::new(map.grid.cells(), 0);
    let mut is_looked_at = PagedArray::new(map.grid.cells(), false);
    let mut open = OpenList::new([(0_u32, (start, start, 0))]);
    while let Some((length, (cell, stand, tail))) = open.pop::<u32>() {
        if came_from.get(cell) != 0 || (tail > 0 && is_looked_at.get(cell)) || !map.seen.has(cell) {
            continue;
        }
        is_looked_at.set(cell, true);
        let stand = if tail == 0 {
            came_from.set(cell, stand as u32);
            cell
        } else {
            stand
        };
        if is_wanted(cell) {
            let back = |&cell: &usize| (cell != start).then(|| came_from.get(cell) as usize);
            let mut cells: Vec<usize> = std::iter::successors(Some(stand), back).collect();
            cells.reverse();
            return Some((cell, cells));
        }
        for (next, step) in map.grid.neighbours(cell) {
            let is_squeezing = length < SQUEEZE * Grid::STRAIGHT && !map.has_room(cell);
            let can_stand = tail == 0 && (map.has_room(next) || is_squeezing);
            // A look goes from side to side, so that it cannot slip between two wall cells.
            let can_look = step == Grid::STRAIGHT && tail < TAIL && !is_looked_at.get(next);
            if came_from.get(next) == 0 && map.is_open(next) && (can_stand || can_look) {
                open.push(length + step, (next, stand, if can_stand { 0 } else { tail + 1 }));
            }
        }
    }
    None
}

/// Leaves out each point whose neighbours can be joined by a straight leg.
fn pulled_taut(map: &OccupancyMap, points: &[Vec2]) -> Vec<Vec2> {
    let mut kept = vec![points[0]];
    for pair in points.windows(2).skip(1) {
        let mut shortcut = Segment::new(kept[kept.len() - 1], pair[1]).divided(map.grid.side / 2.0);
        if !shortcut.all(|point| map.has_room(map.grid.cell_at(point))) {
            kept.push(pair[0]);
        }
    }
    kept.extend(points[1..].last());
    kept
}
