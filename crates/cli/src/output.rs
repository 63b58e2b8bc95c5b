//! Results to stdout, notes to stderr, and files that appear whole or not at all.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};
use tempfile::TempPath;

/// Output could not be written, which is no fault of the input.
#[derive(Debug)]
pub struct WriteFailed {
    place: String,
    cause: io::Error,
}

impl WriteFailed {
    /// As when `head` has seen enough.
    pub fn reader_left(&self) -> bool {
        self.cause.kind() == io::ErrorKind::BrokenPipe
    }
}

impl fmt::Display for WriteFailed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "cannot write {}: {}", self.place, self.cause)
    }
}

impl std::error::Error for WriteFailed {}

pub fn print(text: &str) -> Result<()> {
    let written = writeln!(io::stdout(), "{text}");
    Ok(written.map_err(|cause| WriteFailed { place: "the result".into(), cause })?)
}

/// For a line that may hold text from a link or a file.
pub fn print_line(text: &str) -> Result<()> {
    print(&printable(text))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(&serde_json::to_string(value)?)
}

/// Two columns, lined up.
pub fn print_table(rows: &[(String, String)]) -> Result<()> {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let line = |(label, value): &(String, String)| format!("{label:width$}  {}", printable(value));
    print(&rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// Any number of columns, all but the first set to the right.
pub fn print_grid(lines: &[Vec<String>]) -> Result<()> {
    let width = |column: usize| {
        lines.iter().filter_map(|line| Some(line.get(column)?.chars().count())).max()
    };
    for line in lines {
        let cell = |(column, text): (usize, &String)| match (column, width(column).unwrap_or(0)) {
            (0, width) => format!("{text:width$}"),
            (_, width) => format!("{text:>width$}"),
        };
        print(
            printable(&line.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).trim_end(),
        )?;
    }
    Ok(())
}

pub fn note(kind: &str, text: &str) {
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(text));
}

/// Text from a link or a file must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Written beside its final name, and moved there when it is whole.
pub struct OutputFile {
    writer: BufWriter<File>,
    path: PathBuf,
    draft: Option<TempPath>,
}

impl OutputFile {
    /// Call before the work starts, so that a bad path costs no waiting.
    pub fn create(path: &Path) -> Result<Self> {
        let (file, draft) =
            open(path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self { writer: BufWriter::new(file), path: path.to_owned(), draft })
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        let written = write(&mut self.writer);
        Ok(written
            .map_err(|cause| WriteFailed { place: self.path.display().to_string(), cause })?)
    }

    pub fn finish(mut self) -> Result<()> {
        let (draft, path) = (self.draft.take(), self.path.clone());
        self.write(|writer| {
            writer.flush()?;
            draft.map_or(Ok(()), |draft| Ok(draft.persist(path)?))
        })
    }
}

fn open(path: &Path) -> io::Result<(File, Option<TempPath>)> {
    // A pipe, a device or a link must be written through, not replaced.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok((File::create(path)?, None));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let draft =
        tempfile::Builder::new().prefix(".botyard-").make_in(folder, |at| File::create_new(at))?;
    let (file, draft) = draft.into_parts();
    Ok((file, Some(draft)))
}
