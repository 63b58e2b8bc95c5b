//! Lines, fills and text on a bitmap. Places and widths are in pixels, with y down.

use botyard_core::view::Vec2;
use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Stroke, Transform,
};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

pub const TEXT_SIZE: f64 = 21.0;

pub struct Canvas {
    pub pixmap: Pixmap,
    font: Face<'static>,
}

impl Canvas {
    pub fn new(size: Vec2, rgba: u32) -> Option<Self> {
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
        pixmap.fill(colour(rgba));
        Some(Self { pixmap, font: Face::parse(epaint_default_fonts::UBUNTU_LIGHT, 0).ok()? })
    }

    pub fn fill(&mut self, ring: impl IntoIterator<Item = Vec2>, rgba: u32) {
        self.fill_path(path(ring), rgba, Transform::identity());
    }

    pub fn disc(&mut self, centre: Vec2, radius: f64, rgba: u32) {
        let circle = PathBuilder::from_circle(centre.x as f32, centre.y as f32, radius as f32);
        self.fill_path(circle, rgba, Transform::identity());
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f64, rgba: u32) {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path(points) {
            self.pixmap.stroke_path(&path, &paint(rgba), &stroke, Transform::identity(), None);
        }
    }

    /// Lays a colour over every pixel, as strongly as `opacity` says of the pixel's centre.
    pub fn wash(&mut self, rgba: u32, opacity: impl Fn(Vec2) -> f64) {
        let (mut wash, width) = (self.pixmap.clone(), self.pixmap.width() as usize);
        let [red, green, blue, _] = rgba.to_be_bytes();
        for (index, pixel) in wash.pixels_mut().iter_mut().enumerate() {
            let centre = Vec2::new((index % width) as f64, (index / width) as f64) + 0.5;
            *pixel =
                ColorU8::from_rgba(red, green, blue, (255.0 * opacity(centre)) as u8).premultiply();
        }
        self.pixmap.draw_pixmap(
            0,
            0,
            wash.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }

    /// Writes a line whose middle is level with `place`. An `align` of 0 starts it there, and one
    /// of 1 ends it there.
    pub fn text(&mut self, text: &str, place: Vec2, align: f64, rgba: u32) {
        let (scale, mut x) = (self.font_scale() as f32, place.x - align * self.width_of(text));
        let baseline = (place.y + TEXT_SIZE / 3.0) as f32;
        for letter in text.chars() {
            let (glyph, advance) = self.glyph(letter);
            let mut outline = Outline(PathBuilder::new());
            self.font.outline_glyph(glyph, &mut outline);
            let onto_line = Transform::from_row(scale, 0.0, 0.0, -scale, x as f32, baseline);
            self.fill_path(outline.0.finish(), rgba, onto_line);
            x += advance;
        }
    }

    pub fn width_of(&self, text: &str) -> f64 {
        text.chars().map(|letter| self.glyph(letter).1).sum()
    }

    fn glyph(&self, letter: char) -> (GlyphId, f64) {
        let glyph = self.font.glyph_index(letter).unwrap_or_default();
        (
            glyph,
            f64::from(self.font.glyph_hor_advance(glyph).unwrap_or_default()) * self.font_scale(),
        )
    }

    fn font_scale(&self) -> f64 {
        TEXT_SIZE / f64::from(self.font.units_per_em())
    }

    fn fill_path(&mut self, path: Option<Path>, rgba: u32, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(rgba), FillRule::Winding, transform, None);
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn path(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let mut points = points.into_iter().map(|point| point.as_vec2());
    let (mut path, first) = (PathBuilder::new(), points.next()?);
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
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
