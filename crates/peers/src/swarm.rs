//! `flow` beside ORCA from the `dodgy_2d` crate, with the same robots, walls, starts and tick.
//!
//! That crate leaves it to its user to find the neighbours and to choose a heading. Here a grid
//! finds the same ten nearest that `flow` senses, and each agent heads for the door and then beyond.
//! Botyard's side is the whole engine, with its sensor noise and its collisions.

use crate::{Race, timed};
use anyhow::Result;
use botyard_core::{Scenario, Simulation};
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use std::borrow::Cow;

/// The `mote` model's, and its `neighbours` sensor's.
const SPEED: f32 = 0.45;
const RANGE: f32 = 0.5;
const NEIGHBOURS: usize = 10;
/// Seconds ahead for which an agent avoids others, and walls.
const HORIZON: f32 = 0.5;
/// Simulated seconds that are timed. By then both crowds are pressing at the door.
const SECONDS: f64 = 20.0;

pub fn races() -> Result<Vec<Race>> {
    let thousand = [
        ("robots.swarm.count", "1000"),
        ("robots.swarm.behaviour", "flow"),
        ("robots.swarm.start", "right"),
    ];
    Ok(vec![
        race("`swarm-crossing`", &Scenario::preset("swarm-crossing")?)?,
        race("1,000 through a door", &Scenario::preset("swarm-door")?.with_edits(thousand)?)?,
    ])
}

fn race(case: &str, scenario: &Scenario) -> Result<Race> {
    let mut run = Simulation::new(scenario)?;
    let (mut crowd, ticks) = (Crowd::like(&run), (SECONDS / run.tick()).round() as u64);
    let ((), our_seconds) = timed(|| (0..ticks).for_each(|_| run.step()));
    let ((), their_seconds) =
        timed(|| (0..run.ticks()).for_each(|_| crowd.step(run.tick() as f32)));

    let steps = run.ticks() as f64 * crowd.agents.len() as f64;
    let (ours, theirs) = (run.report().metrics["through"], crowd.through());
    Ok(Race {
        case: case.to_owned(),
        botyard: steps / our_seconds,
        peer: steps / their_seconds,
        check: format!("{ours} are through after {SECONDS} s, and {theirs} by ORCA"),
    })
}

struct Crowd {
    agents: Vec<Agent>,
    /// For each, 1 if it must get to the right and -1 if to the left.
    sides: Vec<f32>,
    /// Each with its ends.
    walls: Vec<([Vec2; 2], Obstacle)>,
    door: Vec2,
    corner: Vec2,
    columns: usize,
    /// The agents in each square of side `RANGE`.
    cells: Vec<Vec<usize>>,
}

impl Crowd {
    fn like(run: &Simulation) -> Self {
        let narrowed =
            |point: botyard_core::world::geometry::Vec2| Vec2::from(point.as_vec2().to_array());
        let (arena, bodies) = (run.cache().arena(), run.bodies());
        let (bounds, door) =
            (arena.bounds().grown(2.0 * f64::from(RANGE)), narrowed(arena.bounds().centre()));
        let agents = Vec::from_iter(bodies.iter().map(|body| Agent {
            position: narrowed(body.pose.position),
            velocity: Vec2::ZERO,
            radius: body.radius as f32,
            avoidance_responsibility: 1.0,
        }));
        // An obstacle is solid on its left, and a thin wall has two faces.
        let faces = arena.walls().iter().flat_map(|wall| [[wall.a, wall.b], [wall.b, wall.a]]);
        let walls = faces.map(|ends| ends.map(narrowed));
        let size = narrowed(bounds.size()) / RANGE;
        Self {
            sides: agents.iter().map(|agent| (door.x - agent.position.x).signum()).collect(),
            agents,
            walls: walls.map(|ends| (ends, Obstacle::Open { vertices: ends.into() })).collect(),
            door,
            corner: narrowed(bounds.min),
            columns: size.x as usize + 1,
            cells: vec![Vec::new(); (size.x as usize + 1) * (size.y as usize + 1)],
        }
    }

    fn step(&mut self, tick: f32) {
        self.cells.iter_mut().for_each(Vec::clear);
        for number in 0..self.agents.len() {
            let cell = self.cell(self.agents[number].position);
            self.cells[cell].push(number);
        }
        let (mut near, mut others, mut walls) = (Vec::new(), Vec::new(), Vec::new());
        let velocities = Vec::from_iter(self.agents.iter().enumerate().map(|(number, agent)| {
            self.find_neighbours(number, &mut near);
            others.clear();
            others.extend(near.iter().map(|&(_, other)| Cow::Borrowed(&self.agents[other])));
            let is_near = |[a, b]: [Vec2; 2]| {
                agent.position.clamp(a.min(b), a.max(b)).distance_squared(agent.position)
                    < RANGE * RANGE
            };
            walls.clear();
            walls.extend(
                self.walls.iter().filter(|it| is_near(it.0)).map(|it| Cow::Borrowed(&it.1)),
            );
            let options = AvoidanceOptions {
                obstacle_margin: agent.radius,
                time_horizon: HORIZON,
                obstacle_time_horizon: HORIZON,
            };
            let preferred = self.heading(number) * SPEED;
            agent.compute_avoiding_velocity(&others, &walls, preferred, SPEED, tick, &options)
        }));
        for (agent, velocity) in self.agents.iter_mut().zip(velocities) {
            (agent.position, agent.velocity) = (agent.position + velocity * tick, velocity);
        }
    }

    fn find_neighbours(&self, number: usize, near: &mut Vec<(f32, usize)>) {
        let here = self.agents[number].position;
        let cell = self.cell(here);
        near.clear();
        for middle in [cell - self.columns, cell, cell + self.columns] {
            for &other in self.cells[middle - 1..=middle + 1].iter().flatten() {
                let squared = self.agents[other].position.distance_squared(here);
                if squared < RANGE * RANGE && other != number {
                    near.push((squared, other));
                }
            }
        }
        if near.len() > NEIGHBOURS {
            near.select_nth_unstable_by_key(NEIGHBOURS, |it| it.0.to_bits());
            near.truncate(NEIGHBOURS);
        }
    }

    fn heading(&self, number: usize) -> Vec2 {
        let (from_door, onward) =
            (self.agents[number].position - self.door, Vec2::X * self.sides[number]);
        let way =
            if from_door.dot(onward) > 0.0 { from_door + onward } else { onward * 0.1 - from_door };
        way.normalize_or_zero()
    }

    fn cell(&self, point: Vec2) -> usize {
        let place = (point - self.corner) / RANGE;
        place.y as u32 as usize * self.columns + place.x as u32 as usize
    }

    fn through(&self) -> usize {
        let is_across = |(agent, side): &(&Agent, &f32)| {
            (agent.position.x - self.door.x) * *side > agent.radius
        };
        self.agents.iter().zip(&self.sides).filter(is_across).count()
    }
}
