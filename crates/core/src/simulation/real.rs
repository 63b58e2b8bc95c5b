//! The steps of a tick that concern real robots. With none, each does nothing.

use super::real_robot::{Correction, RealRobot};
use super::{Simulation, group, placement};
use crate::api::behaviour::Command;
use crate::api::task::Truth;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::registry;
use crate::robot::Twist;
use crate::robot::motion::{self, Clearance, Surroundings};
use crate::robot::sensors::ULTRASONIC;
use crate::robot::telemetry::Failure;
use crate::scenario::{Method, Scenario};
use crate::world::geometry::Pose;

impl Simulation {
    /// When the run ends if its task has not ended it: at the time limit, or with a recording.
    #[doc(hidden)]
    pub fn latest_end(&self) -> f64 {
        let last = self.scenario.document().recordings.iter().filter(|it| it.ends_run);
        let ends = last.map(|recording| self.time_of(recording.ticks.len() as u64));
        ends.fold(self.scenario.time_limit(), f64::min)
    }

    #[doc(hidden)]
    pub fn real_robot(&self, id: u32) -> Option<&RealRobot> {
        self.real_robots.iter().find(|real_robot| real_robot.id == id)
    }

    /// Brings each twin to where its robot is, and gives it the robot's readings.
    pub(super) fn follow_real_robots(&mut self) {
        if self.real_robots.is_empty() {
            return;
        }
        for index in 0..self.real_robots.len() {
            let (id, tick) = (self.real_robots[index].id as usize, self.tick());
            let (twin, arena) = (&mut self.bodies[id], self.cache.arena());
            match self.real_robots[index].listen(self.ticks, twin, arena, tick) {
                _ if !twin.in_play => continue,
                Correction::Jump(pose) => self.put_near(id, pose),
                Correction::Ease(pose) => {
                    let offset = pose.position - twin.pose.position;
                    let offset = offset.clamp_length_max(arena.bounds().size().length());
                    let around =
                        Surroundings { arena, robot_index: &self.robot_index, longest_step: 0.0 };
                    motion::nudge(&mut self.bodies, id, offset, &around);
                    self.bodies[id].pose.facing = pose.facing;
                }
            }
            self.robot_index.rebuild(&self.bodies);
        }
        self.sense(None);
        self.groups.iter_mut().for_each(|group| group.waiting.clear());
        for real_robot in self.real_robots.iter().filter(|real_robot| real_robot.awaits_echo()) {
            if let Some((group, rank)) = group::find(&self.groups, real_robot.id) {
                let group = &mut self.groups[group];
                let listens = group.method.needs(ULTRASONIC.name);
                let parts = group.sensors.parts_in_use(real_robot.sample.telemetry.parts);
                group.waiting.extend((listens && parts.has(ULTRASONIC.name)).then_some(rank));
            }
        }
    }

    pub(super) fn restrain_real_robots(&mut self) {
        if self.real_robots.is_empty() {
            return;
        }
        let (tick, time) = (self.tick(), self.time());
        let mut consoles = self.groups.iter().filter_map(|group| group.controllers.console());
        let has_any_failed = consoles.any(|it| it.stops.last().is_some_and(|stop| stop.1 == time));
        for real_robot in &mut self.real_robots {
            let Some((group, rank)) = group::find(&self.groups, real_robot.id) else {
                continue;
            };
            let group = &mut self.groups[group];
            let command = &mut group.commands[rank];
            real_robot.restrain(command, &group.chassis, tick);
            // Its acceleration has been limited already, from what the robot was last asked for.
            let twin = &mut self.bodies[real_robot.id as usize];
            twin.velocity = if twin.in_play { command.motion } else { Twist::STOP };
            let is_working = real_robot.sample.hand.is_none() && real_robot.sample.cap > 0.0;
            let mut stops =
                group.controllers.console().into_iter().flat_map(|console| &console.stops);
            if has_any_failed || (is_working && stops.any(|stop| stop.0 == real_robot.id)) {
                real_robot.demand.failure = Some(Failure::Script);
            }
            real_robot.demand.closes_hatch = command.closes_hatch;
            let task = match group.method {
                Method::BuiltIn(declared) => {
                    declared.made_for.and_then(|(task, _)| registry::task("", task).ok())
                }
                Method::Script { .. } | Method::External => Some(self.task_declaration),
            };
            let cleans = task.is_some_and(|task| task.runs_brushes);
            real_robot.demand.sweeps = is_working && !command.done && cleans;
        }
    }

    pub(super) fn lead_real_robots(&mut self) {
        let (tick, room) = (self.tick(), limits::RECORDED_TICKS / self.real_robots.len().max(1));
        for real_robot in &mut self.real_robots {
            real_robot.lead(&mut self.bodies[real_robot.id as usize], self.cache.arena(), tick);
            real_robot.feed.room = room;
            real_robot.record(self.ticks);
        }
    }

    pub(super) fn use_real_readings(&mut self) {
        for real_robot in &self.real_robots {
            if let Some((group, rank)) = group::find(&self.groups, real_robot.id) {
                self.groups[group].sensors.overrule(rank, &real_robot.real);
            }
        }
    }

    /// A real robot can be put down inside a drawn wall, or on a simulated robot. Its twin cannot.
    fn put_near(&mut self, id: usize, pose: Pose) {
        let (radius, arena) = (self.bodies[id].radius, self.cache.arena());
        let nearest = || {
            let (space, reach) = (self.cache.free_space(1.001 * radius).ok()?, 10.0 * radius);
            let places =
                space.regions().iter().filter_map(|part| part.nearest(pose.position, reach));
            places.min_by(|a, b| a.distance(pose.position).total_cmp(&b.distance(pose.position)))
        };
        let place = Some(pose.position).filter(|&place| arena.fits(place, radius)).or_else(nearest);
        let free = place.filter(|&place| {
            placement::is_free(&self.bodies, &self.objects(), id, place, &self.cache)
        });
        let position = free.unwrap_or(self.bodies[id].pose.position);
        self.bodies[id].put_at(Pose { position, ..pose });
    }

    /// The floor on which an emulated robot really is: this scenario, with robot `id` alone in it.
    #[doc(hidden)]
    pub fn alone(scenario: &Scenario, id: u32) -> Result<Self> {
        let mut world = Self::new(&scenario.blank().without_scripts().for_any_build())?;
        if id as usize >= world.bodies.len() {
            return Err(Error::new(format!("there is no robot {id}")));
        }
        let others = (0..).zip(&mut world.bodies).filter(|(other, _)| *other != id);
        others.for_each(|(_, body)| body.leave_play());
        world.robot_index.rebuild(&world.bodies);
        Ok(world)
    }

    /// Moves the robot of [`Self::alone`] from outside, for any length of time.
    #[doc(hidden)]
    pub fn operate(&mut self, id: u32, command: Command, seconds: f64) {
        let Some((group, rank)) = group::find(&self.groups, id) else {
            return;
        };
        self.bodies[id as usize].end_tick();
        self.groups[group].commands[rank] = command;
        let (chassis, room) = (self.groups[group].chassis, Clearance::default());
        let around = Surroundings {
            arena: self.cache.arena(),
            robot_index: &self.robot_index,
            longest_step: 0.0,
        };
        motion::advance(
            &mut self.bodies,
            id as usize,
            &chassis,
            command.motion,
            seconds,
            room,
            &around,
        );
        self.robot_index.rebuild(&self.bodies);
        self.sense(Some(seconds));
        self.task.judge(&Truth {
            time: 0.0,
            bodies: &self.bodies,
            objects: super::rigid::objects(&self.physics),
            robots: &self.groups,
            air: &[],
        });
    }
}
