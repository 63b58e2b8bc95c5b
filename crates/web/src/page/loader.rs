//! Opens each new scenario in a new worker, while the old one runs on.
//!
//! Only success replaces what is on screen, so bad input loses nothing, and a slow opening can be
//! cancelled.

use super::connection::{Connection, Heard};
use super::files::{self, Files};
use super::parse_number;
use crate::protocol::{Imported, Opened, Plan, Preview, Recipe, Reply, Request, Source};
use botyard_core::link::{Make, Place};
use web_sys::File;
use yew::Callback;

/// Why a scenario is being opened, which decides what becomes of the history and of an error.
#[derive(Clone, PartialEq)]
pub enum Cause {
    /// The address bar has changed.
    Address,
    /// The user chose a preset, or one from their list.
    Choice,
    /// The user gave a file.
    File,
    /// The user has settled how a picture is to be read.
    Traced,
    /// A button changed the scenario.
    Change,
    /// The user changed the field with this path.
    Field(String),
    /// The user changed something in the editor, maybe by the field with this path.
    Drawing(Option<String>),
    /// A button changed the scenario so that it could be shared.
    Sharing,
    /// Undo or redo.
    Journey,
    /// The last worker died.
    Restart,
}

pub enum Progress {
    Imported(Heard<Imported>),
    Opened(Heard<Reply>),
}

pub struct Loaded {
    pub connection: Connection<Reply>,
    pub opened: Opened,
    pub plan: Plan,
    pub warnings: Vec<String>,
}

pub type Ending = (Cause, Result<Loaded, String>);

enum Job {
    Importing(#[expect(dead_code, reason = "dropping it ends the worker")] Connection<Imported>),
    Opening { connection: Connection<Reply>, recipe: Recipe, warnings: Vec<String> },
}

pub struct Loader {
    job: Option<(Cause, Job)>,
    pub files: Files,
    /// A bare picture waits here until the user has said how to read it.
    pub preview: Option<Preview>,
    /// The real robots that each new scenario must find places for.
    pub robots: Vec<(u32, Make, Place)>,
    on_progress: Callback<Progress>,
}

impl Loader {
    pub fn new(on_progress: Callback<Progress>) -> Self {
        Self { job: None, files: Files::default(), preview: None, robots: Vec::new(), on_progress }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_importing(&self) -> bool {
        matches!(self.job, Some((_, Job::Importing(_))))
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    // Each of the following returns an ending if the attempt is already over.

    pub fn open(&mut self, source: Source, cause: Cause) -> Option<Ending> {
        if matches!(cause, Cause::Address | Cause::Choice) {
            self.files = Files::default();
        }
        self.start(source, Vec::new(), cause, Vec::new())
    }

    /// Opens another link than the one on screen, with edits.
    pub fn open_edited(&mut self, link: String, edits: Vec<(String, String)>) -> Option<Ending> {
        self.start(Source::Link(link), edits, Cause::Change, Vec::new())
    }

    /// `link` is the scenario on screen.
    pub fn edit(&mut self, link: &str, path: String, value: String) -> Option<Ending> {
        let cause = Cause::Field(path.clone());
        if path == files::RESOLUTION {
            return match parse_number(&value) {
                Ok(resolution) => {
                    self.files.resolution = Some(resolution);
                    self.import(link, cause)
                }
                Err(message) => Some((cause, Err(message))),
            };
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
        let (source, earlier, warnings) = match self.job.take() {
            Some((_, Job::Opening { recipe, warnings, .. })) => {
                (recipe.source, recipe.edits, warnings)
            }
            _ => (Source::Link(link.to_owned()), Vec::new(), Vec::new()),
        };
        self.start(source, [earlier, edits].concat(), cause, warnings)
    }

    pub fn receive(&mut self, link: &str, given: Vec<File>) -> Option<Ending> {
        match self.files.receive(given) {
            Ok(()) => self.import(link, Cause::File),
            Err(message) => Some((Cause::File, Err(message))),
        }
    }

    pub fn hear(&mut self, progress: Progress) -> Option<Ending> {
        let (cause, job) = self.job.take()?;
        let result = match (progress, job) {
            (Progress::Imported(Ok(Imported::Scenario { json, warnings })), _) => {
                let mut edits = Vec::new();
                if !self.files.is_scenario() {
                    edits.push((
                        "summary".into(),
                        format!("The floor plan is {}.", self.files.name()),
                    ));
                }
                return self.start(Source::Json(json), edits, cause, warnings);
            }
            (Progress::Imported(Ok(Imported::Preview(preview))), _) => {
                self.preview = Some(preview);
                return None;
            }
            (Progress::Imported(Ok(Imported::Refused { message, wants_image })), _) => {
                self.files.wants_image = wants_image;
                Err(if wants_image { format!("{message}. Drop or choose it now") } else { message })
            }
            (
                Progress::Opened(Ok(Reply::Opened(opened, plan))),
                Job::Opening { connection, mut warnings, .. },
            ) => {
                warnings.extend(opened.warnings.clone());
                Ok(Loaded { connection, opened: *opened, plan, warnings })
            }
            (
                Progress::Opened(Ok(Reply::Refused(message)) | Err(message))
                | Progress::Imported(Err(message)),
                _,
            ) => Err(message),
            (Progress::Opened(Ok(_)), _) => Err("the simulator spoke out of turn".into()),
        };
        Some((cause, result))
    }

    /// Reads the files again. A bare picture stops at its preview, unless the cause is `Traced`.
    pub fn import(&mut self, link: &str, cause: Cause) -> Option<Ending> {
        let job = Connection::start("importer", self.on_progress.reform(Progress::Imported)).map(
            |connection| {
                connection.send(&self.files.import(link, cause != Cause::Traced));
                Job::Importing(connection)
            },
        );
        self.begin(job, cause)
    }

    fn start(
        &mut self,
        source: Source,
        edits: Vec<(String, String)>,
        cause: Cause,
        warnings: Vec<String>,
    ) -> Option<Ending> {
        let worker = if matches!(source, Source::FirstPreset) { "opener" } else { "simulator" };
        let recipe = Recipe { source, edits, robots: self.robots.clone() };
        let job = Connection::start(worker, self.on_progress.reform(Progress::Opened)).map(
            |connection| {
                connection.send(&Request::Open(recipe.clone()));
                Job::Opening { connection, recipe, warnings }
            },
        );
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
