//! How the time that `lanes` and `explore` take to plan grows with the floor, and how long they go
//! without a word of progress.

use anyhow::Result;
use botyard_core::base::progress;
use botyard_core::{Map, MapOptions, Scenario, Simulation};
use serde::Serialize;
use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

/// Each behaviour's two floors, in rooms along a side. The second is nine times the first.
const FLOORS: [(&str, [usize; 2]); 2] = [("lanes", [8, 24]), ("explore", [4, 12])];
/// A room's side in cells, and a cell's in metres.
const ROOM: usize = 50;
const CELL: f64 = 0.1;

#[derive(Serialize)]
pub struct Planning {
    behaviour: &'static str,
    /// In square metres.
    area: f64,
    /// The plans of a whole run, and the seconds that they take in all.
    plans: u32,
    seconds: f64,
    longest_silence: f64,
}

pub fn growth() -> Result<Vec<Planning>> {
    let runs = FLOORS.iter().flat_map(|&(name, sides)| sides.map(|rooms| measure(name, rooms)));
    runs.collect()
}

fn measure(behaviour: &'static str, rooms: usize) -> Result<Planning> {
    let scenario =
        Scenario::preset("coverage")?.with_edits([("robots.cleaner.behaviour", behaviour)])?;
    let scenario = scenario.with_map(&building(rooms)?)?;
    // While it plans: when it began, and when it was last heard from.
    let heard: Rc<Cell<Option<(Instant, Instant)>>> = Rc::default();
    let longest_silence = Rc::new(Cell::new(0.0_f64));
    let hear = {
        let (heard, longest) = (heard.clone(), longest_silence.clone());
        move || {
            let now = Instant::now();
            let (began, last) = heard.get().unwrap_or((now, now));
            longest.set(longest.get().max((now - last).as_secs_f64()));
            heard.set(Some((began, now)));
        }
    };
    let on_report = hear.clone();
    progress::watch(Some(Box::new(move |_, _| on_report())));

    let (mut run, mut plans, mut seconds) = (Simulation::new(&scenario)?, 0, 0.0);
    loop {
        if let Some((began, _)) = heard.get() {
            hear();
            heard.set(None);
            (plans, seconds) = (plans + 1, seconds + began.elapsed().as_secs_f64());
        }
        // `lanes` has made its one plan before the first tick.
        if run.outcome().is_some() || behaviour == "lanes" {
            break;
        }
        run.step();
    }
    progress::watch(None);
    let area = run.report().metrics["reachable_area"];
    Ok(Planning { behaviour, area, plans, seconds, longest_silence: longest_silence.get() })
}

/// A square of rooms, each with a door to the next and a table in a place of its own.
fn building(rooms: usize) -> Result<Map> {
    let side = rooms * ROOM + 1;
    let is_wall = |along: usize, across: usize| {
        let is_door = (20..29).contains(&(across % ROOM)) && !along.is_multiple_of(side - 1);
        along.is_multiple_of(ROOM) && !is_door
    };
    let is_table = |along: usize, room: usize| {
        (0..8).contains(&((along % ROOM).wrapping_sub(8 + room * 7 % 26)))
    };
    let cell = |x: usize, y: usize| {
        let room = x / ROOM + 5 * (y / ROOM);
        let is_solid =
            is_wall(x, y) || is_wall(y, x) || (is_table(x, room) && is_table(y, 3 * room));
        if is_solid { '@' } else { '.' }
    };
    let rows = (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n']));
    let text =
        format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", String::from_iter(rows));
    let mut options = MapOptions::default();
    options.resolution = Some(CELL);
    Ok(Map::read("building.map", text.as_bytes(), options, |_| None)?)
}
