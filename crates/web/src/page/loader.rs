//! Opens each new scenario in a new worker, while the old one runs on.
//!
//! Only success replaces what is on screen, so bad input loses nothing, and a slow opening can be
//! cancelled.

use super::connection::{Connection, Heard};
use super::files::Files;
use super::library::Entry;
use super::maps::{Draft, Reading};
use crate::protocol::run::{Planning, Reply, Request, Run};
use crate::protocol::{Import, Imported, Importer, Opened, Plan, Recipe, Source};
use botyard_core::world::map::tracing::Tracing;
use botyard_hardware::SeatRequest;
use std::rc::Rc;
use web_sys::File;
use yew::Callback;

/// The path of the field that chooses the task.
pub const TASK: &str = "task.name";

/// Why a scenario is being opened, which decides what becomes of the history and of an error.
#[derive(Clone, PartialEq)]
pub enum Cause {
    /// The address bar has changed.
    Address,
    /// The user chose a preset, or to begin anew from a link.
    Choice,
    /// The user chose a lesson.
    Lesson,
    /// An entry in the user's list: chosen there, or opened in place of the link that it began from.
    Saved { key: String, entry: Rc<Entry>, in_place_of: Option<String> },
    /// A run with this title is to be watched, and the user's work left as it is.
    Replay(String),
    /// The user gave a file.
    File,
    /// The user has settled how a map is to be read.
    Traced(Rc<Reading>),
    /// A button changed the scenario.
    Change,
    /// The user changed the field with this path.
    Field(String),
    /// The user named a room, by the field with this path. The run stays the same.
    Naming(String),
    /// The user changed something in the editor, maybe by the field with this path.
    Drawing(Option<String>),
    /// A button made a challenge of the scenario, to be shared.
    Sharing,
    /// Undo or redo.
    Undo,
    /// The last worker died, or a replay is over.
    Restart,
}

impl Cause {
    /// Whether it is beyond the reach of Undo.
    pub fn is_fresh_start(&self) -> bool {
        matches!(self, Self::Address | Self::Choice | Self::Lesson | Self::Saved { .. })
    }

    /// Whether it brings another scenario, and not a version of the one on screen.
    pub fn opens_another(&self) -> bool {
        self.is_fresh_start() || matches!(self, Self::File | Self::Traced(_) | Self::Sharing)
    }
}

pub enum Progress {
    Imported(Heard<Imported>),
    Opened(Heard<Reply>),
}

pub struct Loaded {
    pub connection: Connection<Run>,
    pub opened: Opened,
    pub plan: Plan,
    /// Those that made it.
    pub edits: Vec<(String, String)>,
}

pub type Ending = (Cause, Result<Loaded, String>);

enum Job {
    /// With the earlier tracing of a map that is to be corrected.
    Importing(Connection<Importer>, Option<Tracing>),
    Opening(Connection<Run>, Recipe, Option<Planning>),
}

pub struct Loader {
    job: Option<(Cause, Job)>,
    files: Files,
    /// A map waits here to be shown in the import dialog.
    pub draft: Option<Draft>,
    /// The real robots that each new scenario must find places for.
    pub robots: Vec<(u32, SeatRequest)>,
    on_progress: Callback<Progress>,
}

impl Loader {
    pub fn new(on_progress: Callback<Progress>) -> Self {
        Self { job: None, files: Files::default(), draft: None, robots: Vec::new(), on_progress }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.job.as_ref().map(|(cause, _)| cause)
    }

    pub fn planning(&self) -> Option<&Planning> {
        match &self.job {
            Some((_, Job::Opening(.., planning))) => planning.as_ref(),
            _ => None,
        }
    }

    pub fn is_importing(&self) -> bool {
        matches!(self.job, Some((_, Job::Importing(..))))
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    // Each of the following returns an ending if the attempt is already over.

    pub fn open(&mut self, source: Source, cause: Cause) -> Option<Ending> {
        if cause.is_fresh_start() {
            self.files = Files::default();
        }
        self.start(source, Vec::new(), cause)
    }

    /// `course` is the title of the lesson's set, as JSON.
    pub fn open_lesson(&mut self, source: Source, course: String) -> Option<Ending> {
        self.start(source, vec![("challenge.course".into(), course)], Cause::Lesson)
    }

    pub fn replay(
        &mut self,
        title: String,
        link: String,
        edits: Vec<(String, String)>,
    ) -> Option<Ending> {
        self.start(Source::Link(link), edits, Cause::Replay(title))
    }

    /// `link` is the scenario on screen.
    pub fn edit(&mut self, link: &str, path: String, value: String) -> Option<Ending> {
        let cause = Cause::Field(path.clone());
        if path == TASK {
            return self.open(Source::Task { link: link.to_owned(), task: value }, cause);
        }
        self.edit_all(link, vec![(path, value)], cause)
    }

    pub fn edit_all(
        &mut self,
        link: &str,
        edits: Vec<(String, String)>,
        cause: Cause,
    ) -> Option<Ending> {
        // An edit made while another is still opening builds on it.
        let (source, earlier) = match self.job.take() {
            // These edits were meant for the scenario that is being left.
            Some((cause, Job::Opening(_, recipe, _))) if cause.opens_another() => {
                return self.start(recipe.source, recipe.edits, cause);
            }
            Some((first, Job::Opening(_, recipe, _))) if !matches!(first, Cause::Replay(_)) => {
                (recipe.source, recipe.edits)
            }
            _ => (Source::Link(link.to_owned()), Vec::new()),
        };
        self.start(source, [earlier, edits].concat(), cause)
    }

    pub fn receive(&mut self, given: Vec<File>) -> Option<Ending> {
        match self.files.receive(given) {
            Ok(()) => self.import(None),
            Err(message) => Some((Cause::File, Err(message))),
        }
    }

    /// `link` is the scenario on screen.
    pub fn lay_mat(&mut self, link: &str, picture: File) -> Option<Ending> {
        self.ask_importer(&Import::Mat(picture, link.to_owned()), None, Cause::Change)
    }

    /// Opens a map's files again, so that it can be corrected.
    pub fn reopen(&mut self, reading: &Reading) -> Option<Ending> {
        self.files = reading.files.clone();
        self.import(Some(reading.tracing.clone()))
    }

    /// Opens the scenario that the import dialog has made.
    pub fn take_map(&mut self, json: String, reading: Rc<Reading>) -> Option<Ending> {
        let summary = ("summary".into(), format!("The floor plan is {}.", reading.files.name()));
        let no_moves = ("inputs".into(), "[]".into());
        self.start(Source::Json(json), vec![summary, no_moves], Cause::Traced(reading))
    }

    pub fn hear(&mut self, progress: Progress) -> Option<Ending> {
        let (cause, job) = self.job.take()?;
        let result = match (progress, job) {
            (Progress::Imported(Ok(Imported::Scenario(json))), _) => {
                return self.start(Source::Json(json), Vec::new(), cause);
            }
            (
                Progress::Imported(Ok(Imported::Original(original))),
                Job::Importing(worker, earlier),
            ) => {
                let (files, worker) = (self.files.clone(), Some(worker).into());
                self.draft = Some(Draft { files, original, earlier, worker });
                return None;
            }
            (Progress::Imported(Ok(Imported::Refused { message, wants_image })), _) => {
                self.files.wants_image = wants_image;
                Err(if wants_image { format!("{message}. Drop or choose it now") } else { message })
            }
            (Progress::Opened(Ok(Reply::Planning(now))), Job::Opening(connection, recipe, _)) => {
                return self.begin(Ok(Job::Opening(connection, recipe, Some(now))), cause);
            }
            (
                Progress::Opened(Ok(Reply::Opened(opened, plan))),
                Job::Opening(connection, recipe, _),
            ) => Ok(Loaded { connection, opened: *opened, plan, edits: recipe.edits }),
            (
                Progress::Opened(Ok(Reply::Refused(message)) | Err(message))
                | Progress::Imported(Err(message)),
                _,
            ) => Err(message),
            _ => Err("a worker spoke out of turn".into()),
        };
        Some((cause, result))
    }

    fn import(&mut self, earlier: Option<Tracing>) -> Option<Ending> {
        self.ask_importer(&self.files.request(), earlier, Cause::File)
    }

    fn ask_importer(
        &mut self,
        request: &Import,
        earlier: Option<Tracing>,
        cause: Cause,
    ) -> Option<Ending> {
        let job =
            Connection::start(self.on_progress.reform(Progress::Imported)).map(|connection| {
                connection.send(request);
                Job::Importing(connection, earlier)
            });
        self.begin(job, cause)
    }

    fn start(
        &mut self,
        source: Source,
        edits: Vec<(String, String)>,
        cause: Cause,
    ) -> Option<Ending> {
        let recipe = Recipe { source, edits, robots: self.robots.clone() };
        let job = Connection::start(self.on_progress.reform(Progress::Opened)).map(|connection| {
            connection.send(&Request::Open(recipe.clone()));
            Job::Opening(connection, recipe, None)
        });
        self.begin(job, cause)
    }

    fn begin(&mut self, job: Heard<Job>, cause: Cause) -> Option<Ending> {
        self.job = None;
        match job {
            Ok(job) => self.job = Some((cause, job)),
            Err(message) => return Some((cause, Err(message))),
        }
        None
    }
}
