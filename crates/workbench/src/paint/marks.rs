//! Draws the shapes that behaviours and sensors sketch.

use super::lines::Form;
use super::painter::{Painter, SHADOW};
use super::pen::wide;
use botyard_core::Vec2;

/// Squares smaller than this, in pixels, have no room for a count.
const SMALLEST_WITH_COUNT: f64 = 16.0;

impl Painter<'_> {
    pub fn mark(&self, form: Form, points: &[[f32; 2]], colour: &str) {
        let pen = self.pen;
        let pixels = || points.iter().map(|&point| self.camera.to_screen(wide(point)));
        pen.set_fill(colour);
        match form {
            Form::Line => {
                pen.trace(self.camera, points, false);
                pen.stroke(colour, 1.0);
            }
            Form::Outline | Form::Zone => {
                pen.trace(self.camera, points, true);
                pen.set_opacity(0.1);
                pen.fill_path();
                pen.set_opacity(1.0);
                pen.set_dotted(form == Form::Outline);
                pen.trace(self.camera, points, true);
                pen.stroke(colour, 1.5);
                pen.set_dotted(false);
            }
            Form::Solid => {
                pen.trace(self.camera, points, false);
                pen.fill(colour);
            }
            Form::Object => self.object(points),
            Form::Limb => {
                pen.trace(self.camera, points, false);
                pen.stroke(&self.palette.colour("wall"), (0.008 * self.camera.scale()).max(1.5));
            }
            Form::Dots => {
                pixels().for_each(|pixel| pen.circle(pixel, 2.5));
                pen.fill(colour);
            }
            Form::Specks => {
                let side = (self.camera.scale() / 25.0).clamp(1.0, 3.0);
                pixels().for_each(|pixel| pen.fill_box(pixel - side / 2.0, Vec2::splat(side)));
            }
            Form::Crosses => {
                let arm = Vec2::splat((self.camera.scale() / 35.0).clamp(0.7, 3.0));
                for pixel in pixels() {
                    pen.segment(pixel - arm, pixel + arm);
                    pen.segment(pixel - arm.perp(), pixel + arm.perp());
                }
                pen.stroke(colour, 0.75);
            }
            Form::Rings => {
                pen.set_stroke(colour, 1.0);
                for pixel in pixels() {
                    pen.circle(pixel, 2.5);
                    pen.stroke_path();
                }
            }
            Form::Squares => {
                for (corner, size, strength) in self.cells(points) {
                    pen.set_opacity(strength);
                    pen.fill_box(corner, size);
                }
                pen.set_opacity(1.0);
            }
            Form::Counts => self.counts(points, colour),
            // They go over everything else, so they are written last.
            Form::Names => {}
        }
    }

    /// Like a wooden crate with a lid.
    fn object(&self, outline: &[[f32; 2]]) {
        let (pen, edge) = (self.pen, self.palette.colour("crate-edge"));
        self.shadow(outline, SHADOW);
        pen.trace(self.camera, outline, false);
        pen.fill(&self.palette.colour("crate"));
        let middle = outline.iter().copied().map(wide).sum::<Vec2>() / outline.len() as f64;
        let lid = outline.iter().map(|&corner| middle.lerp(wide(corner), 0.6).as_vec2().into());
        pen.trace(self.camera, &Vec::from_iter(lid), true);
        pen.stroke(&edge, 0.6);
        pen.trace(self.camera, outline, true);
        pen.stroke(&edge, 1.4);
    }

    fn counts(&self, points: &[[f32; 2]], colour: &str) {
        let pen = self.pen;
        pen.font(400, 10.0, &self.palette.colour("font"), &self.palette.colour("muted"));
        pen.set_stroke(colour, 0.5);
        for (corner, size, count) in self.cells(points) {
            pen.move_to(corner + 0.5);
            for share in [Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO] {
                pen.line_to(corner + 0.5 + share * size);
            }
            pen.stroke_path();
            if size.x >= SMALLEST_WITH_COUNT {
                pen.text(&count.to_string(), corner + size / 2.0);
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
