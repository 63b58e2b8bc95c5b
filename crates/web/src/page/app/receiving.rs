//! Tells by their names what dropped files are.

use super::{App, Message, Overlay};
use crate::page::lessons::{self, PROGRESS_ENDING, SET_ENDING};
use crate::page::loader::Ending;
use botyard_core::base::limits::SCRIPT_BYTES;
use botyard_core::script::is_script_name;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

/// The last two are not read, but are told how to become what is.
const LOG_ENDINGS: [&str; 5] = [".mcap", ".clf", ".log", ".bag", ".db3"];

impl App {
    /// Takes a script, lessons, progress or a laser log itself, and passes any other files on to the loader.
    pub(super) fn receive(&mut self, files: Vec<File>) -> Option<Ending> {
        let (file, name) = (files[0].clone(), files[0].name());
        let (send, is_alone) = (self.send.clone(), files.len() == 1);
        // Editors and mail add these to a name.
        let lowercase = name.to_ascii_lowercase();
        let stem = lowercase.trim_end_matches(".txt").trim_end_matches(".json");
        let holds_lessons = stem.ends_with(SET_ENDING) || stem.ends_with(PROGRESS_ENDING);
        // A bag's folder has a YAML too, which is not needed.
        let log = Vec::from_iter(files.iter().filter(|file| is_log(&file.name())).cloned());
        if !log.is_empty() {
            self.offer_floor(Overlay::Log(log.into()));
        } else if is_alone && is_script_name(&name) {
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
}

fn is_log(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let stem = name.trim_end_matches(".txt").trim_end_matches(".gz");
    LOG_ENDINGS.iter().any(|ending| stem.ends_with(ending))
}

async fn read(file: File, most_bytes: usize) -> Option<String> {
    // UTF-16 takes two bytes for each letter.
    let file = Some(file).filter(|file| file.size() <= 2.0 * most_bytes as f64)?;
    gloo_file::futures::read_as_text(&gloo_file::File::from(file)).await.ok()
}
