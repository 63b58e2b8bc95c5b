//! Opens the import dialog, and keeps a map's picture with the scenarios that have that map.

use super::{App, Overlay};
use crate::page::loader::Ending;
use crate::page::maps::{Draft, Reading};
use crate::page::panels::Notice;
use crate::page::player::Control;
use crate::page::prefers_reduced_motion;
use std::rc::Rc;

/// A home takes about half an hour to clean, and this shows it in under half a minute.
const CLEANING_SPEED: f64 = 100.0;

impl App {
    pub(super) fn is_importing(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Import(_)))
    }

    /// How the map on screen was read, if that was in this tab.
    pub(super) fn reading(&self) -> Option<&Rc<Reading>> {
        self.readings.of(self.player.opened.as_ref()?)
    }

    pub(super) fn offer_map(&mut self, draft: Draft) {
        self.offer_floor(Overlay::Import(Rc::new(draft)));
    }

    /// Opens a dialog that ends in a new arena.
    pub(super) fn offer_floor(&mut self, dialog: Overlay) {
        if self.is_locked() {
            let refusal = "a challenge fixes its arena; leave it first, in the Setup tab";
            return self.notices = vec![Notice::Error(refusal.into())];
        }
        self.notices.clear();
        (self.overlay, self.field_error) = (Some(dialog), None);
        // The file may have come before the first scenario, and taken its turn.
        if self.player.opened.is_none() && !self.loader.is_busy() {
            self.fall_back();
        }
    }

    pub(super) fn correct_map(&mut self) -> Option<Ending> {
        let reading = self.reading()?.clone();
        self.loader.reopen(&reading)
    }

    /// For the scenario that "Clean this floor" has just opened.
    pub(super) fn start_cleaning(&mut self) {
        if !self.player.is_live() {
            self.usual_speed.get_or_insert(self.player.speed);
            self.player.control(Control::Speed(CLEANING_SPEED));
            self.player.play(!prefers_reduced_motion());
        }
    }

    /// At a cleaner's speed, any other task would be over at once.
    pub(super) fn restore_speed(&mut self) {
        let has_rooms = self.player.opened.as_ref().is_some_and(|opened| !opened.rooms.is_empty());
        let usual = self.usual_speed.take_if(|_| !has_rooms);
        if let Some(speed) = usual.filter(|_| self.player.speed == CLEANING_SPEED) {
            self.player.control(Control::Speed(speed));
        }
    }
}
