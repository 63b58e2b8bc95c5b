//! Square cells over a box, numbered row by row from the lower left.

use super::{Bounds, Vec2};

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    origin: Vec2,
    pub side: f64,
    pub columns: usize,
    rows: usize,
}

impl Grid {
    pub fn over(bounds: Bounds, side: f64) -> Self {
        let size = (bounds.size() / side).ceil().max(Vec2::ONE);
        Self { origin: bounds.min, side, columns: size.x as usize, rows: size.y as usize }
    }

    /// `None` if it would have more than `most_cells`.
    pub fn new(bounds: Bounds, side: f64, most_cells: u64) -> Option<Self> {
        Some(Self::over(bounds, side))
            .filter(|grid| grid.columns as u64 * grid.rows as u64 <= most_cells)
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    pub fn centre(&self, cell: usize) -> Vec2 {
        let place = Vec2::new((cell % self.columns) as f64, (cell / self.columns) as f64);
        self.origin + (place + 0.5) * self.side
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

    fn place(&self, point: Vec2) -> (usize, usize) {
        let place = (point - self.origin) / self.side;
        ((place.x as usize).min(self.columns - 1), (place.y as usize).min(self.rows - 1))
    }
}
