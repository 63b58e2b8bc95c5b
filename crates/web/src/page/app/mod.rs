//! The root component: it owns the page's state, and hands each panel its part.

mod live;

use super::connection::Heard;
use super::loader::{Cause, Ending, Loaded, Loader, Progress};
use super::panels::{
    Action, ArenaPanel, Dialog, FieldError, Header, Help, Legend, Notice, Share, SidePanel, Tab,
    Transport,
};
use super::player::{Control, Player};
use super::robots::{self, Robots};
use super::{address, window};
use crate::protocol::{Reply, Request, Source};
use crate::stage::Stage;
use botyard_core::view::{Ink, Wish, label};
use gloo_events::{EventListener, EventListenerOptions};
use std::collections::BTreeSet;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::File;
use yew::prelude::*;

pub enum Message {
    AddressChanged,
    Preset(String),
    /// A whole scenario.
    Json(String),
    Edit(String, String),
    /// Several edits at once, made by a button.
    Edits(Vec<(String, String)>),
    Act(Action),
    ToggleLayer(String),
    Files(Vec<File>),
    Loading(Progress),
    CancelLoading,
    Simulator(Heard<Reply>),
    Painted,
    Control(Control),
    Show(Option<Overlay>),
    Tab(Tab),
    Dismiss(usize),
    Robots(robots::Event),
    /// Stops the real robots for this reason, if they are armed.
    Disarm(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Share,
    Help,
}

pub struct App {
    stage: Stage,
    player: Player,
    loader: Loader,
    robots: Robots,
    notices: Vec<Notice>,
    /// What came of the last key or button, and a count that tells one remark from the next.
    remark: (String, u32),
    /// Layers that are not as they were at first.
    toggled_layers: BTreeSet<String>,
    field_error: Option<FieldError>,
    tab: Tab,
    overlay: Option<Overlay>,
    /// Made once, so that a new status does not make the other panels render.
    send: Callback<Message>,
    _events: [EventListener; 2],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|message| message);
        send.emit(Message::AddressChanged);
        let on_pick = send.reform(|id| Message::Control(Control::Select(id)));
        Self {
            stage: Stage::new(send.reform(|()| Message::Painted), on_pick),
            player: Player::new(!prefers_reduced_motion()),
            loader: Loader::new(send.reform(Message::Loading)),
            robots: Robots::new(send.reform(Message::Robots)),
            notices: Vec::new(),
            remark: (String::new(), 0),
            toggled_layers: BTreeSet::new(),
            field_error: None,
            tab: Tab::Setup,
            overlay: None,
            _events: window_events(&send),
            send,
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        self.loader.robots = self.robots.wishes();
        let has_changed = self.handle(message);
        self.mind_robots() || has_changed
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let (opened, status, send) = (&self.player.opened, &self.player.status, &self.send);
        let roster = Rc::new(self.robots.roster());
        let armed = (!roster.cards.is_empty()).then_some(roster.is_armed);
        html! {
            <>
                <Header {opened} {armed} {send} />
                <main>
                    <ArenaPanel
                        stage={self.stage.clone()}
                        notices={self.notices.clone()}
                        remark={self.remark.clone()}
                        caption={status.caption.clone()}
                        is_busy={self.loader.is_busy()}
                        {opened}
                        {send}
                    />
                    if let Some(opened) = opened {
                        <Legend hidden={self.hidden_layers()} {opened} {send} />
                    }
                    <Transport
                        is_playing={self.player.is_playing()}
                        speed={self.player.speed}
                        {opened}
                        {status}
                        {send}
                    />
                    if let Some(opened) = opened {
                        <SidePanel
                            tab={self.tab}
                            map_fields={self.loader.files.fields()}
                            field_error={self.field_error.clone()}
                            is_locked={self.loader.is_importing()}
                            is_loading={self.loader.is_busy() || !self.player.has_worker()}
                            {roster}
                            {opened}
                            {status}
                            {send}
                        />
                    }
                </main>
                {self.dialog()}
            </>
        }
    }
}

impl App {
    /// Returns whether the panels have changed.
    fn handle(&mut self, message: Message) -> bool {
        let link = || self.player.link().unwrap_or_default();
        let mut ending = None;
        match message {
            Message::AddressChanged => {
                let source = address::link().map_or(Source::FirstPreset, Source::Link);
                ending = self.loader.open(source, Cause::Address);
            }
            Message::Preset(name) => ending = self.loader.open(Source::Preset(name), Cause::Choice),
            Message::Json(json) => ending = self.loader.open(Source::Json(json), Cause::Choice),
            Message::Edit(path, value) => match self.robots.edit(&path, &value) {
                Some(result) => {
                    self.field_error = result.err().map(|message| FieldError { path, message })
                }
                None => ending = self.loader.edit(link(), path, value),
            },
            Message::Edits(edits) => ending = self.loader.edit_all(link(), edits, Cause::Choice),
            Message::Act(action) => self.act(action),
            Message::ToggleLayer(name) => self.toggle_layer(name),
            Message::Files(files) if files.is_empty() => return false,
            Message::Files(files) => ending = self.loader.receive(link(), files),
            Message::Loading(progress) => ending = self.loader.hear(progress),
            Message::CancelLoading => {
                self.loader.cancel();
                self.robots.forget_wishes();
                self.fall_back();
            }
            Message::Simulator(heard) => return self.hear_simulator(heard),
            Message::Painted => {
                self.player.send(&Request::Frame);
                return false;
            }
            Message::Control(Control::Reset) if !self.player.has_worker() => {
                ending = self.loader.open(Source::Link(link().to_owned()), Cause::Restart);
            }
            Message::Control(control) => self.control(control),
            Message::Show(overlay) => self.overlay = overlay,
            Message::Tab(tab) => self.tab = tab,
            Message::Dismiss(index) => {
                drop(self.notices.drain(index..self.notices.len().min(index + 1)))
            }
            Message::Robots(event) => {
                self.robots.handle(event);
                return false;
            }
            Message::Disarm(reason) => self.robots.disarm(reason),
        }
        if let Some(ending) = ending {
            self.finish_loading(ending);
        }
        true
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Control(control) => self.send.emit(Message::Control(control)),
            Action::Camera(movement) => self.stage.move_camera(movement),
            Action::Layer(name) if self.layers().any(|(layer, _)| layer == name) => {
                self.toggle_layer(name.to_owned())
            }
            Action::Layer(name) => self.remark(&format!("no behaviour here draws a {name}")),
        }
    }

    fn layers(&self) -> impl Iterator<Item = &(String, Ink)> {
        self.player.opened.iter().flat_map(|opened| &opened.layers)
    }

    fn hidden_layers(&self) -> BTreeSet<String> {
        let at_first =
            self.layers().filter(|(_, ink)| *ink == Ink::Detail).map(|(name, _)| name.clone());
        &at_first.collect() ^ &self.toggled_layers
    }

    fn toggle_layer(&mut self, name: String) {
        self.toggled_layers = &self.toggled_layers ^ &BTreeSet::from([name]);
        self.stage.hide(self.hidden_layers());
    }

    fn remark(&mut self, text: &str) {
        self.remark = (format!("{}.", label(text)), self.remark.1 + 1);
    }

    fn control(&mut self, control: Control) {
        if self.player.is_live() && self.control_real_robot(control) {
            return;
        }
        self.player.control(control);
        self.stage.select(self.player.selected);
        if control == Control::Wish(Wish::TakeTurns) {
            self.stage.move_camera(crate::stage::Camera::fit);
        }
        // Someone using the Play or Robots tab is choosing whom its buttons are about.
        if matches!(control, Control::Select(Some(_)) | Control::SelectNext(_))
            && !matches!(self.tab, Tab::Play | Tab::Robots)
        {
            self.tab = Tab::Inspect;
        }
    }

    /// Returns whether the panels have changed.
    fn hear_simulator(&mut self, heard: Heard<Reply>) -> bool {
        match heard {
            Ok(Reply::Frame(frame)) => {
                self.stage.show(&frame);
                frame.status.map(|status| self.player.status = Rc::from(status)).is_some()
            }
            Ok(Reply::Answered(answer)) => {
                answer.centre_on.inspect(|&id| self.stage.centre_on(id));
                self.remark(&answer.text);
                true
            }
            Ok(Reply::Refused(reason)) => {
                self.remark(&reason);
                true
            }
            Ok(Reply::Recorded { link, inputs }) => {
                // The first move is a step in the history, so Back takes a whole game back.
                if self.player.opened.as_ref().is_some_and(|opened| opened.inputs == 0) {
                    address::push(&link);
                } else {
                    address::replace(&link);
                }
                self.player.record(link, inputs);
                true
            }
            Ok(Reply::Edits(edits)) => {
                self.send.emit(Message::Edits(edits));
                false
            }
            Ok(Reply::Demands(demands)) => {
                self.robots.hear_demands(&demands);
                false
            }
            Ok(Reply::Recording(recorded)) => {
                self.robots.recording = Some(Rc::new(recorded));
                true
            }
            Ok(Reply::Opened(..) | Reply::Played(_) | Reply::Connected | Reply::Packets(_)) => {
                false
            }
            Err(cause) => {
                self.robots.disarm("a behaviour failed, and the simulator with it");
                let remedy = if self.player.is_live() { "Start again" } else { "Reset" };
                self.player.lose_worker();
                self.notices = vec![Notice::Error(format!(
                    "{cause}. The scenario is safe: {remedy} opens it anew"
                ))];
                true
            }
        }
    }

    fn finish_loading(&mut self, (cause, result): Ending) {
        if result.is_err() {
            self.robots.forget_wishes();
        }
        match (result, cause) {
            (Ok(loaded), cause) => self.show(loaded, &cause),
            (Err(message), Cause::Field(path)) => {
                self.field_error = Some(FieldError { path, message })
            }
            (Err(message), cause) => {
                self.notices = vec![Notice::Error(message)];
                if cause == Cause::Address {
                    self.fall_back();
                }
            }
        }
    }

    /// When the address does not open, it goes back to what is on screen, or the screen is filled.
    fn fall_back(&mut self) {
        match self.player.link() {
            Some(link) => address::replace(link),
            None => drop(self.loader.open(Source::FirstPreset, Cause::Restart)),
        }
    }

    fn show(&mut self, Loaded { connection, opened, plan, warnings }: Loaded, cause: &Cause) {
        // The first screen keeps the reason why its link did not open.
        if self.player.opened.is_some() {
            self.notices.clear();
        }
        self.notices.extend(warnings.into_iter().map(Notice::Warning));
        self.field_error = None;
        let is_new = matches!(cause, Cause::Choice | Cause::Field(_))
            && self.player.link() != Some(&opened.link);
        if is_new && !address::push(&opened.link) {
            let warning =
                "the browser would not keep this scenario in its history, so a reload loses it";
            self.notices.push(Notice::Warning(warning.into()));
        }
        if let Some(document) = window().document() {
            document.set_title(format!("{} · Botyard", opened.name).trim_start_matches(" · "));
        }
        if *cause == Cause::Choice {
            self.player.selected = None;
        }
        self.robots.seat(&opened.seated, &opened.link);
        self.player.selected = self.robots.first_seat().or(self.player.selected);
        connection.redirect(self.send.reform(Message::Simulator));
        self.stage.open(&opened, &plan);
        if !self.tab.suits(&opened) {
            self.tab = Tab::Setup;
        }
        self.player.open(connection, opened);
        self.stage.hide(self.hidden_layers());
        self.stage.select(self.player.selected);
    }

    fn dialog(&self) -> Html {
        let on_close = self.send.reform(|()| Message::Show(None));
        match (self.overlay, &self.player.opened) {
            (Some(Overlay::Share), Some(opened)) => html! {
                <Dialog title="Share" {on_close}>
                    <Share {opened} time={self.player.status.time} />
                </Dialog>
            },
            (Some(Overlay::Help), _) => html! { <Dialog title="Help" {on_close}><Help /></Dialog> },
            _ => Html::default(),
        }
    }
}

fn prefers_reduced_motion() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|query| query.matches())
}

fn window_events(send: &Callback<Message>) -> [EventListener; 2] {
    let (on_address, on_key) = (send.clone(), send.clone());
    let options = EventListenerOptions::enable_prevent_default();
    [
        EventListener::new(&window(), "popstate", move |_| {
            on_address.emit(Message::AddressChanged)
        }),
        EventListener::new_with_options(&window(), "keydown", options, move |event| {
            if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "F1") {
                event.prevent_default();
                on_key.emit(Message::Show(Some(Overlay::Help)));
            }
        }),
    ]
}
