//! The command line's grammar and help. Outside programs rely on it: add, but never rename.

use botyard_experiments::{Breeding, split_values};
use clap::{Args, Parser, Subcommand};
use std::ops::RangeInclusive;
use std::path::PathBuf;

const LOCAL_PAGE: &str = "http://localhost:8080/";
const EXAMPLES: &str = "\
Examples:
  botyard run coverage --picture flat.png
  botyard run coverage --map house.yaml --set robots.cleaner.behaviour=bounce
  botyard run wander --set robots.bots.count=10000 --time 10 --json
  botyard compare hide-and-seek --vary robots.seeker.behaviour=rmcl,belief --seeds 1..200
  botyard run hide-and-seek --set robots.seeker.behaviour=mine.rhai
  botyard run goal --set robots.robot.behaviour=mine.py
  botyard challenge hide-and-seek --seeds 1..20 > challenge.txt
  botyard grade challenge.txt submissions --seeds 101..200 --csv marks.csv
  botyard evolve hide-and-seek --set robots.seeker.behaviour=evolved-seeker --out trained.json
  botyard show coverage > mine.json
  botyard share mine.json
  botyard path house.yaml --from=-1,2 --to 3,4 --radius 0.2
  botyard slam drive.mcap --map-out office.yaml --picture office.png

Results go to stdout, progress and warnings to stderr. A finished run exits 0, whatever its
outcome. Bad input exits 2.";

/// A robot simulator. Units are metres, seconds and radians; x is right and y is up.
#[derive(Parser)]
#[command(name = "botyard", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the presets, the behaviours and their parameters, and the robot models
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a scenario to its end and print its score and digest
    Run(Run),
    /// Run every combination of some settings on the same seeds, and say how they differ
    Compare(Compare),
    /// Print a link that challenges others to beat a group's behaviour with a script
    Challenge(SetChallenge),
    /// Score a folder of submitted links and scripts against a challenge
    Grade(Grade),
    /// Train an evolved-seeker or evolved-hider, and write a scenario that holds the result
    Evolve(Evolve),
    /// Print a link that holds the whole scenario
    Share {
        /// The address of the page
        #[arg(long, value_name = "URL", default_value = LOCAL_PAGE)]
        base: String,
        /// Open the page paused at this moment
        #[arg(long, value_name = "SECONDS", value_parser = moment)]
        at: Option<f64>,
        #[command(flatten)]
        scenario: ScenarioChoice,
    },
    /// Print the whole scenario as JSON, with every default filled in
    Show {
        #[command(flatten)]
        scenario: ScenarioChoice,
    },
    /// Print a map's size and cell counts, and what lies at given points
    Map(Describe),
    /// Print the shortest path across a map for a disc
    Path(FindPath),
    /// Make a map from a laser log: a CARMEN log, or a ROS 2 bag
    Slam(MapLog),
    /// Measure the engine's speed on one core
    Bench(Bench),
}

#[derive(Args)]
pub struct Run {
    /// Write t,id,x,y,heading for every robot on every tick
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// Write the run as a ROS 2 bag, with scans, odometry, tf, commands and the map
    #[arg(long, value_name = "FILE.mcap")]
    pub bag: Option<PathBuf>,
    /// Draw the end of the run
    #[arg(long, value_name = "FILE.png")]
    pub picture: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub python: PythonChoice,
    #[command(flatten)]
    pub scenario: ScenarioChoice,
}

#[derive(Args)]
pub struct MapLog {
    /// A CARMEN log, an MCAP file, or a bag's folder
    #[arg(value_name = "LOG")]
    pub log: PathBuf,
    /// The topic of a bag's scans [default: the one with the most rays]
    #[arg(long, value_name = "NAME")]
    pub topic: Option<String>,
    /// Write t,x,y,heading for every scan
    #[arg(long, value_name = "FILE.csv")]
    pub poses: Option<PathBuf>,
    /// Write a ROS map: this file, and a PGM beside it
    #[arg(long, value_name = "FILE.yaml")]
    pub map_out: Option<PathBuf>,
    /// Draw the map, the robot's path and the loop closures
    #[arg(long, value_name = "FILE.png")]
    pub picture: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Compare {
    /// Try each of these values. Repeatable; differences are taken from the first path's first value.
    /// Left out, it is what the scenario's experiment varies
    #[arg(long, value_name = "PATH=A,B,..", value_parser = alternatives)]
    pub vary: Vec<(String, Vec<String>)>,
    /// The seeds, with both ends included [default: those of the scenario's experiment, or 1..20]
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    pub seeds: Option<RangeInclusive<u64>>,
    /// Threads to use, which changes no result [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Run nothing, and report on the runs in these files, which --csv wrote for parts of --seeds
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub merge: Vec<PathBuf>,
    /// Write a row for each run
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub python: PythonChoice,
    #[command(flatten)]
    pub scenario: ScenarioChoice,
}

#[derive(Args)]
pub struct SetChallenge {
    /// The group that may be scripted [default: the seekers, or the first]
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    /// The behaviour to beat. Students can read a script [default: the group's, unless it is a script]
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    /// The script that students begin from [default: the task's starter]
    #[arg(long, value_name = "FILE")]
    pub starter: Option<PathBuf>,
    /// Hand out the task's starter in Python, and not in Rhai
    #[arg(long, conflicts_with = "starter")]
    pub python: bool,
    /// The seeds to practise on, with both ends included
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1..20")]
    pub seeds: RangeInclusive<u64>,
    /// Let scripts know only what the baseline knows
    #[arg(long)]
    pub strict: bool,
    /// All that scripts may know, such as map,pose or nothing [default: what they could anyway]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', conflicts_with = "strict")]
    pub knows: Option<Vec<String>>,
    /// Functions that scripts may not call, or a set of them: planning, moves, reckoning, filters, queues
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub forbid: Vec<String>,
    /// What students are asked to do
    #[arg(long, value_name = "TEXT")]
    pub brief: Option<String>,
    /// What is scored: time or a metric, after most: or least: [default: the task's score]
    #[arg(long, value_name = "MEASURE")]
    pub score: Option<String>,
    /// What decides between equal scores, written likewise
    #[arg(long, value_name = "MEASURE")]
    pub tie_break: Option<String>,
    /// The mean score that passes, or one that earns a grade, such as Merit=30. Repeatable
    #[arg(long, value_name = "[NAME=]SCORE", allow_negative_numbers = true)]
    pub pass: Vec<String>,
    /// The address of the page
    #[arg(long, value_name = "URL", default_value = LOCAL_PAGE)]
    pub base: String,
    #[command(flatten)]
    pub scenario: ScenarioChoice,
}

#[derive(Args)]
#[command(mut_arg("source", |source| source.value_name("CHALLENGE").index(1)))]
pub struct Grade {
    /// The seeds, with both ends included [default: the challenge's practice seeds]
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    pub seeds: Option<RangeInclusive<u64>>,
    /// Write a row for each submission
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Threads to use, which changes no result [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Give up on a submission that takes longer than this to score
    #[arg(long, value_name = "SECONDS", default_value_t = 900)]
    pub patience: u32,
    #[command(flatten)]
    pub python: PythonChoice,
    #[command(flatten)]
    pub scenario: ScenarioChoice,
    /// Each file in it, or in a folder within it, is a script, a scenario, or text that holds a link
    #[arg(value_name = "FOLDER", index = 2, help_heading = "Scenario")]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct Evolve {
    /// The group to train, if more than one could be
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    #[arg(long, value_name = "N", help = breeding_help("generations"))]
    pub generations: Option<String>,
    #[arg(long, value_name = "N", help = breeding_help("population"))]
    pub population: Option<String>,
    #[arg(long, value_name = "N", help = breeding_help("games"))]
    pub games: Option<String>,
    /// Threads to use, which changes no result [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Write the trained scenario here, and not to stdout
    #[arg(long, value_name = "FILE.json")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub scenario: ScenarioChoice,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Python")]
pub struct PythonChoice {
    /// Also run Python that came in a link, a scenario or a submission. It can then do all that you can
    #[arg(long)]
    pub trust: bool,
    /// Stop a Python program that runs for this long without waiting
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub thinking: u32,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Scenario")]
pub struct ScenarioChoice {
    /// A preset's name, a share link, a file that holds JSON or a link, or - for standard input
    #[arg(value_name = "SCENARIO")]
    pub source: String,
    /// Use this seed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// Use this time limit
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub time: Option<String>,
    /// Change a field, such as robots.bots.count=50; `botyard show` prints them all. Repeatable
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Swap the arena for a ROS YAML, an image or a Moving AI map. Robots start at random in its
    /// largest region, and the time limit is scaled to its area
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Lay a picture on the floor, as large as it fits. Then set arena.mat.width to its true width
    #[arg(long, value_name = "FILE")]
    pub mat: Option<PathBuf>,
    #[command(flatten)]
    pub reading: MapReading,
}

#[derive(Args, Default, PartialEq)]
pub struct MapReading {
    /// Metres a pixel [default: 0.05 for a picture, 1 for Moving AI, or what the map says]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    pub resolution: Option<f64>,
    /// Read a picture as a plain grid, in which grey above this is floor, from 0 to 255
    #[arg(long, value_name = "GREY")]
    pub threshold: Option<u8>,
    /// A point on the floor that robots start on, in the map's frame. Repeatable
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub inside: Vec<[f64; 2]>,
    /// Leave out the furniture that a plan shows
    #[arg(long)]
    pub no_furniture: bool,
}

#[derive(Args)]
pub struct MapChoice {
    /// A picture of a floor plan, a ROS map's YAML, Valetudo's JSON or a Moving AI .map
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: MapReading,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Describe {
    /// Say what lies at this point. Repeatable
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub probe: Vec<[f64; 2]>,
    /// Draw what was understood over the original, as a PNG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
pub struct FindPath {
    /// The start
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub from: [f64; 2],
    /// The goal
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub to: [f64; 2],
    /// The disc's radius
    #[arg(long, value_name = "R", default_value_t = 0.0, allow_negative_numbers = true)]
    pub radius: f64,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
pub struct Bench {
    /// The cases to run, such as wander-10000, lidar or preset-coverage [default: all]
    #[arg(value_name = "CASE")]
    pub cases: Vec<String>,
    /// Repeat each for about this long
    #[arg(long, value_name = "SECONDS", default_value_t = 1.0, value_parser = moment)]
    pub seconds: f64,
    /// The floor for lidar, localisation and paths [default: the hide-and-seek house]
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    pub reading: MapReading,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn point(text: &str) -> Result<[f64; 2], &'static str> {
    let point = text.split_once(',').and_then(|(x, y)| Some([finite(x)?, finite(y)?]));
    point.ok_or("give two numbers in metres, such as 1.5,-2")
}

fn moment(text: &str) -> Result<f64, &'static str> {
    finite(text).filter(|&seconds| seconds >= 0.0).ok_or("give seconds, 0 or more")
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (path, value) =
        text.split_once('=').ok_or("write PATH=VALUE, such as robots.bots.count=50")?;
    Ok((path.to_owned(), value.to_owned()))
}

fn breeding_help(name: &str) -> String {
    let declared = Breeding::DECLARED.iter().filter(|parameter| parameter.name == name);
    declared
        .map(|each| {
            format!("{} [default: {}]", each.summary.trim_end_matches('.'), each.default_value())
        })
        .collect()
}

fn alternatives(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let remedy = "write PATH=A,B, such as robots.seeker.behaviour=rmcl,belief";
    let (path, list) = text.split_once('=').ok_or(remedy)?;
    let values = split_values(list);
    if values.iter().any(String::is_empty) {
        Err(remedy)
    } else {
        Ok((path.trim().to_owned(), values))
    }
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = || Some(first.trim().parse().ok()?..=last.trim().parse().ok()?);
    range()
        .filter(|range| !range.is_empty())
        .ok_or("give whole numbers, lowest first, such as 1..200")
}
