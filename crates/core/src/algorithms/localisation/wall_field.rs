//! For every place in an arena, the distance from the nearest wall and the way to it, in one look-up.
//!
//! A cell holds those for its centre. Between centres the wall is taken to be straight, so the
//! answer is far finer than the cells. Places are looked up eight at a time.

use crate::world::arena::Arena;
use crate::world::geometry::{Grid, Pose, Segment, Vec2};
use wide::{f32x8, i32x8};

/// Half of a usual map's, so that each face of a wall that is one cell thick has cells of its own.
const CELL: f64 = 0.025;
const MOST_CELLS: f64 = 1e6;
/// A cell is 32 bits, so that more of them stay in the processor's cache: 16 of distance, in this
/// many steps to a cell's side, and 8 for each part of the direction.
const DISTANCE_STEPS: f64 = 128.0;
const DIRECTION_STEPS: f64 = 127.0;

pub struct WallField {
    grid: Grid,
    cells: Vec<i32>,
}

/// The x and the y of eight points.
pub type Points = [f32x8; 2];

/// How eight points lie to their nearest walls.
pub struct Offsets {
    /// Unit vectors away from the walls, and the metres along those to the points.
    pub away: Points,
    pub distance: f32x8,
}

impl WallField {
    pub fn new(arena: &Arena) -> Self {
        let bounds = arena.bounds().grown(1.0);
        let grid =
            Grid::over(bounds, CELL.max((bounds.size().element_product() / MOST_CELLS).sqrt()));
        let nearest = nearest_walls(grid, arena.walls()).into_iter().enumerate();
        let packed = |(cell, wall): (usize, u32)| {
            let (wall, centre) = (arena.walls()[wall as usize], grid.centre(cell));
            let offset = (centre - wall.nearest_point(centre)) / grid.side;
            let is_on_wall = offset.length() * DISTANCE_STEPS < 0.5;
            let away = if is_on_wall { wall.vector().perp() } else { offset }.normalize_or_zero();
            let [x, y] = (away * DIRECTION_STEPS).to_array().map(|part| part as i8 as u8);
            let [low, high] = ((offset.length() * DISTANCE_STEPS + 0.5) as i16).to_le_bytes();
            i32::from_le_bytes([x, y, low, high])
        };
        Self { cells: nearest.map(packed).collect(), grid }
    }

    /// In metres. It grows with a vast arena.
    pub fn cell_side(&self) -> f64 {
        self.grid.side
    }

    /// For points that are given by their offsets from a pose's position.
    #[inline(always)]
    pub fn offsets(&self, pose: Pose, arms: Points) -> Offsets {
        let Grid { origin, side, columns, rows } = self.grid;
        let (from, per_metre) = (((pose.position - origin) / side).as_vec2(), (1.0 / side) as f32);
        let split = |along: f32x8, count: usize| {
            let within = along.fast_max(f32x8::ZERO).fast_min(f32x8::splat(count as f32 - 1.0));
            let whole = within.fast_trunc_int().round_float();
            (whole, along - whole - 0.5)
        };
        let (column, x) = split(arms[0] * per_metre + from.x, columns);
        let (row, y) = split(arms[1] * per_metre + from.y, rows);
        let numbers = (row * columns as f32 + column).fast_trunc_int().to_array();
        let cells = i32x8::from(std::array::from_fn(|lane| self.cells[numbers[lane] as usize]));

        let part = |bits: i32x8, steps: f64| bits.round_float() * (1.0 / steps) as f32;
        let away = [
            part((cells << 24) >> 24, DIRECTION_STEPS),
            part((cells << 16) >> 24, DIRECTION_STEPS),
        ];
        let distance = part(cells >> 16, DISTANCE_STEPS) + away[0] * x + away[1] * y;
        Offsets { away, distance: distance * side as f32 }
    }
}

/// For each cell, the number of the wall that is nearest to its centre, or very nearly.
fn nearest_walls(grid: Grid, walls: &[Segment]) -> Vec<u32> {
    let mut nearest = vec![(f32::INFINITY, 0); grid.cells()];
    let offer = |known: &mut (f32, u32), centre: Vec2, wall: u32| {
        let squared = walls[wall as usize].rough_distance_squared(centre) as f32;
        if squared < known.0 {
            *known = (squared, wall);
        }
    };
    for (number, wall) in (0..).zip(walls) {
        for point in wall.divided(grid.side / 2.0).chain([wall.a]) {
            let cell = grid.cell_at(point);
            offer(&mut nearest[cell], grid.centre(cell), number);
        }
    }
    // Each cell tries its neighbours' answers: one pass up the grid, and one back down.
    let (count, columns) = (grid.cells(), grid.columns);
    let steps = [1, columns - 1, columns, columns + 1];
    let up = (columns + 1..count).map(|cell| (cell, steps.map(|step| cell - step)));
    let down = (0..count - columns - 1).rev().map(|cell| (cell, steps.map(|step| cell + step)));
    up.chain(down).for_each(|(cell, neighbours)| {
        let centre = grid.centre(cell);
        for neighbour in neighbours {
            let (squared, wall) = nearest[neighbour];
            if squared.is_finite() && (wall != nearest[cell].1 || nearest[cell].0.is_infinite()) {
                offer(&mut nearest[cell], centre, wall);
            }
        }
    });
    nearest.into_iter().map(|(_, wall)| wall).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Seed;
    use crate::world::arena::testing::{grid, room};

    #[test]
    fn beside_a_wall_it_is_right_to_a_millimetre_wherever_the_cells_lie() {
        let arena = room(&[&[[2.013, 3.0], [8.0, 6.377]], &[[1.025, 1.0], [1.025, 9.0]]]);
        let (field, mut rng) = (WallField::new(&arena), Seed::new(1).stream(0));
        for wall in arena.walls() {
            for _ in 0..100 {
                let aside = rng.between(-0.1, 0.1);
                let point = wall.a.lerp(wall.b, rng.between(0.1, 0.9))
                    + wall.vector().perp().normalize() * aside;
                let found =
                    field.offsets(Pose::new(point, 0.0), [f32x8::ZERO; 2]).distance.to_array()[0];
                assert!((f64::from(found).abs() - aside.abs()).abs() < 1e-3, "{point} {found}");
            }
        }
    }

    #[test]
    fn a_point_just_inside_a_thin_wall_is_near_the_face_that_it_came_through() {
        let field = WallField::new(&grid(&["....#...."; 9], 0.05, [0.0; 3]));
        for x in [0.21, 0.24] {
            let found = field.offsets(Pose::new(Vec2::new(x, 0.22), 0.0), [f32x8::ZERO; 2]);
            assert!((found.distance.to_array()[0].abs() - 0.01).abs() < 1e-3, "at {x}");
        }
    }
}
