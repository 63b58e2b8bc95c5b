//! Puts a scenario that has opened on screen.

use super::{App, Message, Overlay};
use crate::page::loader::{Cause, Ending, Loaded};
use crate::page::panels::{FieldError, Notice, TRACING, Tab};
use crate::page::player::Replay;
use crate::page::{address, window};
use crate::protocol::Source;

impl App {
    pub(super) fn finish_loading(&mut self, (cause, result): Ending) {
        let message = match result {
            Ok(loaded) => {
                let Some((link, cause)) = self.earlier_work(&loaded.opened, &cause) else {
                    return self.show(loaded, &cause);
                };
                let ending = self.loader.open(Source::Link(link), cause);
                return ending.into_iter().for_each(|ending| self.finish_loading(ending));
            }
            Err(message) => message,
        };
        self.abandon_loading();
        self.refuse_waiting(&cause);
        match cause {
            Cause::Field(path) | Cause::Naming(path) | Cause::Drawing(Some(path)) => {
                self.field_error = Some(FieldError { path, message })
            }
            // Closing the dialog would lose its corrections.
            Cause::Traced(_) | Cause::File if self.is_importing() => {
                self.field_error = Some(FieldError { path: TRACING.into(), message })
            }
            _ => {
                (self.notices, self.overlay) = (vec![Notice::Error(message)], None);
                if matches!(cause, Cause::Address | Cause::Saved { .. }) {
                    self.fall_back();
                }
            }
        }
    }

    /// Takes back what was shown ahead of a scenario that has not opened after all.
    pub(super) fn abandon_loading(&mut self) {
        self.robots.forget_seat_requests();
        self.player.plays_next = false;
        if let Some(opened) = &self.player.opened {
            self.stage.edit(|editor, _| editor.open(opened.sheet.clone()));
        }
    }

    /// When the address does not open, it goes back to what is on screen, or the screen is filled.
    pub(super) fn fall_back(&mut self) {
        match self.player.link() {
            Some(link) => address::replace(link),
            None => drop(self.loader.open(Source::FirstPreset, Cause::Restart)),
        }
    }

    fn show(&mut self, Loaded { connection, mut opened, plan, edits }: Loaded, cause: &Cause) {
        // The first screen keeps the reason why its link did not open.
        let is_first = self.player.opened.is_none();
        if !is_first {
            // Resumed text is put into the scenario at once, which must not hide the way to start afresh.
            self.notices.retain(|it| matches!(it, Notice::Resumed(_)) && !cause.opens_another());
        }
        if !matches!(cause, Cause::Naming(_)) {
            self.notices.extend(opened.warnings.iter().cloned().map(Notice::Warning));
        }
        self.field_error = None;
        let is_new = is_first || cause.opens_another();
        if is_new {
            crate::page::connection::forget_python();
        }
        self.is_unlocked &= !is_new;
        let is_in_no_set = opened.code.challenge.as_ref().is_some_and(|it| it.course.is_empty());
        opened.is_unlocked = self.is_unlocked && is_in_no_set;
        let mut needs_saving = false;
        if let Cause::Replay(title) = cause {
            let (title, tab) = (title.clone(), self.tab);
            self.player.replay =
                self.player.work().cloned().map(|work| Replay { title, work, tab });
        } else {
            needs_saving = self.keep(&opened, cause, &edits);
            self.player.replay = None;
        }
        self.overlay.take_if(|_| is_new && !is_first);
        if let Cause::Traced(reading) = cause {
            self.readings.remember(&opened, reading);
        }
        if is_new && !is_first {
            // On a phone, the button that chose it may be far below the arena.
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.overlay.take_if(|overlay| *overlay == Overlay::Json);
        if *cause == Cause::Sharing {
            self.overlay = Some(Overlay::Share);
        }
        if is_first && address::is_bench() {
            self.send.emit(Message::Show(Some(Overlay::Bench)));
        }
        if let Some(document) = window().document() {
            document.set_title(format!("{} · Botyard", opened.name).trim_start_matches(" · "));
        }
        if !matches!(cause, Cause::Address | Cause::Field(_) | Cause::Restart) {
            self.player.selected = None;
        }
        self.robots.seat(&opened);
        self.player.selected = self.robots.first_seat().or(self.player.selected);
        connection.redirect(self.send.reform(Message::Simulator));
        let underlay = self.readings.of(&opened).and_then(|reading| reading.underlay.as_ref());
        self.stage.open(&opened, &plan, underlay);
        let cleans = matches!(cause, Cause::Traced(reading) if reading.is_fresh);
        if cleans {
            self.tab = if Tab::Rooms.suits(&opened) { Tab::Rooms } else { Tab::Setup };
        } else if opened.robots == 0 {
            self.tab = Tab::Edit;
        } else if is_new && !self.code.typed.is_empty()
            || opened.code.challenge.is_some() && (is_new || !self.tab.suits(&opened))
        {
            self.tab = Tab::Code;
        } else if opened.experiment.is_some() && is_new && Tab::Compare.suits(&opened) {
            self.tab = Tab::Compare;
        } else if !self.tab.suits(&opened) || self.tab == Tab::Start && is_new && !is_first {
            self.tab = Tab::Setup;
        }
        if self.tab == Tab::Edit {
            self.player.play(false);
        }
        // The last naming may not have caught up yet.
        let now = self.player.status.time.max(self.resume_at.unwrap_or_default());
        self.resume_at = matches!(cause, Cause::Naming(_)).then_some(now);
        opened.moment = self.resume_at.or(opened.moment);
        self.player.open(connection, opened);
        if cleans {
            self.start_cleaning();
        } else {
            self.restore_speed();
        }
        self.stage.hide(self.hidden_layers());
        self.stage.select(self.player.selected);
        if needs_saving {
            self.autosave();
        }
        self.take_old_drafts();
    }
}
