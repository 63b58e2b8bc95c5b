//! What came from outside the engine, as the lines of a scenario and as CSV. A run only ever uses
//! whole numbers from outside, so a recording of them replays it exactly.

use super::format::{Document, Recorded, Recording};
use crate::api::Command;
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits;
use crate::robot::sensors::Payload;
use crate::robot::telemetry::{COLUMNS, Demand, FINE, Row};
use crate::world::geometry::Vec2;
use std::collections::BTreeSet;
use std::fmt::Write;

const COMMAND_COLUMNS: [(&str, f64); 3] = [("speed", FINE), ("turn", FINE), ("hatch", 1.0)];

/// In numbers.
const LONGEST_LINE: usize = 32 + 2 * limits::WALL_POINTS;
/// Added to a command's fifth number if a map comes next.
const HAS_MAP: i32 = 4;

/// One tick of a recording.
pub trait Line: Sized {
    const OF: Recorded;
    /// For an error.
    const FORM: &str;

    fn to_numbers(&self) -> Vec<i32>;

    fn from_numbers(numbers: &[i32]) -> Option<Self>;
}

/// What a real robot reported before one tick, and what it was then asked to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub readings: Row,
    /// For the record only: a replay works it out again.
    command: [i32; COMMAND_COLUMNS.len()],
}

impl Entry {
    pub fn new(readings: Row, demand: Demand) -> Self {
        let [speed, turn] = [demand.speed, demand.turn].map(fine);
        Self { readings, command: [speed, turn, demand.closes_hatch.into()] }
    }

    fn numbers(&self) -> impl Iterator<Item = &i32> {
        self.readings.iter().chain(&self.command)
    }
}

impl Line for Entry {
    const OF: Recorded = Recorded::Readings;
    const FORM: &str = "25 whole numbers";

    fn to_numbers(&self) -> Vec<i32> {
        self.numbers().copied().collect()
    }

    fn from_numbers(numbers: &[i32]) -> Option<Self> {
        let (readings, command) = numbers.split_first_chunk()?;
        Some(Self { readings: *readings, command: command.try_into().ok()? })
    }
}

/// A [`Command`] in whole ten-thousandths. A learner keeps millions, so it is small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandEntry {
    /// Ahead, to the left, and the rate of turn.
    motion: [i32; 3],
    done: bool,
    /// 1 for the hatch, plus 2 for the gripper.
    closed: u8,
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Extras {
    /// Where the program thinks that the robot is.
    guess: Option<[i32; 2]>,
    transmit: Option<Payload>,
    /// The map that it hands in on this tick.
    walls: Option<Vec<[i32; 2]>>,
}

impl Extras {
    fn unless_empty(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }
}

impl CommandEntry {
    #[inline]
    pub fn new(command: Command, guess: Option<Vec2>) -> Self {
        let Command { motion, done, closes_hatch, closes_gripper, transmit } = command;
        let rates = [motion.linear.x, motion.linear.y, motion.turn];
        let is_finite = rates.iter().all(|rate| rate.is_finite());
        let motion = rates.map(|rate| if is_finite { fine(rate) } else { 0 });
        let closed = u8::from(closes_hatch) + 2 * u8::from(closes_gripper);
        let extras = Extras { guess: guess.map(fine_point), transmit, walls: None };
        Self { motion, done, closed, extras: extras.unless_empty() }
    }

    #[inline]
    pub fn command(&self) -> Command {
        let (done, transmit) = (self.done, self.extras.as_ref().and_then(|it| it.transmit));
        let [ahead, left, turn] = self.motion.map(|count| f64::from(count) / FINE);
        let command = Command { done, transmit, ..Command::glide(ahead, left, turn) };
        command.hatch(self.closed & 1 != 0).gripper(self.closed & 2 != 0)
    }

    pub fn guess(&self) -> Option<Vec2> {
        self.extras.as_ref()?.guess.map(point)
    }

    pub fn with_walls(mut self, walls: Option<&[Vec2]>) -> Self {
        if let Some(walls) = walls {
            let walls = walls.iter().copied().map(fine_point).collect();
            self.extras.get_or_insert_default().walls = Some(walls);
        }
        self
    }

    #[inline]
    pub fn walls(&self) -> Option<Vec<Vec2>> {
        Some(self.extras.as_ref()?.walls.as_ref()?.iter().copied().map(point).collect())
    }

    pub fn drop_packet(&mut self) {
        self.extras.iter_mut().for_each(|extras| extras.transmit = None);
    }
}

fn fine(value: f64) -> i32 {
    (value * FINE).round() as i32
}

fn fine_point(point: Vec2) -> [i32; 2] {
    point.to_array().map(fine)
}

fn point(counts: [i32; 2]) -> Vec2 {
    counts.map(|count| f64::from(count) / FINE).into()
}

impl Line for CommandEntry {
    const OF: Recorded = Recorded::Commands;
    const FORM: &str =
        "5 whole numbers, then any map, then 2 for any guess, and then the 24 bytes of any packet";

    fn to_numbers(&self) -> Vec<i32> {
        let Extras { guess, transmit, walls } = self.extras.as_deref().cloned().unwrap_or_default();
        let flags = i32::from(self.closed) + walls.as_ref().map_or(0, |_| HAS_MAP);
        let mut numbers = [&self.motion[..], &[self.done.into(), flags]].concat();
        if let Some(walls) = walls {
            numbers.push(walls.len() as i32);
            numbers.extend(walls.as_flattened());
        }
        numbers.extend(guess.into_iter().flatten());
        numbers.extend(transmit.into_iter().flatten().map(i32::from));
        numbers
    }

    fn from_numbers(numbers: &[i32]) -> Option<Self> {
        let (&[ahead, left, turn, done, flags], mut rest) = numbers.split_first_chunk()?;
        let mut walls = None;
        if flags & HAS_MAP != 0 {
            let count = usize::try_from(*rest.split_off_first()?).ok()?;
            walls = Some(rest.split_off(..count.checked_mul(2)?)?.as_chunks().0.to_vec());
        }
        let (guess, packet) = rest.split_at(rest.len() % size_of::<Payload>());
        let guess = if guess.is_empty() { None } else { Some(guess.try_into().ok()?) };
        let bytes: Vec<u8> =
            packet.iter().map(|&byte| byte.try_into().ok()).collect::<Option<_>>()?;
        let transmit = if bytes.is_empty() { None } else { Some(bytes.try_into().ok()?) };
        let extras = Extras { guess, transmit, walls }.unless_empty();
        let closed = (flags & !HAS_MAP).try_into().ok()?;
        Some(Self { motion: [ahead, left, turn], done: done != 0, closed, extras })
    }
}

impl Recording {
    /// The run ends with it.
    pub fn new<L: Line>(robot: u32, entries: &[L]) -> Self {
        let line =
            |entry: &L| Vec::from_iter(entry.to_numbers().iter().map(i32::to_string)).join(" ");
        Self { robot, of: L::OF, ticks: entries.iter().map(line).collect(), ends_run: true }
    }

    pub fn entries<L: Line>(&self) -> Result<Vec<L>> {
        let entry = |(tick, line): (usize, &String)| {
            let words = line.split_ascii_whitespace().take(LONGEST_LINE + 1);
            let numbers: Option<Vec<i32>> = words.map(|word| word.parse().ok()).collect();
            numbers.and_then(|numbers| L::from_numbers(&numbers)).ok_or_else(|| {
                let (line, robot, form) = (excerpt(line), self.robot, L::FORM);
                Error::at(
                    "recordings",
                    format!("has \"{line}\" for robot {robot} at tick {tick}; each line is {form}"),
                )
            })
        };
        self.ticks.iter().enumerate().map(entry).collect()
    }
}

impl Document {
    pub fn recordings_of(&self, kind: Recorded) -> impl Iterator<Item = &Recording> {
        self.recordings.iter().filter(move |recording| recording.of == kind)
    }
}

pub fn check(document: &Document) -> Result<()> {
    let recordings = &document.recordings;
    let ticks: usize = recordings.iter().map(|recording| recording.ticks.len()).sum();
    if document.recordings_of(Recorded::Readings).count() > limits::REAL_ROBOTS
        || ticks > limits::RECORDED_TICKS
    {
        let (robots, ticks) = (limits::REAL_ROBOTS, limits::RECORDED_TICKS);
        let complaint =
            format!("is over the limit of {robots} real robots or {ticks} ticks; cut it");
        return Err(Error::at("recordings", complaint));
    }
    let (roster, mut seen) = (document.roster(), BTreeSet::new());
    for (index, recording @ Recording { robot, of, .. }) in recordings.iter().enumerate() {
        let mut groups = document.robots.values().zip(&roster.0);
        let fault = match groups.find(|(_, (ids, _))| ids.contains(robot)) {
            Some((group, _)) if !of.is_readings() && !group.is_external() => {
                Some("is not driven from outside")
            }
            Some(_) if seen.insert((robot, of.is_readings())) => None,
            _ => Some("is no robot or has another recording"),
        };
        if let Some(fault) = fault {
            let complaint = format!("is {robot}, which {fault}; set recordings to []");
            return Err(Error::at(format!("recordings[{index}].robot"), complaint));
        }
        match of {
            Recorded::Readings => drop(recording.entries::<Entry>()?),
            Recorded::Commands => drop(recording.entries::<CommandEntry>()?),
        }
    }
    Ok(())
}

/// A row for each real robot on each tick, in metres, seconds and radians.
pub fn csv(document: &Document) -> Result<String> {
    let columns = || COLUMNS.iter().chain(&COMMAND_COLUMNS);
    let names: Vec<&str> = columns().map(|&(name, _)| name).collect();
    let mut csv = format!("t,id,{}\n", names.join(","));
    for recording in document.recordings_of(Recorded::Readings) {
        for (tick, entry) in (0_u32..).zip(recording.entries::<Entry>()?) {
            let time = (f64::from(tick) * document.tick * 1e9).round() / 1e9;
            let _ = write!(csv, "{time},{}", recording.robot);
            for (&number, (_, counts)) in entry.numbers().zip(columns()) {
                let _ = write!(csv, ",{}", f64::from(number) / counts);
            }
            csv.push('\n');
        }
    }
    Ok(csv)
}
