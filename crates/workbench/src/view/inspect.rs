//! One robot, in words: what it senses, what it knows, what it asks for and what is true.

use super::View;
use botyard_core::api::behaviour::Knowledge;
use botyard_core::base::text::{Fact, label};
use botyard_core::robot::sensors::{Localisers, Mappers, SensorArray};
use botyard_core::robot::{Drive, Twist};
use botyard_core::simulation::group::RobotGroup;
use botyard_core::world::words::{hundredths, pose_in_words};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub id: u32,
    pub group: String,
    pub position: [f64; 2],
    /// Headings, each with its facts.
    pub parts: Vec<(String, Vec<Fact>)>,
}

impl Inspection {
    pub fn title(&self) -> String {
        format!("Robot {} · {}", self.id, botyard_core::base::text::label(&self.group))
    }
}

impl View<'_> {
    pub fn inspect(self, id: u32) -> Option<Inspection> {
        let (group, rank) = self.0.member(id)?;
        let (body, drive) = (&self.bodies()[id as usize], group.chassis.drive);
        let localisers = group.sensors.get::<Localisers>();
        let steers_by_estimate = localisers.is_some_and(|it| it.steer);
        let mut knowledge = Knowledge::in_words(&group.knows);
        if steers_by_estimate || group.sensors.get::<Mappers>().is_some_and(|it| it.steer) {
            knowledge = knowledge.replace("its true pose", "its estimated pose");
        } else if localisers.is_some_and(|it| it.are_fitted)
            && !group.knows.contains(&Knowledge::MAP)
        {
            knowledge += "; its localiser has the map";
        }
        let mut thinking = vec![
            Fact::new("Behaviour", group.method.title()),
            Fact::new("Doing", self.activity(id, group, rank)),
            Fact::new("Knows", knowledge),
            Fact::new("Command", twist(group.commands[rank].motion, drive)),
        ];
        thinking.extend(
            group
                .controllers
                .quarry(rank)
                .map(|target| Fact::new("Looking for", self.0.roster().name_of(target))),
        );
        thinking.extend(
            group.controllers.notes(rank).into_iter().map(|(label, value)| Fact::new(label, value)),
        );
        let mut truth = vec![
            Fact::new("Pose", pose_in_words(body.pose)),
            Fact::new("Velocity", twist(body.velocity, drive)),
            Fact::new("Travelled", format!("{:.2} m", body.travelled)),
            Fact::new("Bumps", body.bumps.to_string()),
        ];
        truth.splice(..0, self.0.task().facts(id));
        let reading = |(name, array): (&str, &dyn SensorArray)| {
            Some(Fact::new(&label(name), array.describe(rank, self.0.roster())?))
        };
        let mut senses = Vec::from_iter(group.sensors.iter().filter_map(reading));
        senses.extend(self.charge(id).map(|charge| Fact::new("Battery", charge)));
        if let Some(localiser) = group.readings(rank).localiser() {
            let (estimate, count) = (localiser.estimate(), localiser.particles().len());
            let steers = if steers_by_estimate { "; it steers by this" } else { "" };
            senses.push(Fact::new("Estimate", format!("{}{steers}", pose_in_words(estimate.pose))));
            senses.push(Fact::new(
                "Particles",
                format!("{count}, after {} updates", localiser.updates),
            ));
            truth.push(Fact::new(
                "Error",
                format!("{:.2} m", estimate.pose.position.distance(body.pose.position)),
            ));
        }
        if let Some(pose) = group.readings(rank).slam_pose() {
            let error = pose.position.distance(body.pose.position);
            truth.push(Fact::new("SLAM's error", format!("{error:.2} m")));
        }
        self.mark_virtual(id, &mut senses);
        let parts = [("Behaviour", thinking), ("Senses", senses), ("Truth", truth)];
        Some(Inspection {
            id,
            group: group.name.to_string(),
            position: body.pose.position.into(),
            parts: parts.map(|(heading, facts)| (heading.to_owned(), facts)).into(),
        })
    }

    /// A line on what the selected robot is doing, or else the only one, or the one in front.
    pub fn caption(self, selected: Option<u32>) -> Option<String> {
        let has_one_lead = self.bodies().len() == 1 || self.display().follows_first;
        let first = (0..).zip(self.bodies()).find(|(_, body)| has_one_lead && body.in_play);
        let id = selected.or(first.map(|(id, _)| id))?;
        let (group, rank) = self.0.member(id)?;
        // A script's notes are its whole memory, which is too much for one line.
        let notes = group.controllers.notes(rank).into_iter().filter(|_| !group.method.is_script());
        let notes = notes.map(|(label, value)| format!(" · {label}: {value}"));
        let notes = notes.chain(self.charge(id).map(|charge| format!(" · Battery: {charge}")));
        Some(
            botyard_core::base::text::label(self.activity(id, group, rank))
                + &notes.collect::<String>(),
        )
    }

    fn charge(self, id: u32) -> Option<String> {
        Some(format!("{:.0}%", 100.0 * self.0.task().batteries().get(id as usize)?.share()))
    }

    fn activity(self, id: u32, group: &RobotGroup, rank: usize) -> &str {
        let (time, overrides) = (self.0.time(), &self.0.overrides());
        let real = self.0.real_robot(id).map(|real_robot| real_robot.newest());
        if let Some(words) =
            self.display().out_of_play.filter(|_| !self.bodies()[id as usize].in_play)
        {
            words
        } else if self.0.task().batteries().get(id as usize).is_some_and(|it| it.is_flat()) {
            "stopped, with a flat battery"
        } else if real.is_some_and(|sample| sample.cap == 0.0) {
            "disarmed"
        } else if overrides.hands.contains_key(&id) || real.is_some_and(|it| it.hand.is_some()) {
            "being driven by hand"
        } else if overrides.is_wandering(time) {
            "wandering, as told"
        } else if time < self.0.task().release_time(group.role) {
            "counting, with its eyes shut"
        } else {
            group.controllers.activity(rank)
        }
    }
}

fn twist(twist: Twist, drive: Drive) -> String {
    let [ahead, left, turn] = [twist.linear.x, twist.linear.y, twist.turn].map(hundredths);
    match drive {
        Drive::Differential | Drive::Car => format!("{ahead:.2} m/s, {turn:.2} rad/s"),
        Drive::Holonomic => format!("{ahead:.2}, {left:.2} m/s, {turn:.2} rad/s"),
    }
}
