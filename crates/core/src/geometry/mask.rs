//! An area, held as one bit for each small square cell.

use super::{Bounds, Segment, Vec2, polygon};
use std::ops::Range;

/// A cell belongs to a shape when its centre does.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    origin: Vec2,
    cell: f64,
    columns: usize,
    rows: usize,
    words: Vec<u64>,
}

impl Mask {
    /// An empty mask over `bounds`, or `None` if it would have more than `most_cells`.
    pub fn new(bounds: Bounds, cell: f64, most_cells: u64) -> Option<Self> {
        let size = (bounds.size() / cell).ceil().max(Vec2::ONE);
        (size.x * size.y <= most_cells as f64).then(|| {
            let (columns, rows) = (size.x as usize, size.y as usize);
            Self {
                origin: bounds.min,
                cell,
                columns,
                rows,
                words: vec![0; columns.div_ceil(64) * rows],
            }
        })
    }

    /// The lower-left corner.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The side of a cell.
    pub fn cell(&self) -> f64 {
        self.cell
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// A row's bits, with column 0 in the lowest bit of the first word. Row 0 is the bottom.
    pub fn row(&self, row: usize) -> &[u64] {
        let width = self.columns.div_ceil(64);
        &self.words[row * width..][..width]
    }

    pub fn get(&self, column: usize, row: usize) -> bool {
        self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let place = (point - self.origin) / self.cell;
        let (column, row) = (place.x as usize, place.y as usize);
        let inside = place.min_element() >= 0.0 && column < self.columns && row < self.rows;
        inside && self.get(column, row)
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|w| u64::from(w.count_ones())).sum()
    }

    /// Adds the inside of a polygon with holes.
    pub fn fill(&mut self, rings: &[Vec<Vec2>]) {
        let spans = polygon::spans(rings, self.centre_y(0), self.cell, self.rows);
        for (row, spans) in spans.into_iter().enumerate() {
            for span in spans {
                self.add_span(row, span, None);
            }
        }
    }

    /// Adds all that a disc passes over, though only cells that are also in `within`, a mask over
    /// the same grid. Returns how many cells are new.
    pub fn stroke(&mut self, path: Segment, radius: f64, within: Option<&Self>) -> u64 {
        let bounds = Bounds::around([path.a, path.b]).grown(radius);
        let side = path.vector().normalize_or_zero().perp() * radius;
        let flanks = [side, -side].map(|side| Segment::new(path.a + side, path.b + side));
        let mut added = 0;
        for row in self.cells(bounds.min.y, bounds.max.y, self.origin.y, self.rows) {
            let y = self.centre_y(row);
            // The shape is convex, so its span is the hull of the spans of its parts.
            let [mut left, mut right] = [f64::INFINITY, f64::NEG_INFINITY];
            for end in [path.a, path.b] {
                let half_squared = radius * radius - (y - end.y) * (y - end.y);
                if half_squared >= 0.0 {
                    let half = half_squared.sqrt();
                    [left, right] = [left.min(end.x - half), right.max(end.x + half)];
                }
            }
            for x in flanks.iter().filter_map(|flank| flank.x_at_level(y)) {
                [left, right] = [left.min(x), right.max(x)];
            }
            added += self.add_span(row, [left, right], within);
        }
        added
    }

    fn add_span(&mut self, row: usize, [left, right]: [f64; 2], within: Option<&Self>) -> u64 {
        let columns = self.cells(left, right, self.origin.x, self.columns);
        if columns.is_empty() {
            return 0;
        }
        let mut added = 0;
        for word in columns.start / 64..columns.end.div_ceil(64) {
            let low = columns.start.saturating_sub(word * 64);
            let high = (columns.end - word * 64).min(64);
            let index = row * self.columns.div_ceil(64) + word;
            let allowed = within.map_or(u64::MAX, |mask| mask.words[index]);
            let bits = (u64::MAX << low) & (u64::MAX >> (64 - high)) & allowed;
            added += u64::from((bits & !self.words[index]).count_ones());
            self.words[index] |= bits;
        }
        added
    }

    /// The cells along one axis whose centres lie in `low..high`.
    fn cells(&self, low: f64, high: f64, origin: f64, count: usize) -> Range<usize> {
        let next_centre = |at: f64| (((at - origin) / self.cell + 0.5) as usize).min(count);
        next_centre(low)..next_centre(high)
    }

    fn centre_y(&self, row: usize) -> f64 {
        self.origin.y + (row as f64 + 0.5) * self.cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::testing::seeded_cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded_cases(64))]

        #[test]
        fn a_stroke_marks_exactly_the_cells_within_its_radius(
            ends in prop::array::uniform4(-1.0..5.0),
            radius in 0.01..1.0,
        ) {
            let bounds = Bounds::around([Vec2::ZERO, Vec2::splat(4.0)]);
            let mut mask = Mask::new(bounds, 0.025, u64::MAX).unwrap();
            let path = Segment::new(Vec2::from_slice(&ends), Vec2::from_slice(&ends[2..]));
            prop_assert_eq!(mask.stroke(path, radius, None), mask.count());
            prop_assert_eq!(mask.stroke(path, radius, None), 0);
            for (column, row) in (0..160).flat_map(|row| (0..160).map(move |c| (c, row))) {
                let centre = (Vec2::new(column as f64, row as f64) + 0.5) * 0.025;
                prop_assert_eq!(mask.get(column, row), path.distance(centre) < radius);
            }
        }
    }
}
