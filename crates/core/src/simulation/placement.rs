//! Puts the robots at their starts, clear of the walls, of the objects and of each other.

use super::indoors;
use crate::algorithms::paths::ArenaCache;
use crate::base::error::{Error, Result};
use crate::base::random::{Rng, Seed};
use crate::robot::{Body, Build, Chassis, Standing};
use crate::scenario::format::{ArenaSpec, Document, Floor, Group, Start};
use crate::scenario::layout::{self, Goal};
use crate::world::footprint::Solid;
use crate::world::geometry::{Bounds, Pose, Vec2, angle, polygon};
use crate::world::scenery::Prop;
use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

/// Random places tried for one robot before the floor counts as full.
const ATTEMPTS: u32 = 2_000;
/// How far the lattice is moved to a side, as a share of the arena's width.
const SHIFT: f64 = 0.25;
/// A free spot is looked for in this many rings round a lattice point, a quarter of a radius apart.
const RINGS: u32 = 100;
/// In radii: how far from the walls a robot stands at the dock, and how far from the next there.
const DOCK_BERTH: f64 = 1.1;
const DOCK_SPACING: f64 = 4.0;

/// The bodies, in order of id.
pub fn place(document: &Document, cache: &ArenaCache, objects: &[Prop]) -> Result<Vec<Body>> {
    let mut groups: Vec<Placing> = (document.robots.iter())
        .map(|(name, group)| Placing {
            name,
            group,
            radius: Chassis::read(&group.body).radius,
            rng: Seed::new(document.seed).fork("starts").fork(name).stream(0),
            poses: Vec::new(),
        })
        .collect();
    let mut taken =
        Taken::new(groups.iter().map(|group| group.radius).fold(0.0, f64::max), objects);
    // Stated poses go first, so that no other robot can be standing on one.
    for group in &mut groups {
        group.place_stated(cache, &mut taken)?;
    }
    for group in groups.iter_mut().filter(|group| group.group.start == Start::Dock) {
        group.place_at_dock(document.arena.dock.unwrap_or_default().into(), cache, &mut taken)?;
    }
    // Concealed groups go last, once it is known where the leading ones are.
    let mut leaders = Vec::new();
    for standing in [Standing::Leading, Standing::Ordinary, Standing::Concealed] {
        for group in groups.iter_mut().filter(|group| group.group.role.standing == standing) {
            match group.group.start {
                Start::Grid => group.place_on_grid(cache, &mut taken),
                // A lattice would fall among a map's walls, and outside them.
                Start::Left | Start::Right if matches!(document.arena.floor, Floor::Map(_)) => {}
                Start::Left => group.place_on_lattice(-SHIFT, cache, &mut taken),
                Start::Middle => group.place_on_lattice(0.0, cache, &mut taken),
                Start::Right => group.place_on_lattice(SHIFT, cache, &mut taken),
                Start::Area(ref area) => group.place_in_area(area, cache, &mut taken)?,
                Start::Random | Start::At(_) | Start::Dock => {}
            }
            let watchers = if standing == Standing::Concealed { &leaders[..] } else { &[] };
            group.place_rest_at_random(&document.arena, cache, watchers, &mut taken)?;
            if standing == Standing::Leading {
                leaders.extend(group.poses.iter().map(|pose| pose.position));
            }
        }
    }
    let bodies = |group: Placing| {
        let (radius, is_stated) = (group.radius, matches!(group.group.start, Start::At(_)));
        let heading = group.group.heading.filter(|_| !is_stated);
        let turned = move |pose: Pose| heading.map_or(pose, |it| Pose::new(pose.position, it));
        group.poses.into_iter().map(move |pose| Body::new(turned(pose), radius))
    };
    Ok(groups.into_iter().flat_map(bodies).collect())
}

/// Moves a robot to a random free place in the region that it is in.
pub fn respawn(
    bodies: &mut [Body],
    objects: &[Solid],
    id: usize,
    cache: &ArenaCache,
    rng: &mut Rng,
) -> Result<()> {
    let Body { pose, radius, .. } = bodies[id];
    let space = cache.free_space(radius)?;
    let is_free = |place: &Vec2| {
        let mut others = bodies.iter().filter(|other| other.in_play);
        others.all(|other| other.pose.position.distance(*place) >= radius + other.radius)
            && objects.iter().all(|object| object.distance(*place) >= radius)
    };
    // A polygon may stand nearer to a wall than the circle round it could.
    let beside = || space.regions().iter().find(|it| it.nearest(pose.position, radius).is_some());
    let region = space.region_at(pose.position).map(|it| &space.regions()[it]).or_else(beside);
    let place = region.and_then(|region| (0..ATTEMPTS).map(|_| region.sample(rng)).find(is_free));
    let place = place.ok_or_else(|| Error::new("there is no free place to move it to"))?;
    bodies[id].put_at(Pose::new(place, rng.between(-PI, PI)));
    Ok(())
}

/// Whether a robot could stand there, clear of the walls, the objects and the others.
pub fn is_free(
    bodies: &[Body],
    objects: &[Solid],
    id: usize,
    place: Vec2,
    cache: &ArenaCache,
) -> bool {
    let radius = bodies[id].radius;
    let mut others = bodies.iter().enumerate().filter(|&(other, body)| other != id && body.in_play);
    cache.arena().fits(place, radius)
        && objects.iter().all(|object| object.distance(place) >= radius)
        && others.all(|(_, other)| other.pose.position.distance(place) >= radius + other.radius)
}

struct Placing<'a> {
    name: &'a str,
    group: &'a Group,
    radius: f64,
    rng: Rng,
    poses: Vec<Pose>,
}

impl Placing<'_> {
    fn place_stated(&mut self, cache: &ArenaCache, taken: &mut Taken) -> Result<()> {
        let Start::At(poses) = &self.group.start else {
            return Ok(());
        };
        let (radius, footprint) = (self.radius, Build::read(&self.group.body).footprint);
        for (index, &[x, y, heading]) in poses.iter().take(self.group.count as usize).enumerate() {
            let position = Vec2::new(x, y);
            // A polygon may stand flush against a wall, and so overlap it by rounding.
            let body = footprint.inset(1e-4).at(Pose::new(position, heading));
            let fault = if !cache.arena().is_floor(position) {
                "is inside a wall or off the floor; move it onto the floor".to_owned()
            } else if footprint.is_disc() && !cache.arena().fits(position, radius) {
                format!("overlaps a wall; move it at least {radius} m from every wall")
            } else if !body.fits(cache.arena()) {
                "overlaps a wall; move it clear".to_owned()
            } else if let Some(object) = taken.objects.iter().find(|it| it.solid.overlaps(&body)) {
                format!("overlaps {}; move them apart", object.name)
            } else if !taken.claim_among_robots(position, radius) {
                "overlaps another robot; move them apart".to_owned()
            } else {
                self.poses.push(Pose::new(position, heading));
                continue;
            };
            let path = format!("robots.{}.start.at[{index}]", self.name);
            return Err(Error::at(path, format!("is ({x}, {y}), which {fault}")));
        }
        Ok(())
    }

    /// Those for which there is no room near it are left to start at random.
    fn place_at_dock(&mut self, dock: Vec2, cache: &ArenaCache, taken: &mut Taken) -> Result<()> {
        let (arena, radius) = (cache.arena(), self.radius);
        let space = cache.free_space(radius)?;
        let (number, nearest) = indoors::region_near(&space, arena, dock, radius).ok_or_else(|| {
            let complaint = format!(
                "is ({}, {}), and a robot of radius {radius} m fits nowhere within {:.1} m of it; \
                 move it onto the floor",
                dock.x, dock.y, indoors::REACH * radius
            );
            Error::at("arena.dock", complaint)
        })?;
        let places = [nearest].into_iter().chain(round_about(nearest, radius));
        let places = places.filter(|&place| {
            arena.fits(place, DOCK_BERTH * radius) && space.regions()[number].contains(place)
        });
        for place in places.chain([nearest]) {
            let is_apart = |other: &Pose| other.position.distance(place) >= DOCK_SPACING * radius;
            if self.poses.iter().all(is_apart) && taken.claim(place, radius) {
                let facing = (place - dock).normalize_or(Vec2::X);
                self.poses.push(Pose { position: place, facing });
            }
            if self.poses.len() == self.group.count as usize {
                break;
            }
        }
        Ok(())
    }

    fn place_in_area(
        &mut self,
        area: &[[f64; 2]],
        cache: &ArenaCache,
        taken: &mut Taken,
    ) -> Result<()> {
        let ring: Vec<Vec2> = area.iter().copied().map(Vec2::from).collect();
        let (bounds, count) = (Bounds::around(ring.iter().copied()), self.group.count as usize);
        while self.poses.len() < count {
            let rng = &mut self.rng;
            let mut places = (0..ATTEMPTS)
                .map(|_| bounds.min + Vec2::new(rng.unit(), rng.unit()) * bounds.size());
            let position = places.find(|&place| {
                polygon::contains(&ring, place)
                    && cache.arena().fits(place, self.radius)
                    && taken.claim(place, self.radius)
            });
            let complaint = || {
                format!(
                    "has room for only about {} of {count} robots; enlarge or move it",
                    self.poses.len()
                )
            };
            let position = position.ok_or_else(|| {
                Error::at(format!("robots.{}.start.area", self.name), complaint())
            })?;
            self.push_facing_anywhere(position);
        }
        Ok(())
    }

    fn place_on_grid(&mut self, cache: &ArenaCache, taken: &mut Taken) {
        let (bounds, count) = (cache.arena().bounds(), u64::from(self.group.count));
        let side = (count as f64).sqrt().ceil() as u64;
        let pitch = bounds.size() / side as f64;
        let jitter = (pitch - 3.0 * self.radius).max(Vec2::ZERO);
        for rank in 0..count {
            // The slots left empty are spread evenly.
            let slot = rank * side * side / count;
            let centre = (Vec2::new((slot % side) as f64, (slot / side) as f64) + 0.5) * pitch;
            let offset = (Vec2::new(self.rng.unit(), self.rng.unit()) - 0.5) * jitter;
            let position = bounds.min + centre + offset;
            if cache.arena().fits(position, self.radius) && taken.claim(position, self.radius) {
                self.push_facing_anywhere(position);
            }
        }
    }

    /// One whose point is taken starts at the nearest free spot, after the rest have had theirs.
    fn place_on_lattice(&mut self, shift: f64, cache: &ArenaCache, taken: &mut Taken) {
        let (count, radius, arena) = (self.group.count, self.radius, cache.arena());
        let point = |rank| layout::start(rank, count, shift, arena.bounds());
        let mut claim =
            |place: &Vec2| arena.fits(*place, 1.01 * radius) && taken.claim(*place, radius);
        let exact: Vec<Option<Vec2>> =
            (0..count).map(|rank| Some(point(rank)).filter(&mut claim)).collect();
        for (rank, place) in (0..).zip(exact) {
            let Some(position) =
                place.or_else(|| round_about(point(rank), radius).find(&mut claim))
            else {
                // It is far too crowded here, so the rest start at random.
                return;
            };
            self.poses.push(Pose::new(position, 0.0));
        }
    }

    fn place_rest_at_random(
        &mut self,
        spec: &ArenaSpec,
        cache: &ArenaCache,
        watchers: &[Vec2],
        taken: &mut Taken,
    ) -> Result<()> {
        let (count, radius) = (self.group.count as usize, self.radius);
        if self.poses.len() == count {
            return Ok(());
        }
        let space = cache.free_space(radius)?;
        let beside_first = match (&self.group.start, self.poses.first()) {
            (Start::At(_) | Start::Dock, Some(first)) => space.region_at(first.position),
            _ => None,
        };
        let named = match beside_first {
            Some(number) => vec![number],
            None => indoors::regions_inside(spec, &space, cache.arena(), radius)?,
        };
        let largest = space.regions().first().ok_or_else(|| {
            Error::at(
                format!("robots.{}.body.radius", self.name),
                format!(
                    "is {radius} m, and a robot that size fits nowhere in the arena; \
                     make it smaller, or check the map's resolution"
                ),
            )
        })?;
        let is_hidden =
            |place| watchers.iter().all(|&watcher| !cache.arena().is_clear(watcher, place));
        while self.poses.len() < count {
            let turn = self.poses.len().checked_rem(named.len());
            let region = turn.map_or(largest, |turn| &space.regions()[named[turn]]);
            let middle = layout::middle(cache.arena().bounds(), region.bounds());
            let is_on_its_side = |place: &Vec2| match (&spec.floor, &self.group.start) {
                (Floor::Map(_), Start::Left) => Goal { middle, side: -1.0 }.is_across(*place),
                (Floor::Map(_), Start::Right) => Goal { middle, side: 1.0 }.is_across(*place),
                _ => true,
            };
            // Where nothing is out of sight, any place must do.
            let mut places = (0..ATTEMPTS).filter_map(|attempt| {
                Some(region.sample(&mut self.rng))
                    .filter(is_on_its_side)
                    .filter(|&place| attempt >= ATTEMPTS / 4 || is_hidden(place))
            });
            let Some(position) = places.find(|&place| taken.claim(place, radius)) else {
                return Err(Error::at(
                    format!("robots.{}.count", self.name),
                    format!(
                        "is {count}, but there is room for only about {}; lower it or use a larger arena",
                        self.poses.len()
                    ),
                ));
            };
            self.push_facing_anywhere(position);
        }
        Ok(())
    }

    fn push_facing_anywhere(&mut self, position: Vec2) {
        self.poses.push(Pose::new(position, self.rng.between(-PI, PI)));
    }
}

/// Places near a point, nearest first.
fn round_about(point: Vec2, radius: f64) -> impl Iterator<Item = Vec2> {
    (1..=RINGS).flat_map(move |ring| {
        let turns = (0..6 * ring).map(move |step| f64::from(step) / f64::from(6 * ring));
        turns.map(move |turn| point + angle::direction(TAU * turn) * f64::from(ring) * radius / 4.0)
    })
}

/// The discs placed so far, by grid cell.
struct Taken<'a> {
    objects: &'a [Prop],
    cell: f64,
    discs: BTreeMap<(i64, i64), Vec<(Vec2, f64)>>,
}

impl<'a> Taken<'a> {
    fn new(largest_radius: f64, objects: &'a [Prop]) -> Self {
        Self { objects, cell: 2.0 * largest_radius, discs: BTreeMap::new() }
    }

    /// Takes the place if it is free.
    fn claim(&mut self, centre: Vec2, radius: f64) -> bool {
        self.objects.iter().all(|object| object.solid.distance(centre) >= radius)
            && self.claim_among_robots(centre, radius)
    }

    fn claim_among_robots(&mut self, centre: Vec2, radius: f64) -> bool {
        let [x, y] = (centre / self.cell).floor().to_array().map(|index| index as i64);
        let is_free = (x - 1..=x + 1)
            .flat_map(|column| self.discs.range((column, y - 1)..=(column, y + 1)))
            .flat_map(|(_, discs)| discs)
            .all(|(other, other_radius)| other.distance(centre) >= radius + other_radius);
        if is_free {
            self.discs.entry((x, y)).or_default().push((centre, radius));
        }
        is_free
    }
}
