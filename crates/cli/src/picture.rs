//! Draws a run as a PNG, in the colours of the page's light theme.

use anyhow::{Context, Result};
use botyard_core::view::{Bounds, Ink, Mask, Shape, Trails, Vec2, View};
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
const TRAIL: u32 = 0x0B62A4B0;
const GROUPS: [u32; 4] = [0x0B62A4FF, 0xD55E00FF, 0x00845FFF, 0xB0508AFF];

fn colour_of(ink: Ink) -> u32 {
    match ink {
        Ink::Progress => 0xC5E4F7FF,
        Ink::Plan => 0xA9B1BDFF,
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

    for (layer, shape) in view.sketch(None).shapes {
        let colour = colour_of(layer.ink);
        match shape {
            Shape::Area(mask) => canvas.area(mask, colour),
            Shape::Line(points) => canvas.line(points, 1.0, colour),
            Shape::Dots(points) => points.into_iter().for_each(|p| canvas.disc(p, 4.0, colour)),
        }
    }
    for ring in arena.rings() {
        canvas.line(ring.iter().chain(ring.first()).copied(), 2.0, WALL);
    }
    for wall in arena.thin_walls() {
        canvas.line(wall.iter().copied(), 2.0, WALL);
    }
    for trail in trails.lines() {
        canvas.line(trail, 1.4, TRAIL);
    }
    for ((_, ids), &colour) in view.groups().zip(GROUPS.iter().cycle()) {
        for body in ids.map(|id| &view.bodies()[id as usize]) {
            let (centre, radius) = (body.pose.position, (body.radius * canvas.scale) as f32);
            canvas.disc(centre, radius.max(1.0), colour);
            canvas.line(
                [centre, centre + body.pose.facing * body.radius * 0.8],
                radius / 4.0,
                FLOOR,
            );
        }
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
        let [red, green, blue, alpha] = rgba.to_be_bytes();
        let ink = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        let width = self.pixmap.width() as usize;
        for (index, pixel) in self.pixmap.pixels_mut().iter_mut().enumerate() {
            let offset = Vec2::new((index % width) as f64 + 0.5, -((index / width) as f64) - 0.5);
            if mask.contains(self.top_left + offset / self.scale) {
                *pixel = ink;
            }
        }
    }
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
