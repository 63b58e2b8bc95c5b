//! The localiser beside a plain particle filter with a likelihood field, as AMCL has.
//!
//! Both start each update lost, with 2,000 particles all over the floor, and 30 rays. The plain one
//! moves, weighs and resamples. Unlike AMCL it looks its probabilities up, and takes no sine or
//! exponential for each ray. Botyard's also matches 500 scouts to the scan, and makes an estimate.

use crate::{Race, STATA, read_map, timed};
use anyhow::{Context, Result};
use botyard_core::algorithms::localisation::{Beam, FloorModel, ParticleFilter};
use botyard_core::algorithms::paths::ArenaCache;
use botyard_core::base::random::{Rng, Seed};
use botyard_core::world::arena::Arena;
use botyard_core::world::geometry::{Grid, Pose, Vec2, angle};
use botyard_core::{Scenario, Simulation};
use std::f64::consts::PI;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

const PARTICLES: usize = 2_000;
const RAYS: u32 = 30;
const UPDATES: usize = 500;
/// In metres: the rays' reach, the field's cells, and how far a ray may end from a wall.
const REACH: f64 = 10.0;
const CELL: f64 = 0.05;
const DEVIATION: f64 = 0.08;
const STRAY: f64 = 0.05;
/// The robot's move since the last update, and the noise in each part of that.
const MOVED: Pose = Pose { position: Vec2::new(0.1, 0.0), facing: Vec2::X };
const SLIP: f64 = 0.014;
/// So many whole runs show that the robot is still found, each to within so many metres.
const RUNS: u64 = 20;
const FOUND: f64 = 0.05;

pub fn race(maps: &Path) -> Result<Race> {
    let scenario = Scenario::preset("localise")?.with_map(&read_map(&maps.join(STATA))?)?;
    let run = Simulation::new(&scenario)?;
    let (arena, radius) = (run.cache().arena(), run.bodies()[0].radius);
    let (space, mut rng) = (run.cache().free_space(radius)?, Seed::new(1).stream(0));
    let region = space.regions().first().context("the map has no floor")?;
    let (floor, field) = (FloorModel::new(run.cache(), radius)?, LikelihoodField::new(arena));

    let (mut our_seconds, mut their_seconds) = (0.0, 0.0);
    for _ in 0..UPDATES {
        let beams = scan(arena, Pose::new(region.sample(&mut rng), rng.between(-PI, PI)));
        let mut filter = ParticleFilter::new(floor.clone(), PARTICLES, None, &mut rng);
        let mut particles = Vec::from_iter(filter.particles().iter().map(|it| it.to_array()));
        their_seconds += timed(|| black_box(field.update(&mut particles, &beams, &mut rng))).1;
        our_seconds += timed(|| filter.update(MOVED, &beams, DEVIATION, &mut rng)).1;
        black_box(filter);
    }

    let (mut found, cache) = (0, Arc::new(ArenaCache::new(scenario.document().build_arena()?)));
    for seed in 1..=RUNS {
        let edits = [("seed", &*seed.to_string()), ("time_limit", "120")];
        let mut run = Simulation::in_arena(&scenario.with_edits(edits)?, cache.clone())?;
        found += u32::from(run.finish().metrics["rms_error"] < FOUND);
    }
    Ok(Race {
        case: "Stata".to_owned(),
        botyard: UPDATES as f64 / our_seconds,
        peer: UPDATES as f64 / their_seconds,
        check: format!("{found} of {RUNS} robots are found to within 5 cm"),
    })
}

fn scan(arena: &Arena, pose: Pose) -> Vec<Beam> {
    let beam = |direction: Vec2| {
        let distance = arena.ray(pose.position, pose.facing.rotate(direction), REACH);
        Beam { origin: Vec2::ZERO, direction, distance, reach: REACH }
    };
    angle::all_round(RAYS).map(beam).collect()
}

struct LikelihoodField {
    grid: Grid,
    /// For each cell, the chance that a ray ends there.
    chances: Vec<f32>,
}

impl LikelihoodField {
    fn new(arena: &Arena) -> Self {
        let grid = Grid::over(arena.bounds().grown(1.0), CELL);
        let chance = |cell| {
            let error = arena.clearance(grid.centre(cell), 5.0 * DEVIATION) / DEVIATION;
            (STRAY + (1.0 - STRAY) * (-error * error / 2.0).exp()) as f32
        };
        Self { grid, chances: (0..grid.cells()).map(chance).collect() }
    }

    /// Each particle is an x, a y and a heading. Gives the next generation.
    fn update(&self, particles: &mut [[f64; 3]], beams: &[Beam], rng: &mut Rng) -> Vec<[f64; 3]> {
        let hits = beams.iter().filter(|beam| beam.distance < beam.reach);
        let ends = Vec::from_iter(hits.map(|beam| beam.direction * beam.distance / CELL));
        let mut weights = Vec::with_capacity(particles.len());
        for [x, y, heading] in &mut *particles {
            *heading += rng.normal(SLIP);
            let facing = Vec2::from_angle(*heading);
            let step =
                facing.rotate(MOVED.position + Vec2::new(rng.normal(SLIP), rng.normal(SLIP)));
            (*x, *y) = (*x + step.x, *y + step.y);
            let place = (Vec2::new(*x, *y) - self.grid.origin) / CELL;
            weights.push(ends.iter().map(|&end| self.chance(place + facing.rotate(end))).product());
        }

        let spacing = weights.iter().sum::<f64>() / particles.len() as f64;
        let (mut next, mut to_tooth) = (Vec::with_capacity(particles.len()), spacing * rng.unit());
        for (&particle, weight) in particles.iter().zip(weights) {
            to_tooth -= weight;
            while to_tooth < 0.0 && next.len() < particles.len() {
                next.push(particle);
                to_tooth += spacing;
            }
        }
        next
    }

    /// At a place that is given in cells.
    fn chance(&self, place: Vec2) -> f64 {
        let column = (place.x as u32 as usize).min(self.grid.columns - 1);
        let row = (place.y as u32 as usize).min(self.grid.rows - 1);
        self.chances[row * self.grid.columns + column].into()
    }
}
