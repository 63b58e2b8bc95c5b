//! A canvas, with the few drawing moves that the stage needs.

use super::camera::Camera;
use botyard_core::view::Vec2;
use std::f64::consts::TAU;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub struct Surface {
    pub canvas: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
}

impl Surface {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Self { canvas, context })
    }

    pub fn offscreen([width, height]: [u32; 2]) -> Option<Self> {
        let element = web_sys::window()?.document()?.create_element("canvas").ok()?;
        let canvas: HtmlCanvasElement = element.unchecked_into();
        canvas.set_width(width);
        canvas.set_height(height);
        Self::new(canvas)
    }

    /// Clears it, sized for a screen of `size` CSS pixels with `density` real ones to each.
    pub fn reset(&self, size: Vec2, density: f64) {
        let [width, height] = (size * density).round().to_array().map(|pixels| pixels as u32);
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        let _ = self.context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0);
        self.context.clear_rect(0.0, 0.0, size.x + 1.0, size.y + 1.0);
        self.context.set_line_join("round");
        self.context.set_line_cap("round");
    }

    /// Adds arena points to the path, leaving out steps too small to see.
    pub fn trace<'a>(&self, camera: &Camera, points: impl IntoIterator<Item = &'a [f32; 2]>) {
        let mut pixels = points.into_iter().map(|&point| camera.to_screen(wide(point))).peekable();
        let Some(mut last) = pixels.next() else {
            return;
        };
        self.context.move_to(last.x, last.y);
        while let Some(pixel) = pixels.next() {
            if pixel.distance_squared(last) >= 0.5 || pixels.peek().is_none() {
                self.context.line_to(pixel.x, pixel.y);
                last = pixel;
            }
        }
    }

    pub fn segment(&self, from: Vec2, to: Vec2) {
        self.context.move_to(from.x, from.y);
        self.context.line_to(to.x, to.y);
    }

    pub fn circle(&self, centre: Vec2, radius: f64) {
        self.context.move_to(centre.x + radius, centre.y);
        let _ = self.context.arc(centre.x, centre.y, radius, 0.0, TAU);
    }

    pub fn font(&self, size: &str, family: &str, colour: &str) {
        self.context.set_font(&format!("{size} {family}"));
        self.context.set_text_align("center");
        self.context.set_text_baseline("middle");
        self.context.set_fill_style_str(colour);
    }

    pub fn text(&self, text: &str, centre: Vec2) {
        let _ = self.context.fill_text(text, centre.x, centre.y + 0.5);
    }

    /// Fills the path so far, and starts a new one.
    pub fn fill(&self, colour: &str) {
        self.context.set_fill_style_str(colour);
        self.context.fill();
        self.context.begin_path();
    }

    /// Strokes the path so far, and starts a new one.
    pub fn stroke(&self, colour: &str, width: f64) {
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(width);
        self.context.stroke();
        self.context.begin_path();
    }
}

pub fn wide([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x.into(), y.into())
}
