//! Square cells over a box, numbered row by row from the lower left.

use super::{Bounds, Capsule, Vec2, polygon};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The lower-left corner.
    pub origin: Vec2,
    pub side: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// Whole numbers in about the ratio of a cell's side to its diagonal.
    pub const STRAIGHT: u32 = 5;
    const DIAGONAL: u32 = 7;

    pub fn over(bounds: Bounds, side: f64) -> Self {
        let size = (bounds.size() / side).ceil().max(Vec2::ONE);
        Self { origin: bounds.min, side, columns: size.x as usize, rows: size.y as usize }
    }

    /// `None` if it would have more than `most_cells`.
    pub fn new(bounds: Bounds, side: f64, most_cells: u64) -> Option<Self> {
        Some(Self::over(bounds, side))
            .filter(|grid| grid.columns as f64 * grid.rows as f64 <= most_cells as f64)
    }

    /// The same cells, and this many more columns and rows below and above them.
    pub fn padded(self, below: Vec2, above: Vec2) -> Self {
        let more = below + above;
        Self {
            origin: self.origin - below * self.side,
            columns: self.columns + more.x as usize,
            rows: self.rows + more.y as usize,
            ..self
        }
    }

    pub fn bounds(&self) -> Bounds {
        let size = Vec2::new(self.columns as f64, self.rows as f64) * self.side;
        Bounds { min: self.origin, max: self.origin + size }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    pub fn centre(&self, cell: usize) -> Vec2 {
        self.centre_of(cell % self.columns, cell / self.columns)
    }

    #[inline]
    pub fn centre_of(&self, column: usize, row: usize) -> Vec2 {
        self.origin + (Vec2::new(column as f64, row as f64) + 0.5) * self.side
    }

    /// The cell that holds a point, or the nearest one.
    pub fn cell_at(&self, point: Vec2) -> usize {
        let (column, row) = self.place(point);
        row * self.columns + column
    }

    /// The cells that a box touches. It never wraps round an edge.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let ((left, bottom), (right, top)) = (self.place(bounds.min), self.place(bounds.max));
        let columns = self.columns;
        (bottom..top + 1).flat_map(move |row| row * columns + left..row * columns + right + 1)
    }

    /// A cell and all those within `rings` steps of it, diagonal steps included.
    pub fn around(&self, cell: usize, rings: u32) -> impl Iterator<Item = usize> + use<> {
        self.within(Bounds::at(self.centre(cell)).grown(f64::from(rings) * self.side))
    }

    /// The eight round a cell that is not on the border, each with the step to it. The four
    /// [`Self::STRAIGHT`] ones come first.
    pub fn neighbours(&self, cell: usize) -> [(usize, u32); 8] {
        let (below, above) = (cell - self.columns, cell + self.columns);
        let cells = [cell - 1, cell + 1, below, above, below - 1, below + 1, above - 1, above + 1];
        std::array::from_fn(|n| (cells[n], if n < 4 { Self::STRAIGHT } else { Self::DIAGONAL }))
    }

    /// The cells whose centres lie inside a polygon with holes, in runs along the rows.
    pub fn inside(self, rings: &[Vec<Vec2>]) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = polygon::spans(rings, self.level(0), self.side, self.rows);
        (rows.into_iter().enumerate())
            .flat_map(move |(row, spans)| spans.into_iter().map(move |span| self.run(row, span)))
    }

    /// The cells whose centres lie in a capsule, in runs along the rows.
    #[inline]
    pub fn under(self, capsule: Capsule) -> impl Iterator<Item = Range<usize>> {
        self.rows_in(capsule.bounds()).map(move |row| self.run(row, capsule.span(self.level(row))))
    }

    /// The rows whose centres lie in a box.
    #[inline]
    pub fn rows_in(&self, bounds: Bounds) -> Range<usize> {
        self.centres([bounds.min.y, bounds.max.y], self.origin.y, self.rows)
    }

    /// The columns whose centres lie in a span of x.
    #[inline]
    pub fn columns_in(&self, span: [f64; 2]) -> Range<usize> {
        self.centres(span, self.origin.x, self.columns)
    }

    /// The y of a row's centres.
    #[inline]
    pub fn level(&self, row: usize) -> f64 {
        self.origin.y + (row as f64 + 0.5) * self.side
    }

    #[inline]
    fn run(&self, row: usize, span: [f64; 2]) -> Range<usize> {
        let columns = self.columns_in(span);
        row * self.columns + columns.start..row * self.columns + columns.end
    }

    #[inline]
    fn centres(&self, [low, high]: [f64; 2], origin: f64, count: usize) -> Range<usize> {
        // A grid has far fewer than 2³² columns, and this is a much quicker cast than to `usize`.
        let next_centre = |at: f64| (((at - origin) / self.side + 0.5) as u32 as usize).min(count);
        let start = next_centre(low);
        start..next_centre(high).max(start)
    }

    /// The column and row of [`Self::cell_at`].
    #[inline]
    pub fn place(&self, point: Vec2) -> (usize, usize) {
        let place = (point - self.origin) / self.side;
        (
            (place.x as u32 as usize).min(self.columns - 1),
            (place.y as u32 as usize).min(self.rows - 1),
        )
    }
}
