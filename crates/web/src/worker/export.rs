//! Makes the files that the Export dialog offers.

use super::python::{Python, Resumable, resumable};
use super::{check_program, listen, reply};
use crate::protocol::jobs::{Export, ExportRequest, Exporting, NamedFile};
use botyard_core::base::limits::PAGE_LOG_BYTES;
use botyard_core::{Error, Link, Scenario, Simulation};
use botyard_logs::Recorder;
use botyard_workbench::view::{self, View};
use std::io;

pub fn start() {
    let exporter = resumable(|python| Exporter { python, recording: None });
    listen::<Exporting>(move |request| {
        let exporter = &mut *exporter.borrow_mut();
        exporter.begin(request).unwrap_or_else(|error| reply::<Exporting>(Err(error)));
        exporter.resume();
    });
}

struct Exporter {
    python: Python,
    /// A run with Python in it is first recorded up to this time, and the file is made from the replay.
    recording: Option<(Simulation, f64, ExportRequest)>,
}

impl Exporter {
    fn begin(&mut self, request: ExportRequest) -> Result<(), Error> {
        let scenario = Link::parse(&request.link)?.scenario;
        check_program(&scenario);
        let has_python = scenario.document().python_programs().next().is_some();
        match request.what {
            Export::Trace(until) | Export::Metrics(until) | Export::Bag(until) if has_python => {
                let simulation = Simulation::new(&scenario)?;
                self.python.prepare(&simulation, true);
                self.recording = Some((simulation, until, request));
            }
            _ => reply::<Exporting>(files(&scenario, &request)),
        }
        Ok(())
    }
}

impl Resumable for Exporter {
    fn resume(&mut self) {
        let recorded = self.recording.take_if(|(simulation, until, _)| {
            self.python.run_while(simulation, |it| it.time() < *until).is_ready()
        });
        if let Some((simulation, _, request)) = recorded {
            let replay = simulation.link_without_python();
            reply::<Exporting>(replay.and_then(|link| files(&link.scenario, &request)));
        }
    }
}

fn files(scenario: &Scenario, request: &ExportRequest) -> Result<Vec<NamedFile>, Error> {
    let ExportRequest { stem, what, .. } = request;
    let file = |ending: &str, bytes: &[u8]| NamedFile::new(stem, ending, bytes);
    Ok(match *what {
        Export::Json => vec![file(".json", scenario.to_json().as_bytes())],
        Export::Trace(until) => {
            vec![file("-trace.csv", view::trace_csv(scenario, until)?.as_bytes())]
        }
        Export::Metrics(until) => {
            vec![file("-metrics.csv", view::metrics_csv(scenario, until)?.as_bytes())]
        }
        Export::Bag(until) => vec![file(".mcap", &bag(scenario, until)?)],
        Export::RosMap => {
            let (yaml, image) =
                View(&Simulation::new(scenario)?).ros_map(&format!("{stem}.pgm"))?;
            vec![file(".yaml", yaml.as_bytes()), file(".pgm", &image)]
        }
    })
}

fn bag(scenario: &Scenario, until: f64) -> Result<Vec<u8>, Error> {
    let mut simulation = Simulation::new(scenario)?;
    let (mut bag, map) = (Capped(Vec::new()), View(&simulation).map()?);
    let mut record = || {
        let mut recorder = Recorder::new(&mut bag, &simulation, &map)?;
        recorder.record(&simulation)?;
        while simulation.time() < until && simulation.outcome().is_none() {
            simulation.step();
            recorder.record(&simulation)?;
        }
        recorder.finish()
    };
    record().map_err(|error| Error::new(error.to_string()))?;
    Ok(bag.0)
}

/// A file in memory, which refuses to outgrow the page.
struct Capped(Vec<u8>);

impl io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > PAGE_LOG_BYTES {
            return Err(io::Error::other(format!(
                "the bag would be over {} MiB; export it from an earlier moment, or use botyard run --bag",
                PAGE_LOG_BYTES >> 20
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
