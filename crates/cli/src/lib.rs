//! `botyard`: the same engine as the page, without a browser.
//!
//! It is a library only so that the Python package can share it, and may change in any release.

pub mod arguments;
mod batch;
mod bench;
pub mod compare;
mod evolve;
mod files_in_use;
mod grade;
pub mod input;
mod list;
mod maps;
mod output;
mod output_file;
pub mod picture;
mod progress;
pub mod python;
mod run;
mod slam;
mod submission;

use anyhow::Result;
use arguments::{Arguments, Command};
use botyard_core::{Link, Simulation};
use clap::Parser;
use python::Executable;
use std::ffi::OsString;

const FAILED_TO_WRITE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Gives the exit code. Without a `python`, Python programs are refused.
pub fn main(words: impl IntoIterator<Item = OsString>, python: Option<&Executable>) -> u8 {
    let Err(error) = execute(Arguments::parse_from(words).command, python) else {
        return 0;
    };
    let failed_write = error.downcast_ref::<output::WriteFailed>();
    if failed_write.is_some_and(output::WriteFailed::reader_left) {
        return 0;
    }
    output::note("error", &format!("{error:#}"));
    if failed_write.is_some() { FAILED_TO_WRITE } else { BAD_INPUT }
}

fn execute(command: Command, python: Option<&Executable>) -> Result<()> {
    match command {
        Command::List { json } => list::list(json),
        Command::Run(arguments) => run::run(&arguments, python),
        Command::Compare(arguments) => compare::compare(&arguments, python),
        Command::Challenge(arguments) => grade::challenge(&arguments),
        Command::Grade(arguments) => grade::grade(&arguments, python),
        Command::Evolve(arguments) => evolve::evolve(&arguments),
        Command::Share { scenario, base, at } => {
            let mut link = Link::new(input::scenario(&scenario)?);
            link.moment = at;
            // Better that the sender learns of a robot inside a wall than that the reader does.
            Simulation::new(&link.scenario)?;
            output::print(&link.url(&base))
        }
        Command::Show { scenario } => output::print(&input::scenario(&scenario)?.to_json()),
        Command::Map(arguments) => maps::describe(&arguments),
        Command::Path(arguments) => maps::path(&arguments),
        Command::Slam(arguments) => slam::map_log(&arguments),
        Command::Bench(arguments) => bench::bench(&arguments),
    }
}
