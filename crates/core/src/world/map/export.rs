//! An arena as a ROS map.

use super::{Cell, Map};
use crate::base::error::Result;
use crate::base::limits;
use crate::world::arena::Arena;
use crate::world::geometry::{Bounds, Grid, Pose, Segment, Vec2, polygon};

/// The usual side of a cell. A small arena gets finer ones, so that this many lie along it.
const USUAL: (f64, f64) = (0.05, 200.0);

impl Map {
    /// A cell is free if its centre is floor and no thin wall runs through it. With `like`, the
    /// cells line up with that map's, and those that are not floor keep their kind.
    #[doc(hidden)]
    pub fn of_arena(arena: &Arena, like: Option<&Self>) -> Result<Self> {
        let longest = arena.bounds().size().max_element();
        let finest = (longest / f64::from(limits::MAP_SIDE - 4)).max(0.001);
        let side = like.map_or(USUAL.0.min(longest / USUAL.1).max(finest), Self::resolution);
        let frame = like.map_or(Pose { position: arena.bounds().min, ..Pose::ORIGIN }, Self::frame);
        let floor = Bounds::around(polygon::seen_from(frame, arena.rings()).into_iter().flatten());
        // A drawn floor gets a rim of wall, and a map grows only if a door has been cut past its edge.
        let own = like.map(|map| Vec2::new(map.width.into(), map.height.into()));
        let (first, end) = ((floor.min / side + 0.01).floor(), (floor.max / side - 0.01).ceil());
        let (first, end) =
            own.map_or((first - 1.0, end + 1.0), |own| (first.min(Vec2::ZERO), end.max(own)));

        let corner = frame.point_to_world(first * side);
        let origin = [corner.x, corner.y, like.map_or(0.0, |map| map.origin[2])];
        let [width, height] = (end - first).to_array().map(|cells| cells as usize);
        let mut map = Self::empty(width as u64, height as u64, side, origin)?;
        for (y, x) in (0..height as i64).rev().flat_map(|y| (0..width as i64).map(move |x| (y, x)))
        {
            let former = like.and_then(|map| map.cell(x + first.x as i64, y + first.y as i64));
            map.cells.push(former.filter(|&cell| cell != Cell::Free).unwrap_or(Cell::Occupied));
        }
        let frame = map.frame();
        let (edge, obstacles) = arena.edge_and_obstacles();
        map.fill(&polygon::seen_from(frame, edge), Cell::Free);
        for obstacle in polygon::seen_from(frame, obstacles) {
            map.fill(&[obstacle], Cell::Occupied);
        }
        for wall in polygon::seen_from(frame, arena.thin_walls()) {
            polygon::legs(&wall).for_each(|leg| map.rule(leg));
        }
        Ok(map)
    }

    /// With the grid's own cells.
    pub(crate) fn of_grid(grid: Grid, kind: impl Fn(usize) -> Cell) -> Result<Self> {
        let Grid { origin, side, columns, rows } = grid;
        let mut map = Self::empty(columns as u64, rows as u64, side, [origin.x, origin.y, 0.0])?;
        map.cells
            .extend((0..rows).rev().flat_map(|row| row * columns..(row + 1) * columns).map(kind));
        Ok(map)
    }

    /// The YAML, which names its image `image`, and that image, as a PGM.
    #[doc(hidden)]
    pub fn to_ros(&self, image: &str) -> (String, Vec<u8>) {
        let Self { width, height, resolution, origin: [x, y, yaw], .. } = self;
        let yaml = format!(
            "image: {image}\nmode: trinary\nresolution: {resolution:?}\norigin: [{x:?}, {y:?}, {yaw:?}]\n\
             negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        );
        let greys = self.cells.iter().map(|cell| match cell {
            Cell::Free => 254,
            Cell::Occupied => 0,
            Cell::Unknown | Cell::Partial => 205,
        });
        (yaml, format!("P5\n{width} {height}\n255\n").bytes().chain(greys).collect())
    }

    /// Rings in the map's own frame.
    fn fill(&mut self, rings: &[Vec<Vec2>], cell: Cell) {
        let (side, width) = (self.resolution, self.width as usize);
        let levels = polygon::spans(rings, side / 2.0, side, self.height as usize);
        for (row, spans) in self.cells.chunks_mut(width).rev().zip(levels) {
            for [from, to] in
                spans.into_iter().map(|span| span.map(|x| ((x / side).round() as usize).min(width)))
            {
                row[from..to].fill(cell);
            }
        }
    }

    fn rule(&mut self, wall: Segment) {
        let (width, height) = (self.width as usize, self.height as usize);
        for point in [wall.a].into_iter().chain(wall.divided(self.resolution / 2.0)).chain([wall.b])
        {
            // A wall along the line between two rows of cells must always fall in the same one.
            let [x, y] = (point / self.resolution + 1e-6).to_array();
            if x >= 0.0 && y >= 0.0 && (x as usize) < width && (y as usize) < height {
                self.cells[(height - 1 - y as usize) * width + x as usize] = Cell::Occupied;
            }
        }
    }
}
