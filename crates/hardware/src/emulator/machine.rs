//! An emulated robot's wheels and senses, on a floor that only it is on.

use crate::make::Make;
use crate::reckoning::Wheels;
use botyard_core::api::behaviour::Command;
use botyard_core::base::error::Result;
use botyard_core::base::random::Rng;
use botyard_core::robot::{Body, Twist};
use botyard_core::world::geometry::{Pose, Vec2, angle};
use botyard_core::{Scenario, Senses, Simulation};
use std::f64::consts::{FRAC_PI_2, PI};

/// Metres for each degree of a LEGO wheel.
pub const DEGREE: f64 = PI * 0.056 / 360.0;
/// Seconds in which a motor makes up most of a change in speed.
const INERTIA: f64 = 0.04;
/// A bumper stays pressed until the robot is this many metres from where it hit.
const BUMPER_TRAVEL: f64 = 0.003;
/// Something within this angle of straight ahead presses both sides of it.
const HEAD_ON: f64 = 0.35;
/// In units of a make's wear: the most that a wheel slips on a patch of floor, and what each m/s²
/// adds. For most makes that is 1%, and 2%.
const SLIP: (f64, f64) = (5.0, 10.0);
/// Metres across a patch of floor with one grip.
const PATCH: f64 = 0.05;
/// Seconds at top speed that empty the battery.
const ENDURANCE: f64 = 2_400.0;
/// The shares of its voltage that the battery loses by being empty, and under full load.
const SAG: (f64, f64) = (0.2, 0.08);
/// What the motors could do at full voltage, as a share of the top speed.
const HEADROOM: f64 = 1.12;

pub struct Machine {
    /// The speeds that the firmware wants, and how far it thinks that each wheel has rolled.
    pub wanted: Wheels,
    pub travel: Wheels,
    /// What that adds up to.
    pub odometry: Pose,
    pub closes_hatch: bool,
    /// Picked up, and not yet reported.
    pub grains: u32,
    speeds: Wheels,
    sizes: Wheels,
    make: Make,
    /// Each wheel's slip on this patch of floor, and the metres that are left of the patch.
    patch: (Wheels, f64),
    /// The share that is left.
    pub charge: f64,
    rng: Rng,
    /// With its id there. Until it is put down, its wheels turn in the air.
    pub(crate) world: Option<(Simulation, u32)>,
    /// Where it last hit something, and the direction of that.
    contact: Option<(Vec2, Vec2)>,
}

impl Machine {
    pub(super) fn new(make: Make, mut rng: Rng) -> Self {
        let wear = make.wear;
        Self {
            wanted: Wheels::ZERO,
            travel: Wheels::ZERO,
            odometry: Pose::ORIGIN,
            closes_hatch: false,
            grains: 0,
            speeds: Wheels::ZERO,
            sizes: Wheels::from([(); 2].map(|()| 1.0 + rng.between(-wear, wear))),
            make,
            patch: Default::default(),
            charge: 0.9,
            rng,
            world: None,
            contact: None,
        }
    }

    pub(super) fn place(&mut self, scenario: &Scenario, id: u32) -> Result<()> {
        (self.world, self.contact) = (Some((Simulation::alone(scenario, id)?, id)), None);
        Ok(())
    }

    pub(super) fn run(&mut self, seconds: f64) {
        let fastest = Wheels::splat(HEADROOM * self.voltage() * self.make.top_speed);
        let acceleration =
            (self.wanted.clamp(-fastest, fastest) - self.speeds) / (seconds + INERTIA);
        self.speeds += acceleration * seconds;
        self.charge = (self.charge - self.load() * seconds / ENDURANCE).max(0.0);
        if self.wanted == Wheels::ZERO && self.speeds.abs().max_element() < 1e-5 {
            self.speeds = Wheels::ZERO;
        }
        let grip = self.sizes * (1.0 - self.slip(acceleration, seconds));
        let mut motion = self.twist(self.speeds * grip);
        if let Some((world, id)) = &mut self.world {
            let command = Command::moving(motion).hatch(self.closes_hatch);
            world.operate(*id, command, seconds);
            let body = world.bodies()[*id as usize];
            motion = body.velocity;
            self.grains += world.readings(*id).dirt();
            let here = body.pose.position;
            self.contact.take_if(|contact| contact.0.distance(here) > BUMPER_TRAVEL);
            self.contact = body.contact.map(|toward| (here, toward)).or(self.contact);
        }
        // Wheels that push on a wall stall.
        let wheels = motion.linear.x + Wheels::new(-0.5, 0.5) * motion.turn * self.make.track;
        self.travel += wheels / grip * seconds;
        self.odometry = self.twist(wheels / grip).carry(self.odometry, seconds);
    }

    /// The share of each wheel's speed that the robot does not get. Its encoder counts all of it.
    fn slip(&mut self, acceleration: Wheels, seconds: f64) -> Wheels {
        self.patch.1 -= self.speeds.abs().max_element() * seconds;
        if self.patch.1 <= 0.0 {
            self.patch = (Wheels::from([(); 2].map(|()| self.rng.between(0.0, SLIP.0))), PATCH);
        }
        // A wheel that brakes skids, and so goes further than it turns.
        self.make.wear * (self.patch.0 + SLIP.1 * acceleration * self.speeds.signum())
    }

    fn load(&self) -> f64 {
        self.speeds.abs().element_sum() / 2.0 / self.make.top_speed
    }

    /// The battery's, as a share of a full one's at rest.
    pub fn voltage(&self) -> f64 {
        1.0 - SAG.0 * (1.0 - self.charge) - SAG.1 * self.load()
    }

    pub fn percent(&self) -> u8 {
        (100.0 * self.charge).round() as u8
    }

    /// The bearing of what presses on its front half.
    pub fn touch(&self) -> Option<f64> {
        let bearing = angle::between(self.body()?.pose.facing, self.contact?.1);
        (bearing.abs() < FRAC_PI_2).then_some(bearing)
    }

    /// The left switch, and the right.
    pub fn bumper(&self) -> [bool; 2] {
        self.touch().map_or([false; 2], |bearing| [bearing > -HEAD_ON, bearing < HEAD_ON])
    }

    /// Metres from its rim to the wall at this bearing, up to one.
    pub fn gap(&self, bearing: f64) -> f64 {
        self.world.as_ref().zip(self.body()).map_or(1.0, |((world, _), body)| {
            let way = body.pose.facing.rotate(angle::direction(bearing));
            world.arena().ray(body.pose.position, way, body.radius + 1.0) - body.radius
        })
    }

    pub fn echo(&self) -> Option<f64> {
        self.readings().echo()
    }

    pub fn sees_wall(&self) -> bool {
        self.readings().sees_wall()
    }

    pub fn compass(&self) -> f64 {
        self.readings().compass().unwrap_or_else(|| self.body().map_or(0.0, |it| it.pose.heading()))
    }

    /// Its pose from the arena's centre, if the arena fits on a square mat of this side.
    pub fn pose_on_mat(&self, side: f64) -> Option<Pose> {
        let (bounds, pose) = (self.world.as_ref()?.0.arena().bounds(), self.body()?.pose);
        let position = pose.position - bounds.centre();
        (bounds.size().max_element() <= side).then_some(Pose { position, ..pose })
    }

    pub(crate) fn body(&self) -> Option<&Body> {
        self.world.as_ref().map(|(world, id)| &world.bodies()[*id as usize])
    }

    fn readings(&self) -> Senses<'_> {
        self.world.as_ref().map(|(world, id)| world.readings(*id)).unwrap_or_default()
    }

    fn twist(&self, wheels: Wheels) -> Twist {
        Twist::new(wheels.element_sum() / 2.0, (wheels.y - wheels.x) / self.make.track)
    }
}
