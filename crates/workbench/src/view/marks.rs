//! Gathers a run's layers: the task's, what each robot thinks, and what its sensors show.

use super::{FEW_ROBOTS, View, slam};
use botyard_core::algorithms::localisation::Beam;
use botyard_core::api::behaviour::Knowledge;
use botyard_core::base::sort::SortByNumber;
use botyard_core::robot::sensors::{self, CAMERA, Drawn, Localisers, Rangefinders, SLAM, Sonars};
use botyard_core::simulation::group::RobotGroup;
use botyard_core::world::geometry::{Pose, Vec2};
use botyard_core::world::sketch::{Ink, Layer, Shape, Sketch};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const NO_GO: Layer = Layer { name: "no-go areas", ink: Ink::Missed };
const LOCALISATION: Layer = Layer { name: "localisation", ink: Ink::Belief };

/// Of a robot's localisation particles, at most this many show their sonars.
const MOST_WITH_SONARS: usize = 25;
/// In a swarm of up to this many, every robot shows what it thinks.
const MOST_IN_A_SWARM: usize = 1_000;

/// Something that each robot can show or hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Camera,
    Sonars,
    Particles,
    ParticleSonars,
}

/// What the user has chosen to look at. It is no part of the run.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    pub selected: Option<u32>,
    /// Parts that are not as they were at first.
    pub toggled: BTreeSet<(u32, Part)>,
}

impl<'a> View<'a> {
    /// Every layer that [`Self::sketch`] may draw in, from the bottom up.
    pub fn layers(self) -> Vec<Layer> {
        let groups = self.0.groups().iter();
        let controllers = groups.clone().flat_map(|group| group.method.layers());
        let localisation = self.has_localisation().then_some(&LOCALISATION);
        let has_slam = groups.clone().any(|group| group.sensors.has(SLAM.name));
        let no_go = self.arena().no_go().first().map(|_| &NO_GO);
        let (task, scenery) = (self.0.task_declaration().layers, self.scenery_layers());
        let own = [&sensors::LAYER]
            .into_iter()
            .chain(no_go)
            .chain(localisation)
            .chain(slam::LAYERS.iter().filter(|_| has_slam))
            .chain(self.real_layers());
        let mut layers = Vec::new();
        for layer in task.iter().chain(&scenery).chain(controllers).chain(own) {
            if !layers.contains(layer) {
                layers.push(*layer);
            }
        }
        // Faint washes go under lines, and lines under what matters most.
        use Ink::{
            Barred, Belief, Detail, Goal, Heat, Missed, Plan, Progress, Sense, Target, Thing,
        };
        let order =
            [Progress, Heat, Missed, Barred, Detail, Belief, Goal, Thing, Plan, Target, Sense];
        let place = |layer: &Layer| order.iter().position(|&ink| ink == layer.ink);
        layers.sort_by_number(|layer| place(layer).map_or(-1.0, |place| place as f64));
        layers
    }

    pub fn sketch(self, focus: &Focus) -> Sketch<'a> {
        let mut sketch = Sketch::default();
        self.0.task().draw(&mut sketch);
        self.draw_scenery(&mut sketch);
        for area in self.arena().no_go() {
            sketch.add(NO_GO, Shape::Zone(area.clone()));
        }
        for mappers in self.0.groups().iter().filter_map(|group| group.sensors.get()) {
            slam::draw(mappers, &mut sketch);
        }
        let few = self.bodies().len() <= FEW_ROBOTS;
        let shows_all =
            few || (self.display().shows_everyone && self.bodies().len() <= MOST_IN_A_SWARM);
        let with_cameras =
            self.0.groups().iter().filter(|group| shows_all || group.sensors.has(CAMERA.name));
        let noticed = focus.selected.into_iter().chain(focus.toggled.iter().map(|&(id, _)| id));
        let mut shown = BTreeSet::new();
        shown.extend(with_cameras.flat_map(|group| group.ids.clone()).chain(noticed));
        let (selected, others): (Vec<u32>, Vec<u32>) =
            shown.into_iter().partition(|&id| focus.selected == Some(id));
        for id in others.into_iter().chain(selected) {
            let Some((group, rank)) =
                self.0.member(id).filter(|_| self.bodies()[id as usize].in_play)
            else {
                continue;
            };
            if shows_all || focus.selected == Some(id) {
                draw_behaviour(group, rank, &mut sketch);
            }
            self.draw_senses(id, group, rank, focus, &mut sketch);
        }
        self.draw_real_robots(&mut sketch);
        // One robot's areas would hide another's, so a layer keeps only the last.
        let mut covered = BTreeSet::new();
        sketch.marks.reverse();
        sketch.marks.retain(|mark| {
            !matches!(mark.shape, Shape::Areas(_)) || covered.insert(mark.layer.name)
        });
        sketch.marks.reverse();
        sketch
    }

    /// Whether a robot is showing one of its parts.
    pub fn shows(self, focus: &Focus, id: u32, part: Part) -> bool {
        let at_first = self.0.member(id).is_some_and(|(group, _)| match part {
            Part::Camera => true,
            // A robot with a camera has enough to show already.
            Part::Sonars => {
                // Someone who programs a lone robot needs to see what it does.
                let is_programmed = self.bodies().len() == 1 && group.method.is_script();
                (focus.selected == Some(id) || is_programmed) && !group.sensors.has(CAMERA.name)
            }
            Part::Particles => group.sensors.get::<Localisers>().is_some_and(|it| it.are_fitted),
            Part::ParticleSonars => false,
        });
        at_first != focus.toggled.contains(&(id, part))
    }

    /// Whether any robot has localisation particles, or could be given some.
    fn has_localisation(self) -> bool {
        self.0.groups().iter().any(|group| group.sensors.can_localise())
    }

    fn draw_senses(
        self,
        id: u32,
        group: &RobotGroup,
        rank: usize,
        focus: &Focus,
        sketch: &mut Sketch,
    ) {
        let shows = |part| self.shows(focus, id, part);
        let robot = Drawn {
            id,
            body: &self.bodies()[id as usize],
            arena: self.arena(),
            shows_rays: shows(Part::Sonars),
            shows_camera: shows(Part::Camera),
        };
        group.sensors.iter().for_each(|(_, array)| array.draw(rank, &robot, sketch));
        let Some(localiser) = group.readings(rank).localiser() else {
            return;
        };
        if shows(Part::Particles) {
            sketch.add_for(
                id,
                LOCALISATION,
                Shape::Rings(localiser.particles().map(|p| p.position).collect()),
            );
            let estimate = localiser.estimate().pose;
            let arrow = [(1.6, 0.0), (-1.0, 1.1), (-1.0, -1.1)].map(|corner| {
                estimate.point_to_world(Vec2::from(corner) * 1.5 * group.chassis.radius)
            });
            sketch.add(LOCALISATION, Shape::Outline(arrow.into()));
        }
        if let Some(Sonars(sonars)) = group.sensors.get().filter(|_| shows(Part::ParticleSonars)) {
            let stride = localiser.particles().len().div_ceil(MOST_WITH_SONARS);
            for particle in localiser.particles().step_by(stride) {
                self.draw_expected(id, sonars, rank, particle, sketch);
            }
        }
    }

    /// What the sonars would read if the robot were at `pose`.
    fn draw_expected(
        self,
        id: u32,
        sonars: &Rangefinders,
        rank: usize,
        pose: Pose,
        sketch: &mut Sketch,
    ) {
        for beam in sonars.beams(rank) {
            let line =
                sonars.line(Beam { distance: beam.expected(pose, self.arena()), ..beam }, pose);
            sketch.add_for(id, LOCALISATION, Shape::Line(vec![line.a, line.b]));
        }
    }
}

fn draw_behaviour<'a>(group: &'a RobotGroup, rank: usize, sketch: &mut Sketch<'a>) {
    let first = sketch.marks.len();
    group.controllers.draw(rank, sketch);
    let places = [Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS];
    let knows_place = places.iter().any(|knowledge| group.knows.contains(knowledge));
    if !knows_place && !group.sensors.has(SLAM.name) {
        let start = group.starts[rank];
        let facing = if group.controllers.keeps_compass_axes() { Vec2::X } else { start.facing };
        for mark in &mut sketch.marks[first..] {
            mark.shape.place(Pose { facing, ..start });
        }
    }
}
