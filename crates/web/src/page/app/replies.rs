//! What becomes of the simulator's messages.

use super::{App, Message};
use crate::page::address;
use crate::page::connection::Heard;
use crate::page::loader::{Cause, Ending};
use crate::page::panels::{FieldError, Notice};
use crate::protocol::Source;
use crate::protocol::run::Reply;
use std::rc::Rc;

impl App {
    /// The run on screen has this link now, since something that happened in it has been recorded.
    pub(super) fn keep_moves(&mut self, link: String, inputs: usize) {
        // The first move is a step in the history, so Back takes a whole game back.
        if self.player.opened.as_ref().is_some_and(|opened| opened.inputs == 0) {
            address::push(&link);
        } else {
            address::replace(&link);
        }
        self.field_error = None;
        self.undo_stack.note(&link, true);
        self.player.record(link, inputs);
        self.autosave();
    }

    /// A worker that plans hears nothing, so it is ended, and the scenario opens again at rest.
    pub(super) fn stop_planning(&mut self) -> Option<Ending> {
        self.end_worker("its planning was stopped");
        self.loader.open(Source::Link(self.player.link()?.to_owned()), Cause::Restart)
    }

    fn end_worker(&mut self, why: &'static str) {
        self.robots.disarm(why);
        self.robots.recorder.end();
        self.player.lose_worker();
    }

    /// Returns whether the panels have changed.
    pub(super) fn hear_simulator(&mut self, heard: Heard<Reply>) -> bool {
        match heard {
            Ok(Reply::Frame(frame)) => {
                self.stage.show(&frame);
                let has_planned = self.player.planning.take().is_some();
                let Some(status) = frame.status else {
                    return has_planned;
                };
                // A video ends with the run.
                self.film
                    .take_if(|_| status.outcome.is_some() && self.player.status.outcome.is_none());
                self.player.status = Rc::from(status);
                true
            }
            Ok(Reply::Planning(planning)) => {
                self.player.planning = Some(planning);
                true
            }
            Ok(Reply::Answered(answer)) => {
                answer.centre_on.inspect(|&id| self.stage.centre_on(id));
                answer.toggled_layer.into_iter().for_each(|layer| self.toggle_layer(layer));
                if !answer.edits.is_empty() {
                    self.send.emit(Message::Edits(answer.edits));
                }
                if !answer.text.is_empty() {
                    self.remark(&answer.text);
                }
                true
            }
            Ok(Reply::Refused(reason)) => {
                self.remark(&reason);
                true
            }
            Ok(Reply::Recorded { link, inputs }) if self.player.replay.is_some() => {
                self.player.record(link, inputs);
                true
            }
            // That link lacks what the real robots have done.
            Ok(Reply::Recorded { .. })
                if self.player.is_live() && self.player.status.time > 0.0 =>
            {
                self.robots.recorder.fall_behind();
                false
            }
            Ok(Reply::Recorded { link, inputs }) => {
                self.keep_moves(link, inputs);
                true
            }
            Ok(Reply::NotTuned(path, message)) => {
                self.field_error = Some(FieldError { path, message });
                true
            }
            Ok(Reply::Demands(demands)) => {
                self.robots.hear_demands(&demands);
                false
            }
            Ok(Reply::Recording(recorded)) => {
                self.robots.recorder.hear(recorded);
                true
            }
            // The loader has had that.
            Ok(Reply::Opened(..)) => false,
            Err(cause) => {
                let remedy = if self.player.is_live() { "Start again" } else { "Reset" };
                self.end_worker("the simulator failed");
                self.notices = vec![Notice::Error(format!(
                    "{cause}. The scenario is safe: {remedy} opens it anew"
                ))];
                true
            }
        }
    }
}
