//! Jobs that get a worker to themselves, so that the run on screen is not held up.

use super::areas::Areas;
use super::describe::describe;
use super::playback::Playback;
use super::source::read;
use super::{frame, reply};
use crate::protocol::Source;
use crate::protocol::jobs::{Benchmarks, Gallery, Thumbnail};
use botyard_core::{Error, Link, Simulation};
use botyard_experiments::benchmark::{self, Suite};
use botyard_workbench::view::{Focus, View};

/// A thumbnail is taken this far through a run, or through its first stretch of robot-seconds.
const THUMBNAIL_AT: f64 = 0.4;
const THUMBNAIL_WORK: f64 = 2_000.0;

pub fn gallery(sources: &[Source], gauge: fn() -> usize) {
    sources.iter().for_each(|source| reply::<Gallery>(thumbnail(source, gauge)));
}

fn thumbnail(source: &Source, gauge: fn() -> usize) -> Result<Box<Thumbnail>, Error> {
    let link = Link::new(read(source)?.scenario.without_scripts().for_any_build());
    let simulation = Simulation::new(&link.scenario)?;
    let (opened, plan) =
        (describe(View(&simulation), &link, Vec::new()), frame::plan(View(&simulation)));
    let mut playback = Playback::new(simulation, gauge);
    if matches!(source, Source::Preset(_)) {
        playback.timeline.seek(THUMBNAIL_WORK / f64::from(opened.robots));
        playback.timeline.seek(THUMBNAIL_AT * playback.simulation().time());
    }
    let frame = frame::frame(&playback, &Focus::default(), &mut Areas::default(), None);
    Ok(Box::new(Thumbnail { opened, plan, frame }))
}

pub fn bench(link: &str) {
    let reply = reply::<Benchmarks>;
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
        reply(suite.measure(name).map(|measured| (measured, to_come)));
    }
}
