//! The convoy: the first robot hunts, and the others follow it by radio.
//!
//! This file is what a robot does on each `message`. Its `post` makes the link reliable, and it is
//! a `leader` or a `follower` along a `path`. The `task` is the other end: the `referee`, which
//! routes every message, and the `air`, which delays, loses and repeats them.

mod air;
mod follower;
mod leader;
mod link;
pub mod message;
mod path;
mod post;
mod queue;
mod referee;
pub mod task;

#[cfg(test)]
mod tests;

use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::base::parameter::{integer, joined, number, parameters};
use crate::base::random::Rng;
use crate::robot::Role;
use crate::robot::sensors::{BUMPER, COLOUR, COMPASS, HATCH, ODOMETRY, ULTRASONIC};
use crate::tasks::ball_hunt::grid::{self, Grid};
use crate::tasks::ball_hunt::hunt::{Hunt, PLAN, RECKONING, SCAN, draw_reckoning};
use crate::tasks::ball_hunt::platform::Platform;
use crate::tasks::ball_hunt::steps;
use crate::world::geometry::Pose;
use crate::world::sketch::Sketch;
use follower::Follower;
use leader::{LONGEST_MOVE, Leader};
use link::LINK;
use message::{Content, NOBODY, team_of};
use path::Path;
use post::{Outbox, Post};

/// A follower asks for a pause no more often than once in this many pauses' time.
const PAUSES_APART: f64 = 5.0;

pub const DECLARATION: Declaration = Declaration {
    name: "convoy",
    title: "Follow the leader",
    summary: "The first robot hunts by grid search, and the rest follow by radio until each one's turn.",
    made_for: Some((task::NAME, Role::PLAIN)),
    needs: &[&ULTRASONIC, &COMPASS, &ODOMETRY, &BUMPER, &COLOUR, &HATCH, &LINK],
    knows: &[Knowledge::STARTS],
    parameters: joined!(Params::DECLARED, grid::PARAMETERS),
    layers: &[PLAN, RECKONING, SCAN],
    build: controllers::<Member>,
};

parameters! {
    struct Params {
        /// From one robot's centre to the next, along the path.
        spacing: f64 = number(0.4, "m", 0.05, 10.0),
        /// A message that has not been acknowledged is sent again after this long.
        resend: f64 = number(0.4, "s", 0.01, 60.0),
        /// A follower that is this far behind its place sends WAIT.
        wait_lag: f64 = number(0.5, "m", 0.05, 100.0),
        /// The pause that it asks for, in seconds.
        wait_seconds: u32 = integer(2, 1, 255),
    }
}

#[derive(Clone, Debug)]
struct Member {
    params: Params,
    platform: Platform,
    post: Post,
    /// For when its turn comes.
    fresh_hunt: Hunt<Grid>,
    rank: u8,
    /// How many follow it.
    followers: u8,
    paused_until: f64,
    next_plea: f64,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    AwaitingStart,
    Following(Follower),
    Leading(Box<Leader>),
    /// Home, until its follower has taken LEAD.
    HandingOver,
    Halted(&'static str),
}

impl BuiltIn for Member {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let params = Params::read(setup.params);
        let robot = |(id, start): (u32, &Pose)| Self {
            params,
            platform: Platform::new(setup, start.position),
            post: Post::new(team_of(id), params.resend),
            fresh_hunt: Hunt::new(Grid::with(setup.params), steps::Params::read(setup.params)),
            rank: 0,
            followers: 0,
            paused_until: 0.0,
            next_plea: 0.0,
            state: State::AwaitingStart,
        };
        Ok(setup.ids.clone().zip(setup.starts()?).map(robot).collect())
    }
}

impl Behaviour for Member {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        self.platform.sense(senses);
        for message in senses.mail() {
            let has_started = !matches!(self.state, State::AwaitingStart);
            self.post
                .receive(message, has_started)
                .into_iter()
                .for_each(|content| self.obey(content));
        }
        self.act(rng);
        let done = matches!(self.state, State::Halted(_));
        Command { done, transmit: self.post.transmit(senses.time()), ..self.platform.command }
    }

    fn adopt(&mut self, fresh: Self) {
        if let State::Leading(leader) = &mut self.state {
            leader.hunt.adopt(fresh.fresh_hunt.clone());
        }
        (self.params, self.fresh_hunt, self.post.patience) =
            (fresh.params, fresh.fresh_hunt, fresh.params.resend);
    }

    fn activity(&self) -> &'static str {
        match &self.state {
            State::AwaitingStart => "waiting for START",
            State::Halted(why) => why,
            State::HandingOver => "passing LEAD on",
            _ if self.platform.time < self.paused_until => "pausing, as asked",
            State::Following(follower) => follower.activity(),
            State::Leading(leader) => leader.hunt.activity(),
        }
    }

    fn notes(&self) -> Vec<(&'static str, String)> {
        let part = match self.state {
            State::Following(_) => "follower",
            State::Leading(_) | State::HandingOver => "leader",
            State::AwaitingStart | State::Halted(_) => return Vec::new(),
        };
        vec![("Rank", format!("{}, {part}", self.rank))]
    }

    fn draw(&self, sketch: &mut Sketch) {
        match &self.state {
            State::Following(follower) if follower.place == 1 => {
                sketch.line(PLAN, follower.path.points().iter().copied())
            }
            State::Leading(leader) => leader.hunt.draw(&self.platform, sketch),
            _ => {}
        }
        draw_reckoning(&self.platform, sketch);
    }
}

impl Member {
    fn obey(&mut self, content: Content) {
        let (here, time) = (self.platform.pose.position, self.platform.time);
        match (&mut self.state, &content) {
            (State::Halted(_), _) => {}
            (_, Content::Stop) => self.state = State::Halted("stopped by the referee"),
            (State::AwaitingStart, &Content::Start { rank, size, previous, next }) => {
                (self.rank, self.followers) = (rank, size.saturating_sub(rank).saturating_sub(1));
                (self.post.to_previous, self.post.to_next) =
                    (Outbox::to(previous), Outbox::to(next));
                self.state = State::Following(Follower::new(here));
                if rank == 0 {
                    self.lead();
                }
            }
            (_, &Content::Kick { rank, previous, next }) => self.close_ranks(rank, previous, next),
            (_, &Content::Wait { seconds }) => {
                self.paused_until = time + f64::from(seconds);
                self.post.to_previous.push(content);
            }
            (State::Following(_), Content::Lead) => self.lead(),
            (State::Following(follower), Content::Action { .. } | Content::Cancel { .. }) => {
                follower.path.extend(&content, time);
                self.post.to_next.push(content);
            }
            (State::Following(follower), _) => {
                if let Some((start, place)) = content.as_fresh_path() {
                    (follower.path, follower.place) = (Path::new(start), place.max(1));
                    self.post.to_next.push(Content::fresh_path(start, place.saturating_add(1)));
                }
            }
            _ => {}
        }
    }

    fn lead(&mut self) {
        self.post.to_previous = Outbox::to(NOBODY);
        if matches!(self.state, State::Following(_)) {
            let leader =
                Leader::new(self.fresh_hunt.clone(), &self.platform, &mut self.post.to_next);
            self.state = State::Leading(Box::new(leader));
        }
    }

    fn close_ranks(&mut self, kicked: u8, previous: u8, next: u8) {
        match i16::from(kicked) - i16::from(self.rank) {
            0 => {
                self.platform.command.closes_hatch = false;
                self.state = State::Halted("kicked");
            }
            -1 if previous == NOBODY => self.lead(),
            -1 => self.post.to_previous = Outbox::to(previous),
            1 => self.adopt(next),
            _ => {}
        }
        self.followers = self.followers.saturating_sub((kicked > self.rank).into());
        self.rank -= u8::from(kicked < self.rank);
    }

    /// There is no telling what the last follower had passed on, so the new one is told it all.
    fn adopt(&mut self, team: u8) {
        let (here, outbox) = (self.platform.pose.position, &mut self.post.to_next);
        *outbox = Outbox::to(team);
        match &mut self.state {
            State::Leading(leader) => leader.begin_path(&self.platform, outbox),
            State::Following(follower) if follower.place > 0 => {
                outbox.push(Content::fresh_path(here, follower.place.saturating_add(1)));
                let moves =
                    follower.path.retold(here, self.platform.pilot.chassis.speed, LONGEST_MOVE);
                moves.into_iter().for_each(|action| outbox.push(action));
            }
            State::HandingOver => outbox.push(Content::Lead),
            State::AwaitingStart | State::Following(_) | State::Halted(_) => {}
        }
    }

    fn act(&mut self, rng: &mut Rng) {
        let (Params { spacing, wait_lag, wait_seconds, .. }, time) =
            (self.params, self.platform.time);
        let is_paused = time < self.paused_until;
        match &mut self.state {
            State::Following(follower) if !is_paused => {
                follower.step(&mut self.platform, spacing, rng);
                if follower.lag > wait_lag
                    && time >= self.next_plea
                    && self.post.to_previous.is_empty()
                {
                    self.post.to_previous.push(Content::Wait { seconds: wait_seconds as u8 });
                    self.next_plea = time + PAUSES_APART * f64::from(wait_seconds);
                }
            }
            State::Leading(leader) => {
                let tail = if self.followers > 0 {
                    spacing * f64::from(self.followers) + wait_lag
                } else {
                    0.0
                };
                leader.step(&mut self.platform, is_paused, tail, &mut self.post.to_next, rng);
                if leader.hunt.is_over() {
                    self.post.to_next.push(Content::Lead);
                    self.state = State::HandingOver;
                }
            }
            State::HandingOver if self.post.to_next.is_empty() => {
                self.state = State::Halted(self.platform.last_words())
            }
            _ => {}
        }
    }
}
