//! Keeps the user's work in the address bar, the undo stack and their list.

use super::{App, Message};
use crate::page::address;
use crate::page::library::{self, Library, Saved};
use crate::page::loader::{Cause, TASK};
use crate::page::panels::Notice;
use crate::page::undo_stack::UndoStack;
use crate::protocol::Opened;
use std::rc::Rc;

const NOT_SAVED: &str = "this was not saved, since the browser's storage is full or blocked. It is still \
                         in the address bar, and Export saves it as a file";
const SAVED_AS_COPY: &str =
    "another tab has changed this scenario too, so your list now has both versions";
const NO_HISTORY: &str = "the browser would not keep this scenario in its history";

impl App {
    pub(super) fn autosave(&mut self) {
        let Some(work) = self.player.work().filter(|_| !self.is_embedded) else {
            return;
        };
        match self.library.save(work, &self.code.typed) {
            Saved::Quietly => self.is_saving = true,
            Saved::AsCopy => self.notices.push(Notice::Warning(SAVED_AS_COPY.into())),
            // Once is enough, or it would cover the arena after every stroke.
            Saved::Refused if std::mem::take(&mut self.is_saving) => {
                self.notices.push(Notice::Warning(NOT_SAVED.into()))
            }
            Saved::Refused => {}
        }
    }

    /// The link of saved work to open in place of a scenario from outside, and the cause for that.
    pub(super) fn earlier_work(&self, opened: &Opened, cause: &Cause) -> Option<(String, Cause)> {
        let is_due = is_from_outside(cause) && !self.is_embedded;
        let (key, entry) = is_due.then(|| library::earlier_work(opened))??;
        let in_place_of = Some(opened.link.clone());
        Some((entry.link.clone(), Cause::Saved { key, entry: Rc::new(entry), in_place_of }))
    }

    /// Makes `opened`, which these edits made, the user's work. Returns whether it needs saving.
    pub(super) fn keep(
        &mut self,
        opened: &Opened,
        cause: &Cause,
        edits: &[(String, String)],
    ) -> bool {
        let former = self.player.work().cloned();
        let has_changed = former.as_ref().is_none_or(|former| former.link != opened.link)
            && !matches!(cause, Cause::Address | Cause::Restart);
        let from_outside = is_from_outside(cause);
        match cause {
            Cause::Address => address::note_visit(),
            Cause::Saved { .. } if address::is_new_visit() => address::replace(&opened.link),
            _ if has_changed && !address::push(&opened.link) => {
                self.notices.push(Notice::Warning(NO_HISTORY.into()))
            }
            _ => {}
        }

        let is_fresh_start = former.is_none() || cause.is_fresh_start();
        // Each of these leaves out some of the work, which must keep its entry.
        let is_departure = cause.opens_another() || *cause == Cause::Field(TASK.into());
        if is_fresh_start {
            self.undo_stack = UndoStack::begin(&opened.link, self.code.document + 1);
        } else if has_changed && *cause != Cause::Undo {
            self.undo_stack.note(&opened.link, false);
            if is_departure {
                self.undo_stack.begin_document();
            }
        }
        let document = self.undo_stack.document();
        if std::mem::replace(&mut self.code.document, document) != document {
            self.take_up(opened, cause, from_outside);
            return has_changed && !cause.is_fresh_start() || !self.code.typed.is_empty();
        }

        let moves = former.map_or(0, |former| former.inputs);
        if opened.inputs < moves && *cause != Cause::Undo {
            self.remark("recorded moves were removed with this change; Undo brings them back");
        }
        let was_typed = !self.code.typed.is_empty();
        self.forget_typing_in(opened, edits);
        has_changed || was_typed
    }

    /// Turns to another piece of work, with its entry in the list and what was being typed in it.
    fn take_up(&mut self, opened: &Opened, cause: &Cause, from_outside: bool) {
        let typed = match cause {
            Cause::Saved { entry, .. } => entry.typed.clone(),
            Cause::Address if !self.is_embedded => library::typed_in_tab(&opened.link),
            _ => Vec::new(),
        };
        self.library = match cause {
            Cause::Saved { key, entry, in_place_of } => {
                self.notices.extend(in_place_of.clone().map(Notice::Resumed));
                Library::resume(opened, key, entry)
            }
            _ => Library::begin(opened, &typed, from_outside),
        };
        if !typed.is_empty() {
            self.code.shown.clone_from(&typed[typed.len() - 1].0);
            self.send.emit(Message::Commit(false));
        }
        (self.code.typed, self.is_saving) = (Rc::new(typed), true);
    }
}

/// Reload, Back and Forward are not: they show just what was there.
fn is_from_outside(cause: &Cause) -> bool {
    matches!(cause, Cause::File | Cause::Lesson)
        || *cause == Cause::Address && address::is_new_visit()
}
