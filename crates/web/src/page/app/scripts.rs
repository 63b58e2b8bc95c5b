//! Puts scripts into the scenario on screen, from the editor or from a file.

use super::{App, Message};
use crate::page::lessons::{self, PROGRESS_ENDING, SET_ENDING};
use crate::page::loader::{Cause, Ending};
use crate::page::panels::{SCRIPT, Tab};
use crate::protocol::Source;
use botyard_core::base::limits::SCRIPT_BYTES;
use botyard_core::scenario::script_edit;
use botyard_core::script::is_script_name;
use botyard_workbench::view::{Start, blocks};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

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

    /// Takes a script, lessons or progress itself, and passes any other files on to the loader.
    pub(super) fn receive(&mut self, files: Vec<File>) -> Option<Ending> {
        let (file, name) = (files[0].clone(), files[0].name());
        let (send, is_alone) = (self.send.clone(), files.len() == 1);
        // Editors and mail add these to a name.
        let lowercase = name.to_ascii_lowercase();
        let stem = lowercase.trim_end_matches(".txt").trim_end_matches(".json");
        let holds_lessons = stem.ends_with(SET_ENDING) || stem.ends_with(PROGRESS_ENDING);
        if is_alone && is_script_name(&name) {
            spawn_local(async move {
                send.emit(Message::ScriptFile(name, read(file, SCRIPT_BYTES).await))
            });
        } else if is_alone && holds_lessons {
            let text = read(file, lessons::MOST_BYTES);
            spawn_local(
                async move { send.emit(Message::LessonFile(text.await.unwrap_or_default())) },
            );
        } else {
            return self.loader.receive(files);
        }
        None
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

async fn read(file: File, most_bytes: usize) -> Option<String> {
    // UTF-16 takes two bytes for each letter.
    let file = Some(file).filter(|file| file.size() <= 2.0 * most_bytes as f64)?;
    gloo_file::futures::read_as_text(&gloo_file::File::from(file)).await.ok()
}
