//! The root component: it owns the page's state, and hands each panel its part.

mod editing;
mod importing;
mod keeping;
mod keys;
mod live;
mod opening;
mod receiving;
mod replies;
mod screen;
mod scripts;
mod teaching;
mod typing;

use super::connection::Heard;
use super::film::Film;
use super::library::{Entry, Library};
use super::loader::{Cause, Ending, Loader, Progress};
use super::maps::{Draft, Reading, Readings};
use super::panels::{Action, CodeState, FieldError, JSON, Notice, Tab};
use super::player::{Control, Player};
use super::robots::{self, Robots};
use super::undo_stack::UndoStack;
use super::{address, download, lessons, prefers_reduced_motion};
use crate::protocol::run::Reply;
use crate::protocol::{Opened, Source};
use crate::stage::{self, Stage};
use botyard_core::api::task::Playback;
use botyard_core::base::sort::inserted;
use botyard_core::base::text::label;
use botyard_workbench::view::Start;
use gloo_events::EventListener;
use std::collections::BTreeSet;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

pub enum Message {
    AddressChanged,
    Open(Source),
    /// An entry in the user's list, and its key.
    OpenSaved(String, Rc<Entry>),
    /// The title of a set, and one of its lessons.
    OpenLesson(String, Source),
    /// The text of a file of lessons or of progress.
    LessonFile(String),
    /// Goes on with a copy of the challenge on screen, in which anything can be changed.
    Unlock,
    /// Scores the script in the editor, in a challenge.
    Score,
    /// Goes on with the Python of the block program in the editor.
    LeaveBlocks,
    /// The scenario on screen, rewritten.
    Json(String),
    /// -1 undoes, and 1 redoes.
    Undo(isize),
    /// Adds the scenario to the user's list, and carries on with that copy.
    SaveCopy,
    /// The JSON of a scenario with a new map in it, from the import dialog.
    TakeMap(String, Rc<Reading>),
    /// Likewise from a laser log.
    TakeLogMap(String),
    /// Brings the map on screen back into that dialog.
    CorrectMap,
    Film(bool),
    Edit(String, String),
    /// An edit that leaves the run as it is.
    NameRoom(String, String),
    /// Several edits at once, made by a button.
    Edits(Vec<(String, String)>),
    /// A title, a link and edits to it: a run to watch from its start.
    Replay(String, String, Vec<(String, String)>),
    EndReplay,
    /// Opens a challenge that is made from the scenario on screen, and offers its link.
    Share(Source),
    /// A script's name, and all its text after a key.
    Typed(String, String),
    /// Puts what has been typed in the scenario. With `true`, also plays that from the start.
    Commit(bool),
    /// Brings the script of this name into the editor.
    ShowScript(String),
    /// Begins a group on a script, and plays that from the start.
    AddScript(Start),
    /// A dropped script's name, and its text unless that could not be read.
    ScriptFile(String, Option<String>),
    Act(Action),
    ToggleLayer(String),
    Files(Vec<File>),
    /// The first is a picture to lay on the floor.
    Mat(Vec<File>),
    Loading(Progress),
    CancelLoading,
    StopPlanning,
    Simulator(Heard<Reply>),
    Stage(stage::Event),
    Control(Control),
    Show(Option<Overlay>),
    Tab(Tab),
    Dismiss(usize),
    Warn(String),
    Robots(robots::Event),
    /// Stops the real robots for this reason, if they are armed.
    Disarm(&'static str),
}

#[derive(Clone, PartialEq)]
pub enum Overlay {
    Scenarios,
    Lessons,
    Export,
    Json,
    Import(Rc<Draft>),
    /// Maps the laser log in these files.
    Log(Rc<[File]>),
    Share,
    /// Offers the link of a scenario that was compared.
    ShareExperiment(Rc<Opened>),
    Help,
    Bench,
}

pub struct App {
    stage: Stage,
    player: Player,
    loader: Loader,
    robots: Robots,
    undo_stack: UndoStack,
    library: Library,
    code: CodeState,
    /// What must wait until the link holds all that is on screen.
    waiting: Vec<Message>,
    readings: Readings,
    /// False once the user has been told that saving fails.
    is_saving: bool,
    /// The moment that the run is being brought back to, after a room was named.
    resume_at: Option<f64>,
    /// The playback speed from before "Clean this floor" raised it.
    usual_speed: Option<f64>,
    film: Option<Film>,
    is_embedded: bool,
    /// Whether a teacher is changing the challenge on screen.
    is_unlocked: bool,
    /// Counts of the sets and the progress that have come in, and of the requests for a score.
    received: u32,
    score_requests: u32,
    /// As the Follow button shows it.
    is_following: bool,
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
    _events: [EventListener; 3],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|message| message);
        send.emit(Message::AddressChanged);
        Self {
            stage: Stage::new(send.reform(Message::Stage)),
            player: Player::new(!prefers_reduced_motion()),
            loader: Loader::new(send.reform(Message::Loading)),
            robots: Robots::new(send.reform(Message::Robots)),
            undo_stack: UndoStack::default(),
            library: Library::default(),
            code: CodeState::default(),
            waiting: Vec::new(),
            readings: Readings::default(),
            is_saving: true,
            resume_at: None,
            usual_speed: None,
            film: None,
            is_embedded: address::is_embedded(),
            is_unlocked: false,
            received: 0,
            score_requests: 0,
            is_following: false,
            notices: Vec::new(),
            remark: (String::new(), 0),
            toggled_layers: BTreeSet::new(),
            field_error: None,
            tab: if address::link().is_some() { Tab::Setup } else { Tab::Start },
            overlay: None,
            _events: keys::listen(&send),
            send,
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        self.loader.robots = self.robots.seat_requests();
        let has_changed = self.hold_back(message).is_some_and(|message| self.handle(message));
        self.release_waiting();
        self.stage.set_mode(self.mode());
        let was_following = std::mem::replace(&mut self.is_following, self.stage.is_following());
        self.mind_robots() || has_changed || was_following != self.is_following
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.screen()
    }
}

impl App {
    /// Returns whether the panels have changed.
    fn handle(&mut self, message: Message) -> bool {
        let link = || self.player.link().unwrap_or_default();
        let mut ending = None;
        match message {
            Message::AddressChanged => ending = self.follow_address(),
            Message::OpenLesson(course, source) => ending = self.open_lesson(&course, source),
            Message::LessonFile(json) => self.receive_lessons(&json),
            Message::Unlock => ending = self.unlock(),
            Message::Score => self.score_requests += 1,
            Message::LeaveBlocks => ending = self.leave_blocks(),
            Message::Open(source) => {
                self.overlay = None;
                ending = self.loader.open(source, Cause::Choice);
            }
            Message::OpenSaved(key, entry) => {
                self.overlay = None;
                let source = Source::Link(entry.link.clone());
                ending = self.loader.open(source, Cause::Saved { key, entry, in_place_of: None });
            }
            Message::Json(json) => {
                ending = self.loader.open(Source::Json(json), Cause::Field(JSON.into()))
            }
            // The dialog has an undo of its own.
            Message::Undo(_) if self.is_importing() => return false,
            Message::Undo(_) if self.player.replay.is_some() => ending = self.end_replay(),
            Message::Undo(step) => ending = self.undo(step),
            Message::SaveCopy => {
                self.library.branch();
                self.is_saving = true;
                self.autosave();
            }
            Message::TakeMap(json, reading) => ending = self.loader.take_map(json, reading),
            Message::TakeLogMap(json) => ending = self.loader.open(Source::Json(json), Cause::File),
            Message::CorrectMap => ending = self.correct_map(),
            Message::Film(true) => self.start_filming(),
            Message::Film(false) => self.film = None,
            Message::Edit(path, value) => ending = self.set_field(path, value),
            Message::NameRoom(path, value) => ending = self.name_room(path, value),
            Message::Edits(edits) => ending = self.loader.edit_all(link(), edits, Cause::Change),
            Message::Replay(title, link, edits) => {
                self.player.play(true);
                ending = self.loader.replay(title, link, edits);
            }
            Message::EndReplay => ending = self.end_replay(),
            Message::Share(source) => ending = self.loader.open(source, Cause::Sharing),
            Message::Typed(script, text) => self.note_typing(script, text),
            Message::Commit(plays) => ending = self.commit(plays),
            Message::ShowScript(name) => self.code.shown = name,
            Message::AddScript(start) => ending = self.add_script(start),
            Message::ScriptFile(name, text) => ending = self.take_script(&name, text),
            Message::Act(action) => ending = self.act(action),
            Message::ToggleLayer(name) => self.toggle_layer(name),
            Message::Files(files) if files.is_empty() => return false,
            Message::Files(files) => ending = self.receive(files),
            Message::Mat(files) => {
                ending = files.into_iter().next().and_then(|it| self.loader.lay_mat(link(), it));
            }
            Message::Loading(progress) => {
                ending = self.loader.hear(progress);
                self.loader.draft.take().into_iter().for_each(|draft| self.offer_map(draft));
            }
            Message::CancelLoading => {
                self.loader.cancel();
                self.waiting.clear();
                self.abandon_loading();
                self.fall_back();
            }
            Message::StopPlanning => ending = self.stop_planning(),
            Message::Simulator(heard) => return self.hear_simulator(heard),
            Message::Stage(event @ stage::Event::Painted) => {
                return self.hear_stage(event).is_some();
            }
            Message::Stage(event) => ending = self.hear_stage(event),
            Message::Control(Control::Reset) if !self.player.has_worker() => {
                ending = self.loader.open(Source::Link(link().to_owned()), Cause::Restart);
            }
            Message::Control(control) => self.control(control),
            Message::Show(overlay) => {
                if overlay == Some(Overlay::Bench) {
                    self.player.play(false);
                }
                (self.overlay, self.field_error) = (overlay, None);
            }
            Message::Tab(tab) => ending = self.choose_tab(tab),
            Message::Warn(text) => self.notices.push(Notice::Warning(text)),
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

    fn follow_address(&mut self) -> Option<Ending> {
        let link = address::link();
        let Some(json) = link.as_deref().and_then(lessons::in_link) else {
            return self
                .loader
                .open(link.map_or(Source::FirstPreset, Source::Link), Cause::Address);
        };
        self.receive_lessons(&json);
        self.fall_back();
        None
    }

    fn choose_tab(&mut self, tab: Tab) -> Option<Ending> {
        let replay_tab = self.player.replay.as_ref().map_or(self.tab, |replay| replay.tab);
        self.tab = tab;
        if tab == Tab::Edit {
            self.rewind();
        }
        self.take_old_drafts();
        // The other tabs show the user's work, and the arena must agree with them.
        if tab == replay_tab || tab == Tab::Inspect { None } else { self.end_replay() }
    }

    fn end_replay(&mut self) -> Option<Ending> {
        if matches!(self.loader.cause(), Some(Cause::Replay(_))) {
            self.loader.cancel();
        }
        // Whatever else is opening ends it too.
        let replay = self.player.replay.as_ref().filter(|_| !self.loader.is_busy())?;
        self.loader.open(Source::Link(replay.work.link.clone()), Cause::Restart)
    }

    fn act(&mut self, action: Action) -> Option<Ending> {
        match action {
            Action::Control(control) => self.send.emit(Message::Control(control)),
            Action::Camera(movement) => self.stage.move_camera(movement),
            Action::Edit(_) if self.is_locked() => self.remark("a challenge fixes its arena"),
            Action::Edit(command) => return self.command(command),
        }
        None
    }

    fn start_filming(&mut self) {
        let name = self.player.opened.as_ref().map_or("", |opened| &opened.name);
        let on_cut = self.send.reform(|()| {
            Message::Warn("the browser fell too far behind, so the video may lack its end".into())
        });
        (self.film, self.overlay) = (Film::start(&self.stage, download::stem(name), on_cut), None);
        if self.film.is_none() {
            self.notices = vec![Notice::Error("this browser cannot record a video".into())];
        } else if !self.player.is_playing() {
            self.control(Control::TogglePlay);
        }
    }

    fn hidden_layers(&self) -> BTreeSet<String> {
        let usual = self.player.opened.as_deref().map(stage::hidden_at_first).unwrap_or_default();
        inserted(usual.symmetric_difference(&self.toggled_layers).cloned())
    }

    fn toggle_layer(&mut self, name: String) {
        if !self.toggled_layers.remove(&name) {
            self.toggled_layers.insert(name);
        }
        self.stage.hide(self.hidden_layers());
    }

    fn remark(&mut self, text: &str) {
        self.remark = (format!("{}.", label(text)), self.remark.1 + 1);
    }

    fn control(&mut self, control: Control) {
        self.resume_at = None;
        if self.player.is_live() && self.control_real_robot(&control) {
            return;
        }
        self.player.control(control.clone());
        self.stage.select(self.player.selected);
        if matches!(&control, Control::OfTask(it) if it.playback == Playback::Play) {
            self.stage.move_camera(botyard_workbench::paint::Camera::fit);
        }
        // Someone using the Play or Robots tab is choosing whom its buttons are about, and a
        // student's program must stay in sight.
        let is_working = self.tab == Tab::Code && self.is_locked();
        if matches!(control, Control::Select(Some(_)) | Control::SelectNext(_))
            && !matches!(self.tab, Tab::Play | Tab::Robots | Tab::Edit)
            && !is_working
        {
            self.tab = Tab::Inspect;
        }
    }
}
