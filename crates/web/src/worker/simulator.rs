//! Runs one scenario, in short slices so that the page's requests are heard between them.
//!
//! A frame is sent only after the page has asked for it, so frames are dropped and never queue.

use super::areas::Areas;
use super::playback::Playback;
use super::{frame, listen, post, scope};
use crate::protocol::{GroupLook, Opened, Recipe, Reply, Request, Source, Status};
use botyard_core::view::{self, View};
use botyard_core::{Error, Link, Scenario, Simulation};
use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use js_sys::Array;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort, Performance};

/// Seconds of work between looks at the message queue.
const SLICE: f64 = 0.008;
const SECONDS_BETWEEN_STATUSES: f64 = 0.1;
/// A hidden tab asks for no frames, so a timer keeps the run going.
const HEARTBEAT_MS: u32 = 100;

pub fn start() {
    let shared: Rc<RefCell<Option<Session>>> = Rc::default();
    let work = {
        let shared = shared.clone();
        move |is_echo| shared.borrow_mut().iter_mut().for_each(|session| session.work(is_echo))
    };
    // A message to oneself yields without the delay that a timer would add.
    let channel = MessageChannel::new().unwrap_throw();
    let on_echo = work.clone();
    EventListener::new(&channel.port1(), "message", move |_| on_echo(true)).forget();
    channel.port1().start();
    let on_heartbeat = work.clone();
    Interval::new(HEARTBEAT_MS, move || on_heartbeat(false)).forget();

    listen(move |request| {
        match (request, &mut *shared.borrow_mut()) {
            (Request::Open(recipe), session) => match Session::open(&recipe, channel.port2()) {
                Ok(opened) => *session = Some(opened),
                Err(error) => post(&Reply::Refused(error.to_string()), &Array::new()),
            },
            (request, Some(session)) => session.handle(&request),
            (_, None) => {}
        }
        work(false);
    });
}

struct Session {
    playback: Playback,
    areas: Areas,
    selected: Option<u32>,
    frame_wanted: bool,
    /// Whether anything has changed since the last frame.
    is_stale: bool,
    /// The wall-clock and simulated times of the last status.
    last_status: (f64, f64),
    performance: Performance,
    echo: MessagePort,
    awaiting_echo: bool,
}

impl Session {
    fn open(recipe: &Recipe, echo: MessagePort) -> Result<Self, Error> {
        let link = match &recipe.source {
            Source::FirstPreset => Link::new(Scenario::preset(&view::presets()[0].name)?),
            Source::Preset(name) => Link::new(Scenario::preset(name)?),
            Source::Link(url) => Link::parse(url)?,
            Source::Json(json) => Link::new(Scenario::from_json(json)?),
        };
        let edits = recipe.edits.iter().map(|(path, value)| (path.as_str(), value.as_str()));
        let simulation = Simulation::new(&link.scenario.with_edits(edits)?)?;
        let view = View(&simulation);
        post(&Reply::Opened(Box::new(describe(view, &link)), frame::plan(view)), &Array::new());
        Ok(Self {
            playback: Playback::new(simulation),
            areas: Areas::default(),
            selected: None,
            frame_wanted: false,
            is_stale: true,
            last_status: (f64::NEG_INFINITY, 0.0),
            performance: scope().performance().unwrap_throw(),
            echo,
            awaiting_echo: false,
        })
    }

    fn handle(&mut self, request: &Request) {
        match *request {
            Request::Open(_) => return,
            Request::Frame => return self.frame_wanted = true,
            Request::Speed(speed) => self.playback.set_speed(speed, seconds(&self.performance)),
            Request::Step => self.playback.step(),
            Request::Seek(time) => self.playback.seek(time),
            Request::Select(id) => self.selected = id,
        }
        self.is_stale = true;
        self.last_status.0 = f64::NEG_INFINITY;
    }

    fn work(&mut self, is_echo: bool) {
        self.awaiting_echo &= !is_echo;
        self.is_stale |= self.playback.is_moving();
        // While an echo is on its way, that does the work, and a request gets its frame at once.
        if !self.awaiting_echo {
            self.playback.advance(SLICE, || seconds(&self.performance));
        }
        if self.frame_wanted && self.is_stale {
            let status = self.status();
            let frame = frame::frame(&self.playback, self.selected, &mut self.areas, status);
            let buffers = frame::buffers(&frame);
            post(&Reply::Frame(frame), &buffers);
            (self.frame_wanted, self.is_stale) = (false, false);
        }
        if self.playback.is_behind() && !self.awaiting_echo {
            self.awaiting_echo = self.echo.post_message(&JsValue::NULL).is_ok();
        }
    }

    fn status(&mut self) -> Option<Status> {
        let (now, simulation) = (seconds(&self.performance), &self.playback.simulation);
        let (elapsed, advanced) =
            (now - self.last_status.0, simulation.time() - self.last_status.1);
        let is_moving = self.playback.is_moving();
        if is_moving && elapsed < SECONDS_BETWEEN_STATUSES {
            return None;
        }
        self.last_status = (now, simulation.time());
        let is_short =
            self.playback.is_behind() && self.playback.speed() > 0.0 && elapsed.is_finite();
        Some(Status {
            time: simulation.time(),
            outcome: simulation.outcome(),
            reached_speed: is_short.then(|| advanced / elapsed),
            metrics: View(simulation).metrics(),
            digest: (!is_moving).then(|| simulation.digest()),
            inspection: self.selected.and_then(|id| View(simulation).inspect(id)),
        })
    }
}

fn seconds(performance: &Performance) -> f64 {
    performance.now() / 1000.0
}

fn describe(view: View, source: &Link) -> Opened {
    let scenario = view.0.scenario();
    let look = |(name, ids): (&str, std::ops::Range<u32>)| GroupLook {
        name: name.to_owned(),
        radius: view.bodies()[ids.start as usize].radius,
        ids,
    };
    Opened {
        name: scenario.name().to_owned(),
        summary: view.summary().to_owned(),
        link: Link::new(scenario.clone()).url(""),
        moment: source.moment,
        warning: source.warning(),
        time_limit: scenario.time_limit(),
        tick: view.tick(),
        robots: view.bodies().len() as u32,
        has_trails: view::Trails::new(view, 0).lines().next().is_some(),
        form: view::form(scenario),
        presets: view::presets(),
        groups: view.groups().map(look).collect(),
        layers: view.layers().iter().map(|layer| (layer.name.to_owned(), layer.ink)).collect(),
    }
}
