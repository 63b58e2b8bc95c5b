//! Divides the floor that the wall pass leaves into regions, each with its own lane direction.
//!
//! It starts from too many pieces: every room, split again by the direction in which each spot has
//! its longest run, which parts the arms of an L. Neighbours are then joined wherever one set of
//! lanes across both costs less than a set for each.

use super::Site;
use super::directions::directions;
use super::rooms::{Labels, rooms};
use super::stages::{DIVIDING, JOINING};
use super::stripes::{Span, Stripes};
use crate::base::sort::SortByNumber;
use crate::base::union_find::UnionFind;
use crate::world::geometry::{Mask, Pose, Segment, Vec2};
use std::collections::{BTreeMap, BTreeSet};

/// Pieces are labelled on cells of this share of the robot's width.
const CELL: f64 = 1.0 / 3.0;
/// A piece of fewer cells than this joins a neighbour at once.
const SMALLEST_PIECE: u32 = 40;
/// A region grows to no more spans than this, or joining would take ever longer on a vast floor.
const MOST_SPANS: usize = 2_000;
/// How many times the neighbours are all considered.
const PASSES: usize = 4;

/// The lanes for the `middle` of the free space that `rings` bound, less what is `swept`.
pub fn lanes(
    site: &Site,
    rings: &[Vec<Vec2>],
    middle: &[Vec<Vec2>],
    swept: Option<&Mask>,
) -> Vec<Segment> {
    if middle.is_empty() || rings.is_empty() {
        return Vec::new();
    }
    DIVIDING.begin();
    let directions = directions(site.arena.rings(), site.radius / 2.0);
    let (stripes, spans): (Vec<Stripes>, Vec<Vec<Span>>) =
        directions.iter().map(|&direction| Stripes::over(site, middle, direction)).unzip();
    let slicer = Slicer { stripes, spans, swept };

    let frame = Pose { position: rings[0][0], facing: directions[0] };
    let mut labels = rooms(rings, frame, CELL * site.width());
    DIVIDING.report(1, 4);
    split_by_direction(&mut labels, &slicer);
    DIVIDING.report(2, 4);
    absorb_small_pieces(&mut labels);
    DIVIDING.report(3, 4);

    let regions = joined(slicer.pieces(&labels), &labels, &slicer.stripes);
    let lanes =
        |region: Region| slicer.stripes[region.direction].lanes(&region.spans[region.direction]);
    regions.into_iter().flat_map(lanes).collect()
}

/// The floor to be swept, in rows in every direction.
struct Slicer<'a> {
    stripes: Vec<Stripes>,
    spans: Vec<Vec<Span>>,
    swept: Option<&'a Mask>,
}

struct Region {
    /// For each direction, in order of row.
    spans: Vec<Vec<Span>>,
    /// The cheapest direction, and its cost.
    direction: usize,
    cost: f64,
}

impl Slicer<'_> {
    /// Reports each unswept stretch that has one label, with the cells that it crosses.
    fn slice(&self, labels: &Labels, mut report: impl FnMut(usize, u32, Span, &[usize])) {
        let mut cells = Vec::new();
        for (direction, (stripes, spans)) in self.stripes.iter().zip(&self.spans).enumerate() {
            for &Span { row, from, to } in spans {
                let steps = ((to - from) / labels.grid.side).ceil().max(1.0);
                let along = |step: f64| from + (to - from) * step / steps;
                let mut open: Option<(u32, f64)> = None;
                for step in (0..=steps as u32).map(f64::from) {
                    let point = stripes.point(row as f64, along(step + 0.5));
                    let is_wanted = step < steps && !self.swept.is_some_and(|s| s.contains(point));
                    let cell = labels.cell_at(point);
                    let label = labels.cells[cell].filter(|_| is_wanted);
                    if let Some((ended, from)) = open.take_if(|open| Some(open.0) != label) {
                        report(direction, ended, Span { row, from, to: along(step) }, &cells);
                        cells.clear();
                    }
                    if let Some(label) = label {
                        open.get_or_insert((label, along(step)));
                        cells.push(cell);
                    }
                }
            }
        }
    }

    fn pieces(&self, labels: &Labels) -> BTreeMap<usize, Region> {
        let mut pieces: BTreeMap<usize, Vec<Vec<Span>>> = BTreeMap::new();
        self.slice(labels, |direction, label, span, _| {
            let blank = || vec![Vec::new(); self.stripes.len()];
            pieces.entry(label as usize).or_insert_with(blank)[direction].push(span);
        });
        let mut regions = BTreeMap::new();
        for (label, spans) in pieces {
            regions.insert(label, Region::new(spans, &self.stripes));
        }
        regions
    }
}

impl Region {
    fn new(spans: Vec<Vec<Span>>, stripes: &[Stripes]) -> Self {
        let costs = stripes.iter().zip(&spans).map(|(stripes, spans)| stripes.cost(spans));
        let (direction, cost) =
            costs.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Self { spans, direction, cost }
    }

    fn with(&self, other: &Self, stripes: &[Stripes]) -> Self {
        let both = |(own, others): (&Vec<Span>, &Vec<Span>)| {
            let mut spans = [&own[..], others].concat();
            spans.sort_by_number(|span| span.row as f64);
            spans
        };
        Self::new(self.spans.iter().zip(&other.spans).map(both).collect(), stripes)
    }
}

/// Relabels rooms as pieces. Cells with nothing to sweep lose their labels.
fn split_by_direction(labels: &mut Labels, slicer: &Slicer) {
    let mut longest: Vec<Option<(f64, usize)>> = vec![None; labels.cells.len()];
    slicer.slice(labels, |direction, _, span, cells| {
        // Axes a few degrees apart have runs of much the same length, so the main ones go first.
        let length = (span.to - span.from) / (1.0 + 0.2 * (direction / 2) as f64);
        for &cell in cells {
            if longest[cell].is_none_or(|known| length > known.0) {
                longest[cell] = Some((length, direction));
            }
        }
    });
    let kind = |cell: usize| labels.cells[cell].zip(longest[cell].map(|run| run.1));
    let mut pieces = UnionFind::new(labels.cells.len());
    for [a, b] in labels.touching().filter(|&[a, b]| kind(a) == kind(b)) {
        pieces.join(a, b);
    }
    for (cell, label) in labels.cells.iter_mut().enumerate() {
        *label = longest[cell].map(|_| pieces.leader(cell) as u32);
    }
}

fn absorb_small_pieces(labels: &mut Labels) {
    let mut sizes = vec![0; labels.cells.len()];
    labels.cells.iter().flatten().for_each(|&label| sizes[label as usize] += 1);
    let mut borders: Vec<([usize; 2], u32)> = borders(labels).into_iter().collect();
    borders.sort_by_number(|&(_, length)| -(length as f64));
    let mut pieces = UnionFind::new(labels.cells.len());
    for (pair, _) in borders {
        let [a, b] = pair.map(|label| pieces.leader(label));
        if a != b && sizes[a].min(sizes[b]) < SMALLEST_PIECE {
            pieces.join(a, b);
            sizes[a] += sizes[b];
        }
    }
    labels
        .cells
        .iter_mut()
        .flatten()
        .for_each(|label| *label = pieces.leader(*label as usize) as u32);
}

/// For every two labels that touch, the number of cell sides along which they do.
fn borders(labels: &Labels) -> BTreeMap<[usize; 2], u32> {
    let mut borders = BTreeMap::new();
    for cells in labels.touching() {
        let [a, b] = cells.map(|cell| labels.cells[cell].unwrap_or_default() as usize);
        if a != b {
            *borders.entry([a.min(b), a.max(b)]).or_default() += 1;
        }
    }
    borders
}

/// Joins neighbours wherever that is cheaper, the greatest savings first.
fn joined(
    mut regions: BTreeMap<usize, Region>,
    labels: &Labels,
    stripes: &[Stripes],
) -> Vec<Region> {
    let mut sets = UnionFind::new(labels.cells.len());
    let (mut pairs, mut changed) = (BTreeSet::new(), BTreeSet::new());
    pairs.extend(borders(labels).into_keys());
    changed.extend(regions.keys().copied());
    let joining = |regions: &BTreeMap<usize, Region>, [a, b]: [usize; 2]| {
        let (first, second) = (regions.get(&a)?, regions.get(&b).filter(|_| a != b)?);
        if first.spans[0].len() + second.spans[0].len() > MOST_SPANS {
            return None;
        }
        let both = first.with(second, stripes);
        let saving = first.cost + second.cost - both.cost;
        (saving > 0.0).then_some((saving, both))
    };
    for pass in 0..PASSES {
        let mut offers: Vec<(f64, [usize; 2])> = (pairs.iter())
            .filter(|pair| pair.iter().any(|label| changed.contains(label)))
            .filter_map(|&pair| Some((joining(&regions, pair)?.0, pair)))
            .collect();
        offers.sort_by_number(|offer| -offer.0);
        changed.clear();
        for (done, &(_, pair)) in offers.iter().enumerate() {
            JOINING.report(pass * offers.len() + done, PASSES * offers.len());
            // Either may have grown since the offer was made.
            let [a, b] = pair.map(|label| sets.leader(label));
            if let Some((_, both)) = joining(&regions, [a, b]) {
                regions.remove(&b);
                regions.insert(a, both);
                sets.join(a, b);
                changed.insert(a);
            }
        }
        for pair in std::mem::take(&mut pairs) {
            let [a, b] = pair.map(|label| sets.leader(label));
            pairs.insert([a.min(b), a.max(b)]);
        }
    }
    regions.into_values().collect()
}
