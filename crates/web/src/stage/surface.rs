//! A canvas to draw on.

use super::images::ImagePen;
use crate::protocol::Pixels;
use botyard_core::Vec2;
use botyard_workbench::paint::Pen;
use js_sys::Array;
use std::f64::consts::TAU;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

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

    /// A canvas off the screen that holds these pixels.
    pub fn showing(pixels: &Pixels) -> Option<Self> {
        Self::offscreen([1, 1]).filter(|surface| surface.show(pixels).is_some())
    }

    /// Takes their size too.
    pub fn show(&self, pixels: &Pixels) -> Option<()> {
        let image = ImageData::new_with_js_u8_clamped_array(&pixels.bytes, pixels.width).ok()?;
        self.canvas.set_width(image.width());
        self.canvas.set_height(image.height());
        self.context.put_image_data(&image, 0, 0).ok()
    }

    /// With RGBA for the whole canvas.
    pub fn replace_pixels(&self, pixels: &[u8]) {
        if let Ok(image) =
            ImageData::new_with_u8_clamped_array(Clamped(pixels), self.canvas.width())
        {
            let _ = self.context.put_image_data(&image, 0, 0);
        }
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
        self.context.set_text_align("center");
        self.context.set_text_baseline("middle");
    }
}

impl Pen for Surface {
    fn move_to(&self, pixel: Vec2) {
        self.context.move_to(pixel.x, pixel.y);
    }

    fn line_to(&self, pixel: Vec2) {
        self.context.line_to(pixel.x, pixel.y);
    }

    fn circle(&self, centre: Vec2, radius: f64) {
        self.context.move_to(centre.x + radius, centre.y);
        let _ = self.context.arc(centre.x, centre.y, radius, 0.0, TAU);
    }

    fn set_fill(&self, colour: &str) {
        self.context.set_fill_style_str(colour);
    }

    fn set_stroke(&self, colour: &str, width: f64) {
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(width);
    }

    fn set_opacity(&self, opacity: f64) {
        self.context.set_global_alpha(opacity);
    }

    fn set_dotted(&self, is_dotted: bool) {
        let dashes = if is_dotted { Array::of2(&1.into(), &4.into()) } else { Array::new() };
        let _ = self.context.set_line_dash(&dashes);
    }

    fn set_font(&self, weight: u32, size: f64, family: &str) {
        self.context.set_font(&format!("{weight} {size}px {family}"));
    }

    fn fill_path(&self) {
        self.context.fill();
        self.context.begin_path();
    }

    fn stroke_path(&self) {
        self.context.stroke();
        self.context.begin_path();
    }

    fn fill_box(&self, corner: Vec2, size: Vec2) {
        self.context.fill_rect(corner.x, corner.y, size.x, size.y);
    }

    fn text(&self, text: &str, centre: Vec2) {
        let _ = self.context.fill_text(text, centre.x, centre.y + 0.5);
    }
}

impl ImagePen for Surface {
    fn image(&self, image: &HtmlCanvasElement, corner: Vec2, size: Vec2, is_smooth: bool) {
        let context = &self.context;
        context.save();
        context.set_image_smoothing_enabled(is_smooth);
        let _ = context.transform(1.0, 0.0, 0.0, -1.0, corner.x, corner.y);
        let _ = context
            .draw_image_with_html_canvas_element_and_dw_and_dh(image, 0.0, 0.0, size.x, size.y);
        context.restore();
    }
}
