//! Draws the shapes that behaviours and sensors sketch.

use super::paint::Painter;
use super::surface::wide;
use crate::protocol::Form;
use botyard_core::view::Vec2;
use js_sys::Array;

/// Squares smaller than this, in pixels, have no room for a count.
const SMALLEST_WITH_COUNT: f64 = 16.0;

impl Painter<'_> {
    pub fn mark(&self, form: Form, points: &[[f32; 2]], colour: &str) {
        let (surface, context) = (self.surface, &self.surface.context);
        let pixels = || points.iter().map(|&point| self.camera.to_screen(wide(point)));
        context.set_fill_style_str(colour);
        match form {
            Form::Line => {
                surface.trace(self.camera, points);
                surface.stroke(colour, 1.0);
            }
            Form::Outline | Form::Zone => {
                surface.trace(self.camera, points.iter().chain(points.first()));
                context.set_global_alpha(0.1);
                context.fill();
                context.set_global_alpha(1.0);
                if form == Form::Outline {
                    let _ = context.set_line_dash(&Array::of2(&1.into(), &4.into()));
                }
                surface.stroke(colour, 1.5);
                let _ = context.set_line_dash(&Array::new());
            }
            Form::Solid => {
                surface.trace(self.camera, points);
                surface.fill(colour);
            }
            Form::Dots => {
                pixels().for_each(|pixel| surface.circle(pixel, 2.5));
                surface.fill(colour);
            }
            Form::Specks => {
                let side = (self.camera.scale() / 25.0).clamp(1.0, 3.0);
                pixels().for_each(|pixel| {
                    context.fill_rect(pixel.x - side / 2.0, pixel.y - side / 2.0, side, side)
                });
            }
            Form::Crosses => {
                let arm = Vec2::splat((self.camera.scale() / 35.0).clamp(0.7, 3.0));
                for pixel in pixels() {
                    surface.segment(pixel - arm, pixel + arm);
                    surface.segment(pixel - arm.perp(), pixel + arm.perp());
                }
                surface.stroke(colour, 0.75);
            }
            Form::Rings => {
                context.set_stroke_style_str(colour);
                context.set_line_width(1.0);
                for pixel in pixels() {
                    surface.circle(pixel, 2.5);
                    context.stroke();
                    context.begin_path();
                }
            }
            Form::Squares => {
                for (corner, size, strength) in self.cells(points) {
                    context.set_global_alpha(strength);
                    context.fill_rect(corner.x, corner.y, size.x, size.y);
                }
                context.set_global_alpha(1.0);
            }
            Form::Counts => self.counts(points, colour),
        }
    }

    fn counts(&self, points: &[[f32; 2]], colour: &str) {
        let surface = self.surface;
        surface.font("10px", &self.palette.colour("font"), &self.palette.colour("muted"));
        surface.context.set_stroke_style_str(colour);
        surface.context.set_line_width(0.5);
        for (corner, size, count) in self.cells(points) {
            surface.context.stroke_rect(corner.x + 0.5, corner.y + 0.5, size.x, size.y);
            if size.x >= SMALLEST_WITH_COUNT {
                surface.text(&count.to_string(), corner + size / 2.0);
            }
        }
    }

    /// Each cell on screen: its corner and size in whole pixels, so that no seams show, and its value.
    fn cells<'s>(&'s self, points: &'s [[f32; 2]]) -> impl Iterator<Item = (Vec2, Vec2, f64)> + 's {
        points.as_chunks().0.iter().filter_map(|&[centre, [side, value]]| {
            let (centre, half) =
                (self.camera.to_screen(wide(centre)), f64::from(side) * self.camera.scale() / 2.0);
            let (low, high) = ((centre - half).round(), (centre + half).round());
            (high.min_element() > 0.0 && low.cmplt(self.camera.screen).all()).then_some((
                low,
                high - low,
                value.into(),
            ))
        })
    }
}
