//! How far a map's walls are from the true ones.
//!
//! ```text
//! right = the share of the map's points that are near a wall        (precision)
//! found = the share of the walls that is near one of its points     (recall)
//! error = 1 - 2 * right * found / (right + found)
//! ```

use crate::world::arena::Arena;
use crate::world::geometry::{Grid, Mask, Segment, Vec2};

/// Metres.
const NEAR: f64 = 0.1;
/// What is near the map's points is worked out on cells of this side, or coarser on a vast floor.
const CELL: f64 = NEAR / 5.0;
const MOST_CELLS_ACROSS: f64 = 10_000.0;

/// Evenly spaced points on the walls. Those that are hidden inside others are left out.
pub fn samples(arena: &Arena) -> Vec<Vec2> {
    let spacing = NEAR.max(arena.bounds().size().max_element() / MOST_CELLS_ACROSS);
    let in_sight = |wall: &Segment| {
        let aside = wall.vector().normalize_or_zero().perp() * NEAR / 2.0;
        let faces_floor = move |at: &Vec2| arena.is_floor(at + aside) || arena.is_floor(at - aside);
        wall.divided(spacing).filter(faces_floor)
    };
    arena.walls().iter().flat_map(in_sight).collect()
}

pub fn map_error(points: &[Vec2], arena: &Arena, samples: &[Vec2]) -> f64 {
    let bounds = arena.bounds().grown(NEAR);
    let cell = CELL.max(bounds.size().max_element() / MOST_CELLS_ACROSS);
    let mut covered = Mask::blank(Grid::over(bounds, cell));
    let mut right = 0.0;
    for &point in points.iter().filter(|&&point| bounds.contains(point)) {
        right += f64::from(arena.walls_near(point, NEAR).any(|wall| wall.distance(point) <= NEAR));
        covered.stroke(Segment::new(point, point), NEAR);
    }
    let found = samples.iter().filter(|&&sample| covered.contains(sample)).count() as f64;
    if right * found == 0.0 {
        return 1.0;
    }
    1.0 - 2.0 / (points.len() as f64 / right + samples.len() as f64 / found)
}

#[test]
fn missing_walls_and_false_ones_both_count() {
    let ring =
        crate::world::arena::testing::points(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]);
    let arena = Arena::new(vec![ring], Vec::new()).unwrap();
    let whole = samples(&arena);
    let error = |points: &[Vec2]| map_error(points, &arena, &whole);
    let shifted = |by: f64| Vec::from_iter(whole.iter().map(|point| point + by));
    assert_eq!([error(&whole), error(&shifted(0.05)), error(&[])], [0.0, 0.0, 1.0]);
    assert!(error(&shifted(0.2)) > 0.95);
    let with_false = [whole.clone(), vec![Vec2::splat(4.0); whole.len()]].concat();
    for half_right in [&whole[..whole.len() / 2], &with_false] {
        assert!((error(half_right) - 1.0 / 3.0).abs() < 0.01);
    }
}
