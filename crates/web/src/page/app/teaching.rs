//! Opens lessons and sets of them, and lets a teacher change one.

use super::{App, Overlay};
use crate::page::lessons;
use crate::page::loader::{Cause, Ending};
use crate::page::panels::{Notice, Tab, as_json};
use crate::protocol::Source;

impl App {
    pub(super) fn open_lesson(&mut self, course: &str, source: Source) -> Option<Ending> {
        self.overlay = None;
        // Its robot should wait until the student has pressed Run.
        self.player.play(false);
        self.loader.open_lesson(source, as_json(course))
    }

    /// `json` is from a link or a file, and holds a set or progress.
    pub(super) fn receive_lessons(&mut self, json: &str) {
        match lessons::receive(json) {
            Ok(()) => (self.overlay, self.received) = (Some(Overlay::Lessons), self.received + 1),
            Err(reason) => (self.notices, self.overlay) = (vec![Notice::Error(reason)], None),
        }
    }

    /// The copy is in no set, so passing it counts for nothing, and the original keeps its saved work.
    pub(super) fn unlock(&mut self) -> Option<Ending> {
        let work = self.player.work()?.clone();
        let mut edits = Vec::new();
        if !work.code.challenge.as_ref()?.course.is_empty() {
            edits.push(("challenge.course".into(), "null".into()));
            edits.push(("name".into(), as_json(&format!("{} (copy)", work.name))));
        }
        self.library.branch();
        (self.is_unlocked, self.overlay, self.tab) = (true, None, Tab::Setup);
        self.loader.edit_all(&work.link, edits, Cause::Change)
    }
}
