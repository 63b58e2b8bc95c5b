//! All that the panels show of a scenario, and of the present moment of its run.

use botyard_core::api::task::Widget;
use botyard_core::base::text::Fact;
use botyard_core::world::sketch::Ink;
use botyard_core::{GoalReport, Outcome, RoomReport};
use botyard_experiments::Experiment;
use botyard_hardware::Seat;
use botyard_workbench::editor::Sheet;
use botyard_workbench::paint::GroupLook;
use botyard_workbench::view::{
    Code, ControlEntry, Event, History, Inspection, PresetEntry, RoomLabel, Section, TaskEntry,
    Transcript,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub name: String,
    pub summary: String,
    /// The link's fragment, from its `#`.
    pub link: String,
    pub moment: Option<f64>,
    pub warnings: Vec<String>,
    /// Or the end of its recording, if that comes first.
    pub time_limit: f64,
    pub tick: f64,
    pub robots: u32,
    /// Little-endian, since a JavaScript number cannot hold every seed.
    pub seed: [u8; 8],
    pub has_trails: bool,
    /// The task's own keys and buttons.
    pub controls: Vec<ControlEntry>,
    /// The title of the task's own tab.
    pub panel: Option<String>,
    /// Whom a key is about when no robot is selected.
    pub leading_robot: u32,
    pub inputs: usize,
    pub trainable: Vec<Trainable>,
    pub form: Vec<Section>,
    pub code: Code,
    /// Whether a teacher is changing its challenge. Only the page knows that.
    #[serde(skip)]
    pub is_unlocked: bool,
    pub experiment: Option<Experiment>,
    pub presets: Vec<PresetEntry>,
    pub task: String,
    pub tasks: Vec<TaskEntry>,
    pub sheet: Sheet,
    /// Tells one imported map from another.
    pub map_id: Option<u32>,
    pub rooms: Vec<RoomLabel>,
    pub groups: Vec<GroupLook>,
    pub layers: Vec<(String, Ink)>,
    /// Whether it plays a recording of real robots.
    pub is_replay: bool,
    pub seats: Vec<Seat>,
    /// Each real robot's key, and the id of the robot whose place it has taken, if any.
    pub seated: Vec<(u32, Option<u32>)>,
}

impl Opened {
    /// Whether a challenge keeps all but its script from being changed.
    pub fn is_locked(&self) -> bool {
        self.code.challenge.is_some() && !self.is_unlocked
    }

    /// Whether a real robot is in the run, which then keeps to the wall clock.
    pub fn is_live(&self) -> bool {
        self.seated.iter().any(|(_, seat)| seat.is_some())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Trainable {
    pub group: String,
    pub weights: usize,
    pub wants_more: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub time: f64,
    pub outcome: Option<Outcome>,
    /// The speed that is really reached, when it is short of the one asked for.
    pub reached_speed: Option<f64>,
    pub metrics: Vec<Fact>,
    /// What is happening and who is winning, in a sentence.
    pub commentary: String,
    /// The score, with what it is a score of.
    pub headline: Option<String>,
    /// What is lacking, if the run has ended with its job not done.
    pub shortfall: Option<String>,
    pub rooms: Vec<RoomReport>,
    pub goals: Vec<GoalReport>,
    pub panel: Vec<Widget>,
    pub history: Option<History>,
    /// What the selected robot is doing, or the only one.
    pub caption: Option<String>,
    /// Only at rest: hashing a large run takes as long as a tick.
    pub digest: Option<String>,
    pub inspection: Option<Inspection>,
    pub events: Vec<Event>,
    /// When the run ends, if it has been played that far.
    pub end: Option<f64>,
    /// Parameters that have been changed on the way: each one's path, and its value now.
    pub tuned: Vec<(String, String)>,
    pub transcript: Transcript,
}

impl Status {
    /// How a run that has ended went, if there is more to say than its figures.
    pub fn verdict(&self) -> Option<String> {
        let not_done = || Some(format!("Not done: {}", self.shortfall.as_ref()?));
        self.outcome.and(self.headline.clone().or_else(not_done))
    }
}
