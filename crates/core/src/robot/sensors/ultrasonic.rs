//! An ultrasonic sensor, on the front of the rim unless it is put elsewhere: the nearest echo in a wide cone.
//!
//! ```text
//! reading = the nearest echo + N(0, noise), in whole centimetres, or nothing with chance `dropout`
//! ```
//!
//! Objects and robots echo from any side. A wall echoes only where it is met nearly square-on, since
//! the sound glances off it otherwise. Echoes that have bounced twice are left out.

use super::{Drawn, Fitting, HATCH, LAYER, Real, Scene, Sensor, SensorArray};
use crate::api::Senses;
use crate::api::functions::{function, maybe};
use crate::base::digest::Digest;
use crate::base::parameter::{number, parameters};
use crate::base::random::Rng;
use crate::robot::Roster;
use crate::robot::motion::Clearance;
use crate::world::arena::Arena;
use crate::world::geometry::{Pose, Vec2, angle};
use crate::world::sketch::{Shape, Sketch};

pub const ULTRASONIC: Sensor = Sensor {
    name: "ultrasonic",
    summary: "The nearest echo in a wide cone ahead, in whole centimetres from the sensor.",
    parameters: Ultrasonic::DECLARED,
    functions: &[function(
        "echo()",
        "-> number?",
        "The ultrasonic sensor's distance, or `()`.",
        |call| maybe(call.sensor(&ULTRASONIC)?.echo()),
    )],
    build: |fitting| Ok(Box::new(Ultrasonics::new(fitting))),
};

/// Walls are looked for along this many rays on each side of the middle one.
const SIDE_RAYS: i32 = 3;
/// How far away a closed hatch seems, when the sensor hears it.
const HATCH_RANGE: f64 = 0.12;

parameters! {
    pub struct Ultrasonic {
        /// The whole width of the cone.
        cone: f64 = number(30.0, "°", 1.0, 120.0),
        /// How far it hears.
        range: f64 = number(2.54, "m", 0.05, 20.0),
        /// A wall echoes when it is met within this angle of square-on.
        incidence: f64 = number(40.0, "°", 1.0, 90.0),
        /// The standard deviation of a reading.
        noise: f64 = number(0.0, "m", 0.0, 1.0),
        /// The chance that it hears nothing.
        dropout: f64 = number(0.0, "", 0.0, 1.0),
        /// The chance that a worn sensor hears the robot's own closed hatch.
        hatch_echo: f64 = number(0.0, "", 0.0, 1.0),
        /// How far ahead of the centre it is mounted, as a share of the radius. It stays on the body.
        mount_ahead: f64 = number(1.0, "", -1.0, 1.0),
        /// How far left of the centre it is mounted, as a share of the radius.
        mount_left: f64 = number(0.0, "", -1.0, 1.0),
        /// How far it is turned from straight ahead.
        mount_angle: f64 = number(0.0, "rad", -7.0, 7.0),
    }
}

#[derive(Clone, Debug)]
pub struct Ultrasonics {
    pub model: Ultrasonic,
    /// In the robot's frame.
    pub mount: Pose,
    has_hatch: bool,
    streams: Vec<Rng>,
    readings: Vec<Option<f64>>,
}

impl Senses<'_> {
    /// Metres from the `ultrasonic` sensor to the nearest echo that it hears.
    pub fn echo(&self) -> Option<f64> {
        self.sensor::<Ultrasonics>()?.readings[self.rank]
    }
}

impl Ultrasonic {
    /// Its usual place on a robot of this radius: just inside the rim, so that it is never in a wall.
    pub fn place(pose: Pose, radius: f64) -> Pose {
        Pose { position: pose.point_to_world(Vec2::X * (radius - 1e-4)), ..pose }
    }

    /// The nearest echo from a wall, with no noise.
    pub fn wall_echo(&self, ear: Pose, arena: &Arena) -> Option<f64> {
        let least_squareness = libm::cos(self.incidence.to_radians());
        let echo = |ray: i32| {
            let bearing = self.cone.to_radians() / 2.0 * f64::from(ray) / f64::from(SIDE_RAYS);
            let way = ear.facing.rotate(angle::direction(bearing));
            let impact = arena.sweep(ear.position, way * self.range, 1e-6)?;
            (-impact.normal.dot(way) >= least_squareness).then_some(impact.time * self.range)
        };
        (-SIDE_RAYS..=SIDE_RAYS).filter_map(echo).reduce(f64::min)
    }

    fn measure(
        &self,
        id: u32,
        ear: Pose,
        is_hatch_closed: bool,
        scene: &Scene,
        rng: &mut Rng,
    ) -> Option<f64> {
        let robots = scene
            .robot_index
            .near(ear.position, self.range + scene.robot_index.largest_radius())
            .flatten();
        let robots = robots
            .filter(|other| other.id != id && scene.physics.is_none())
            .map(|other| (other.position, other.radius.into()));
        let discs = robots.chain(scene.objects.iter().map(|it| (it.position, it.radius)));
        let hatch = (is_hatch_closed && rng.chance(self.hatch_echo)).then_some(HATCH_RANGE);

        let echoes =
            discs.filter_map(|(centre, radius)| self.disc_echo(ear, centre, radius, scene.arena));
        let solids = scene.solids(id).filter_map(|(_, solid)| {
            let (distance, point) = solid.nearest_in_cone(ear, self.cone.to_radians() / 2.0)?;
            scene.arena.is_clear(ear.position, point).then_some(distance)
        });
        let nearest = echoes
            .chain(solids)
            .chain(self.wall_echo(ear, scene.arena))
            .chain(hatch)
            .reduce(f64::min)?;
        let centimetres = ((nearest + rng.normal(self.noise)) * 100.0).round().max(0.0);
        (nearest <= self.range && !rng.chance(self.dropout)).then_some(centimetres / 100.0)
    }

    fn disc_echo(&self, ear: Pose, centre: Vec2, radius: f64, arena: &Arena) -> Option<f64> {
        let distance = centre.distance(ear.position);
        let half_width = libm::asin((radius / distance).min(1.0));
        let bearing = angle::between(ear.facing, centre - ear.position).abs();
        let is_heard = bearing - half_width <= self.cone.to_radians() / 2.0
            && arena.is_clear(ear.position, centre);
        is_heard.then_some(distance - radius)
    }
}

impl Ultrasonics {
    fn new(fitting: &Fitting) -> Self {
        let model = Ultrasonic::read(fitting.settings);
        let share = Vec2::new(model.mount_ahead, model.mount_left).clamp_length_max(1.0);
        let rim = Ultrasonic::place(Pose::ORIGIN, fitting.radius()).position.x;
        Self {
            model,
            mount: Pose::new(fitting.on_body(share * rim), model.mount_angle),
            has_hatch: fitting.has(&HATCH),
            streams: fitting.streams(),
            readings: vec![None; fitting.count()],
        }
    }
}

impl SensorArray for Ultrasonics {
    fn look(&mut self, scene: &Scene, _: &mut [Clearance]) {
        for (rank, id, body) in scene.robots() {
            let ear = body.pose.then(self.mount);
            let is_hatch_closed = self.has_hatch && scene.commands[rank].closes_hatch;
            self.readings[rank] =
                self.model.measure(id, ear, is_hatch_closed, scene, &mut self.streams[rank]);
        }
    }

    fn describe(&self, rank: usize, _: &Roster) -> Option<String> {
        Some(self.readings[rank].map_or("no echo".into(), |at| format!("{:.0} cm", 100.0 * at)))
    }

    fn draw(&self, rank: usize, Drawn { body, arena, .. }: &Drawn, sketch: &mut Sketch) {
        if let Some(range) = self.readings[rank] {
            let (ear, cone) = (body.pose.then(self.mount), self.model.cone.to_radians());
            let arc = (-4..=4).map(|step| {
                let way = ear.facing.rotate(angle::direction(cone * f64::from(step) / 8.0));
                ear.position + way * arena.ray(ear.position, way, range)
            });
            sketch.add(LAYER, Shape::Outline([ear.position].into_iter().chain(arc).collect()));
        }
    }

    fn hash(&self, rank: usize, digest: &mut Digest) {
        digest.numbers(self.readings[rank]);
    }

    fn overrule(&mut self, rank: usize, real: &Real) {
        if real.has(ULTRASONIC.name) {
            self.readings[rank] = real.telemetry.echo;
        }
    }
}
