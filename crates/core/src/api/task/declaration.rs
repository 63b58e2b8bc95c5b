//! All that there is to know about a task without running it.

use super::{ActionKind, Aim, Control, Metric, Setup, Task, unplayed};
use crate::api::behaviour::{self, Knowledge};
use crate::api::functions::Function;
use crate::base::error::Result;
use crate::base::parameter::{Parameter, Settings};
use crate::behaviours::wander;
use crate::robot::Role;
use crate::robot::sensors::Sensor;
use crate::scenario::format::{Document, Group};
use crate::script::Starter;
use crate::world::arena::Arena;
use crate::world::sketch::Layer;

/// A task states what it needs of these, and takes the rest from [`Self::DEFAULT`].
pub struct Declaration {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
    pub build: fn(&Setup) -> Result<Box<dyn Task>>,

    /// The first is the score.
    pub metrics: &'static [Metric],
    /// The names of those that stay out of the digest. One that is added to a released task must.
    pub unhashed: &'static [&'static str],
    /// The names of those that would mislead before the run is over, and so are not shown till then.
    pub only_at_end: &'static [&'static str],
    /// What a group of this role is judged by, when methods are set against each other.
    pub aim: fn(Role) -> Aim,
    /// What decides between two that do equally well by that.
    pub tie_break: Option<Aim>,
    /// Which way is better for its other metrics, where that is plain.
    pub other_aims: &'static [Aim],
    /// What a group is judged by when one is bred, if the task suits that.
    pub fitness: Option<fn(Role) -> Aim>,

    /// What a learner of this role gets for each unit by which a measure rises: a metric, or one of
    /// those in `docs/research/learning.md`.
    pub reward: fn(Role) -> &'static [(&'static str, f64)],
    /// Whether a robot scores only by saying that it is done, so that a learner must be able to.
    pub needs_done: bool,

    // What it brings to the catalogue. A scenario of any task may name these.
    pub presets: &'static [Preset],
    pub behaviours: &'static [&'static behaviour::Declaration],
    pub roles: &'static [Role],
    pub sensors: &'static [&'static Sensor],
    pub knowledge: &'static [Knowledge],
    pub functions: &'static [Function],
    pub actions: &'static [&'static ActionKind],

    /// A short script that already works, for users of each role to begin from.
    pub starters: &'static [(Role, Starter)],
    /// For a task whose scenarios differ too much for one starter: what suits a group in this one.
    pub beginning: Option<fn(&Document, &Group) -> Beginning>,
    /// Whether a script may know all that it asks to, unless a challenge says otherwise.
    pub tells_all: bool,
    /// Sensors that would do the work for an entry in a challenge, and so say nothing to it.
    pub withheld: &'static [&'static Sensor],
    /// Whether a real robot runs its brushes while it works at this.
    pub runs_brushes: bool,

    /// The heading that its presets stand under in the gallery.
    pub topic: Topic,
    pub layers: &'static [Layer],
    pub display: Display,
    /// The title of a tab, which shows [`Task::panel`].
    pub panel: Option<&'static str>,
    /// Its own keys and buttons.
    pub controls: &'static [Control],
    /// What the editor offers, beside walls and robots.
    pub tools: &'static [Tool],
    pub blank: Blank,

    /// Adjusts a scenario that has just been moved from the second document's floor to this arena.
    pub fit_to_floor: fn(&mut Document, &Document, &Arena) -> Result<()>,
    /// How many times as long a run may take with these parameters as with the defaults.
    pub slowing: fn(&Settings) -> f64,
}

impl Declaration {
    pub const DEFAULT: Self = Self {
        name: "",
        summary: "",
        parameters: &[],
        build: unplayed,
        metrics: &[],
        unhashed: &[],
        only_at_end: &[],
        aim: |_| Aim::Least(Aim::TIME),
        tie_break: None,
        other_aims: &[],
        fitness: None,
        reward: |_| &[(Aim::TIME, -1.0)],
        needs_done: false,
        presets: &[],
        behaviours: &[],
        roles: &[],
        sensors: &[],
        knowledge: &[],
        functions: &[],
        actions: &[],
        starters: &[],
        beginning: None,
        tells_all: false,
        withheld: &[],
        runs_brushes: false,
        topic: Topic::Programming,
        layers: &[],
        display: Display::DEFAULT,
        panel: None,
        controls: &[],
        tools: &[],
        blank: Blank::DEFAULT,
        fit_to_floor: |_, _, _| Ok(()),
        slowing: |_| 1.0,
    };

    /// The measures for which it is known which way is better. One may come twice.
    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        let roles = self.roles.iter().copied().chain([Role::PLAIN]);
        roles.map(self.aim).chain([Aim::Least(Aim::TIME)]).chain(self.other_aims.iter().copied())
    }
}

/// Where a user sets out from. Both need only the sensors that the group has.
pub struct Beginning {
    /// The built-in one to beat.
    pub behaviour: &'static str,
    pub starter: Starter,
}

/// As `botyard list --json` shows it.
impl serde::Serialize for Declaration {
    fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        let Self { name, summary, metrics, layers, parameters, .. } = self;
        let listed = serde_json::json!({
            "name": name, "summary": summary, "metrics": metrics, "layers": layers, "parameters": parameters,
        });
        listed.serialize(to)
    }
}

/// A scenario that ships with Botyard.
pub struct Preset {
    pub name: &'static str,
    pub json: &'static str,
}

/// What a preset is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Programming,
    Searching,
    Teams,
    RealRobots,
}

impl Topic {
    /// In the gallery's order, each with its heading.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Programming, "Program a robot"),
        (Self::Searching, "Search and clean"),
        (Self::Teams, "Move as a team"),
        (Self::RealRobots, "Drive a real robot"),
    ];
}

/// How a run of the task is best shown.
#[derive(Clone, Copy)]
pub struct Display {
    /// Whether the score is shown over time.
    pub charts_score: bool,
    /// Whether robots are told apart: each has its own colour however many they are, and leaves
    /// only a short trail.
    pub has_players: bool,
    /// Whether every robot of a crowd shows what it thinks, and not only the selected one.
    pub shows_everyone: bool,
    /// Whether the caption follows the first robot in play, though there are several.
    pub follows_first: bool,
    /// Whether the form asks on which side each group starts.
    pub offers_sides: bool,
    /// What a robot that is out of play is said to be doing, in place of its own words.
    pub out_of_play: Option<&'static str>,
}

impl Display {
    pub const DEFAULT: Self = Self {
        charts_score: false,
        has_players: false,
        shows_everyone: false,
        follows_first: false,
        offers_sides: false,
        out_of_play: None,
    };
}

/// The parts of an arena that only some tasks use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    NoGo,
    Dock,
    Dirt,
    Ball,
    Waypoint,
    /// Zones, markings, landmarks and objects, and the goals that are about them.
    Scenery,
}

/// What the task begins with when a scenario is drawn from nothing.
pub struct Blank {
    /// The floor's width and height.
    pub size: [f64; 2],
    pub time_limit: f64,
    /// The groups that robots are added to.
    pub groups: &'static [GroupTemplate],
}

impl Blank {
    pub const DEFAULT: Self = Self {
        size: [10.0, 7.0],
        time_limit: 600.0,
        groups: &[GroupTemplate::new("bots", wander::DECLARATION.name, "puck")],
    };
}

pub struct GroupTemplate {
    pub group: &'static str,
    pub role: Role,
    pub behaviour: &'static str,
    pub model: &'static str,
}

impl GroupTemplate {
    pub const fn new(group: &'static str, behaviour: &'static str, model: &'static str) -> Self {
        Self { group, role: Role::PLAIN, behaviour, model }
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "role": self.role, "behaviour": self.behaviour, "model": self.model })
    }
}
