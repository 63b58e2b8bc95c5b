//! Monte Carlo localisation on board. It has the map, and otherwise only the robot's own readings:
//! odometry, and lidar or else the range rays.

use super::odometry::Odometers;
use super::{
    Fitted, Fitting, LIDAR, ODOMETRY, RANGES, Rangefinders, Scene, Sensor, SensorArray, Sensors,
};
use crate::algorithms::localisation::{Beam, Estimate, FloorModel, MOST_BEAMS, ParticleFilter};
use crate::api::Senses;
use crate::api::functions::{function, maybe};
use crate::base::digest::Digest;
use crate::base::error::{Error, Result};
use crate::base::parameter::{integer, parameters, switch};
use crate::base::random::{Rng, Seed};
use crate::base::sort::inserted;
use crate::robot::{Body, Roster};
use crate::world::geometry::Pose;
use std::collections::BTreeMap;

pub const LOCALISER: Sensor = Sensor {
    name: "localiser",
    summary: "The pose that a particle filter works out from the map, odometry, and lidar or range rays.",
    parameters: Params::DECLARED,
    functions: &[function(
        "estimate()",
        "-> pose?",
        "The localiser's pose. It is `()` in a localisation challenge.",
        |call| maybe(call.sensor(&LOCALISER)?.estimate()),
    )],
    build: |fitting| Ok(Box::new(Localisers::new(fitting)?)),
};

/// The filter updates after this much driving or turning: scans from one spot tell it nothing new.
const UPDATE_DISTANCE: f64 = 0.1;
const UPDATE_TURN: f64 = 0.2;
/// Allows for a particle that is nearly right, on top of the sensor's own noise.
const LEEWAY: f64 = 0.06;

parameters! {
    struct Params {
        /// The most particles. Fewer are kept once they agree.
        particles: u32 = integer(2000, 100, 50_000),
        /// Whether it is told where it starts.
        knows_start: bool = switch(false),
        /// Whether the behaviour gets this estimate in place of the true pose.
        steers: bool = switch(false),
    }
}

#[derive(Clone, Default)]
pub struct Localisers {
    /// By rank. The user may give one to any robot during a run.
    filters: BTreeMap<usize, Localiser>,
    /// Whether the scenario fitted them, and whether the robots steer by them.
    pub are_fitted: bool,
    pub steer: bool,
}

#[derive(Clone)]
pub struct Localiser {
    filter: ParticleFilter,
    /// The odometry at the filter's last update, and now.
    updated_at: Pose,
    odometry: Pose,
    pub updates: u32,
    beams: Vec<Beam>,
    rng: Rng,
}

impl<'a> Senses<'a> {
    /// The pose that the `localiser` has worked out.
    pub fn estimate(&self) -> Option<Pose> {
        Some(self.localiser()?.estimate().pose)
    }

    /// The filter itself, with its particles and how well they fit.
    pub fn localiser(&self) -> Option<&'a Localiser> {
        self.sensor::<Localisers>()?.filters.get(&self.rank)
    }
}

impl Localiser {
    fn new(
        floor: FloorModel,
        particles: u32,
        start: Option<Pose>,
        odometry: Pose,
        mut rng: Rng,
    ) -> Self {
        Self {
            filter: ParticleFilter::new(floor, particles as usize, start, &mut rng),
            updated_at: odometry,
            odometry,
            updates: 0,
            beams: Vec::with_capacity(MOST_BEAMS),
            rng,
        }
    }

    /// The filter's estimate, carried on by odometry since its last update.
    pub fn estimate(&self) -> Estimate {
        Estimate { pose: self.filter.estimate.pose.then(self.moved()), ..self.filter.estimate }
    }

    /// Likewise carried on.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Pose> {
        let moved = self.moved();
        self.filter.particles().iter().map(move |particle| particle.then(moved))
    }

    fn measure(&mut self, odometry: Pose, rays: &Rangefinders, rank: usize) {
        self.odometry = odometry;
        let moved = self.moved();
        if moved.position.length() >= UPDATE_DISTANCE || moved.facing.y.abs() >= UPDATE_TURN {
            self.update(rays, rank);
        }
    }

    fn update(&mut self, rays: &Rangefinders, rank: usize) {
        let beams = rays.beams(rank);
        let stride = beams.len().div_ceil(MOST_BEAMS);
        self.beams.clear();
        self.beams.extend(beams.step_by(stride));
        self.filter.update(self.moved(), &self.beams, LEEWAY + rays.noise(), &mut self.rng);
        self.updated_at = self.odometry;
        self.updates += 1;
    }

    fn moved(&self) -> Pose {
        self.updated_at.seeing(self.odometry)
    }
}

impl Localisers {
    fn new(fitting: &Fitting) -> Result<Self> {
        if !fitting.has(&ODOMETRY) || !(fitting.has(&LIDAR) || fitting.has(&RANGES)) {
            return Err(lacking());
        }
        let Params { particles, knows_start, steers } = Params::read(fitting.settings);
        let floor = FloorModel::new(fitting.map, fitting.radius())?;
        let filter = |(rank, body): (usize, &Body)| {
            let (start, rng) = (knows_start.then_some(body.pose), stream(fitting.seed, rank, 0));
            (rank, Localiser::new(floor.clone(), particles, start, Pose::ORIGIN, rng))
        };
        let filters = inserted(fitting.bodies.iter().enumerate().map(filter));
        Ok(Self { filters, are_fitted: true, steer: steers })
    }
}

impl SensorArray for Localisers {
    fn feel(&mut self, scene: &Scene, _: f64, earlier: Fitted) {
        let Some((odometers, rays)) = earlier.get::<Odometers>().zip(earlier.best_rays()) else {
            return;
        };
        for (rank, ..) in scene.robots() {
            if let Some(localiser) = self.filters.get_mut(&rank) {
                localiser.measure(odometers.reading(rank), rays, rank);
            }
        }
    }

    fn describe(&self, _: usize, _: &Roster) -> Option<String> {
        None
    }

    fn hash(&self, rank: usize, digest: &mut Digest) {
        digest.numbers(
            self.filters
                .get(&rank)
                .into_iter()
                .flat_map(|it| it.estimate().pose.position.to_array()),
        );
    }
}

impl Sensors {
    /// Whether its robots have what a localiser needs.
    pub fn can_localise(&self) -> bool {
        self.has(ODOMETRY.name) && self.fitted().best_rays().is_some()
    }

    /// Gives one robot a fresh localiser that is lost. Each `occasion` scatters differently.
    pub fn scatter(
        &mut self,
        rank: usize,
        particles: u32,
        floor: FloorModel,
        occasion: u32,
    ) -> Result<()> {
        let odometers =
            self.get::<Odometers>().filter(|_| self.can_localise()).ok_or_else(lacking)?;
        let rng = stream(self.seed, rank, occasion);
        let fresh = Localiser::new(floor, particles, None, odometers.reading(rank), rng);
        match self.split_at::<Localisers>() {
            Some((_, localisers)) => drop(localisers.filters.insert(rank, fresh)),
            None => {
                let mut filters = BTreeMap::new();
                filters.insert(rank, fresh);
                self.add(&LOCALISER, Box::new(Localisers { filters, ..Localisers::default() }));
            }
        }
        Ok(())
    }

    /// Makes one robot's localiser use its present readings, though it has not moved.
    pub fn update_localiser(&mut self, rank: usize) -> Result<()> {
        let found = self.split_at::<Localisers>();
        let found =
            found.and_then(|(earlier, all)| all.filters.get_mut(&rank).zip(earlier.best_rays()));
        let (localiser, rays) = found.ok_or_else(|| {
            Error::new("this robot has no localisation particles; scatter some first")
        })?;
        localiser.update(rays, rank);
        Ok(())
    }
}

fn stream(seed: Seed, rank: usize, occasion: u32) -> Rng {
    seed.fork(&format!("particles {occasion}")).stream(rank as u32)
}

fn lacking() -> Error {
    Error::new("a localiser needs odometry, and lidar or ranges; fit them")
}
