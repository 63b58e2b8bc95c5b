//! A whole hunt: search, and on a sighting scan, approach, catch and check; then go home.

use super::platform::{Leg, Platform};
use super::steps::{Approach, Catch, Caught, Check, GoHome, Params, Scan, Sighting};
use crate::api::behaviour::{Behaviour, BuiltIn, Command, Dice, Senses, Setup};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::world::geometry::{Vec2, polygon};
use crate::world::sketch::{Ink, Layer, Shape, Sketch};
use std::task::Poll::{Pending, Ready};

pub const SCAN: Layer = Layer { name: "scan", ink: Ink::Target };
pub const RECKONING: Layer = Layer { name: "where it thinks it is", ink: Ink::Belief };
pub const PLAN: Layer = Layer { name: "plan", ink: Ink::Plan };

/// It scans for one sighting at most this many times.
const SCANS: u32 = 5;
/// The rings of the polar plot are this far apart.
const RING: f64 = 0.2;

/// A way to go about the arena.
pub trait Search: Clone + Send + Sync + 'static {
    /// The search of the robot with this rank, and the place that it calls its start.
    fn new(setup: &Setup, rank: usize) -> Result<(Self, Vec2)>;

    fn step(&mut self, platform: &mut Platform, params: &Params) -> Lead;

    /// Takes up the search again after a sighting that was no ball.
    fn resume(&mut self, platform: &Platform, was_wall: bool);

    /// The places to pass on the way home. With none, it goes by the axes.
    fn way_home(&self, _rig: &Platform) -> Vec<Vec2> {
        Vec::new()
    }

    /// Takes the parameters of a search that has not begun, if it has any of its own.
    fn adopt(&mut self, _fresh: Self) {}

    fn activity(&self) -> &'static str;

    fn draw(&self, _sketch: &mut Sketch) {}
}

pub enum Lead {
    None,
    /// There may be something ahead.
    Scan,
    /// There is something, and its direction is known.
    Approach(Sighting),
    Exhausted,
}

#[derive(Clone, Debug)]
pub struct Hunt<S> {
    search: S,
    params: Params,
    step: Step,
    /// How many there have been since it was last searching.
    scans: u32,
    /// The last, kept to be drawn.
    scan: Option<Scan>,
}

#[derive(Clone, Debug)]
enum Step {
    Search,
    Scan,
    Face(Leg),
    Approach(Approach),
    Catch(Catch),
    Check(Check),
    BackOff(Leg),
    GoHome(GoHome),
    Done,
}

impl<S: Search> Hunt<S> {
    pub fn new(search: S, params: Params) -> Self {
        Self { search, params, step: Step::Search, scans: 0, scan: None }
    }

    pub fn adopt(&mut self, fresh: Self) {
        self.params = fresh.params;
        self.search.adopt(fresh.search);
    }

    pub fn is_over(&self) -> bool {
        matches!(self.step, Step::Done)
    }

    pub fn step(&mut self, platform: &mut Platform, rng: &mut Rng) {
        if let Some(next) = self.next_step(platform, rng) {
            self.step = next;
        }
    }

    pub fn activity(&self) -> &'static str {
        match self.step {
            Step::Search => self.search.activity(),
            Step::Scan | Step::Face(_) => "scanning",
            Step::Approach(_) => "approaching a sighting",
            Step::Catch(_) => "catching",
            Step::Check(_) => "checking the hatch",
            Step::BackOff(_) => "backing off after a miss",
            Step::GoHome(_) => "going home",
            Step::Done => "done",
        }
    }

    pub fn draw(&self, platform: &Platform, sketch: &mut Sketch) {
        self.search.draw(sketch);
        if let Some(scan) = &self.scan {
            let radius = platform.pilot.chassis.radius;
            let (centre, echoes) = scan.plot(radius);
            draw_plot(sketch, centre, radius, self.params.sighting, echoes);
        }
    }

    fn next_step(&mut self, platform: &mut Platform, rng: &mut Rng) -> Option<Step> {
        let params = self.params;
        Some(match &mut self.step {
            Step::Search => match self.search.step(platform, &params) {
                Lead::None => return None,
                Lead::Scan => self.scan_again(platform),
                Lead::Approach(sighting) => Step::Approach(Approach::new(platform, sighting)),
                Lead::Exhausted => self.go_home(platform),
            },
            Step::Scan => match self.scan.as_mut()?.step(platform) {
                Pending => return None,
                Ready(Some(seen)) if seen.range <= params.sighting + 0.05 => {
                    if seen.is_at_edge && self.scans < SCANS {
                        Step::Face(platform.leg(seen.direction, 0.0))
                    } else {
                        Step::Approach(Approach::new(platform, seen))
                    }
                }
                Ready(_) => self.resume(platform, false),
            },
            Step::Face(leg) | Step::BackOff(leg) => {
                let is_over = platform.drive(leg) || (leg.is_aimed && platform.bump.is_some());
                is_over.then(|| self.scan_again(platform))?
            }
            Step::Approach(approach) => match approach.step(platform, &params) {
                Pending => return None,
                Ready(true) => Step::Catch(Catch::new(platform, &params)),
                Ready(false) => self.scan_again(platform),
            },
            Step::Catch(catch) => match catch.step(platform, &params) {
                Pending => return None,
                Ready(Caught::Wall) => self.resume(platform, true),
                Ready(Caught::Something) => Step::Check(Check::default()),
            },
            // A real robot's readings come late, so it may see the wall only once it has stopped.
            Step::Check(_) if platform.sees_wall => {
                platform.command.closes_hatch = false;
                self.resume(platform, true)
            }
            Step::Check(check) => match check.step(platform, &params) {
                Pending => return None,
                Ready(true) => self.go_home(platform),
                Ready(false) => {
                    platform.command.closes_hatch = false;
                    Step::BackOff(platform.leg_ahead(-params.catch_advance))
                }
            },
            Step::GoHome(way) => way.step(platform, rng).then_some(Step::Done)?,
            Step::Done => return None,
        })
    }

    fn scan_again(&mut self, platform: &Platform) -> Step {
        if self.scans >= SCANS {
            return self.resume(platform, false);
        }
        self.scans += 1;
        self.scan =
            Some(Scan::new(platform, self.params.scan_steps, self.params.scan_step.to_radians()));
        Step::Scan
    }

    fn resume(&mut self, platform: &Platform, was_wall: bool) -> Step {
        self.scans = 0;
        self.search.resume(platform, was_wall);
        Step::Search
    }

    fn go_home(&self, platform: &Platform) -> Step {
        Step::GoHome(GoHome::new(platform, self.search.way_home(platform)))
    }
}

/// A polar plot: rings of range out to `reach`, and a ray to each echo.
pub fn draw_plot(
    sketch: &mut Sketch,
    centre: Vec2,
    radius: f64,
    reach: f64,
    echoes: impl Iterator<Item = Vec2>,
) {
    let rings = (1..).map(|ring| RING * f64::from(ring)).take_while(|&range| range <= reach + 1e-9);
    for ring in rings.map(|range| polygon::circle(centre, radius + range)) {
        sketch.line(PLAN, ring.iter().chain(ring.first()).copied());
    }
    let echoes: Vec<Vec2> = echoes.collect();
    sketch.add(SCAN, Shape::Outline([&[centre], &echoes[..]].concat()));
    sketch.add(SCAN, Shape::Specks(echoes));
}

pub fn draw_reckoning(platform: &Platform, sketch: &mut Sketch) {
    sketch.add(
        RECKONING,
        Shape::Zone(polygon::circle(platform.pose.position, 1.15 * platform.pilot.chassis.radius)),
    );
    sketch.line(RECKONING, [platform.pose.position, platform.ahead(0.04)]);
}

/// A robot that hunts alone.
#[derive(Clone, Debug)]
pub struct Hunter<S> {
    platform: Platform,
    hunt: Hunt<S>,
}

impl<S: Search> BuiltIn for Hunter<S> {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let robot = |rank| {
            let (search, start) = S::new(setup, rank)?;
            Ok(Self {
                platform: Platform::new(setup, start),
                hunt: Hunt::new(search, Params::read(setup.params)),
            })
        };
        (0..setup.ids.len()).map(robot).collect()
    }
}

impl<S: Search> Behaviour for Hunter<S> {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        self.platform.sense(senses);
        self.hunt.step(&mut self.platform, rng);
        Command { done: self.hunt.is_over(), ..self.platform.command }
    }

    fn adopt(&mut self, fresh: Self) {
        self.hunt.adopt(fresh.hunt);
    }

    fn activity(&self) -> &'static str {
        if self.hunt.is_over() { self.platform.last_words() } else { self.hunt.activity() }
    }

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![(
            "Reckons",
            format!("{:.2} m from home", self.platform.pose.position.distance(self.platform.home)),
        )]
    }

    fn draw(&self, sketch: &mut Sketch) {
        self.hunt.draw(&self.platform, sketch);
        draw_reckoning(&self.platform, sketch);
    }
}
