//! The hub between real robots and the simulator. The core decides every byte; this moves them.
//!
//! The drivers run here and not in the worker, so that a worker that hangs cannot keep a stop back.

mod bluetooth;
mod exception;
mod guards;
mod keys;
mod launcher;
mod line;
mod recorder;
mod roster;
mod serial;
mod unit;

pub use launcher::Hub;
pub use line::Way;
pub use roster::{Card, Roster};

use super::connection::Heard;
use super::window;
use crate::protocol::Opened;
use botyard_hardware::{
    Demand, Fleet, MOST_ROBOTS, Member, Move, Phase, Place, Row, SeatRequest, Seen, Verdict,
};
use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use keys::Keys;
use launcher::Launcher;
use line::{Device, News};
use recorder::Recorder;
use std::collections::BTreeMap;
use std::rc::Rc;
use unit::Unit;
use yew::Callback;

const PUMP_MS: u32 = 10;
/// Seconds between renderings of the live readings.
const REFRESH: f64 = 0.2;
/// A set-up field's path is this, the robot's key, a dot and the setting's name.
const FIELDS: &str = "real.";

pub enum Event {
    Chosen(Heard<Device>),
    /// With the robot's key, and the attempt.
    News(u32, u32, News),
    Pump,
    Arm,
    /// With the reason.
    Stop(&'static str),
    Closing,
    Cap(f64),
    /// Shares of speed and turn, for the robot that is in hand.
    Drive([f64; 2]),
    /// Gives that robot to its behaviour.
    LetGo,
    StartAgain,
    Order(u32, Order),
    /// A Pybricks program, for a hub to run by itself.
    RunOnHub(String, Hub),
    /// With the number of that request.
    Compiled(u32, Heard<Vec<u8>>),
}

/// For one robot.
#[derive(Clone, Copy)]
pub enum Order {
    Reconnect,
    DropLink,
    Disconnect,
    Take(Place),
    /// Whether its behaviour drives it, and not the user.
    Release(bool),
    Fence(bool),
    /// Whether it may go faster than a crawl, though nothing stops it without its link.
    Hurry(bool),
    Check(Move),
    Answer(Seen),
    BeginSelfCheck,
    TryStep,
    Judge(Verdict),
}

/// What the rest of the page must do.
#[derive(Default)]
pub struct Effects {
    pub renders: bool,
    pub samples: Option<Vec<(u32, Row)>>,
    pub has_armed: bool,
    pub has_stopped: bool,
    pub wants_recording: bool,
    pub lets_go: bool,
    /// The scenario must be opened again, with the robots as they now are.
    pub reopens: bool,
}

pub struct Robots {
    fleet: Fleet,
    units: BTreeMap<u32, Unit>,
    next_key: u32,
    /// The seat that keys, the stick and a gamepad drive.
    pub in_hand: Option<u32>,
    /// Why the robots last stopped, and what last went wrong in connecting one.
    stopped_by: Option<String>,
    complaint: Option<String>,
    pub recorder: Recorder,
    launcher: Launcher,
    /// One has left its seat. The scenario opens again once the run that it was in has been kept.
    has_departed: bool,
    /// Sets of samples that are on their way. Only arming and stopping send one behind another.
    unanswered: u32,
    are_samples_due: bool,
    stick: [f64; 2],
    rendered_at: f64,
    effects: Effects,
    keys: Rc<Keys>,
    timer: Option<Interval>,
    send: Callback<Event>,
    _guards: Vec<EventListener>,
}

impl Robots {
    pub fn new(send: Callback<Event>) -> Self {
        let keys = Rc::default();
        Self {
            fleet: Fleet::default(),
            units: BTreeMap::new(),
            next_key: 0,
            in_hand: None,
            stopped_by: None,
            complaint: None,
            recorder: Recorder::default(),
            launcher: Launcher::default(),
            has_departed: false,
            unanswered: 0,
            are_samples_due: false,
            stick: [0.0; 2],
            rendered_at: 0.0,
            effects: Effects::default(),
            timer: None,
            _guards: guards::listen(&keys, &send),
            keys,
            send,
        }
    }

    pub fn handle(&mut self, event: Event) {
        let now = now();
        self.effects.renders |= !matches!(event, Event::Pump | Event::News(..) | Event::Drive(_));
        match event {
            Event::Chosen(chosen) => self.complaint = chosen.and_then(|it| self.add(it)).err(),
            Event::News(key, attempt, news) => self.hear(key, attempt, news),
            Event::Pump => self.beat(now),
            Event::Arm if guards::is_hidden() => {}
            Event::Arm => {
                self.fleet.arm(now);
                (self.effects.has_armed, self.stopped_by) = (self.fleet.is_armed(), None);
                // The run starts now, and must not take its first tick on readings that say "disarmed".
                self.are_samples_due = true;
            }
            Event::Stop(reason) => {
                self.stop(reason);
                self.stop_programs();
            }
            Event::Closing => {
                self.stop("the page was closed");
                self.stop_programs();
                self.fleet.members.values_mut().for_each(|member| member.driver.leave(now));
            }
            Event::Cap(cap) => self.fleet.set_cap(cap),
            Event::Drive(shares) => self.drive(shares),
            Event::LetGo => self.effects.lets_go = true,
            Event::StartAgain => self.effects.reopens = true,
            Event::Order(key, order) => self.obey(key, order),
            Event::RunOnHub(source, hub) => self.compile(&source, hub),
            Event::Compiled(request, compiled) => self.launch(request, compiled),
        }
        self.pump(now);
    }

    pub fn take_effects(&mut self) -> Effects {
        if std::mem::take(&mut self.are_samples_due) && self.first_seat().is_some() {
            self.effects.samples = Some(self.fleet.samples(now()));
            self.unanswered += 1;
        }
        // Packing a long recording would keep the simulator from robots that are moving.
        self.effects.wants_recording = !self.is_armed() && self.recorder.asks();
        self.effects.reopens |=
            !self.recorder.is_waiting() && std::mem::take(&mut self.has_departed);
        std::mem::take(&mut self.effects)
    }

    pub fn is_armed(&self) -> bool {
        self.fleet.is_armed()
    }

    pub fn is_seated(&self, id: u32) -> bool {
        self.fleet.members.values().any(|member| member.seat == Some(id))
    }

    pub fn first_seat(&self) -> Option<u32> {
        self.fleet.members.values().find_map(|member| member.seat)
    }

    /// Whatever moves the robot in hand also lets go of every other.
    pub fn drive(&mut self, shares: [f64; 2]) {
        let is_armed = self.fleet.is_armed();
        for member in self.fleet.members.values_mut() {
            let is_driven = is_armed && member.seat == self.in_hand && shares != [0.0; 2];
            member.hand = if is_driven { Some(shares) } else { member.hand.map(|_| [0.0; 2]) };
        }
    }

    /// Gives a seat to its behaviour.
    pub fn release(&mut self, seat: u32) {
        let seated = self.fleet.members.values_mut().filter(|member| member.seat == Some(seat));
        seated.for_each(|member| member.hand = None);
    }

    /// Each robot whose make is known, for the scenario that is about to open.
    pub fn seat_requests(&self) -> Vec<(u32, SeatRequest)> {
        let request = |(&key, member): (&u32, &Member)| {
            let unit = self.units.get(&key).filter(|unit| !unit.is_leaving)?;
            (!member.driver.holds_program()).then_some(())?;
            let place = unit.requested_place.unwrap_or(Place::Kept(member.seat));
            Some((key, SeatRequest::new(member.driver.make()?, place)))
        };
        self.fleet.members.iter().filter_map(request).collect()
    }

    /// A scenario has opened, with a seat for each robot that it could place.
    pub fn seat(&mut self, opened @ Opened { seated, link, .. }: &Opened) {
        self.stop("the scenario changed");
        self.recorder.begin(opened);
        self.unanswered = 0;
        for (key, member) in &mut self.fleet.members {
            let found = seated.iter().find(|seat| seat.0 == *key);
            member.seat = found.and_then(|seat| seat.1);
            if let Some(unit) = self.units.get_mut(key).filter(|_| found.is_some()) {
                unit.requested_place = None;
                member.seat.inspect(|&id| unit.device.place(link, id));
            }
        }
    }

    /// A scenario has failed to open, so each robot stays where it was.
    pub fn forget_seat_requests(&mut self) {
        for (key, ..) in self.seat_requests() {
            self.units.entry(key).and_modify(|unit| unit.requested_place = None);
        }
    }

    pub fn hear_demands(&mut self, demands: &[(u32, Demand)]) {
        self.unanswered = self.unanswered.saturating_sub(1);
        // An older answer may be from before a stop.
        if self.unanswered == 0 {
            self.fleet.hear(now(), demands);
        }
        self.pump(now());
    }

    /// `None` if this is not a robot's field.
    pub fn edit(&mut self, path: &str, value: &str) -> Option<Result<(), String>> {
        let (key, name) = path.strip_prefix(FIELDS)?.split_once('.')?;
        let key = key.parse().ok()?;
        let result = self.fleet.members.get_mut(&key)?.driver.set_up(now(), name, value);
        self.remember(key);
        Some(result.map_err(|error| error.to_string()))
    }

    /// Does nothing unless they are armed, so it may be called whenever there is a reason.
    pub fn disarm(&mut self, reason: &str) {
        if self.fleet.is_armed() {
            self.stop(reason);
            self.pump(now());
        }
    }

    fn stop(&mut self, reason: &str) {
        if self.fleet.is_armed() {
            self.note_stop(reason.to_owned());
        }
        self.fleet.stop(now());
    }

    fn note_stop(&mut self, reason: String) {
        self.stopped_by = Some(reason);
        (self.effects.has_stopped, self.effects.renders) = (true, true);
        // The run must hear of every stop, however soon they are armed again.
        self.are_samples_due = true;
        self.recorder.fall_behind();
    }

    /// Gives its key.
    fn add(&mut self, device: Device) -> Heard<u32> {
        self.disarm("another robot is connecting");
        if let Some((&key, _)) = self.units.iter().find(|(_, unit)| unit.device.is_same(&device)) {
            return match self.fleet.members[&key].driver.phase() {
                Phase::Lost(_) => {
                    self.obey(key, Order::Reconnect);
                    Ok(key)
                }
                _ => Err("that robot is already connected".into()),
            };
        }
        if self.units.len() >= MOST_ROBOTS {
            return Err(format!("at most {MOST_ROBOTS} robots can be connected"));
        }
        self.next_key += 1;
        self.units.insert(self.next_key, Unit::new(device));
        self.fleet.members.insert(self.next_key, Member::default());
        self.obey(self.next_key, Order::Reconnect);
        let send = self.send.clone();
        self.timer.get_or_insert_with(|| Interval::new(PUMP_MS, move || send.emit(Event::Pump)));
        Ok(self.next_key)
    }

    fn hear(&mut self, key: u32, attempt: u32, news: News) {
        let unit = self.units.get_mut(&key).filter(|unit| unit.attempt == attempt);
        if let Some((unit, member)) = unit.zip(self.fleet.members.get_mut(&key)) {
            self.effects.reopens |= unit.hear(&mut member.driver, now(), news);
        }
    }

    fn obey(&mut self, key: u32, order: Order) {
        if matches!(order, Order::Reconnect | Order::Disconnect) {
            self.disarm("a robot's link was changed");
        }
        let Some((unit, member)) = self.units.get_mut(&key).zip(self.fleet.members.get_mut(&key))
        else {
            return;
        };
        if matches!(order, Order::Check(_) | Order::BeginSelfCheck | Order::TryStep) {
            member.hand = Some([0.0; 2]);
        }
        match order {
            Order::Reconnect => {
                let tell = self.send.reform(move |(attempt, news)| Event::News(key, attempt, news));
                unit.connect(&mut member.driver, now(), &tell);
            }
            Order::DropLink => member.driver.lose(now(), "you dropped the link"),
            Order::Disconnect => {
                member.driver.leave(now());
                if *member.driver.phase() == Phase::Connecting {
                    unit.device.abandon();
                }
                unit.is_leaving = true;
                self.has_departed |= member.seat.take().is_some();
            }
            Order::Take(place) => {
                (unit.requested_place, self.effects.reopens) = (Some(place), true)
            }
            Order::Release(is_released) => member.hand = (!is_released).then_some([0.0; 2]),
            Order::Fence(is_fenced) => member.is_fenced = Some(is_fenced),
            Order::Hurry(may_hurry) => member.driver.allow_hurry(may_hurry),
            Order::Check(motion) => member.driver.check(now(), motion),
            Order::Answer(seen) => {
                member.driver.answer(now(), seen);
                self.remember(key);
            }
            Order::BeginSelfCheck => member.driver.begin_self_check(now()),
            Order::TryStep => member.driver.try_step(now()),
            Order::Judge(verdict) => member.driver.judge_step(now(), verdict),
        }
    }

    fn remember(&mut self, key: u32) {
        let robot = self.units.get(&key).zip(self.fleet.members.get(&key));
        if robot.is_some_and(|(unit, member)| !unit.remember(&member.driver)) {
            self.complaint =
                Some("the browser would not store this set-up, so a reload loses it".into());
        }
    }

    fn beat(&mut self, now: f64) {
        if self.fleet.is_armed() || self.runs_program() {
            let (stick, is_pressed) = guards::gamepads();
            if is_pressed {
                self.stop("you pressed a button on the gamepad");
                self.stop_programs();
            } else if std::mem::replace(&mut self.stick, stick) != stick {
                self.drive(stick);
            }
        }
        self.are_samples_due |= self.unanswered == 0;
        if now - self.rendered_at >= REFRESH {
            (self.effects.renders, self.rendered_at) = (true, now);
        }
    }

    /// Follows every event, so that a stop is written in the same turn as its cause.
    fn pump(&mut self, now: f64) {
        if let Some(reason) = self.fleet.watch(now) {
            self.note_stop(reason);
        }
        let members = &mut self.fleet.members;
        self.units.retain(|key, unit| !unit.is_leaving || members[key].driver.is_flushing());
        members.retain(|key, _| self.units.contains_key(key));
        for (unit, member) in self.units.values_mut().zip(members.values_mut()) {
            unit.pump(&mut member.driver, now);
        }
        self.keys.set_state(self.fleet.is_armed(), self.runs_program());
        self.timer.take_if(|_| self.units.is_empty());
    }
}

fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now() / 1000.0)
}
