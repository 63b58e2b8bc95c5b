//! What the Play tab and its keys do to a run, and what they say back.

use super::{Focus, Part, View, plain};
use crate::error::{Error, Result};
use crate::robot::Role;
use crate::scenario::format::Action;
use crate::simulation::TURN;
use crate::{Simulation, hide_and_seek};
use serde::{Deserialize, Serialize};

/// Something that the user asks for. Those about one robot mean the selected one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    /// Shares of top speed and turn rate.
    Drive(f64, f64),
    LetGo,
    SearchStep,
    Wander(f64),
    TakeTurns,
    Look,
    ToggleTarget,
    Respawn,
    /// To this place.
    Place([f64; 2]),
    TurnSensors(f64),
    Scatter(u32),
    Localise,
    Recolour,
    Toggle(Part),
    WhoSeesWhom,
    Centre,
    CentreOnTarget,
    Kick(u32),
    StopGame,
    SetLoss(f64),
}

/// What came of a wish.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    /// A paused run should play on to this time.
    pub play_until: Option<f64>,
    /// The view should centre on this robot.
    pub centre_on: Option<u32>,
}

impl Answer {
    fn says(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// Carries out a wish. Whatever changes the run is recorded in its scenario.
pub fn grant(wish: Wish, simulation: &mut Simulation, focus: &mut Focus) -> Result<Answer> {
    let view = View(simulation);
    let (robot, time) = (focus.selected.unwrap_or_else(|| view.leading_robot()), simulation.time());
    if view.bodies().is_empty() {
        return Err(Error::new("there are no robots yet; add some in the Edit tab"));
    }
    let name = view.name_of(robot);
    let mut play_until = None;
    let (action, text) = match wish {
        Wish::Drive(speed, turn) => {
            (Action::Drive { robot, speed, turn }, format!("You are driving {name}"))
        }
        Wish::LetGo => (Action::LetGo { robot }, format!("Gave {name} back to its behaviour")),
        Wish::Wander(seconds) => {
            play_until = Some(time + seconds);
            (Action::Wander { seconds }, format!("All wander for {seconds} s"))
        }
        Wish::TakeTurns => {
            (Action::TakeTurns, "Searching and wandering take turns from now on".into())
        }
        Wish::Look => (Action::Look, "The seekers have ruled out what they see now".into()),
        Wish::ToggleTarget => {
            let wanted = !simulation.task.targets().contains(&robot);
            (
                Action::Target { robot, wanted },
                format!("{} {name} as a target", if wanted { "Added" } else { "Dropped" }),
            )
        }
        Wish::Respawn => (Action::Respawn { robot }, format!("Moved {name} to a random place")),
        Wish::Place(at) => (Action::Place { robot, at }, format!("Moved {name}")),
        Wish::TurnSensors(angle) => {
            let way = if angle > 0.0 { "left" } else { "right" };
            (
                Action::TurnSensors { robot, angle },
                format!("Turned the sensors of {name} to the {way}"),
            )
        }
        Wish::Scatter(particles) => {
            let hint =
                if view.shows(focus, robot, Part::Particles) { "" } else { "; p shows them" };
            (
                Action::Scatter { robot, particles },
                format!("Scattered {particles} particles for {name}{hint}"),
            )
        }
        Wish::Localise => (Action::Localise { robot }, format!("Updated the particles of {name}")),
        Wish::Recolour => (Action::Recolour { robot }, format!("Gave {name} a new colour")),
        Wish::Kick(robot) => (Action::Kick { robot }, format!("Kicked {}", view.name_of(robot))),
        Wish::StopGame => (Action::StopGame, "The referee is stopping the game".into()),
        Wish::SetLoss(loss) => (
            Action::SetLoss { loss },
            format!("{:.0}% of messages are lost from now on", 100.0 * loss),
        ),
        Wish::SearchStep => {
            let start = time.max(simulation.task.release_time(Role::Seeker));
            return Ok(Answer {
                play_until: Some(start + TURN),
                ..Answer::says("One step of the search")
            });
        }
        Wish::Toggle(part) => return view.toggle(focus, robot, part),
        Wish::WhoSeesWhom => return Ok(Answer::says(view.who_sees_whom())),
        Wish::Centre => return Ok(view.centre_on(robot)),
        Wish::CentreOnTarget => {
            let mut seekers = [robot].into_iter().chain(view.with_role(Role::Seeker));
            let target = seekers
                .find_map(|id| view.member(id).and_then(|(team, rank)| team.minds.quarry(rank)));
            let target = target.or(simulation.task.targets().first().copied());
            return target
                .map(|id| view.centre_on(id))
                .ok_or_else(|| Error::new("there is no target to centre on"));
        }
    };
    simulation.input(action)?;
    Ok(Answer { play_until, ..Answer::says(text) })
}

/// Changes a behaviour's parameter from now on. `path` is its path in the form.
pub fn tune(simulation: &mut Simulation, path: &str, text: &str) -> Result<Answer> {
    let (group, name) = (path.strip_prefix("robots.").and_then(|rest| rest.split_once(".params.")))
        .ok_or_else(|| Error::at(path, "cannot be changed during a run"))?;
    let value = serde_json::from_str(text).unwrap_or_else(|_| text.trim().into());
    simulation.input(Action::Tune { group: group.into(), name: name.into(), value })?;
    Ok(Answer::says(format!("Changed {name} from {} s on", simulation.time())))
}

impl View<'_> {
    pub fn is_hide_and_seek(self) -> bool {
        self.0.task_declaration.name == hide_and_seek::task::DECLARATION.name
    }

    /// Whom a wish is about when none is selected: the first seeker, or else the first robot.
    pub fn leading_robot(self) -> u32 {
        self.with_role(Role::Seeker).next().unwrap_or(0)
    }

    /// The parameters that timed inputs have changed so far: each one's path, and its value now.
    pub fn tuned(self) -> Vec<(String, String)> {
        let groups = self.0.teams.iter().zip(self.0.scenario.document().robots.values());
        let changes = groups.flat_map(|(team, group)| {
            let changed =
                team.params.iter().filter(|&(name, value)| group.params.get(name) != Some(value));
            changed
                .map(|(name, value)| (format!("robots.{}.params.{name}", team.name), plain(value)))
        });
        changes.collect()
    }

    /// How many timed inputs the scenario holds.
    pub fn inputs(self) -> usize {
        self.0.scenario.document().inputs.len()
    }

    /// The edits that leave one hider and two seekers. The hider starts where the first hider now
    /// is or, given a new seed, at random.
    pub fn new_game(self, seed: Option<u64>) -> Result<Vec<(String, String)>> {
        let first = |role| {
            let team = self.0.teams.iter().find(|team| team.role == role);
            team.ok_or_else(|| {
                Error::new("a new game needs a group of seekers and a group of hiders")
            })
        };
        let (seekers, hiders) = (first(Role::Seeker)?, first(Role::Hider)?);
        let pose = self.bodies()[hiders.ids.start as usize].pose;
        let here = serde_json::json!({"at": [[pose.position.x, pose.position.y, pose.heading()]]});
        let mut edits = vec![
            ("inputs".to_owned(), "[]".to_owned()),
            (format!("robots.{}.count", seekers.name), "2".into()),
            (format!("robots.{}.count", hiders.name), "1".into()),
            (
                format!("robots.{}.start", hiders.name),
                seed.map_or(here.to_string(), |_| "random".into()),
            ),
        ];
        edits.extend(seed.map(|seed| ("seed".into(), seed.to_string())));
        let others = self
            .0
            .teams
            .iter()
            .filter(|team| team.name != seekers.name && team.name != hiders.name);
        edits.extend(others.map(|team| (format!("robots.{}", team.name), "null".into())));
        Ok(edits)
    }

    /// Such as "hider 1".
    pub(crate) fn name_of(self, id: u32) -> String {
        match self.bodies().get(id as usize).map(|body| body.role) {
            Some(role @ (Role::Seeker | Role::Hider)) => format!("{} {id}", role.name()),
            _ => format!("robot {id}"),
        }
    }

    fn with_role(self, role: Role) -> impl Iterator<Item = u32> {
        self.0.teams.iter().filter(move |team| team.role == role).flat_map(|team| team.ids.clone())
    }

    fn centre_on(self, id: u32) -> Answer {
        Answer { centre_on: Some(id), ..Answer::says(format!("Centred on {}", self.name_of(id))) }
    }

    fn toggle(self, focus: &mut Focus, id: u32, part: Part) -> Result<Answer> {
        let readings =
            self.member(id).map(|(team, rank)| team.sensors.readings(rank)).unwrap_or_default();
        let (has_it, what) = match part {
            Part::Camera => (readings.camera.is_some(), "camera"),
            Part::Sonars => (!readings.ranges.is_empty() || !readings.lidar.is_empty(), "sonars"),
            Part::Particles => (readings.odometry.is_some(), "localisation particles"),
            Part::ParticleSonars => {
                (readings.odometry.is_some() && !readings.ranges.is_empty(), "particles' sonars")
            }
        };
        if !has_it {
            return Err(Error::new(format!("{} has no {what}", self.name_of(id))));
        }
        if !focus.toggled.remove(&(id, part)) {
            focus.toggled.insert((id, part));
        }
        let is_shown = self.shows(focus, id, part);
        let needs_scatter = is_shown
            && matches!(part, Part::Particles | Part::ParticleSonars)
            && readings.localiser.is_none();
        Ok(Answer::says(format!(
            "{} the {what} of {}{}",
            if is_shown { "Showing" } else { "Hiding" },
            self.name_of(id),
            if needs_scatter { "; 3 or 4 scatters some" } else { "" }
        )))
    }

    fn who_sees_whom(self) -> String {
        let sees = |id: u32| {
            let (team, rank) = self.member(id).filter(|_| self.bodies()[id as usize].in_play)?;
            let seen: Vec<String> = team
                .sensors
                .readings(rank)
                .sightings()
                .iter()
                .map(|seen| self.name_of(seen.id))
                .collect();
            (!seen.is_empty()).then(|| format!("{} sees {}", self.name_of(id), seen.join(" and ")))
        };
        let lines: Vec<String> = (0..self.bodies().len() as u32).filter_map(sees).collect();
        if lines.is_empty() {
            "Nobody sees anybody".into()
        } else {
            super::label(&lines.join("; "))
        }
    }
}
