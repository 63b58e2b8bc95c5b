//! Drives a planned round and then home, through traffic and past whatever the plan did not know.

use super::traffic::{Beacon, Traffic, Urgency, stopping_point};
use crate::algorithms::coverage_planning::{Job, Round, Site, Stop};
use crate::algorithms::path_following::{Course, Pilot, Waypoint};
use crate::api::behaviour::{Command, Senses};
use crate::base::random::Rng;
use crate::robot::Twist;
use crate::world::geometry::{Pose, Vec2, angle};
use crate::world::sketch::{Ink, Layer, Sketch};

pub const PLAN: Layer = Layer { name: "plan", ink: Ink::Plan };
pub const TARGET: Layer = Layer { name: "next waypoint", ink: Ink::Target };

/// This many setbacks in a row are taken for grazes, and the robot edges past.
const GRAZES: u32 = 5;
/// The robot waits for as long as it takes to turn about and drive this many radii.
const PATIENCE: f64 = 25.0;
/// Beside something, it moves only once its turn has slowed to this share of its top rate.
const AIMED: f64 = 0.1;
/// It stays where it is once it has set out for its dock this many times and not got there, or has
/// got there and been moved off this many times.
const HOMINGS: u32 = 40;
/// Work that is too far from the dock is passed over in strides of this many radii, and growing.
const STRIDE: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct Driver {
    pilot: Pilot,
    site: Site,
    id: u32,
    dock: Vec2,
    round: Round,
    /// Stretches that something was standing on. Each gets one more try at the end.
    postponed: Vec<Course>,
    is_retrying: bool,
    /// Once it has swept, how many times it has set out since it was last at its dock.
    homings: Option<u32>,
    times_docked: u32,
    /// Bumps and fruitless waits since the robot last got clear, and where they began.
    setbacks: (u32, Vec2),
    /// Seconds for which it has got nowhere, and how far along its round it was before those.
    held_up: (f64, Vec2),
    cornered_until: f64,
    is_waiting: bool,
    /// How far along its round it was when it last came back from charging.
    resumed_at: Option<(usize, Vec2)>,
    has_left_far_floor: bool,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    OnCourse,
    /// Easing round something that it has grazed, back onto its course.
    Edging(Course),
    /// Getting out of another robot's way, or away from what it cannot edge past.
    Aside {
        step: Course,
        until: f64,
    },
    /// Going back to where it left its course.
    Rejoining(Course),
    Docked,
}

impl Driver {
    pub fn new(pilot: Pilot, site: Site, id: u32, dock: Vec2, round: Round) -> Self {
        let here = round.course.reached();
        Self {
            pilot,
            site,
            id,
            dock,
            round,
            postponed: Vec::new(),
            is_retrying: false,
            homings: None,
            times_docked: 0,
            setbacks: (0, here),
            held_up: (0.0, here),
            cornered_until: 0.0,
            is_waiting: false,
            resumed_at: None,
            has_left_far_floor: false,
            state: State::OnCourse,
        }
    }

    /// Whether nothing is left but to go home.
    pub fn has_swept(&self) -> bool {
        self.homings.is_some()
    }

    /// Whether it keeps running into something that the plan did not know, `more` times beyond a graze.
    pub fn is_shut_out(&self, more: u32) -> bool {
        self.setbacks.0 >= GRAZES + more
    }

    /// Whether it has passed over work that its battery would not take it to.
    pub fn has_left_far_floor(&self) -> bool {
        self.has_left_far_floor
    }

    /// The floor that it drives on, while it still has work there.
    pub fn work_site(&self) -> Option<Site> {
        (!self.has_swept()).then(|| self.site.clone())
    }

    /// Sets out again after charging, for the next place on its round that is not too far.
    pub fn resume(&mut self, pose: Pose, is_too_far: impl Fn(&Site, Vec2) -> bool) {
        self.site = self.site.clone().keeping_wide();
        let place = |course: &Course| (course.ahead().len(), course.reached());
        // A whole charge that got it no farther would do no better a second time.
        let mut is_fruitless = self.resumed_at == Some(place(&self.round.course));
        let mut stride = STRIDE * self.site.radius;
        while !self.round.course.ahead().is_empty()
            && (std::mem::take(&mut is_fruitless)
                || is_too_far(&self.site, self.round.course.reached()))
        {
            self.round.course.skip(stride);
            (self.has_left_far_floor, stride) = (true, stride * 1.02);
        }
        self.resumed_at = Some(place(&self.round.course));
        self.held_up = (0.0, self.round.course.reached());
        self.rejoin(pose);
    }

    pub fn step(&mut self, pose: Pose, senses: &Senses, rng: &mut Rng) -> Command {
        let (time, radio) = (senses.time(), senses.packets());
        let traffic = Traffic { own: self.beacon(pose, time), radio };
        self.note_headway();
        if let Some(bearing) = senses.bump() {
            self.recover(pose, bearing, time, rng);
        } else if self.held_up.0 > self.patience() {
            self.set_back(GRAZES + 1);
            self.put_off();
            self.held_up = (0.0, self.round.course.reached());
            self.rejoin(pose);
        } else if traffic.is_in_the_way() {
            self.give_way(&traffic, time);
        }

        let ahead = stopping_point(self.pilot, self.course());
        self.is_waiting = match self.state {
            State::Aside { .. } => !traffic.is_clear_to(ahead),
            State::Docked | State::Edging(_) => false,
            State::OnCourse | State::Rejoining(_) => traffic.must_wait_before(ahead),
        };
        let mut motion = self.steer(pose, time);
        let is_beside = matches!(self.state, State::Edging(_) | State::Aside { .. });
        let is_turning = is_beside && motion.turn.abs() > AIMED * self.pilot.chassis.turn_rate;
        if self.is_waiting || is_turning {
            motion.linear = Vec2::ZERO;
        }
        let done = matches!(self.state, State::Docked);
        Command { done, transmit: Some(traffic.own.encode()), ..Command::moving(motion) }
    }

    pub fn activity(&self) -> &'static str {
        match (&self.state, self.round.job()) {
            _ if self.is_waiting => "waiting for another cleaner",
            (State::Docked, _) => "done",
            (State::Edging(_), _) => "edging past something",
            (State::Aside { .. }, _) => "giving way",
            (State::Rejoining(_), _) => "returning to its course",
            (_, Some(Job::Homing)) => "returning to the dock",
            _ if self.is_retrying => "going back for what it missed",
            (_, Some(Job::Wall)) => "following the wall",
            (_, Some(Job::Lane)) => "sweeping lanes",
            _ => "moving on",
        }
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        sketch.line(PLAN, self.round.course.points());
        sketch.dots(TARGET, self.course().ahead().first().map(|waypoint| waypoint.position));
    }

    /// The course that it is on just now.
    fn course(&self) -> &Course {
        match &self.state {
            State::OnCourse | State::Docked => &self.round.course,
            State::Edging(way) | State::Aside { step: way, .. } | State::Rejoining(way) => way,
        }
    }

    fn beacon(&self, pose: Pose, time: f64) -> Beacon {
        let urgency = match self.state {
            State::Docked => Urgency::DOCKED,
            _ if time < self.cornered_until => Urgency::CORNERED,
            _ if self.has_swept() => Urgency::homing(self.times_docked),
            _ => Urgency::WORKING,
        };
        Beacon::new(self.id, urgency, self.pilot, pose.position, self.course())
    }

    fn patience(&self) -> f64 {
        self.pilot.seconds_for(PATIENCE * self.site.radius)
    }

    fn note_headway(&mut self) {
        let (reached, radius) = (self.round.course.reached(), self.site.radius);
        match self.state {
            State::Docked => self.held_up = (0.0, reached),
            State::OnCourse if reached.distance(self.held_up.1) > radius / 4.0 => {
                self.held_up = (0.0, reached)
            }
            // A long way back is no hold-up.
            State::Rejoining(_) if !self.is_waiting => {}
            _ => self.held_up.0 += self.pilot.tick,
        }
        if matches!(self.state, State::OnCourse) && reached.distance(self.setbacks.1) > radius {
            self.setbacks.0 = 0;
        }
    }

    fn steer(&mut self, pose: Pose, time: f64) -> Twist {
        // It has been carried off, or driven off by hand.
        let is_astray = pose.position.distance(self.course().reached())
            > self.site.radius + self.pilot.braking_distance();
        let motion = match &mut self.state {
            State::Docked => return Twist::STOP,
            _ if is_astray => None,
            State::OnCourse => self.pilot.steer(&mut self.round.course, pose),
            State::Aside { until, .. } if time >= *until => None,
            State::Edging(way) | State::Aside { step: way, .. } | State::Rejoining(way) => {
                self.pilot.steer(way, pose)
            }
        };
        match (motion, &self.state) {
            (Some(_), _) => {}
            (None, State::Rejoining(_) | State::Edging(_)) if !is_astray => {
                self.state = State::OnCourse
            }
            (None, _) => self.rejoin(pose),
        }
        motion.unwrap_or_default()
    }

    fn give_way(&mut self, traffic: &Traffic, time: f64) {
        if matches!(self.state, State::Aside { .. }) && !self.is_waiting {
            return;
        }
        let Some(position) = traffic.refuge(&self.site) else {
            self.cornered_until = time + self.patience() / 4.0;
            return;
        };
        let here = traffic.own.position();
        let step = Course::new(here, vec![Waypoint { position, slack: self.site.wall_gap() }]);
        let until = time + 2.0 * self.pilot.seconds_for(here.distance(position));
        self.state = State::Aside { step, until };
    }

    /// A first bump may be a graze, and a few millimetres mend that. More mean that something is
    /// in the way: step aside, and put off twice as much of the round each time, so that even what
    /// never moves cannot hold the robot for ever.
    fn recover(&mut self, pose: Pose, bearing: f64, time: f64, rng: &mut Rng) {
        let is_pushing = bearing.abs() < std::f64::consts::FRAC_PI_2 + 0.1;
        match &mut self.state {
            State::Aside { until, .. } if is_pushing => return *until = time,
            State::Docked => return,
            _ if !is_pushing => return,
            _ => {}
        }
        self.set_back(1);
        if self.setbacks.0 <= GRAZES && matches!(self.state, State::OnCourse | State::Edging(_)) {
            self.state = State::Edging(self.way_past(pose, bearing));
            return;
        }
        if self.setbacks.0 > GRAZES {
            self.put_off();
        }
        let (step, seconds) = self.pilot.sidestep(pose, bearing, rng);
        self.state = State::Aside { step, until: time + seconds };
    }

    fn set_back(&mut self, at_least: u32) {
        self.setbacks = ((self.setbacks.0 + 1).max(at_least), self.round.course.reached());
    }

    /// A short step along what it has touched, and slightly away from it.
    fn way_past(&mut self, pose: Pose, bearing: f64) -> Course {
        // In a door that it only just fits, the course itself is the only way past.
        if self.setbacks.0 <= 2
            && self.round.course.ahead().first().is_some_and(|next| next.slack == 0.0)
        {
            let position = self.round.course.reached();
            return Course::new(pose.position, vec![Waypoint { position, slack: 0.0 }]);
        }
        let toward = pose.facing.rotate(angle::direction(bearing));
        let (radius, slack) = (self.site.radius, self.site.wall_gap());
        let onward = self.round.course.point_ahead(radius / 2.0) - pose.position;
        let along = toward.perp() * toward.perp_dot(onward).signum();
        let position = pose.position + (along - 0.15 * toward) * radius / 4.0;
        self.round.course.skip(radius / 4.0);
        Course::new(pose.position, vec![Waypoint { position, slack }])
    }

    fn put_off(&mut self) {
        let doublings = self.setbacks.0.saturating_sub(GRAZES).min(60);
        let skipped = self.round.course.skip(libm::ldexp(self.site.radius, doublings as i32));
        self.setbacks.1 = self.round.course.reached();
        if !self.is_retrying && !self.has_swept() {
            self.postponed.push(skipped);
        }
    }

    /// Heads back to its round, or on to what comes after it.
    fn rejoin(&mut self, pose: Pose) {
        while self.round.course.ahead().is_empty() && !self.postponed.is_empty() {
            let course = self.postponed.remove(0);
            let stops = course.ahead().iter().map(|&waypoint| Stop { waypoint, job: Job::Lane });
            self.round = Round::new(&self.site, course.reached(), stops);
            (self.setbacks.0, self.is_retrying) = (0, true);
        }
        let has_work = !self.has_swept() && !self.round.course.ahead().is_empty();
        match has_work.then(|| self.site.way(pose.position, self.round.course.reached())).flatten()
        {
            Some(way) => self.state = State::Rejoining(Course::new(pose.position, way)),
            None => self.go_home(pose),
        }
    }

    fn go_home(&mut self, pose: Pose) {
        let is_home = pose.position.distance(self.dock) < self.site.radius / 4.0;
        let homings = self.homings.unwrap_or_default();
        let gives_up = homings.max(self.times_docked) >= HOMINGS;
        self.homings = Some(if is_home { 0 } else { homings + 1 });
        let way = self.site.way(pose.position, self.dock).filter(|_| !is_home && !gives_up);
        self.times_docked += u32::from(way.is_none());
        self.state = if way.is_some() { State::OnCourse } else { State::Docked };
        let stops = way.into_iter().flatten().map(|waypoint| Stop { waypoint, job: Job::Homing });
        self.round = Round::new(&self.site, pose.position, stops);
        self.postponed.clear();
    }
}
