//! Puts scripts into the scenario on screen, from the editor or from a file.

use super::App;
use crate::page::loader::{Cause, Ending};
use crate::page::panels::{SCRIPT, Tab};
use crate::protocol::Source;
use botyard_core::base::limits::SCRIPT_BYTES;
use botyard_core::scenario::script_edit;
use botyard_workbench::view::{Start, blocks};

impl App {
    pub(super) fn is_locked(&self) -> bool {
        self.player.work().is_some_and(|opened| opened.is_locked())
    }

    pub(super) fn change_script(
        &mut self,
        edits: Vec<(String, String)>,
        plays: bool,
    ) -> Option<Ending> {
        if plays {
            self.play_unless_live();
        }
        self.loader.edit_all(self.player.link()?, edits, Cause::Field(SCRIPT.into()))
    }

    pub(super) fn add_script(&mut self, start: Start) -> Option<Ending> {
        self.play_unless_live();
        self.code.shown.clone_from(&start.script);
        let source = Source::Starter(self.player.link()?.to_owned(), start);
        self.loader.open(source, Cause::Field(SCRIPT.into()))
    }

    /// Real robots move only once they are armed again.
    fn play_unless_live(&mut self) {
        self.player.plays_next = !self.player.is_live();
    }

    /// The blocks stay in the user's list, and Undo brings them back too.
    pub(super) fn leave_blocks(&mut self) -> Option<Ending> {
        let (script, text) = self.code.script(self.player.work()?)?;
        let edit = script_edit(&script.name, blocks::python_of(text)?);
        self.autosave();
        self.library.branch();
        self.change_script(vec![edit], false)
    }

    pub(super) fn take_script(&mut self, file: &str, text: Option<String>) -> Option<Ending> {
        let code = &self.player.work()?.code;
        let Some((name, edits)) = text.and_then(|text| code.place(file, &text, &self.code.shown))
        else {
            let most = SCRIPT_BYTES >> 10;
            let refusal = format!(
                "{file} must be text of at most {most} KiB, and there must be a robot to run it"
            );
            return Some((Cause::Change, Err(refusal)));
        };
        (self.tab, self.code.shown) = (Tab::Code, name);
        self.loader.edit_all(self.player.link()?, edits, Cause::Change)
    }
}
