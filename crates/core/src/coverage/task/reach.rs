//! Reachable floor: all that a body can touch from places connected to its start.

use super::doors::{self, Door};
use crate::arena::Arena;
use crate::error::{Error, Result};
use crate::geometry::{Mask, Vec2, polygon};
use crate::limits;
use crate::planning::{FreeSpace, Region, Survey};
use crate::robot::Body;
use std::sync::Arc;

/// The side of the cells that are scored. Small robots get smaller ones.
const CELL: f64 = 0.025;
const LEAST_CELLS_PER_RADIUS: f64 = 4.0;
/// Narrow doors get a warning if they hide this much floor, as a share of what can be reached.
const WORTH_A_WARNING: f64 = 0.1;

pub struct Reach {
    pub reachable: Mask,
    pub cells: u64,
    pub unreachable: Mask,
    pub ranges: Vec<Range>,
    /// Those that are too narrow, with the most floor behind them first.
    pub doors: Vec<Door>,
    pub warning: Option<String>,
}

/// A region of free space that a robot starts in.
pub struct Range {
    pub radius: f64,
    pub space: Arc<FreeSpace>,
    number: usize,
    start: Vec2,
}

impl Range {
    pub fn region(&self) -> &Region {
        &self.space.regions()[self.number]
    }
}

impl Reach {
    pub fn new(survey: &Survey, bodies: &[Body]) -> Result<Self> {
        let (arena, ranges) = (survey.arena(), ranges(survey, bodies)?);
        let mut reachable = blank_mask(arena, &ranges)?;
        let mut floor = reachable.clone();
        for range in &ranges {
            let rings = range.region().rings();
            reachable.fill(rings);
            for edge in rings.iter().flat_map(|ring| polygon::edges(ring)) {
                reachable.stroke(edge, range.radius);
            }
        }
        paint_floor(arena, &mut floor);

        let mut doors: Vec<Door> =
            ranges.iter().flat_map(|range| doors::too_narrow(arena, range, &reachable)).collect();
        doors.sort_by(|a, b| b.floor_behind.total_cmp(&a.floor_behind));
        Ok(Self {
            cells: reachable.count(),
            unreachable: floor.without(&reachable),
            warning: warning(&ranges, &doors, &reachable, floor.area()),
            reachable,
            ranges,
            doors,
        })
    }
}

fn ranges(survey: &Survey, bodies: &[Body]) -> Result<Vec<Range>> {
    let mut ranges: Vec<Range> = Vec::new();
    for body in bodies {
        let (radius, start) = (body.radius, body.pose.position);
        let space = survey.free_space(radius)?;
        let number = space.region_at(start).ok_or_else(|| {
            Error::new(format!(
                "the robot at ({}, {}) is wedged between walls and cannot move; start it elsewhere",
                start.x, start.y
            ))
        })?;
        if !ranges.iter().any(|known| (known.radius, known.number) == (radius, number)) {
            ranges.push(Range { radius, space, number, start });
        }
    }
    Ok(ranges)
}

fn blank_mask(arena: &Arena, ranges: &[Range]) -> Result<Mask> {
    let cell =
        (ranges.iter().map(|range| range.radius / LEAST_CELLS_PER_RADIUS)).fold(CELL, f64::min);
    // Counting cells from the arena's corner lines them up with a map's own.
    Mask::new(arena.bounds(), cell, limits::COVERAGE_CELLS).ok_or_else(|| {
        let size = arena.bounds().size();
        let side = (limits::COVERAGE_CELLS as f64).sqrt() * cell;
        let complaint = format!(
            "is {:.0} x {:.0} m, and coverage can be scored on no more than {side:.0} x {side:.0} m; \
             use a smaller map or check its resolution",
            size.x, size.y
        );
        Error::at("arena", complaint)
    })
}

fn paint_floor(arena: &Arena, mask: &mut Mask) {
    let (edge, obstacles) = arena.edge_and_obstacles();
    mask.fill(edge);
    obstacles.chunks(1).for_each(|obstacle| mask.erase(obstacle));
}

fn warning(ranges: &[Range], doors: &[Door], reachable: &Mask, floor: f64) -> Option<String> {
    let area = reachable.area();
    let part = format!("{area:.1} of the floor's {floor:.1} m²");
    let hidden: f64 = doors.iter().map(|door| door.floor_behind).sum();
    if let Some(door) = doors.first().filter(|_| hidden >= WORTH_A_WARNING * area) {
        let (Door { middle, width, robot_width, .. }, others) = (door, doors.len() - 1);
        let more =
            if others > 0 { format!(", and {others} more are too narrow") } else { String::new() };
        return Some(format!(
            "a cleaner {robot_width:.2} m wide can reach only {part}: the door at ({:.2}, {:.2}) \
             is {width:.2} m wide{more}; use a smaller robot, or check the map's resolution",
            middle.x, middle.y
        ));
    }
    let is_shut_in = |range: &&Range| !reachable.contains(range.space.regions()[0].rings()[0][0]);
    let Range { start, .. } = ranges.iter().find(is_shut_in)?;
    Some(format!(
        "the cleaner at ({:.2}, {:.2}) starts in a sealed pocket, and can reach only {part}; \
         start it elsewhere",
        start.x, start.y
    ))
}
