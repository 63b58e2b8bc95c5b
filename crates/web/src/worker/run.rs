//! Runs one scenario, in short slices so that the page's requests are heard between them.
//!
//! A frame is sent only after the page has asked for it, so frames are dropped and never queue.

use super::areas::Areas;
use super::describe::describe;
use super::playback::Playback;
use super::python::Python;
use super::{ask_for_full, check_program, frame, listen, planning, post, scope, source};
use crate::protocol::run::{AT_LINE, Reply, Request, Run};
use crate::protocol::{Recipe, Source, Status};
use botyard_core::api::task::Answer;
use botyard_core::script::HAS_INTERPRETER;
use botyard_core::{Error, Link, Simulation};
use botyard_hardware::Row;
use botyard_workbench::view::{self, Focus, UserAction, View};
use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort, Performance};

/// Seconds of work between looks at the message queue.
const SLICE: f64 = 0.008;
const SECONDS_BETWEEN_STATUSES: f64 = 0.1;
/// A hidden tab asks for no frames, so a timer keeps the run going.
const HEARTBEAT_MS: u32 = 100;

/// `gauge` tells how much memory is in use.
pub fn start(gauge: fn() -> usize) {
    let shared: Rc<RefCell<Option<Session>>> = Rc::default();
    let work = {
        let (shared, note_free) = (shared.clone(), planning::report_to_page());
        move |is_echo| {
            shared.borrow_mut().iter_mut().for_each(|session| session.work(is_echo));
            note_free();
        }
    };
    // A message to oneself yields without the delay that a timer would add.
    let channel = MessageChannel::new().unwrap_throw();
    let on_echo = work.clone();
    EventListener::new(&channel.port1(), "message", move |_| on_echo(true)).forget();
    channel.port1().start();
    let on_heartbeat = work.clone();
    Interval::new(HEARTBEAT_MS, move || on_heartbeat(false)).forget();

    listen::<Run>(move |request| {
        match (request, &mut *shared.borrow_mut()) {
            (Request::Open(recipe), session) => {
                match Session::open(&recipe, channel.port2(), gauge) {
                    Ok(opened) => *session = Some(opened),
                    Err(error) => reply(Ok(Reply::Refused(with_line(&recipe, &error)))),
                }
            }
            (request, Some(session)) => session.receive(request),
            (_, None) => {}
        }
        work(false);
    });
}

struct Session {
    playback: Playback,
    /// The real robots' last readings, if there are any such robots.
    samples: Option<Vec<(u32, Row)>>,
    areas: Areas,
    focus: Focus,
    /// The tick at which a robot was last set moving by hand.
    driven_at: Option<u64>,
    frame_wanted: bool,
    /// Whether anything has changed since the last frame.
    is_stale: bool,
    /// The wall-clock and simulated times of the last status.
    last_status: (f64, f64),
    performance: Performance,
    echo: MessagePort,
    /// Python sends one too, when a tick that has waited for it can go on.
    awaiting_echo: bool,
    /// The requests that wait for such a tick to end.
    deferred: VecDeque<Request>,
}

impl Session {
    fn open(recipe: &Recipe, echo: MessagePort, gauge: fn() -> usize) -> Result<Self, Error> {
        let link = source::read(&recipe.source)?;
        let edits = recipe.edits.iter().map(|(path, value)| (path.as_str(), value.as_str()));
        let robots: Vec<_> = recipe.robots.iter().map(|(_, request)| request.clone()).collect();
        let scenario =
            botyard_hardware::before_edits(&link.scenario, edits.clone().map(|edit| edit.0));
        let scenario = scenario.with_edits(edits)?;
        check_program(&scenario);
        let (simulation, seats) = match (HAS_INTERPRETER, robots.is_empty()) {
            (true, _) => botyard_hardware::open(&scenario, &robots)?,
            (false, true) => (Simulation::new(&scenario)?, Vec::new()),
            (false, false) => return Err(ask_for_full()),
        };
        let seated = recipe.robots.iter().map(|robot| robot.0).zip(seats).collect();
        let (view, opened) = (View(&simulation), describe(View(&simulation), &link, seated));
        let is_live = opened.is_live();
        reply(Ok(Reply::Opened(Box::new(opened), frame::plan(view))));
        let mut playback = Playback::new(simulation, gauge);
        if HAS_INTERPRETER {
            let echo = echo.clone();
            let python = Python::new(move || _ = echo.post_message(&JsValue::NULL));
            // What drives a real robot must find no trace of any earlier program.
            python.prepare(playback.simulation(), !is_live);
            playback.timeline.python = Box::new(python);
        }
        Ok(Self {
            playback,
            samples: is_live.then(Vec::new),
            areas: Areas::default(),
            focus: Focus::default(),
            driven_at: None,
            frame_wanted: false,
            is_stale: true,
            last_status: (f64::NEG_INFINITY, 0.0),
            performance: scope().performance().unwrap_throw(),
            echo,
            awaiting_echo: false,
            deferred: VecDeque::new(),
        })
    }

    fn receive(&mut self, request: Request) {
        let only_looks = matches!(request, Request::Frame | Request::Select(_));
        if self.playback.simulation().is_mid_tick() && !only_looks {
            self.deferred.push_back(request);
        } else {
            self.handle(request);
        }
    }

    fn handle_deferred(&mut self) {
        if !self.deferred.is_empty() {
            self.playback.timeline.tick();
        }
        while !self.playback.simulation().is_mid_tick()
            && let Some(request) = self.deferred.pop_front()
        {
            self.handle(request);
        }
    }

    fn handle(&mut self, request: Request) {
        let is_live = self.samples.is_some();
        match request {
            Request::Open(_) => return,
            Request::Samples(samples) => return self.trade(samples),
            Request::Recording => {
                return reply(Ok(Reply::Recording(botyard_hardware::recorded(
                    self.playback.simulation(),
                ))));
            }
            // A real robot's time can be neither hurried nor taken back.
            Request::Restart | Request::Step | Request::StepBack | Request::Seek(_) if is_live => {
                return;
            }
            Request::Speed(speed) if is_live => {
                let runs = speed > 0.0 && botyard_hardware::is_armed(self.playback.simulation());
                self.playback.set_speed(runs.into(), seconds(&self.performance));
            }
            Request::Perform(action) => self.perform(action),
            Request::Restart => self.playback.restart(),
            Request::Frame => return self.frame_wanted = true,
            Request::Speed(speed) => self.playback.set_speed(speed, seconds(&self.performance)),
            Request::Step => self.playback.step(),
            Request::StepBack => self.playback.step_back(),
            Request::Tune(path, value) => {
                let answer = self.record(|simulation, _| view::tune(simulation, &path, &value));
                let refusal = |error: Error| Reply::NotTuned(path, error.to_string());
                reply(Ok(answer.map_or_else(refusal, Reply::Answered)));
            }
            Request::Seek(time) => self.playback.seek(time),
            Request::FrameAt(time) => {
                self.playback.timeline.seek(time);
                if self.playback.simulation().is_mid_tick() {
                    return self.deferred.push_front(Request::FrameAt(time));
                }
                self.frame_wanted = true;
            }
            Request::Select(id) => self.focus.selected = id,
        }
        self.is_stale = true;
        self.last_status.0 = f64::NEG_INFINITY;
    }

    fn trade(&mut self, samples: Vec<(u32, Row)>) {
        botyard_hardware::hear(&mut self.playback.timeline.now.simulation, &samples);
        self.is_stale |= self.samples.as_ref() != Some(&samples);
        self.samples.iter_mut().for_each(|last| last.clone_from(&samples));
        self.playback.advance(SLICE, || seconds(&self.performance));
        reply(Ok(Reply::Demands(botyard_hardware::demands(self.playback.simulation()))));
    }

    fn perform(&mut self, action: UserAction) {
        if let UserAction::Drive(speed, turn) = action {
            // A tap may begin and end between two ticks, and should still move the robot.
            let is_release = (speed, turn) == (0.0, 0.0);
            let was_too_short = self.driven_at == Some(self.playback.simulation().ticks());
            if is_release && was_too_short && self.samples.is_none() {
                self.playback.timeline.tick();
                if self.playback.simulation().is_mid_tick() {
                    return self.deferred.push_front(Request::Perform(action));
                }
            }
            self.driven_at = (!is_release).then(|| self.playback.simulation().ticks());
        }
        let answer = self.record(|simulation, focus| view::perform(action, simulation, focus));
        if let (Ok(Answer { play_until: Some(time), .. }), None) = (&answer, &self.samples) {
            self.playback.play_until(*time, seconds(&self.performance));
        }
        reply(answer.map(Reply::Answered));
    }

    /// Does something that may record an input, and tells the page if it has.
    fn record<T>(&mut self, act: impl FnOnce(&mut Simulation, &mut Focus) -> T) -> T {
        let simulation = &mut self.playback.timeline.now.simulation;
        let before = simulation.scenario().clone();
        let result = act(simulation, &mut self.focus);
        if *simulation.scenario() != before {
            let link = Link::new(simulation.scenario().clone()).url("");
            reply(Ok(Reply::Recorded { link, inputs: View(simulation).inputs() }));
            self.playback.timeline.branch();
        }
        result
    }

    fn work(&mut self, is_echo: bool) {
        self.awaiting_echo &= !is_echo;
        self.is_stale |= self.playback.is_moving();
        // While an echo is on its way, that does the work, and a request gets its frame at once.
        if !self.awaiting_echo {
            self.handle_deferred();
            if self.deferred.is_empty() {
                self.playback.advance(SLICE, || seconds(&self.performance));
            }
        }
        self.awaiting_echo |= self.playback.simulation().is_mid_tick();
        if self.frame_wanted && self.is_stale {
            let status = self.status();
            let frame = frame::frame(&self.playback, &self.focus, &mut self.areas, status);
            let buffers = frame::buffers(&frame);
            post(&Ok::<_, String>(Reply::Frame(frame)), &buffers);
            (self.frame_wanted, self.is_stale) = (false, false);
        }
        if self.playback.is_behind() && !self.awaiting_echo {
            self.awaiting_echo = self.echo.post_message(&JsValue::NULL).is_ok();
        }
    }

    fn status(&mut self) -> Option<Status> {
        let (now, simulation) = (seconds(&self.performance), self.playback.simulation());
        let (elapsed, advanced) =
            (now - self.last_status.0, simulation.time() - self.last_status.1);
        let is_moving = self.playback.is_moving();
        if is_moving && elapsed < SECONDS_BETWEEN_STATUSES {
            return None;
        }
        self.last_status = (now, simulation.time());
        let is_short =
            self.playback.is_lagging() && self.playback.speed() > 0.0 && elapsed.is_finite();
        Some(Status {
            time: simulation.time(),
            outcome: simulation.outcome(),
            reached_speed: is_short.then(|| advanced / elapsed),
            metrics: View(simulation).metrics(),
            commentary: simulation.commentary(),
            headline: View(simulation).headline(),
            shortfall: View(simulation).shortfall(),
            rooms: View(simulation).rooms(),
            goals: simulation.task().goals(),
            history: self
                .playback
                .timeline
                .now
                .history
                .as_ref()
                .map(|history| history.up_to(View(simulation))),
            panel: simulation.task().panel(),
            caption: View(simulation).caption(self.focus.selected),
            digest: (!is_moving).then(|| simulation.digest()),
            inspection: self.focus.selected.and_then(|id| View(simulation).inspect(id)),
            events: self.playback.timeline.events(),
            end: self.playback.timeline.end,
            tuned: View(simulation).tuned(),
            transcript: View(simulation).transcript(),
        })
    }
}

fn reply(result: Result<Reply, Error>) {
    super::reply::<Run>(Ok(result.unwrap_or_else(|error| Reply::Refused(error.to_string()))));
}

fn with_line(recipe: &Recipe, error: &Error) -> String {
    let line = match &recipe.source {
        // With edits, it is the import dialog's JSON, which the user has not seen.
        Source::Json(json) if recipe.edits.is_empty() => view::line_of(json, error),
        _ => None,
    };
    line.map_or_else(|| error.to_string(), |line| format!("{AT_LINE}{line}: {error}"))
}

fn seconds(performance: &Performance) -> f64 {
    performance.now() / 1000.0
}
