//! Files that appear whole or not at all.

use crate::files_in_use;
use crate::output::WriteFailed;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use tempfile::TempPath;

/// A shell reports a program that a signal ended as this plus the signal's number.
const SIGNALLED: i32 = 128;
const CTRL_C: i32 = 2;

/// Written beside its final name, and moved there when it is whole.
pub struct OutputFile {
    writer: BufWriter<File>,
    name: String,
    /// With the file that it is to replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Call before the work starts, so that a bad path costs no waiting.
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let target = file_to_replace(path);
        target.as_deref().map(files_in_use::claim_output).transpose()?;
        let opened = match target {
            Some(target) => draft_for(&target).map(|(file, draft)| (file, Some((draft, target)))),
            None => File::create(path).map(|file| (file, None)),
        };
        let (file, draft) = opened.with_context(|| format!("cannot create {name}"))?;
        Ok(Self { writer: BufWriter::new(file), name, draft })
    }

    /// Likewise, for a name that must not promise another format.
    pub fn create_png(path: &Path) -> Result<Self> {
        if path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
            bail!(
                "the picture is a PNG, so name it {}; the page's Export can save an SVG",
                path.with_extension("png").display()
            );
        }
        Self::create(path)
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        let written = write(&mut self.writer);
        Ok(written.map_err(|cause| WriteFailed { place: self.name.clone(), cause })?)
    }

    /// For a writer that keeps hold of the file, with what to make of its errors.
    pub fn lend(&mut self) -> (impl Write, impl Fn(io::Error) -> WriteFailed) {
        let name = &self.name;
        (&mut self.writer, move |cause| WriteFailed { place: name.clone(), cause })
    }

    pub fn finish(mut self) -> Result<()> {
        let draft = self.draft.take();
        self.write(|writer| {
            writer.flush()?;
            let Some((draft, target)) = draft else {
                return Ok(());
            };
            // A network drive may not say that it is full until now.
            writer.get_ref().sync_all()?;
            Ok(draft.persist(target)?)
        })
    }
}

/// Where a link leads. A pipe or a device has none, since it must be written through.
fn file_to_replace(path: &Path) -> Option<PathBuf> {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    if is_descriptor.iter().any(|start| path.starts_with(start)) {
        return None;
    }
    match fs::metadata(path) {
        Ok(found) => found.is_file().then(|| fs::canonicalize(path).unwrap_or(path.to_owned())),
        Err(error) => {
            // Any other is left to fail now, and not when the draft is moved into its place.
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            (error.kind() == io::ErrorKind::NotFound && !is_folder).then(|| path.to_owned())
        }
    }
}

fn draft_for(target: &Path) -> io::Result<(File, TempPath)> {
    static WATCH: Once = Once::new();
    WATCH.call_once(watch_for_signals);

    if fs::metadata(target).is_ok_and(|former| former.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut drafts = drafts();
    let folder = target.parent().unwrap_or(Path::new(""));
    let draft =
        tempfile::Builder::new().prefix(".botyard-").make_in(folder, |at| File::create_new(at))?;
    drafts.push(draft.path().to_owned());
    if let Ok(former) = fs::metadata(target) {
        // Not every file system has permissions.
        let _ = draft.as_file().set_permissions(former.permissions());
    }
    Ok(draft.into_parts())
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without this, a signal would still spare the former file, but leave the draft beside it.
fn watch_for_signals() {
    let _ = ctrlc::set_handler(|| remove_drafts_and_exit(CTRL_C));
    // As from `timeout` or Slurm. `ctrlc` can catch it only along with SIGHUP, which breaks `nohup`.
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(remove_drafts_and_exit));
    }
}

fn remove_drafts_and_exit(signal: i32) {
    // Held to the end, so that no new draft is begun.
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    std::process::exit(SIGNALLED + signal);
}
