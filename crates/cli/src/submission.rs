//! Finds the files that a class has handed in, and takes the script from each.

use crate::input;
use anyhow::{Context, Result, bail};
use botyard_core::experiment::entry_of;
use botyard_core::view::{MOST_SCENARIO_BYTES, is_json, is_script_name};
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
    if is_script_name(&path.to_string_lossy()) {
        return Ok(Submission { source: input::script(path)?, link: None });
    }
    let text = input::text_file(path, 2 * MOST_SCENARIO_BYTES)?;
    let is_script = text.contains("fn tick");
    if is_json(&text) {
        match Scenario::from_json(&text) {
            Ok(it) => {
                return Ok(Submission { source: entry_of(&it, group)?.to_owned(), link: None });
            }
            // A script may begin with a comment too.
            Err(error) if !is_script || text.trim_start().starts_with('{') => bail!(error),
            Err(_) => {}
        }
    }
    if holds_link(&text) {
        let link = Link::parse(&text)?;
        let source = entry_of(&link.scenario, group)?.to_owned();
        return Ok(Submission { source, link: Some(link) });
    }
    if !is_script {
        bail!("it holds neither a link nor a script");
    }
    // An editor has saved it as .txt.
    Ok(Submission { source: text, link: None })
}

/// Whether a link's two versions, as in `#v1.e1`, begin anywhere in it. A script may say `#value`.
fn holds_link(text: &str) -> bool {
    let mut rests = ["#v", "%23v"].into_iter().flat_map(|sign| text.split(sign).skip(1));
    rests.any(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(".e"))
}
