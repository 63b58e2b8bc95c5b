use super::elimination::{self, Row};
use super::*;
use crate::base::random::{Rng, Seed};
use crate::world::arena::Arena;
use crate::world::arena::testing::points;
use crate::world::geometry::{Vec2, angle};
use crate::world::map::Cell;
use glam::{DMat3, DVec3};
use std::f64::consts::FRAC_PI_2;

/// A corridor 2 m wide round a block, with a post here and there. A lap is 88 m.
fn ring(rng: &mut Rng) -> Arena {
    let square =
        |low: f64, high: f64| points(&[[low, low], [high, low], [high, high], [low, high]]);
    let mut rings = vec![square(-1.0, 23.0), square(1.0, 21.0).into_iter().rev().collect()];
    for post in 0..28 {
        let along = 88.0 * (f64::from(post) + rng.between(0.25, 0.75)) / 28.0;
        let centre = on_lap(along).point_to_world(Vec2::new(0.0, -0.7));
        rings.push(square(-0.1, 0.1).into_iter().rev().map(|it| centre + it).collect());
    }
    Arena::new(rings, Vec::new()).unwrap()
}

fn on_lap(metres: f64) -> Pose {
    let side = Pose::new(Vec2::X * 22.0, FRAC_PI_2);
    let corner = (0..(metres / 22.0) as u32).fold(Pose::ORIGIN, |pose, _| pose.then(side));
    corner.then(Pose::new(Vec2::X * (metres % 22.0), 0.0))
}

/// A laser that reaches 5 m, with 2 cm of noise.
fn look(arena: &Arena, pose: Pose, rng: &mut Rng) -> Scan {
    let hit = |ray: Vec2| {
        let range = arena.ray(pose.position, pose.facing.rotate(ray), 5.0);
        (range < 5.0).then(|| ray * (range + rng.normal(0.02)))
    };
    Scan::new(Vec2::ZERO, Vec::from_iter(angle::all_round(180).filter_map(hit)))
}

/// Drives a new robot on poor wheels, and gives each of its places with the truth.
fn drive(
    slam: &mut Slam,
    arena: &Arena,
    [from, to]: [f64; 2],
    rng: &mut Rng,
) -> Vec<(Anchored, Pose)> {
    let (mut truth, mut odometry) = (on_lap(from), Pose::ORIGIN);
    let robot = slam.add_robot(truth, odometry, look(arena, truth, rng));
    let step = |count: u32| {
        let next = on_lap(from + 0.4 * f64::from(count));
        let error = Pose::new(Vec2::X * (0.01 + rng.normal(0.01)), 0.01 + rng.normal(0.02));
        (odometry, truth) = (odometry.then(truth.seeing(next)).then(error), next);
        slam.update(robot, odometry, look(arena, truth, rng));
        (slam.place(robot, odometry), truth)
    };
    (1..((to - from) / 0.4) as u32).map(step).collect()
}

fn worst_error(slam: &Slam, places: &[(Anchored, Pose)]) -> f64 {
    let errors =
        places.iter().map(|(place, truth)| slam.pose(*place).position.distance(truth.position));
    errors.fold(0.0, f64::max)
}

#[test]
fn a_lap_closes_its_loop_and_no_false_one() {
    for seed in 1..=3 {
        let (mut rng, mut slam) = (Seed::new(seed).stream(0), Slam::default());
        let arena = ring(&mut rng);
        let places = drive(&mut slam, &arena, [0.0, 100.0], &mut rng);
        slam.optimise();
        assert!(
            slam.loop_closures().any(|edge| edge.ends[1] - edge.ends[0] > slam.keyframes.len() / 2)
        );
        // A lap is 220 steps, and the second is to lie on the first.
        let at = |step: usize| slam.pose(places[step].0).position;
        assert!((225..places.len()).all(|step| at(step).distance(at(step - 220)) < 0.08), "{seed}");
        assert!(worst_error(&slam, &places) < 0.2, "seed {seed}");

        let map = Occupancy::new(&slam).to_map().unwrap();
        let cells = [[3.0, 0.0], [5.0, 5.0]].map(|place| map.cell_at(place));
        assert_eq!(cells, [Some(Cell::Free), Some(Cell::Unknown)]);
    }
}

#[test]
fn a_second_robot_ties_itself_to_the_first_one_s_map() {
    let (mut rng, mut slam) = (Seed::new(4).stream(0), Slam::default());
    let arena = ring(&mut rng);
    let first = drive(&mut slam, &arena, [0.0, 20.0], &mut rng);
    let (made, second) = (slam.keyframes.len(), drive(&mut slam, &arena, [70.4, 108.2], &mut rng));
    assert!(slam.loop_closures().any(|edge| edge.ends[0] < made && edge.ends[1] > made));
    let ends =
        [first[first.len() - 1], second[second.len() - 1]].map(|it| slam.pose(it.0).position);
    assert!(ends[0].distance(ends[1]) < 0.05);
}

#[test]
fn more_laps_add_few_keyframes_and_the_grid_follows_the_graph() {
    let (mut rng, mut slam) = (Seed::new(5).stream(0), Slam::default());
    let arena = ring(&mut rng);
    drive(&mut slam, &arena, [0.0, 60.0], &mut rng);
    let (mut followed, a_metre) = (Occupancy::new(&slam), slam.keyframes.len() as f64 / 60.0);
    drive(&mut slam, &arena, [0.0, 5.0 * 88.0], &mut rng);
    assert!((slam.keyframes.len() as f64) < 2.5 * 88.0 * a_metre, "{}", slam.keyframes.len());
    followed.follow(&slam);
    let [area, fresh] = [followed, Occupancy::new(&slam)].map(|map| map.seen.area());
    assert!((area / fresh - 1.0).abs() < 0.02 && fresh > 170.0, "{area} {fresh}");
}

#[test]
fn with_nothing_in_sight_it_follows_the_wheels() {
    let mut slam = Slam::default();
    slam.add_robot(Pose::ORIGIN, Pose::ORIGIN, Scan::default());
    let odometry = |step: u32| Pose::new(Vec2::X * 0.3 * f64::from(step), 0.1 * f64::from(step));
    (1..=40).for_each(|step| slam.update(0, odometry(step), Scan::default()));
    let error = odometry(40).seeing(slam.pose(slam.place(0, odometry(40))));
    assert!(error.position.length() + error.heading().abs() < 1e-6);
}

#[test]
fn elimination_solves_a_system_with_loops() {
    let mut rng = Seed::new(1).stream(0);
    let mut random = || DVec3::from([(); 3].map(|()| rng.between(-1.0, 1.0)));
    let wanted = Vec::from_iter((0..30).map(|_| random()));
    let mut rows = vec![Row::EMPTY; wanted.len()];
    for (a, b) in (0..30).flat_map(|a| [(a, (a + 1) % 30), (a, (a + 7) % 30)]) {
        let block = DMat3::from_cols(random(), random(), random());
        for (row, column, block) in [(a, b, block), (b, a, block.transpose())] {
            rows[row].add(column, block);
            rows[row].diagonal += DMat3::IDENTITY * 4.0;
            rows[row].right_side += block * wanted[column] + 4.0 * wanted[row];
        }
    }
    let found = elimination::solve(rows);
    assert!(found.iter().zip(&wanted).all(|(a, b)| a.abs_diff_eq(*b, 1e-9)));
}
