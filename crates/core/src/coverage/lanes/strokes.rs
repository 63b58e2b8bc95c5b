//! The lines that the cleaner must drive: loops along the walls, and lanes across what is left.

use super::Params;
use crate::arena::Arena;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Mask, Pose, Segment, Vec2, polygon};
use crate::limits;
use crate::planning::Region;

/// The most corners that one straight leg of the wall pass may replace.
const LONGEST_SHORTCUT: usize = 48;
/// Lanes run along or across one of this many of the longest walls.
const CANDIDATE_WALLS: usize = 12;
/// The floor left after the wall pass is noted on cells this fine, unless they would be too many.
const CELLS_PER_RADIUS: f64 = 8.0;
const MOST_CELLS: f64 = 5e7;

pub struct Strokes {
    /// Closed loops, with the wall on their right.
    pub wall_loops: Vec<Vec<Vec2>>,
    /// Two points each.
    pub lanes: Vec<Vec<Vec2>>,
}

impl Strokes {
    pub fn new(arena: &Arena, region: &Region, radius: f64, params: Params) -> Result<Self> {
        let smooth =
            |ring: &Vec<Vec2>| smoothed(ring, arena, radius + params.wall_gap, params.smoothing);
        let wall_loops: Vec<Vec<Vec2>> = region.rings().iter().map(smooth).collect();

        let spacing = 2.0 * radius * (1.0 - params.overlap);
        let (direction, width) = best_direction(&wall_loops);
        if width / spacing > limits::LANES as f64 {
            return Err(Error::new(format!(
                "this floor needs more than {} lanes; use a wider robot or less overlap",
                limits::LANES
            )));
        }
        // In this frame, lanes run along x.
        let frame = Pose { position: region.bounds().centre(), facing: direction };
        let to_frame = |rings: &[Vec<Vec2>]| -> Vec<Vec<Vec2>> {
            let local = |point: &Vec2| frame.vector_to_local(*point - frame.position);
            rings.iter().map(|ring| ring.iter().map(local).collect()).collect()
        };
        let lanes = lanes(&to_frame(region.rings()), &to_frame(&wall_loops), radius, spacing)
            .into_iter()
            .map(|lane| vec![frame.point_to_world(lane.a), frame.point_to_world(lane.b)])
            .collect();
        Ok(Self { wall_loops, lanes })
    }
}

/// Cuts across shallow dents, such as those between the steps of a map's slanted wall.
fn smoothed(ring: &[Vec2], arena: &Arena, clearance: f64, depth: f64) -> Vec<Vec2> {
    let point = |index: usize| ring[index % ring.len()];
    let mut kept = Vec::new();
    let mut from = 0;
    while from < ring.len() {
        kept.push(ring[from]);
        let shortcut = |to: usize| Segment::new(ring[from], point(to));
        let is_shallow =
            |&to: &usize| (from + 1..to).all(|i| shortcut(to).distance(ring[i]) <= depth);
        let is_free =
            |&to: &usize| arena.sweep(ring[from], shortcut(to).vector(), clearance).is_none();
        let candidates = from + 2..=ring.len().min(from + LONGEST_SHORTCUT);
        from = candidates.take_while(is_shallow).filter(is_free).last().unwrap_or(from + 1);
    }
    kept
}

/// The direction that needs the fewest lanes, and their total width.
///
/// Each lane has two ends on the boundary, so that width is half the boundary's extent across them.
fn best_direction(rings: &[Vec<Vec2>]) -> (Vec2, f64) {
    let mut edges: Vec<Vec2> =
        (rings.iter().flat_map(|ring| polygon::edges(ring))).map(|edge| edge.vector()).collect();
    edges.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
    let width =
        |along: Vec2| edges.iter().map(|edge| along.perp_dot(*edge).abs()).sum::<f64>() / 2.0;
    (edges.iter().take(CANDIDATE_WALLS).filter_map(|edge| edge.try_normalize()))
        .flat_map(|along| [along, along.perp()])
        .map(|along| (along, width(along)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((Vec2::X, 0.0))
}

/// Level lanes inside `rings`, each cut down to the stretch that the wall pass leaves dirty.
fn lanes(rings: &[Vec<Vec2>], wall_loops: &[Vec<Vec2>], radius: f64, spacing: f64) -> Vec<Segment> {
    let bounds = Bounds::around(rings.iter().flatten().copied());
    let cell =
        (radius / CELLS_PER_RADIUS).max((bounds.size().element_product() / MOST_CELLS).sqrt());
    let Some(mut clean) = Mask::new(bounds, cell, u64::MAX) else {
        return Vec::new();
    };
    let mut inside = clean.clone();
    inside.fill(rings);
    for edge in wall_loops.iter().flat_map(|ring| polygon::edges(ring)) {
        clean.stroke(edge, radius, None);
    }
    let samples = |low: f64, high: f64| {
        let count = ((high - low) / cell).ceil().max(1.0) as u32;
        (0..=count).map(move |step| low + (high - low) * f64::from(step) / f64::from(count))
    };
    let is_dirty_across = |x: f64, lane: f64| {
        samples(lane - spacing / 2.0, lane + spacing / 2.0)
            .map(|y| Vec2::new(x, y))
            .any(|point| inside.contains(point) && !clean.contains(point))
    };

    // The first lane just meets the strip that the wall pass has swept.
    let first = bounds.min.y + spacing;
    let count = (bounds.size().y / spacing) as usize;
    let mut lanes = Vec::new();
    for (level, spans) in polygon::spans(rings, first, spacing, count).into_iter().enumerate() {
        let y = first + level as f64 * spacing;
        for [left, right] in spans {
            let mut dirty = samples(left, right).filter(|&x| is_dirty_across(x, y));
            if let Some(start) = dirty.next() {
                let end = dirty.next_back().unwrap_or(start);
                lanes.push(Segment::new(Vec2::new(start, y), Vec2::new(end, y)));
            }
        }
    }
    lanes
}
