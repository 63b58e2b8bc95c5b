use super::FreeSpace;
use crate::base::random::Seed;
use crate::base::random::testing::seeded_cases;
use crate::world::arena::Arena;
use crate::world::arena::testing::*;
use crate::world::geometry::{Segment, Vec2, polygon};
use proptest::prelude::*;

fn length(arena: &Arena, radius: f64, from: [f64; 2], to: [f64; 2]) -> Option<f64> {
    let space = FreeSpace::new(arena, radius).unwrap();
    let mut regions = space.regions().iter();
    let path = regions.find_map(|region| region.path(from.into(), to.into(), f64::INFINITY))?;
    Some(polygon::chain_length(&path))
}

#[test]
fn a_disc_rounds_a_wall_by_two_tangents_and_an_arc() {
    let arena = room(&[&[[5.0, 0.0], [5.0, 5.0]]]);
    for radius in [0.0, 0.2, 1.0] {
        let tangent = (18.0_f64 - radius * radius).sqrt();
        let arc = 2.0 * radius * (libm::atan(1.0) + libm::atan(radius / tangent));
        let excess =
            length(&arena, radius, [2.0, 2.0], [8.0, 2.0]).unwrap() / (2.0 * tangent + arc);
        assert!((1.0..1.001).contains(&excess), "{excess} at radius {radius}");
    }
}

#[test]
fn a_door_lets_through_only_what_is_narrower() {
    let arena = room(&[&[[5.0, 0.0], [5.0, 4.0]], &[[5.0, 5.0], [5.0, 10.0]]]);
    assert!(length(&arena, 0.499, [2.0, 2.0], [8.0, 8.0]).is_some());
    assert!(length(&arena, 0.501, [2.0, 2.0], [8.0, 8.0]).is_none());
}

#[test]
fn not_even_a_point_passes_a_joint_or_between_cells_that_touch() {
    let joined = room(&[&[[5.0, 0.0], [5.0, 5.0]], &[[5.0, 5.0], [6.0, 10.0]]]);
    assert_eq!(length(&joined, 0.0, [2.0, 5.0], [8.0, 5.0]), None);
    assert_eq!(length(&grid(&["#.", ".#"], 1.0, [0.0; 3]), 0.0, [0.5, 0.5], [1.5, 1.5]), None);
}

#[test]
fn a_path_may_start_and_end_touching_a_wall() {
    assert!((length(&room(&[]), 0.5, [0.5, 0.5], [9.5, 0.5]).unwrap() - 9.0).abs() < 1e-3);
    assert_eq!(length(&room(&[]), 0.0, [3.0, 3.0], [3.0, 3.0]), Some(0.0));
}

#[test]
fn a_hair_of_a_step_is_straight_even_from_one_triangle_into_the_next() {
    // One of the room's diagonals is an edge of its mesh.
    for x in [3.0, 7.0] {
        let found = length(&room(&[]), 0.0, [x - 1e-7, 3.0], [x + 1e-7, 3.0]);
        assert!(found.is_some_and(|length| length < 1e-6), "{found:?}");
    }
}

/// Dijkstra over every pair of points that can see each other.
fn plain_shortest(walls: &[Segment], points: &[Vec2]) -> f64 {
    let mut best = vec![f64::INFINITY; points.len()];
    let mut open: Vec<usize> = (0..points.len()).collect();
    best[0] = 0.0;
    while let Some(slot) = (0..open.len()).min_by(|&a, &b| best[open[a]].total_cmp(&best[open[b]]))
    {
        let here = open.swap_remove(slot);
        for &next in &open {
            let leg = Segment::new(points[here], points[next]);
            if best[here] + leg.length() < best[next] && least_clearance(walls, leg) > 1e-7 {
                best[next] = best[here] + leg.length();
            }
        }
    }
    best[1]
}

proptest! {
    #![proptest_config(seeded_cases(48))]

    #[test]
    fn paths_keep_their_radius_from_every_wall(seed: u64, radius in 0.0..0.5, is_map: bool) {
        let mut rng = Seed::new(seed).stream(0);
        let arena = match is_map {
            true => grid(&speckles(&mut rng, 40, 0.03), 0.25, [3.0, -7.0, 0.7]),
            false => clutter(&mut rng),
        };
        let (walls, space) = (all_walls(&arena), FreeSpace::new(&arena, radius).unwrap());
        for region in space.regions() {
            for _ in 0..5 {
                let [from, to] = [(); 2].map(|()| region.sample(&mut rng));
                let path = region.path(from, to, f64::INFINITY).unwrap();
                prop_assert!(arena.is_floor(path[0]));
                for leg in polygon::legs(&path) {
                    prop_assert!(least_clearance(&walls, leg) >= radius);
                }
            }
        }
    }

    #[test]
    fn a_point_path_is_as_short_as_a_plain_search_finds(seed: u64) {
        let mut rng = Seed::new(seed).stream(0);
        let arena = clutter(&mut rng);
        let space = FreeSpace::new(&arena, 0.0).unwrap();
        let region = &space.regions()[0];
        let mut points = [(); 2].map(|()| region.sample(&mut rng)).to_vec();
        let path = region.path(points[0], points[1], f64::INFINITY).unwrap();
        points.extend(region.rings().concat());
        let plain = plain_shortest(&all_walls(&arena), &points);
        prop_assert!((polygon::chain_length(&path) - plain).abs() < 1e-3);
    }
}
