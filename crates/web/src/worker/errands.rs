//! Jobs that get a worker to themselves, so that the run on screen is not held up.

use super::areas::Areas;
use super::describe::describe;
use super::frame;
use super::playback::Playback;
use crate::protocol::{Export, NamedFile, Portrait, Reply};
use botyard_core::benchmark::{self, Suite};
use botyard_core::view::{self, Focus, View};
use botyard_core::{Error, Link, Scenario, Simulation};

/// A portrait is taken this far through a run, or through its first stretch of robot-seconds.
const PORTRAIT_AT: f64 = 0.4;
const PORTRAIT_WORK: f64 = 2_000.0;

pub fn export(link: &str, stem: &str, what: Export) -> Result<Vec<NamedFile>, Error> {
    let scenario = super::unpack_to_run(link)?;
    let file = |ending: &str, bytes: &[u8]| NamedFile {
        name: format!("{stem}{ending}"),
        bytes: bytes.into(),
    };
    Ok(match what {
        Export::Json => vec![file(".json", scenario.to_json().as_bytes())],
        Export::Trace(until) => {
            vec![file("-trace.csv", view::trace_csv(&scenario, until)?.as_bytes())]
        }
        Export::Metrics(until) => {
            vec![file("-metrics.csv", view::metrics_csv(&scenario, until)?.as_bytes())]
        }
        Export::RosMap => {
            let (yaml, image) =
                View(&Simulation::new(&scenario)?).ros_map(&format!("{stem}.pgm"))?;
            vec![file(".yaml", yaml.as_bytes()), file(".pgm", &image)]
        }
    })
}

pub fn portrait(preset: &str, gauge: fn() -> usize) -> Result<Box<Portrait>, Error> {
    let link = Link::new(Scenario::preset(preset)?);
    let simulation = Simulation::new(&link.scenario)?;
    let (opened, plan) =
        (describe(View(&simulation), &link, Vec::new()), frame::plan(View(&simulation)));
    let mut playback = Playback::new(simulation, gauge);
    playback.reel.seek(PORTRAIT_WORK / f64::from(opened.robots));
    playback.reel.seek(PORTRAIT_AT * playback.simulation().time());
    let frame = frame::frame(&playback, &Focus::default(), &mut Areas::default(), None);
    Ok(Box::new(Portrait { opened, plan, frame }))
}

/// Replies once for each case.
pub fn bench(link: &str, reply: fn(Result<Reply, Error>)) {
    let (performance, names) = (super::scope().performance(), benchmark::names());
    let clock = || performance.as_ref().map_or_else(js_sys::Date::now, |it| it.now()) / 1000.0;
    let floor = match Link::parse(link) {
        Ok(link) => link.scenario,
        Err(error) => return reply(Err(error)),
    };
    let suite = Suite { floor: &floor, seconds: 1.0, clock: &clock };
    // A browser optimises code only once it has run for a while, so the first case runs twice.
    if let Err(error) = suite.measure(&names[0]) {
        return reply(Err(error));
    }
    for (name, to_come) in names.iter().zip((0..names.len()).rev()) {
        reply(suite.measure(name).map(|measured| Reply::Measured(measured, to_come)));
    }
}
