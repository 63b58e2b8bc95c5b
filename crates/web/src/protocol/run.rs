//! Playing one scenario, to be watched.

use super::{Frame, Opened, Plan, Protocol};
use botyard_core::api::task::Answer;
use botyard_experiments::Handout;
use botyard_hardware::{Demand, Recorded, Row, SeatRequest};
use botyard_workbench::view::{Start, UserAction};
use serde::{Deserialize, Serialize};

/// Begins the refusal of a scenario's JSON, before the number of the line at fault.
pub const AT_LINE: &str = "Line ";

pub struct Run;

impl Protocol for Run {
    const JOB: &str = "run";

    type Request = Request;
    type Reply = Reply;
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// It comes first.
    Open(Recipe),
    /// Simulated seconds a second: 0 pauses, and infinity is as fast as it goes.
    Speed(f64),
    Step,
    StepBack,
    Seek(f64),
    /// Goes back to the start, and keeps its speed.
    Restart,
    /// Changes the parameter with this path, from the present moment on.
    Tune(String, String),
    Select(Option<u32>),
    Perform(UserAction),
    /// Asks for one frame, which comes once there is something new to show.
    Frame,
    /// Asks for a frame of just this moment, however long that takes.
    FrameAt(f64),
    /// Each real robot's seat and its newest readings. The answer is `Demands`.
    Samples(Vec<(u32, Row)>),
    Recording,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Opened(Box<Opened>, Plan),
    /// The worker is none the worse for it.
    Refused(String),
    Frame(Frame),
    /// It is deaf for now, while a robot plans. This may come before `Opened`, and a frame ends it.
    Planning(Planning),
    Answered(Answer),
    /// A parameter's path, and why it was not changed.
    NotTuned(String, String),
    /// An input has been recorded, so the scenario has a new link and this many inputs.
    Recorded {
        link: String,
        inputs: usize,
    },
    Demands(Vec<(u32, Demand)>),
    Recording(Option<Recorded>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Planning {
    pub doing: String,
    pub share: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub source: Source,
    /// Paths and their new values.
    pub edits: Vec<(String, String)>,
    /// Real robots, each with its key.
    pub robots: Vec<(u32, SeatRequest)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Source {
    FirstPreset,
    Preset(String),
    /// A bare floor for this task.
    Empty(String),
    Link(String),
    Json(String),
    /// The arena of this link, with another task.
    Task {
        link: String,
        task: String,
    },
    /// The scenario of this link, with a group begun on a script.
    Starter(String, Start),
    /// The scenario of this link, made into a challenge.
    Challenge(String, Box<Handout>),
}
