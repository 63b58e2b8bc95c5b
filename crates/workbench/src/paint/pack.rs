//! Packs a run into the arrays of a [`Scene`].

use super::floor::Material;
use super::lines::{Form, LinesBuilder, Style};
use super::sprite::sprite;
use super::{FloorLook, GroupLook, Scene};
use crate::view::{Trails, View};
use botyard_core::robot::model::Shell;
use botyard_core::world::colour;
use botyard_core::world::geometry::{Mask, polygon};
use botyard_core::world::sketch::{Mark, Shape};
use botyard_core::world::surface::Marking;
use botyard_core::{Vec2, registry};

const MOST_SPECKS: usize = 50_000;
const MOST_JOINTS: usize = 4_000;

/// A layer's number, and its masks, each with an opacity.
pub type Area<'a> = (usize, Vec<(&'a Mask, f64)>);

/// The parts that do not change during a run.
pub fn still_scene(view: View) -> Scene {
    let (local, corner) = (from_corner(view), view.arena().bounds().min);
    let (mut rings, mut thin_walls) = (LinesBuilder::default(), LinesBuilder::default());
    for ring in view.painting_order() {
        rings.push(Material::of(ring) as usize, ring.iter().copied().map(local));
    }
    for wall in view.arena().thin_walls() {
        thin_walls.push(0, wall.iter().copied().map(local));
    }
    let rooms =
        view.room_labels().into_iter().map(|room| (room.name, Vec2::from(room.at) - corner));
    let surface = &view.0.scenery().surface;
    let marking = |Marking { points, colour, width, .. }: &Marking| {
        (points.iter().copied().map(local).collect(), colour::hex(*colour), *width)
    };
    let (tile, joints) = tiles(view);
    Scene {
        corner,
        groups: groups(view),
        layers: view.layers().iter().map(|layer| (layer.name.to_owned(), layer.ink)).collect(),
        rooms: rooms.collect(),
        floor: FloorLook {
            is_marked: !surface.is_bare(),
            markings: surface.markings.iter().map(marking).collect(),
            names: view.names().into_iter().map(|(name, _)| name.to_owned()).collect(),
            first_obstacle: view.arena().building().0.len(),
            tile,
            joints: joints.into_iter().map(local).collect(),
        },
        rings: rings.finish(),
        thin_walls: thin_walls.finish(),
        ..Scene::default()
    }
}

/// Their side, and the ends of the lines between them. A vast or ragged floor has none.
fn tiles(view: View) -> (f64, Vec<Vec2>) {
    let (bounds, building) = (view.arena().bounds(), view.arena().building().0);
    let side = match bounds.size().max_element() {
        ..5.5 => 0.1,
        ..20.0 => 0.5,
        ..100.0 => 1.0,
        _ => return Default::default(),
    };
    let mut joints = Vec::new();
    for turn in [|point: Vec2| point, |point: Vec2| Vec2::new(point.y, point.x)] {
        let rings =
            Vec::from_iter(building.iter().map(|it| it.iter().copied().map(turn).collect()));
        let (first, count) = (turn(bounds.min).y + side, turn(bounds.size()).y / side - 0.01);
        for (row, spans) in (0..).zip(polygon::spans(&rings, first, side, count as usize)) {
            let y = first + f64::from(row) * side;
            joints.extend(spans.into_iter().flatten().map(|x| turn(Vec2::new(x, y))));
        }
    }
    if joints.len() > MOST_JOINTS { Default::default() } else { (side, joints) }
}

pub fn groups(view: View) -> Vec<GroupLook> {
    let specs = view.0.scenario().document().robots.values();
    let looks = view.0.groups().iter().zip(specs).map(|(group, spec)| {
        let shell = registry::model("", &spec.model).map_or(Shell::Plate, |model| model.shell);
        let colour = view.colour(group.ids.start);
        GroupLook {
            name: group.name.to_string(),
            ids: group.ids.clone(),
            radius: group.chassis.radius,
            letter: group.role.letter,
            colour: group.ids.clone().all(|id| view.colour(id) == colour).then_some(colour),
            sprite: sprite(group, shell, spec.sensors.as_ref().unwrap_or(&Default::default())),
        }
    });
    looks.collect()
}

/// For each robot: x, y, the x and y of its facing, its colour, and 1 if it is in play. They are
/// drawn short of where they are by this share of their last tick.
pub fn robots(view: View, lead: f64) -> Vec<f32> {
    let (local, mut robots) = (from_corner(view), Vec::with_capacity(6 * view.bodies().len()));
    for (id, body) in (0..).zip(view.bodies()) {
        // Close enough to a rotation for the little that a robot turns in a tick.
        let unturned = Vec2::new(1.0, -body.velocity.turn * view.tick() * lead);
        robots.extend(local(body.pose.position.lerp(body.previous, lead)));
        robots.extend(body.pose.facing.rotate(unturned).as_vec2().normalize().to_array());
        robots.extend([view.colour(id) as f32, body.in_play.into()]);
    }
    robots
}

pub fn trails(view: View, trails: &Trails) -> Vec<f32> {
    let (local, mut lines) = (from_corner(view), LinesBuilder::default());
    for (id, trail) in trails.lines().enumerate() {
        lines.push(id, trail.map(local));
    }
    lines.finish()
}

/// The shapes, each cut off at so many points, and apart from them the areas.
pub fn marks<'a>(
    view: View,
    marks: Vec<Mark<'a>>,
    most_points: usize,
) -> (Vec<f32>, Vec<Area<'a>>) {
    let (local, layers) = (from_corner(view), view.layers());
    let (mut lines, mut areas) = (LinesBuilder::default(), Vec::new());
    for Mark { layer, robot, shape } in marks {
        let Some(layer) = layers.iter().position(|&declared| declared == layer) else {
            continue;
        };
        let first =
            |most: usize, points: Vec<Vec2>| points.into_iter().take(most).map(local).collect();
        let plain = |points| first(most_points, points);
        let valued = |side: f64, cells: Vec<(Vec2, f64)>| {
            cells
                .into_iter()
                .flat_map(|(centre, value)| [local(centre), [side as f32, value as f32]])
                .collect()
        };
        let (form, points): (Form, Vec<[f32; 2]>) = match shape {
            Shape::Line(points) => (Form::Line, plain(points)),
            Shape::Outline(points) => (Form::Outline, plain(points)),
            Shape::Dots(points) => (Form::Dots, plain(points)),
            Shape::Zone(points) => (Form::Zone, plain(points)),
            Shape::Solid(points) => (Form::Solid, plain(points)),
            Shape::Object(points) => (Form::Object, plain(points)),
            Shape::Limb(points) => (Form::Limb, plain(points)),
            Shape::Specks(points) => (Form::Specks, first(MOST_SPECKS, points)),
            Shape::Crosses(points) => (Form::Crosses, first(MOST_SPECKS, points)),
            Shape::Rings(points) => (Form::Rings, plain(points)),
            Shape::Names(points) => (Form::Names, plain(points)),
            Shape::Squares(side, cells) => (Form::Squares, valued(side, cells)),
            Shape::Counts(side, cells) => (Form::Counts, valued(side, cells)),
            Shape::Areas(masks) => {
                areas.push((layer, masks));
                continue;
            }
        };
        lines.push(
            Style { layer, form, colour: robot.map(|id| view.colour(id)) }.tag(),
            points.into_iter(),
        );
    }
    (lines.finish(), areas)
}

fn from_corner(view: View) -> impl Fn(Vec2) -> [f32; 2] + Copy + use<> {
    let corner = view.arena().bounds().min;
    move |point| (point - corner).as_vec2().into()
}
