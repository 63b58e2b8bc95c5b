//! Packs a run into the arrays that the stage draws.

use super::areas::Areas;
use super::playback::Playback;
use crate::protocol::{Frame, LinesBuilder, Plan, Status};
use botyard_core::view::{Shape, Vec2, View};
use js_sys::Array;

/// A longer line, such as the plan for a whole building, is drawn only this far.
const MOST_POINTS_IN_A_LINE: usize = 4_000;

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
        size: view.arena().bounds().size().into(),
        rings: rings.finish(),
        thin_walls: thin_walls.finish(),
    }
}

pub fn frame(
    playback: &Playback,
    selected: Option<u32>,
    areas: &mut Areas,
    status: Option<Status>,
) -> Frame {
    let view = View(&playback.simulation);
    let (local, lead) = (from_corner(view), playback.lead());

    let mut robots = Vec::with_capacity(4 * view.bodies().len());
    for body in view.bodies() {
        // Close enough to a rotation for the little that a robot turns in a tick.
        let unturned = Vec2::new(1.0, -body.velocity.turn * view.tick() * lead);
        robots.extend(local(body.pose.position.lerp(body.previous, lead)));
        robots.extend(body.pose.facing.rotate(unturned).as_vec2().normalize().to_array());
    }

    let [mut trails, mut lines, mut dots] = <[LinesBuilder; 3]>::default();
    for (id, trail) in playback.trails.lines().enumerate() {
        trails.push(id, trail.map(local));
    }
    let (layers, mut patches) = (view.layers(), Vec::new());
    for (layer, shape) in view.sketch(selected).shapes {
        let Some(layer) = layers.iter().position(|&declared| declared == layer) else {
            continue;
        };
        match shape {
            Shape::Line(points) => {
                lines.push(layer, points.into_iter().take(MOST_POINTS_IN_A_LINE).map(local))
            }
            Shape::Dots(points) => dots.push(layer, points.into_iter().map(local)),
            Shape::Area(mask) => {
                patches.extend(areas.patch(layer, mask, view.arena().bounds().min))
            }
        }
    }
    Frame {
        robots: robots.as_slice().into(),
        trails: trails.finish(),
        lines: lines.finish(),
        dots: dots.finish(),
        patches,
        status,
    }
}

/// A frame's memory, to be handed to the page instead of copied.
pub fn buffers(frame: &Frame) -> Array {
    let numbers = [&frame.robots, &frame.trails.0, &frame.lines.0, &frame.dots.0];
    let pixels = frame.patches.iter().map(|patch| patch.pixels.buffer());
    numbers.into_iter().map(|array| array.buffer()).chain(pixels).collect()
}
