//! Jaws on the front of the robot, which are closed for as long as its command says so.
//!
//! As they close they lift the nearest object that is between them, unless it is too heavy. The
//! jaws themselves collide with nothing, but what they hold does.

use super::{Drawn, Fitting, LAYER, Scene, Sensor, SensorArray};
use crate::api::functions::{function, give};
use crate::api::{Command, Senses};
use crate::base::digest::Digest;
use crate::base::parameter::{number, parameters};
use crate::robot::Roster;
use crate::robot::motion::Clearance;
use crate::world::footprint::Footprint;
use crate::world::geometry::{Bounds, Vec2};
use crate::world::sketch::{Shape, Sketch};

pub const GRIPPER: Sensor = Sensor {
    name: "gripper",
    summary: "Jaws on the front, which lift an object that is between them as they close.",
    parameters: Jaws::DECLARED,
    functions: &[
        function("gripper(closed)", "switch", "Closes or opens the gripper.", |call| {
            let is_closed = call.switch(0)?;
            call.command(&GRIPPER, |command| command.gripper(is_closed))
        }),
        function(
            "holding()",
            "-> switch",
            "Whether the gripper has an object. It knows a tick after it closes.",
            |call| give(call.sensor(&GRIPPER)?.is_holding()),
        ),
    ],
    build: |fitting| Ok(Box::new(Grippers::new(fitting))),
};

parameters! {
    pub struct Jaws {
        /// Between the jaws, when they are open.
        width: f64 = number(0.1, "m", 0.01, 2.0),
        /// How far they reach ahead of the body.
        reach: f64 = number(0.06, "m", 0.01, 2.0),
        /// The heaviest object that they can lift.
        payload: f64 = number(0.5, "kg", 0.001, 1000.0),
    }
}

#[derive(Clone, Debug)]
pub struct Grippers {
    pub jaws: Jaws,
    area: Footprint,
    are_closed: Vec<bool>,
    are_holding: Vec<bool>,
}

impl Senses<'_> {
    /// Whether the `gripper` has an object.
    pub fn is_holding(&self) -> bool {
        self.sensor::<Grippers>().is_some_and(|it| it.are_holding[self.rank])
    }
}

impl Command {
    /// Also holds the `gripper` closed, or leaves it open.
    pub fn gripper(self, closes_gripper: bool) -> Self {
        Self { closes_gripper, ..self }
    }
}

impl Jaws {
    /// The floor between them, in the frame of a robot with this body.
    pub fn area(&self, body: &Footprint) -> Footprint {
        let min = Vec2::new(body.rim(Vec2::X), -self.width / 2.0);
        Footprint::polygon(
            Bounds { min, max: min + Vec2::new(self.reach, self.width) }.corners().into(),
        )
    }
}

impl Grippers {
    fn new(fitting: &Fitting) -> Self {
        let (jaws, none) = (Jaws::read(fitting.settings), vec![false; fitting.count()]);
        let area = jaws.area(&fitting.build.footprint);
        Self { jaws, area, are_closed: none.clone(), are_holding: none }
    }
}

impl SensorArray for Grippers {
    fn look(&mut self, scene: &Scene, _: &mut [Clearance]) {
        for (rank, id, _) in scene.robots() {
            self.are_closed[rank] = scene.commands[rank].closes_gripper;
            self.are_holding[rank] = scene.physics.is_some_and(|it| it.held_by(id).is_some());
        }
    }

    fn describe(&self, rank: usize, _: &Roster) -> Option<String> {
        let words = match (self.are_closed[rank], self.are_holding[rank]) {
            (_, true) => "holding an object",
            (true, _) => "closed on nothing",
            _ => "open",
        };
        Some(words.to_owned())
    }

    fn draw(&self, rank: usize, Drawn { body, .. }: &Drawn, sketch: &mut Sketch) {
        let Bounds { min, max } = self.area.bounds();
        let tip = if self.are_closed[rank] && !self.are_holding[rank] { 0.0 } else { max.y };
        for side in [-1.0, 1.0] {
            let jaw = [(min.x, 0.0), (min.x, side * max.y), (max.x, side * tip)];
            let jaw = jaw.map(|point| body.pose.point_to_world(point.into()));
            sketch.add(LAYER, Shape::Limb(jaw.into()));
        }
    }

    fn hash(&self, rank: usize, digest: &mut Digest) {
        digest.whole(self.are_holding[rank].into());
    }
}
