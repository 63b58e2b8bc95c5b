//! The run on screen, and the controls that act on it.

use super::connection::Connection;
use super::panels::Tab;
use crate::protocol::run::{Planning, Request, Run};
use crate::protocol::{Opened, Status};
use botyard_core::api::task::Playback;
use botyard_workbench::view::{ControlEntry, UserAction};
use std::rc::Rc;

/// Brisk, yet slow enough to follow a robot's turns.
const FIRST_SPEED: f64 = 2.0;

#[derive(Clone, PartialEq)]
pub enum Control {
    TogglePlay,
    Step,
    StepBack,
    /// Goes back to the start, and plays on if it was playing.
    Reset,
    Seek(f64),
    /// To the next mark on the timeline, or with `false` to the one before.
    SeekEvent(bool),
    Speed(f64),
    Select(Option<u32>),
    /// Selects the robot this many ids on, wrapping round.
    SelectNext(i32),
    Perform(UserAction),
    /// One of the task's own.
    OfTask(ControlEntry),
}

impl Control {
    /// Whether it would take a run off the wall clock.
    pub fn bends_time(&self, is_over: bool) -> bool {
        matches!(
            self,
            Self::Step
                | Self::StepBack
                | Self::Reset
                | Self::Seek(_)
                | Self::SeekEvent(_)
                | Self::Speed(_)
        ) || (*self == Self::TogglePlay && is_over)
    }
}

/// A run that is on screen only to be watched.
pub struct Replay {
    pub title: String,
    /// The user's own scenario, which waits meanwhile.
    pub work: Rc<Opened>,
    /// Where it was asked for.
    pub tab: Tab,
}

pub struct Player {
    /// `None` before the first scenario, and after a worker dies.
    connection: Option<Connection<Run>>,
    pub opened: Option<Rc<Opened>>,
    pub replay: Option<Replay>,
    pub status: Rc<Status>,
    /// What the run on screen is waiting for.
    pub planning: Option<Planning>,
    /// Whether it plays whenever there is something left to play.
    wants_to_play: bool,
    /// Whether the scenario that is opening is to play. The one on screen has the old program.
    pub plays_next: bool,
    pub speed: f64,
    pub selected: Option<u32>,
}

impl Player {
    pub fn new(wants_to_play: bool) -> Self {
        Self {
            connection: None,
            opened: None,
            replay: None,
            status: Rc::default(),
            planning: None,
            wants_to_play,
            plays_next: false,
            speed: FIRST_SPEED,
            selected: None,
        }
    }

    pub fn open(&mut self, connection: Connection<Run>, opened: Opened) {
        self.selected = self.selected.filter(|&id| id < opened.robots);
        self.status = Rc::new(Status {
            time: 0.0,
            outcome: None,
            digest: None,
            transcript: Default::default(),
            ..(*self.status).clone()
        });
        (self.connection, self.planning) = (Some(connection), None);
        self.wants_to_play |= std::mem::take(&mut self.plays_next);
        if opened.is_live() {
            (self.wants_to_play, self.speed) = (false, 1.0);
        }
        self.send(&Request::Select(self.selected));
        match opened.moment {
            Some(moment) => self.control(Control::Seek(moment)),
            None => self.send_speed(),
        }
        self.send(&Request::Frame);
        self.opened = Some(Rc::new(opened));
    }

    pub fn lose_worker(&mut self) {
        (self.connection, self.planning, self.wants_to_play) = (None, None, false);
    }

    pub fn has_worker(&self) -> bool {
        self.connection.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.wants_to_play && self.status.outcome.is_none()
    }

    /// Whether it rests at a moment from which the run could go on differently.
    pub fn is_paused(&self) -> bool {
        !self.wants_to_play && self.status.outcome.is_none() && !self.is_live()
    }

    pub fn is_live(&self) -> bool {
        self.opened.as_ref().is_some_and(|opened| opened.is_live())
    }

    pub fn play(&mut self, wants_to_play: bool) {
        self.plays_next &= wants_to_play;
        self.wants_to_play = wants_to_play;
        self.send_speed();
    }

    /// The scenario that the user's changes go into.
    pub fn work(&self) -> Option<&Rc<Opened>> {
        self.replay.as_ref().map(|replay| &replay.work).or(self.opened.as_ref())
    }

    /// That scenario's.
    pub fn link(&self) -> Option<&str> {
        Some(&self.work()?.link)
    }

    pub fn control(&mut self, control: Control) {
        match control {
            Control::TogglePlay if self.status.outcome.is_some() => {
                self.wants_to_play = true;
                self.control(Control::Reset);
            }
            Control::TogglePlay => self.play(!self.wants_to_play),
            Control::Step => {
                (self.wants_to_play, self.plays_next) = (false, false);
                self.send(&Request::Step);
            }
            Control::StepBack => {
                (self.wants_to_play, self.plays_next) = (false, false);
                self.send(&Request::StepBack);
            }
            Control::SeekEvent(is_forward) => {
                let (mut times, now) =
                    (self.status.events.iter().map(|event| event.time), self.status.time);
                let time = if is_forward {
                    times.find(|&it| it > now)
                } else {
                    times.rfind(|&it| it < now)
                };
                self.control(Control::Seek(time.unwrap_or(now)));
            }
            Control::Reset => {
                self.send(&Request::Restart);
                self.send_speed();
            }
            Control::Seek(time) => {
                (self.wants_to_play, self.plays_next) = (false, false);
                self.send(&Request::Seek(time));
            }
            Control::Speed(speed) => {
                self.speed = speed;
                self.send_speed();
            }
            Control::Select(id) => {
                self.selected =
                    id.filter(|&id| self.opened.as_ref().is_some_and(|opened| id < opened.robots));
                self.send(&Request::Select(self.selected));
            }
            Control::Perform(action) => self.perform(action),
            Control::OfTask(control) => self.use_control(&control),
            Control::SelectNext(step) => {
                let robots = self.opened.as_ref().map_or(1, |opened| opened.robots.max(1) as i32);
                let next = self.selected.map_or(step.min(0), |id| id as i32 + step);
                self.control(Control::Select(Some(next.rem_euclid(robots) as u32)));
            }
        }
    }

    /// The scenario now has this link, since an input has been recorded in it.
    pub fn record(&mut self, link: String, inputs: usize) {
        if let Some(opened) = &self.opened {
            self.opened = Some(Rc::new(Opened { link, inputs, ..(**opened).clone() }));
        }
    }

    fn perform(&mut self, action: UserAction) {
        if !matches!(action, UserAction::Wander(_) | UserAction::Task(_)) {
            self.select_some_robot();
        }
        // Nobody can steer at more than life speed.
        if matches!(action, UserAction::Drive(speed, turn) if (speed, turn) != (0.0, 0.0)) {
            self.change_pace(true, self.speed.min(1.0));
        }
        self.send(&Request::Perform(action));
    }

    fn use_control(&mut self, control: &ControlEntry) {
        if control.selects {
            self.select_some_robot();
        }
        if control.playback != Playback::Unchanged {
            self.change_pace(control.playback == Playback::Play, self.speed);
        }
        let seed = super::new_seed() as u32;
        self.send(&Request::Perform(UserAction::Control { index: control.index, seed }));
    }

    fn select_some_robot(&mut self) {
        if self.selected.is_none() {
            self.control(Control::Select(self.opened.as_ref().map(|opened| opened.leading_robot)));
        }
    }

    fn change_pace(&mut self, wants_to_play: bool, speed: f64) {
        if (self.wants_to_play, self.speed) != (wants_to_play, speed) {
            (self.wants_to_play, self.speed) = (wants_to_play, speed);
            self.send_speed();
        }
    }

    pub fn send(&self, request: &Request) {
        if let Some(connection) = &self.connection {
            connection.send(request);
        }
    }

    fn send_speed(&self) {
        self.send(&Request::Speed(if self.wants_to_play { self.speed } else { 0.0 }));
    }
}
