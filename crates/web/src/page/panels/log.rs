//! The dialog in which a laser log is mapped.

use super::complaint::{complaint, with_full_stop};
use super::icons::{self, IconButton};
use crate::page::app::Message;
use crate::page::connection::{Connection, Heard};
use crate::page::{download, prefers_reduced_motion};
use crate::protocol::Opened;
use crate::protocol::mapping::{LogMapping, Reply, Request, Shown};
use crate::stage::Surface;
use botyard_core::base::text::label;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

/// A log of any length plays in this many frames, with this pause after each.
const FRAMES: u32 = 300;
const PAUSE_MS: u32 = 30;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub files: Rc<[File]>,
    /// The scenario behind the dialog.
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

pub enum Change {
    Heard(Heard<Reply>),
    Seek(u32),
    TogglePlay,
    NextFrame,
    /// Something to do with the map, once it has caught up.
    Ask(Request),
}

pub struct LogDialog {
    worker: Option<Connection<LogMapping>>,
    /// One request is out at a time, so that the slider cannot queue up work.
    is_waiting: bool,
    shown: Option<Shown>,
    /// The scan that the slider is at.
    wanted: u32,
    next_request: Option<Request>,
    is_playing: bool,
    pause: Option<Timeout>,
    failure: Option<String>,
    canvas: NodeRef,
}

impl Component for LogDialog {
    type Message = Change;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let open = Request::Open(context.props().files.iter().collect());
        Self {
            worker: Connection::ask(&open, context.link().callback(Change::Heard)),
            is_waiting: true,
            shown: None,
            wanted: 1,
            next_request: None,
            is_playing: true,
            pause: None,
            failure: None,
            canvas: NodeRef::default(),
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().files != old.files {
            *self = Self { canvas: self.canvas.clone(), ..Component::create(context) };
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, change: Change) -> bool {
        let scans = self.shown.as_ref().map_or(1, |shown| shown.scans);
        match change {
            Change::Heard(heard) => self.hear(heard, context.props()),
            Change::Seek(scan) => (self.wanted, self.is_playing) = (scan, false),
            Change::TogglePlay if self.wanted == scans => {
                (self.wanted, self.is_playing) = (1, true)
            }
            Change::TogglePlay => self.is_playing ^= true,
            Change::NextFrame => {
                let step = if prefers_reduced_motion() { scans } else { scans.div_ceil(FRAMES) };
                self.wanted = scans.min(self.wanted + step * u32::from(self.is_playing));
                self.pause = None;
            }
            Change::Ask(request) => {
                // While it plays, the whole map is what is meant.
                self.wanted = if self.is_playing { scans } else { self.wanted };
                (self.next_request, self.failure) = (Some(request), None);
            }
        }
        self.catch_up(context);
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some((surface, shown)) =
            self.canvas.cast().and_then(Surface::new).zip(self.shown.as_ref())
        {
            surface.show(&shown.picture);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, Props { files, opened, .. }) = (context.link(), context.props());
        let Some(Shown { scans, progress, warnings, .. }) = &self.shown else {
            let reading = html! { <p role="status">{"Reading the log…"}</p> };
            return if self.is_waiting { reading } else { complaint(self.failure.as_ref()) };
        };
        let seek = link.callback(|event: InputEvent| {
            Change::Seek(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32)
        });
        let button = |text: &'static str,
                      class: Option<&'static str>,
                      ask: fn(String) -> Request,
                      about: String| {
            let onclick = link.callback(move |_| Change::Ask(ask(about.clone())));
            html! { <button type="button" {class} {onclick}>{text}</button> }
        };
        let (icon, name) =
            if self.is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        let file = files[0].name();
        let stem = download::stem(file.rsplit_once('.').map_or(&file, |(stem, _)| stem));
        html! {
            <div class="laser-log">
                <canvas
                    ref={&self.canvas}
                    role="img"
                    aria-label="The map so far, with the path in blue and the loop closures in orange"
                />
                <div class="toolbar">
                    <IconButton {icon} label={name} onclick={link.callback(|_| Change::TogglePlay)} />
                    <input type="range" aria-label="Scan" min="1" max={scans.to_string()} value={self.wanted.to_string()} oninput={seek} />
                </div>
                <p class="help">{progress}{" The path is blue, and the closures orange."}</p>
                <p class="help">{String::from_iter(warnings.iter().map(|it| label(&with_full_stop(it)) + " "))}</p>
                {complaint(self.failure.as_ref())}
                <div class="button-row">
                    {button("Clean this floor", Some("primary"), |_| Request::Take(None), String::new())}
                    {button("Use in this scenario", None, |link| Request::Take(Some(link)), opened.link.clone())}
                    {button("Save map and poses", None, Request::Save, stem)}
                </div>
            </div>
        }
    }
}

impl LogDialog {
    fn hear(&mut self, heard: Heard<Reply>, Props { send, .. }: &Props) {
        self.is_waiting = false;
        match heard {
            Ok(Reply::Shown(shown)) => self.shown = Some(shown),
            Ok(Reply::Taken(json)) => send.emit(Message::TakeLogMap(json)),
            Ok(Reply::Saved(files)) => {
                files.into_iter().for_each(|file| _ = download::save(&file.name, file.bytes));
            }
            Err(reason) => {
                self.wanted = self.shown.as_ref().map_or(1, |shown| shown.scan);
                (self.failure, self.is_playing, self.next_request) = (Some(reason), false, None);
            }
        }
    }

    /// Asks for whatever is wanted next, unless the worker is still at work.
    fn catch_up(&mut self, context: &Context<Self>) {
        let (Some(worker), Some(shown), false) = (&self.worker, &self.shown, self.is_waiting)
        else {
            return;
        };
        let seek = (shown.scan != self.wanted).then_some(Request::Seek(self.wanted));
        if let Some(request) = seek.or_else(|| self.next_request.take()) {
            worker.send(&request);
            self.is_waiting = true;
        }
        self.is_playing &= shown.scan.min(self.wanted) < shown.scans;
        if self.is_playing && !self.is_waiting && self.pause.is_none() {
            let link = context.link().clone();
            self.pause = Some(Timeout::new(PAUSE_MS, move || link.send_message(Change::NextFrame)));
        }
    }
}
