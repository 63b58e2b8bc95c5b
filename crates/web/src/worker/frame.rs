//! Packs a run into the arrays that the stage draws.

use super::areas::Areas;
use super::playback::Playback;
use crate::protocol::{Form, Frame, LinesBuilder, Plan, Status, Style};
use botyard_core::view::{Focus, Mark, Shape, Vec2, View};
use js_sys::Array;

/// A larger shape, such as the plan for a whole building, is drawn only this far.
const MOST_POINTS_IN_A_SHAPE: usize = 4_000;
const MOST_SPECKS: usize = 50_000;

fn from_corner(view: View) -> impl Fn(Vec2) -> [f32; 2] + Copy {
    let corner = view.arena().bounds().min;
    move |point| (point - corner).as_vec2().into()
}

pub fn plan(view: View) -> Plan {
    let local = from_corner(view);
    let (mut rings, mut thin_walls) = (LinesBuilder::default(), LinesBuilder::default());
    for (ring, is_floor) in view.painting_order() {
        rings.push(is_floor.into(), ring.iter().copied().map(local));
    }
    for wall in view.arena().thin_walls() {
        thin_walls.push(0, wall.iter().copied().map(local));
    }
    Plan {
        corner: view.arena().bounds().min.into(),
        size: view.arena().bounds().size().into(),
        rings: rings.finish(),
        thin_walls: thin_walls.finish(),
    }
}

pub fn frame(
    playback: &Playback,
    focus: &Focus,
    areas: &mut Areas,
    status: Option<Status>,
) -> Frame {
    let view = View(playback.simulation());
    let (local, lead) = (from_corner(view), playback.lead());

    let mut robots = Vec::with_capacity(6 * view.bodies().len());
    for (id, body) in (0..).zip(view.bodies()) {
        // Close enough to a rotation for the little that a robot turns in a tick.
        let unturned = Vec2::new(1.0, -body.velocity.turn * view.tick() * lead);
        robots.extend(local(body.pose.position.lerp(body.previous, lead)));
        robots.extend(body.pose.facing.rotate(unturned).as_vec2().normalize().to_array());
        robots.extend([view.colour(id) as f32, body.in_play.into()]);
    }

    let (mut trails, mut marks) = (LinesBuilder::default(), LinesBuilder::default());
    for (id, trail) in playback.reel.now.trails.lines().enumerate() {
        trails.push(id, trail.map(local));
    }
    let (layers, mut with_areas, mut patches) = (view.layers(), Vec::new(), Vec::new());
    for Mark { layer, robot, shape } in view.sketch(focus).marks {
        let Some(layer) = layers.iter().position(|&declared| declared == layer) else {
            continue;
        };
        let first =
            |most: usize, points: Vec<Vec2>| points.into_iter().take(most).map(local).collect();
        let plain = |points| first(MOST_POINTS_IN_A_SHAPE, points);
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
            Shape::Specks(points) => (Form::Specks, first(MOST_SPECKS, points)),
            Shape::Crosses(points) => (Form::Crosses, first(MOST_SPECKS, points)),
            Shape::Rings(points) => (Form::Rings, plain(points)),
            Shape::Squares(side, cells) => (Form::Squares, valued(side, cells)),
            Shape::Counts(side, cells) => (Form::Counts, valued(side, cells)),
            Shape::Areas(masks) => {
                with_areas.push(layer);
                patches.extend(areas.patch(layer, &masks, view.arena().bounds().min));
                continue;
            }
        };
        marks.push(
            Style { layer, form, colour: robot.map(|id| view.colour(id)) }.tag(),
            points.into_iter(),
        );
    }
    areas.keep(&with_areas);
    Frame {
        areas: with_areas,
        robots: robots.as_slice().into(),
        trails: trails.finish(),
        marks: marks.finish(),
        patches,
        status: status.map(Box::new),
    }
}

/// A frame's memory, to be handed to the page instead of copied.
pub fn buffers(frame: &Frame) -> Array {
    let numbers = [&frame.robots, &frame.trails.0, &frame.marks.0];
    let pixels = frame.patches.iter().map(|patch| patch.pixels.buffer());
    numbers.into_iter().map(|array| array.buffer()).chain(pixels).collect()
}
