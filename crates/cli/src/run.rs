//! `botyard run`.

use crate::arguments::Run;
use crate::output_file::OutputFile;
use crate::picture::Picture;
use crate::progress::Progress;
use crate::python::{Executable, Python};
use crate::{input, output};
use anyhow::Result;
use botyard_core::base::limits::BAG_ROBOTS;
use botyard_core::{Outcome, Simulation};
use botyard_logs::Recorder;
use botyard_workbench::view::{ROOM_COLUMNS, TRACE_HEADER, View, room_cells};
use std::io::{self, Write};

pub fn run(arguments: &Run, executable: Option<&Executable>) -> Result<()> {
    let scenario = input::scenario(&arguments.scenario)?;
    let python = Python::new(executable, arguments.python, input::edits(&arguments.scenario));
    python.permit(&scenario)?;
    scenario.check_scripts()?;
    let progress = Progress::new();
    let mut simulation = Simulation::new(&scenario)?;
    progress.clear();
    simulation.warnings().iter().for_each(|warning| output::note("warning", warning));
    let mut trace = arguments.trace.as_deref().map(OutputFile::create).transpose()?;
    let picture_file = arguments.picture.as_deref().map(OutputFile::create_png).transpose()?;
    let mut picture = picture_file.map(|file| (file, Picture::new(View(&simulation))));
    let mut bag_file = arguments.bag.as_deref().map(OutputFile::create).transpose()?;
    let mut bag = None;
    if let Some((writer, failed)) = bag_file.as_mut().map(OutputFile::lend) {
        let recorder = Recorder::new(writer, &simulation, &View(&simulation).map()?);
        bag = Some((recorder.map_err(&failed)?, failed));
        if simulation.poses().len() > BAG_ROBOTS {
            output::note("warning", &format!("the bag holds only the first {BAG_ROBOTS} robots"));
        }
    }

    let mut processes = python.interpreter();
    loop {
        if let Some(file) = &mut trace {
            file.write(|writer| write_trace(writer, &simulation))?;
        }
        if let Some((recorder, failed)) = &mut bag {
            recorder.record(&simulation).map_err(&*failed)?;
        }
        if simulation.outcome().is_some() {
            break;
        }
        let began = simulation.time();
        processes.step(&mut simulation);
        for line in View(&simulation).printed_since(began) {
            output::note(&format!("robot {} at {} s", line.robot, line.time), &line.text);
        }
        if let Some((_, picture)) = &mut picture {
            picture.record(View(&simulation));
        }
        progress.update(&simulation);
    }
    drop((progress, processes));
    for fault in View(&simulation).transcript().faults {
        output::note("warning", &fault.to_string());
    }

    trace.map(OutputFile::finish).transpose()?;
    bag.map(|(recorder, failed)| recorder.finish().map_err(failed)).transpose()?;
    bag_file.map(OutputFile::finish).transpose()?;
    if let Some((mut file, picture)) = picture {
        let png = picture.to_png(View(&simulation))?;
        file.write(|writer| writer.write_all(&png))?;
        file.finish()?;
    }
    if arguments.json { output::print_json(&simulation.report()) } else { summarise(&simulation) }
}

fn write_trace(writer: &mut impl Write, simulation: &Simulation) -> io::Result<()> {
    let mut rows = if simulation.ticks() == 0 { TRACE_HEADER } else { "" }.to_owned();
    View(simulation).trace_rows(&mut rows);
    writer.write_all(rows.as_bytes())
}

fn summarise(simulation: &Simulation) -> Result<()> {
    let report = simulation.report();
    let ending = match report.outcome {
        Some(Outcome::Completed) if report.job_done == Some(false) => "stopped after",
        Some(Outcome::Stopped) => "stopped after",
        Some(Outcome::Completed) => "completed after",
        _ => "reached the time limit of",
    };
    let name = Some(simulation.scenario().name()).filter(|name| !name.is_empty());
    let mut rows = vec![
        ("Scenario".into(), format!("{}, seed {}", name.unwrap_or("Untitled"), report.seed)),
        ("Outcome".into(), format!("{ending} {} s ({} ticks)", report.time, report.ticks)),
    ];
    rows.extend(report.shortfall.map(|lack| ("Not done".into(), lack)));
    rows.extend(report.headline.map(|headline| ("Swept".into(), headline)));
    rows.extend(View(simulation).metrics().into_iter().map(|fact| (fact.label, fact.value)));
    rows.extend(report.goals.iter().map(|goal| (goal.text.clone(), goal.progress())));
    rows.push(("Digest".into(), report.digest));
    output::print_table(&rows)?;
    if report.rooms.is_empty() {
        return Ok(());
    }
    let rooms = report.rooms.iter().map(room_cells);
    let lines = [ROOM_COLUMNS.map(String::from)].into_iter().chain(rooms).map(Vec::from);
    output::print("")?;
    output::print_columns(&Vec::from_iter(lines), &[0, ROOM_COLUMNS.len() - 1])
}
