//! All the real robots in one page. Whatever stops one stops them all.

use super::driver::{Driver, Phase};
use botyard_core::robot::telemetry::{Demand, Failure, Row, Sample};
use std::collections::BTreeMap;

/// Seconds of silence from the simulator that stop the robots for good.
const SILENCE: f64 = 1.0;
const LEAST_CAP: f64 = 0.1;

pub struct Member {
    pub driver: Driver,
    /// The id of the robot whose place it takes.
    pub seat: Option<u32>,
    /// Shares of the speed and turn rate allowed, or `None` while its behaviour drives it.
    pub hand: Option<[f64; 2]>,
    /// Whether drawn walls stop it. Unless the user says, they do if it has no bumper for real ones.
    pub is_fenced: Option<bool>,
}

pub struct Fleet {
    /// By a key of the caller's.
    pub members: BTreeMap<u32, Member>,
    cap: f64,
    /// The keys of those that the user armed.
    armed: Vec<u32>,
    simulator_heard_at: f64,
    failure: Option<Failure>,
}

impl Default for Member {
    fn default() -> Self {
        Self { driver: Driver::default(), seat: None, hand: Some([0.0; 2]), is_fenced: None }
    }
}

impl Member {
    pub fn is_fenced(&self) -> bool {
        self.is_fenced.unwrap_or_else(|| !self.driver.feels_walls())
    }

    pub fn can_be_armed(&self) -> bool {
        self.seat.is_some() && *self.driver.phase() == Phase::Ready
    }

    /// What is wrong with one that was armed.
    fn trouble(&self) -> Option<String> {
        let trouble = match self.driver.phase() {
            Phase::Connecting | Phase::Lost(_) => "lost its link",
            Phase::Silent => "went silent",
            Phase::Starting => "is no longer ready",
            Phase::Ready => self.driver.alarm()?,
        };
        Some(format!("the {} {trouble}", self.driver.make()?.title))
    }
}

impl Default for Fleet {
    fn default() -> Self {
        let (members, armed, simulator_heard_at, failure) = Default::default();
        Self { members, cap: 0.5, armed, simulator_heard_at, failure }
    }
}

impl Fleet {
    pub fn is_armed(&self) -> bool {
        !self.armed.is_empty()
    }

    /// The share of its top speed that each robot may use.
    pub fn cap(&self) -> f64 {
        self.cap
    }

    pub fn set_cap(&mut self, cap: f64) {
        self.cap = cap.clamp(LEAST_CAP, 1.0);
        self.members.values_mut().for_each(|member| member.driver.set_cap(self.cap));
    }

    /// Arms those that are ready and have a seat.
    pub fn arm(&mut self, now: f64) {
        self.simulator_heard_at = now;
        self.armed.clear();
        for (&key, member) in self.members.iter_mut().filter(|(_, member)| member.can_be_armed()) {
            member.driver.arm(self.cap);
            self.armed.push(key);
        }
    }

    /// Stops and disarms every robot, whether or not it was moving.
    pub fn stop(&mut self, now: f64) {
        self.armed.clear();
        self.failure = None;
        for member in self.members.values_mut() {
            member.driver.stop(now);
            member.hand = member.hand.map(|_| [0.0; 2]);
        }
    }

    pub fn runs_programs(&self) -> bool {
        self.members.values().any(|member| member.driver.runs_program())
    }

    /// A hub's own program owes nothing to the scenario, so [`Self::stop`] leaves it running.
    pub fn stop_programs(&mut self, now: f64) {
        self.members.values_mut().for_each(|member| member.driver.stop_program(now));
    }

    /// Takes the simulator's answer to [`Self::samples`]: a demand for each seat.
    pub fn hear(&mut self, now: f64, demands: &[(u32, Demand)]) {
        self.simulator_heard_at = now;
        if self.is_armed() {
            self.failure = self.failure.or(demands.iter().find_map(|demand| demand.1.failure));
        }
        for &(seat, demand) in demands {
            let seated = self.members.values_mut().filter(|member| member.seat == Some(seat));
            seated.for_each(|member| member.driver.demand(now, demand));
        }
    }

    /// Call this often. If something calls for a stop, it stops every robot and says why.
    pub fn watch(&mut self, now: f64) -> Option<String> {
        let mut armed = self.members.iter().filter(|(key, _)| self.armed.contains(key));
        let trouble = armed.find_map(|(_, member)| member.trouble());
        let is_silent = self.is_armed() && now - self.simulator_heard_at > SILENCE;
        let in_run = match self.failure {
            Some(Failure::Script) => Some("a script failed"),
            Some(Failure::NotANumber) => Some("a behaviour gave a command that is not a number"),
            None => is_silent.then_some("the simulator went silent"),
        };
        let reason = trouble.or(in_run.map(str::to_owned))?;
        self.stop(now);
        self.stop_programs(now);
        Some(reason)
    }

    /// What each seat's next tick should use.
    pub fn samples(&self, now: f64) -> Vec<(u32, Row)> {
        let sample = |member: &Member| {
            let sample = Sample {
                telemetry: member.driver.telemetry(now),
                cap: if member.driver.is_armed() { member.driver.share() } else { 0.0 },
                hand: member.hand,
                is_fenced: member.is_fenced(),
            };
            Some((member.seat?, sample.to_row()))
        };
        self.members.values().filter_map(sample).collect()
    }
}
