//! Draws a run as a PNG, in the colours of the page's light theme.

use anyhow::{Context, Result};
use botyard_core::view::{Bounds, COLOURS, Focus, Ink, Mask, Role, Shape, Trails, Vec2, View};
use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform,
};

/// Pixels along the arena's longer side, and round it.
const SIZE: f64 = 1520.0;
const MARGIN: f64 = 40.0;

/// Colours are 0xRRGGBBAA.
const BACKDROP: u32 = 0xEEF0F3FF;
const FLOOR: u32 = 0xFFFFFFFF;
const SOLID: u32 = 0xC9CED6FF;
const WALL: u32 = 0x2B3340FF;
const ROBOTS: [u32; COLOURS as usize] =
    [0x0B62A4FF, 0xD55E00FF, 0x00845FFF, 0xB0508AFF, 0x9A7400FF, 0x5B4BC4FF];

/// The letters S and H as strokes, in a robot of radius 1.
const SEEKER_MARK: &[[f64; 2]] =
    &[[0.3, 0.45], [-0.2, 0.45], [-0.33, 0.2], [0.33, -0.2], [0.2, -0.45], [-0.3, -0.45]];
const HIDER_MARK: &[[f64; 2]] =
    &[[-0.3, 0.45], [-0.3, -0.45], [-0.3, 0.0], [0.3, 0.0], [0.3, 0.45], [0.3, -0.45]];

fn colour_of(ink: Ink) -> u32 {
    match ink {
        Ink::Progress => 0x3FA7E6FF,
        Ink::Belief => 0x7A4FD0FF,
        Ink::Plan | Ink::Detail => 0xA9B1BDFF,
        Ink::Target => 0xD55E00FF,
        Ink::Sense => 0xD99000FF,
    }
}

pub fn draw(view: View, trails: &Trails) -> Result<Vec<u8>> {
    let arena = view.arena();
    let mut canvas = Canvas::new(arena.bounds()).context("the arena cannot be drawn")?;
    for (ring, is_floor) in view.painting_order() {
        canvas.fill(ring, if is_floor { FLOOR } else { SOLID });
    }

    let robot_colour = |id: u32| ROBOTS[view.colour(id) as usize];
    let marks = view.sketch(&Focus::default()).marks;
    for layer in view.layers().into_iter().filter(|layer| layer.ink != Ink::Detail) {
        for mark in marks.iter().filter(|mark| mark.layer == layer) {
            canvas.shape(&mark.shape, mark.robot.map_or(colour_of(layer.ink), robot_colour));
        }
    }
    for ring in arena.rings() {
        canvas.line(ring.iter().chain(ring.first()).copied(), 2.0, WALL);
    }
    for wall in arena.thin_walls() {
        canvas.line(wall.iter().copied(), 2.0, WALL);
    }
    for (id, trail) in (0..).zip(trails.lines()) {
        canvas.line(trail, 1.4, faded(robot_colour(id), 0.7));
    }
    for (id, body) in (0..).zip(view.bodies()) {
        let (centre, radius) = (body.pose.position, (body.radius * canvas.scale) as f32);
        canvas.disc(
            centre,
            radius.max(1.0),
            faded(robot_colour(id), if body.in_play { 1.0 } else { 0.45 }),
        );
        let mark: &[[f64; 2]] = match body.role {
            Role::Seeker => SEEKER_MARK,
            Role::Hider => HIDER_MARK,
            Role::Plain => &[[0.0, 0.0], (body.pose.facing * 0.8).into()],
        };
        canvas.line(
            mark.iter().map(|&point| centre + Vec2::from(point) * body.radius),
            radius / 5.0,
            FLOOR,
        );
    }
    Ok(canvas.pixmap.encode_png()?)
}

/// Takes places in metres, and widths in pixels.
struct Canvas {
    pixmap: Pixmap,
    top_left: Vec2,
    /// Pixels a metre.
    scale: f64,
}

impl Canvas {
    fn new(bounds: Bounds) -> Option<Self> {
        let scale = SIZE / bounds.size().max_element();
        let bounds = bounds.grown(MARGIN / scale);
        let size = (bounds.size() * scale).round();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
        pixmap.fill(colour(BACKDROP));
        Some(Self { pixmap, top_left: Vec2::new(bounds.min.x, bounds.max.y), scale })
    }

    fn pixel(&self, point: Vec2) -> (f32, f32) {
        let offset = (point - self.top_left) * self.scale;
        (offset.x as f32, -offset.y as f32)
    }

    fn path(&self, points: impl IntoIterator<Item = Vec2>) -> Option<tiny_skia::Path> {
        let mut pixels = points.into_iter().map(|point| self.pixel(point));
        let mut path = PathBuilder::new();
        let (x, y) = pixels.next()?;
        path.move_to(x, y);
        pixels.for_each(|(x, y)| path.line_to(x, y));
        path.finish()
    }

    fn shape(&mut self, shape: &Shape, rgba: u32) {
        match shape {
            Shape::Area(mask) => self.area(mask, faded(rgba, 0.3)),
            Shape::Line(points) => self.line(points.iter().copied(), 1.2, rgba),
            Shape::Outline(points) => {
                self.fill(points, faded(rgba, 0.1));
                self.line(points.iter().chain(points.first()).copied(), 1.0, rgba);
            }
            Shape::Dots(points) => points.iter().for_each(|&point| self.disc(point, 4.0, rgba)),
            Shape::Specks(points) | Shape::Rings(points) => {
                points.iter().for_each(|&point| self.disc(point, 2.0, rgba))
            }
            Shape::Squares(side, squares) => {
                for &(centre, strength) in squares {
                    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
                    self.fill(
                        &corners.map(|corner| centre + (corner - 0.5) * *side),
                        faded(rgba, strength),
                    );
                }
            }
            // There is no font here to write them in.
            Shape::Counts(..) => {}
        }
    }

    fn fill(&mut self, ring: &[Vec2], rgba: u32) {
        self.fill_path(self.path(ring.iter().copied()), rgba);
    }

    fn disc(&mut self, centre: Vec2, radius: f32, rgba: u32) {
        let (x, y) = self.pixel(centre);
        self.fill_path(PathBuilder::from_circle(x, y, radius), rgba);
    }

    fn fill_path(&mut self, path: Option<tiny_skia::Path>, rgba: u32) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                &path,
                &paint(rgba),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, rgba: u32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = self.path(points) {
            self.pixmap.stroke_path(&path, &paint(rgba), &stroke, Transform::identity(), None);
        }
    }

    fn area(&mut self, mask: &Mask, rgba: u32) {
        let ink = blended(rgba, FLOOR).premultiply();
        let width = self.pixmap.width() as usize;
        for (index, pixel) in self.pixmap.pixels_mut().iter_mut().enumerate() {
            let offset = Vec2::new((index % width) as f64 + 0.5, -((index / width) as f64) - 0.5);
            if mask.contains(self.top_left + offset / self.scale) {
                *pixel = ink;
            }
        }
    }
}

fn faded(rgba: u32, opacity: f64) -> u32 {
    rgba & !0xFF | (255.0 * opacity) as u32
}

/// The opaque colour that `over` makes on `under`.
fn blended(over: u32, under: u32) -> ColorU8 {
    let (over, under) = (over.to_be_bytes().map(u32::from), under.to_be_bytes().map(u32::from));
    let channel =
        |index: usize| ((over[index] * over[3] + under[index] * (255 - over[3])) / 255) as u8;
    ColorU8::from_rgba(channel(0), channel(1), channel(2), 255)
}

fn colour(rgba: u32) -> Color {
    let [red, green, blue, alpha] = rgba.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(rgba: u32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgba));
    paint
}
