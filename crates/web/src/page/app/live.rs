//! How the run on screen and the real robots hold each other to the rules.

use super::App;
use crate::page::loader::Cause;
use crate::page::player::Control;
use crate::protocol::run::Request;
use botyard_workbench::view::UserAction;

impl App {
    /// Follows every message. Returns whether the panels have changed.
    pub(super) fn mind_robots(&mut self) -> bool {
        let selected = self.player.selected.filter(|&id| self.robots.is_seated(id));
        let in_hand = selected.or(self.robots.first_seat());
        if std::mem::replace(&mut self.robots.in_hand, in_hand) != in_hand {
            self.robots.drive([0.0; 2]);
        }
        let mut renders = self.keep_recording() | self.follow_effects();
        if let Some(reason) = self.reason_to_stop().filter(|_| self.robots.is_armed()) {
            self.robots.disarm(reason);
            renders |= self.follow_effects();
        }
        if self.overlay.is_some() && self.robots.runs_program() {
            self.robots.stop_programs();
        }
        if self.player.is_live() && self.player.is_playing() && !self.robots.is_armed() {
            self.player.play(false);
            renders = true;
        }
        renders
    }

    /// Deals with a control while a real robot is in the run. Returns whether that is the end of it.
    pub(super) fn control_real_robot(&mut self, control: &Control) -> bool {
        let real = self.robots.in_hand.filter(|&id| self.player.selected.is_none_or(|it| it == id));
        match (control, real) {
            (Control::Perform(UserAction::Drive(..)), Some(_)) if !self.robots.is_armed() => {
                self.remark("a real robot moves only once it is armed, in the Robots tab");
            }
            (Control::Perform(UserAction::Drive(speed, turn)), Some(_)) => {
                self.robots.drive([*speed, *turn])
            }
            (Control::Perform(UserAction::LetGo), Some(_)) => self.let_go(),
            (Control::Perform(UserAction::Drive(..)), None) => {
                // A key may have gone down while a real robot was selected.
                self.robots.drive([0.0; 2]);
                return false;
            }
            _ if control.bends_time(self.player.status.outcome.is_some()) => {
                self.remark("a real robot's time cannot be hurried or rewound; start again in the Robots tab");
            }
            (Control::TogglePlay, _) if !self.robots.is_armed() => {
                self.remark("the run goes on once its real robots are armed, in the Robots tab");
            }
            _ => return false,
        }
        true
    }

    /// Puts what the robots have done into the link. Returns whether that has changed.
    fn keep_recording(&mut self) -> bool {
        // While another scenario is opening, the address and the undo stack belong to that.
        let recorded = (!self.loader.is_busy()).then(|| self.robots.recorder.take_new()).flatten();
        let recorded = recorded.filter(|it| self.player.link() != Some(&it.link));
        recorded.inspect(|it| self.keep_moves(it.link.clone(), it.inputs)).is_some()
    }

    /// Gives the robot in hand to its behaviour, if it can run that.
    fn let_go(&mut self) {
        let mut seats = self.player.opened.iter().flat_map(|opened| &opened.seats);
        let seat = seats.find(|seat| Some(seat.id) == self.robots.in_hand);
        match seat.map(|seat| (seat.id, seat.incompatibility.clone())) {
            Some((id, None)) => self.robots.release(id),
            Some((_, Some(incompatibility))) => self.remark(&incompatibility),
            None => {}
        }
    }

    fn reason_to_stop(&self) -> Option<&'static str> {
        let reasons = [
            (self.loader.is_busy(), "the scenario changed"),
            (self.player.status.outcome.is_some(), "the run is over"),
            (!self.player.is_playing(), "the run was paused"),
            (self.overlay.is_some(), "a dialog covered the Stop button"),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn follow_effects(&mut self) -> bool {
        let effects = self.robots.take_effects();
        if let Some(samples) = effects.samples {
            self.player.send(&Request::Samples(samples));
        }
        if effects.has_armed {
            self.player.play(true);
        }
        if effects.has_stopped {
            self.player.play(false);
        }
        if effects.wants_recording {
            self.player.send(&Request::Recording);
        }
        if effects.lets_go {
            self.let_go();
        }
        if effects.reopens {
            self.loader.robots = self.robots.seat_requests();
            let link = self.player.link().unwrap_or_default();
            // Robots that are left start a new run. With none, the last one is replayed.
            let afresh = self.robots.first_seat().map(|_| ("recordings".into(), "[]".into()));
            if let Some(ending) = self.loader.edit_all(link, Vec::from_iter(afresh), Cause::Change)
            {
                self.finish_loading(ending);
            }
        }
        effects.renders || effects.reopens
    }
}
