//! The one home of the text in the editor.
//!
//! The user's work is a link and what has been typed since. The editor shows that and keeps nothing
//! of its own, and every key is saved. Only a worker can make a new link, so whatever reads the link
//! is held back until the text is in it.

use super::{App, Message, Overlay};
use crate::page::loader::{Cause, Ending, TASK};
use crate::page::panels::{SCRIPT, Tab};
use crate::page::{library, storage, window};
use crate::protocol::Opened;
use botyard_core::scenario::script_edit;
use std::rc::Rc;

impl App {
    pub(super) fn note_typing(&mut self, script: String, text: String) {
        let typed = Rc::make_mut(&mut self.code.typed);
        typed.retain(|(name, _)| *name != script);
        typed.push((script, text));
        // Otherwise the scenario that is opening may have another text.
        if let Some(work) = self.player.work().cloned().filter(|_| !self.loader.is_busy()) {
            self.forget_typing_in(&work, &[]);
        }
        self.autosave();
    }

    /// Puts what has been typed in the scenario, and maybe plays that from the start.
    pub(super) fn commit(&mut self, plays: bool) -> Option<Ending> {
        if self.code.typed.is_empty() && !plays || self.loader.is_importing() {
            return None;
        }
        if plays {
            // On a phone, the arena is above the editor and out of sight.
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        let edits = self.code.typed.iter().map(|(name, text)| script_edit(name, text)).collect();
        self.change_script(edits, plays)
    }

    /// Forgets the text that a scenario, made by these edits, now has.
    pub(super) fn forget_typing_in(&mut self, opened: &Opened, edits: &[(String, String)]) {
        Rc::make_mut(&mut self.code.typed).retain(|(name, text)| {
            let mut scripts = opened.code.scripts.iter();
            !scripts.any(|script| script.name == *name && script.source == *text)
                && !edits.contains(&script_edit(name, text))
        });
    }

    /// Gives a message back, unless it must wait for a link that has all that is on screen.
    pub(super) fn hold_back(&mut self, message: Message) -> Option<Message> {
        if matches!(message, Message::Tab(_)) {
            self.waiting.retain(|earlier| !matches!(earlier, Message::Tab(_)));
        }
        let is_typed = !self.code.typed.is_empty();
        let must_wait = match &message {
            // One undo may follow another at once.
            Message::Undo(_) if self.loader.cause() == Some(&Cause::Undo) => is_typed,
            Message::Edit(path, _) if path != TASK => false,
            Message::Edit(..)
            | Message::Undo(_)
            | Message::SaveCopy
            | Message::AddScript(_)
            | Message::Unlock
            | Message::LeaveBlocks
            | Message::ScriptFile(..)
            | Message::Replay(..)
            | Message::Tab(Tab::Compare | Tab::Train)
            | Message::Show(Some(
                Overlay::Share | Overlay::Export | Overlay::Json | Overlay::Lessons,
            )) => is_typed || self.loader.is_busy(),
            _ => false,
        };
        if !must_wait {
            return Some(message);
        }
        self.waiting.push(message);
        (!self.loader.is_busy()).then_some(Message::Commit(false))
    }

    /// Follows every message.
    pub(super) fn release_waiting(&mut self) {
        if !self.loader.is_busy() {
            self.waiting.drain(..).for_each(|message| self.send.emit(message));
        }
    }

    /// Whoever waited would get an old text, so they get nothing, and the user sees why.
    pub(super) fn refuse_waiting(&mut self, cause: &Cause) {
        self.waiting.clear();
        if *cause == Cause::Field(SCRIPT.into()) {
            self.tab = Tab::Code;
        }
    }

    /// Once the editor is in view, moves drafts that release 0.1 left into the user's work.
    pub(super) fn take_old_drafts(&mut self) -> Option<()> {
        let is_due = self.tab == Tab::Code && self.code.typed.is_empty() && !self.loader.is_busy();
        let work = self.player.work().filter(|_| is_due && !self.is_embedded)?.clone();
        for script in &work.code.scripts {
            if let Some((key, text)) = library::old_draft(&work.name, &script.name, &script.source)
            {
                self.note_typing(script.name.clone(), text);
                self.is_saving.then(|| storage::remove(&key));
                self.send.emit(Message::Commit(false));
            }
        }
        Some(())
    }
}
