//! Finds crates by ultrasound, gets behind each, and pushes it to where the robot started.

use super::navigator::{Navigator, OBSTACLES};
use super::sweep::Sweep;
use crate::api::behaviour::{Behaviour, BuiltIn, Declaration, Dice, Setup, controllers};
use crate::api::{Command, Senses};
use crate::base::error::Result;
use crate::base::parameter::{number, parameters};
use crate::robot::sensors::{BUMPER, ENCODERS, GYRO, ULTRASONIC};
use crate::robot::{Role, Twist};
use crate::world::geometry::{Vec2, angle};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::f64::consts::{PI, TAU};

pub const DECLARATION: Declaration = Declaration {
    name: "push-home",
    title: "Push crates home",
    summary: "Finds crates by ultrasound, and pushes each to where it started.",
    made_for: Some((super::task::NAME, Role::PLAIN)),
    needs: &[&ULTRASONIC, &BUMPER, &ENCODERS, &GYRO],
    knows: &[],
    parameters: Params::DECLARED,
    layers: &[OBSTACLES, CRATES],
    build: controllers::<PushHome>,
};

const CRATES: Layer = Layer { name: "crates it has heard", ink: Ink::Target };

/// In rad/s: slow enough to place an edge well, and gentle enough not to lose the crate.
const SWEEP_RATE: f64 = 1.3;
const PUSHING_TURN: f64 = 0.45;
/// It looks this far to either side of where it expects the crate, in radians.
const GLANCE: f64 = 1.0;
/// How far behind a crate it lines up, in its own radii.
const RUN_UP: f64 = 2.8;
/// Seconds after which any step has plainly gone wrong.
const PATIENCE: f64 = 25.0;

parameters! {
    struct Params {
        /// About half a crate's width.
        crate_radius: f64 = number(0.045, "m", 0.01, 1.0),
        /// Crates this near to its start are home already.
        home: f64 = number(0.4, "m", 0.05, 10.0),
    }
}

#[derive(Clone)]
struct PushHome {
    params: Params,
    navigator: Navigator,
    crates: Vec<Vec2>,
    step: Step,
    /// When that began.
    since: f64,
}

#[derive(Clone)]
enum Step {
    /// Turning left until the gyro reads this. With a crate in mind, it is only a glance.
    Scanning {
        until: f64,
        sweep: Sweep,
        expected: Option<Vec2>,
    },
    GettingBehind(Vec2),
    /// Turning to where a glance at this crate begins.
    Readying(Vec2),
    Aiming(Vec2),
    Approaching(Vec2),
    /// With the last time that it felt the crate.
    Pushing(f64),
    BackingOff,
    /// To this place, for a new view.
    Roaming(Vec2),
}

impl BuiltIn for PushHome {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (params, navigator) = (Params::read(setup.params), Navigator::new(setup)?);
        let first =
            Self { params, navigator, crates: Vec::new(), step: look_round(0.0), since: 0.0 };
        Ok(vec![first; setup.ids.len()])
    }
}

impl Behaviour for PushHome {
    const USES_COMPASS_AXES: bool = false;

    fn step(&mut self, senses: &Senses, dice: &mut Dice) -> Command {
        self.navigator.reckon(senses);
        let is_overdue = senses.time() - self.since > PATIENCE;
        let outcome = if is_overdue { Err(Step::BackingOff) } else { self.carry_on(senses, dice) };
        Command::moving(outcome.unwrap_or_else(|next| {
            (self.step, self.since) = (next, senses.time());
            if matches!(self.step, Step::Pushing(_)) { self.push() } else { Twist::STOP }
        }))
    }

    fn activity(&self) -> &'static str {
        match self.step {
            Step::Scanning { expected: None, .. } => "listening for crates",
            Step::GettingBehind(_) => "getting behind a crate",
            Step::Readying(_) | Step::Scanning { .. } | Step::Aiming(_) | Step::Approaching(_) => {
                "lining up"
            }
            Step::Pushing(_) => "pushing a crate home",
            Step::BackingOff => "backing off",
            Step::Roaming(_) => "going to listen elsewhere",
        }
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        self.navigator.draw(sketch);
        sketch.add(CRATES, Shape::Rings(self.crates.clone()));
    }
}

impl PushHome {
    /// The motion for this tick, or else the next step. Home is the origin.
    fn carry_on(&mut self, senses: &Senses, dice: &mut Dice) -> std::result::Result<Twist, Step> {
        let (pose, pilot, radius) =
            (self.navigator.pose, self.navigator.pilot, self.navigator.radius());
        let (time, gyro) = (senses.time(), senses.gyro().unwrap_or_default());
        let bearing = |place: Vec2| angle::of(pose.point_to_local(place));
        let turn = |by: f64, next: Step| match by.abs() < 0.02 {
            true => Err(next),
            false => Ok(Twist::new(0.0, pilot.turn_rate_for(by))),
        };
        let is_stalled = senses.bump().is_some() && !senses.is_pushing();
        match self.step {
            Step::Scanning { .. } if is_stalled => Err(self.roam(dice)),
            Step::Scanning { until, ref mut sweep, expected } => {
                sweep.add(pose.then(self.navigator.ear), senses.echo());
                if gyro < until {
                    return Ok(Twist::new(0.0, SWEEP_RATE));
                }
                let heard = sweep.objects(self.navigator.half_cone, self.params.crate_radius);
                Err(match expected {
                    Some(place) => self.confirm(place, &heard).unwrap_or_else(|| look_round(gyro)),
                    None => self.choose(heard).unwrap_or_else(|| self.roam(dice)),
                })
            }
            Step::GettingBehind(place) => {
                let behind = place + place.normalize_or(Vec2::X) * RUN_UP * radius;
                match pose.position.distance(behind) < 0.3 * radius {
                    true => Err(Step::Readying(place)),
                    false => Ok(self.navigator.head_for(behind, senses)),
                }
            }
            Step::Readying(place) => {
                let (until, sweep) = (gyro + 2.0 * GLANCE, Sweep::default());
                turn(
                    angle::wrap(bearing(place) - GLANCE),
                    Step::Scanning { until, sweep, expected: Some(place) },
                )
            }
            Step::Aiming(place) => turn(bearing(place), Step::Approaching(place)),
            Step::Approaching(_) if senses.bump_ahead().is_some() => Err(Step::Pushing(time)),
            Step::Approaching(place) if bearing(place).abs() > PI / 2.0 => Err(Step::BackingOff),
            Step::Approaching(_) => Ok(Twist::new(0.6 * pilot.chassis.speed, 0.0)),
            Step::Pushing(ref mut felt) => {
                if senses.is_pushing() {
                    *felt = time;
                }
                let is_home = pose.point_to_local(Vec2::ZERO).x < radius + self.params.crate_radius;
                if is_home || time - *felt > 0.5 { Err(Step::BackingOff) } else { Ok(self.push()) }
            }
            Step::BackingOff if (time - self.since) * pilot.chassis.speed > 2.0 * radius => {
                Err(look_round(gyro))
            }
            Step::BackingOff => Ok(Twist::new(-pilot.chassis.speed, 0.0)),
            Step::Roaming(place)
                if pose.position.distance(place) < radius || time - self.since > 6.0 =>
            {
                Err(look_round(gyro))
            }
            Step::Roaming(place) => Ok(self.navigator.head_for(place, senses)),
        }
    }

    fn push(&self) -> Twist {
        let error = angle::of(self.navigator.pose.point_to_local(Vec2::ZERO));
        Twist::new(
            0.8 * self.navigator.pilot.chassis.speed,
            (2.0 * error).clamp(-PUSHING_TURN, PUSHING_TURN),
        )
    }

    /// The crate that is nearest to home has no other in its way.
    fn choose(&mut self, heard: Vec<Vec2>) -> Option<Step> {
        self.navigator.forget();
        for &place in &heard {
            angle::all_round(6)
                .for_each(|it| self.navigator.remember(place + it * self.params.crate_radius));
        }
        self.crates = heard.into_iter().filter(|place| place.length() > self.params.home).collect();
        let nearest = self.crates.iter().min_by(|a, b| a.length().total_cmp(&b.length()));
        nearest.copied().map(Step::GettingBehind)
    }

    /// From close by, it hears much better where the crate is.
    fn confirm(&mut self, expected: Vec2, heard: &[Vec2]) -> Option<Step> {
        let here = self.navigator.pose.position;
        let place = *heard.iter().min_by_key(|it| it.distance(expected).to_bits())?;
        let is_in_line = angle::between(place - here, -place).abs() < 0.5;
        self.crates = vec![place];
        (place.distance(expected) < RUN_UP * self.navigator.radius()).then_some(if is_in_line {
            Step::Aiming(place)
        } else {
            Step::GettingBehind(place)
        })
    }

    /// It faced the open floor when it started.
    fn roam(&self, dice: &mut Dice) -> Step {
        Step::Roaming(
            angle::direction(dice.between(-0.5, 0.5)) * self.params.home * dice.between(1.5, 4.0),
        )
    }
}

/// A little over a whole turn, so that nothing is cut in two.
fn look_round(gyro: f64) -> Step {
    Step::Scanning { until: gyro + TAU + 0.4, sweep: Sweep::default(), expected: None }
}
