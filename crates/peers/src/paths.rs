//! Shortest paths beside the `polyanya` crate, on the same polygons and the same queries.
//!
//! Neither side's mesh is timed. Botyard learns the lines between corners as it goes, so it starts
//! each race knowing none, and no query is asked twice.

use crate::{Race, STATA, read_map, timed};
use anyhow::{Context, Result};
use botyard_core::algorithms::paths::{FreeSpace, Region};
use botyard_core::base::random::Seed;
use botyard_core::world::arena::Arena;
use botyard_core::world::geometry::{Vec2, polygon};
use polyanya::Triangulation;
use std::path::Path;

const MOVING_AI: [&str; 5] = ["arena", "den312d", "maze-100-1", "32room_000", "aurora"];
/// So many are taken from each scenario file, spread evenly from its shortest to its longest.
const QUERIES: usize = 150;
/// Of the disc on the Stata map, in metres.
const RADIUS: f64 = 0.1;
/// Two lengths agree to within this share. The peer works in single precision.
const AGREEMENT: f64 = 1e-4;

pub fn races(maps: &Path) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for name in MOVING_AI {
        let path = maps.join(format!("movingai/{name}.map"));
        let map = read_map(&path)?;
        let arena = Arena::new(map.outline()?, Vec::new())?;
        let space = FreeSpace::new(&arena, 0.0)?;
        let region = space.regions().first().context("the map has no floor")?;
        let mut queries = scenario(&path.with_extension("map.scen"), map.height().into())?;
        queries.retain(|ends| ends.iter().all(|&end| region.contains(end)));
        let stride = queries.len().div_ceil(QUERIES);
        let queries = Vec::from_iter(queries.into_iter().step_by(stride));
        races.push(race(name, region, arena.rings(), &queries));
    }

    let arena = Arena::new(read_map(&maps.join(STATA))?.outline()?, Vec::new())?;
    let (space, mut rng) = (FreeSpace::new(&arena, RADIUS)?, Seed::new(1).stream(0));
    let region = space.regions().first().context("the map has no floor")?;
    let queries = Vec::from_iter((0..QUERIES).map(|_| [(); 2].map(|()| region.sample(&mut rng))));
    races.push(race("Stata", region, region.rings(), &queries));
    Ok(races)
}

/// The centres of each query's two cells.
fn scenario(path: &Path, height: f64) -> Result<Vec<[Vec2; 2]>> {
    let query = |line: &str| {
        let fields = line.split_whitespace().skip(4).take(4).map(str::parse);
        let numbers: Vec<f64> = fields.collect::<Result<_, _>>()?;
        Ok([0, 2].map(|at| Vec2::new(numbers[at] + 0.5, height - numbers[at + 1] - 0.5)))
    };
    std::fs::read_to_string(path)?.trim_end().lines().skip(1).map(query).collect()
}

fn race(name: &str, region: &Region, rings: &[Vec<Vec2>], queries: &[[Vec2; 2]]) -> Race {
    let mesh = navigation_mesh(rings);
    let ours = |&[from, to]: &[Vec2; 2]| {
        Some(polygon::chain_length(&region.path(from, to, f64::INFINITY)?))
    };
    let theirs = |ends: &[Vec2; 2]| {
        let [from, to] = ends.map(|end| end.as_vec2().to_array());
        Some(f64::from(
            mesh.path(
                polyanya::Coords::on_mesh(from.into()),
                polyanya::Coords::on_mesh(to.into()),
            )?
            .length,
        ))
    };
    let (ours, our_seconds) = timed(|| Vec::from_iter(queries.iter().map(ours)));
    let (theirs, their_seconds) = timed(|| Vec::from_iter(queries.iter().map(theirs)));

    let ratios = ours.iter().zip(theirs).filter_map(|(&ours, theirs)| Some(ours? / theirs?));
    let ratios = Vec::from_iter(ratios);
    let equal = ratios.iter().filter(|&ratio| (ratio - 1.0).abs() <= AGREEMENT).count();
    let excess = 100.0 * (ratios.iter().copied().fold(1.0, f64::max) - 1.0);
    Race {
        case: name.to_owned(),
        botyard: queries.len() as f64 / our_seconds,
        peer: queries.len() as f64 / their_seconds,
        check: format!(
            "{equal} of {} lengths agree, and ours is at most {excess:.3}% longer",
            queries.len()
        ),
    }
}

/// The largest ring less its holes, with the triangles merged and baked, as the crate advises.
fn navigation_mesh(rings: &[Vec<Vec2>]) -> polyanya::Mesh {
    let area = |ring: &&Vec<Vec2>| polygon::signed_area(ring);
    let narrowed =
        |ring: &Vec<Vec2>| Vec::from_iter(ring.iter().map(|it| it.as_vec2().to_array().into()));
    let outer = rings.iter().max_by(|a, b| area(a).total_cmp(&area(b)));
    let mut triangulation =
        Triangulation::from_outer_edges(&outer.map(narrowed).unwrap_or_default());
    triangulation.add_obstacles(rings.iter().filter(|ring| area(ring) < 0.0).map(narrowed));
    let mut mesh = triangulation.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}
