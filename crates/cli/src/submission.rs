//! Finds the files that a class has handed in, and takes the script from each.

use crate::input;
use anyhow::{Context, Result, bail};
use botyard_core::experiment::entry_of;
use botyard_core::view::{MOST_SCENARIO_BYTES, SCRIPT_ENDING};
use botyard_core::{Link, Scenario};
use std::fs;
use std::path::{Path, PathBuf};

/// Folders within folders. A course site's download has one for each student.
const DEEPEST: u32 = 4;

pub struct Submission {
    pub source: String,
    /// If it came as a link.
    pub link: Option<Link>,
}

/// In order of name. Hidden files are passed over, and links to other files are not followed.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    gather(folder, DEEPEST, &mut files)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    if files.is_empty() {
        bail!("the folder {} has no files; put the links and scripts in it", folder.display());
    }
    files.sort();
    Ok(files)
}

fn gather(folder: &Path, depth: u32, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if name.to_string_lossy().starts_with('.') || name == "__MACOSX" {
            continue;
        }
        // A folder that cannot be read stays in the list, and is reported in its turn.
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if !is_folder || depth == 0 || gather(&path, depth - 1, files).is_err() {
            files.push(path);
        }
    }
    Ok(())
}

pub fn read(path: &Path, group: &str) -> Result<Submission> {
    if !fs::symlink_metadata(path)?.is_file() {
        bail!("it is not a plain file");
    }
    if path.to_string_lossy().to_lowercase().ends_with(SCRIPT_ENDING) {
        return Ok(Submission { source: input::script(path)?, link: None });
    }
    let text = input::text_file(path, 2 * MOST_SCENARIO_BYTES)?;
    if text.trim_start().starts_with('{') {
        let source = entry_of(&Scenario::from_json(&text)?, group)?.to_owned();
        return Ok(Submission { source, link: None });
    }
    match find_link(&text) {
        Some(link) => {
            let link = link?;
            Ok(Submission { source: entry_of(&link.scenario, group)?.to_owned(), link: Some(link) })
        }
        // A script that an editor has saved as .txt.
        None if text.contains("fn tick") => Ok(Submission { source: text, link: None }),
        None => bail!("it holds neither a link nor a script"),
    }
}

/// The last link in some text, such as a mail, a web page or a shortcut, though it may be wrapped.
fn find_link(text: &str) -> Option<Result<Link, botyard_core::Error>> {
    let is_start = |&(at, sign): &(usize, &str)| {
        let version = text[at + sign.len()..].trim_start_matches(|it: char| it.is_ascii_digit());
        version.starts_with(".e")
    };
    let signs = ["#v", "%23v"].into_iter().flat_map(|sign| text.match_indices(sign));
    let (at, sign) = signs.filter(is_start).max()?;
    let mut packet = String::from("#v");
    packet.extend(text[at + sign.len()..].chars().filter(|letter| !letter.is_whitespace()));
    // It ends eight letters after its third dot.
    let end = packet.match_indices('.').nth(2).map_or(packet.len(), |(dot, _)| dot + 9);
    Some(Link::parse(packet.get(..end).unwrap_or(&packet)))
}
