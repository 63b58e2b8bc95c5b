//! Draws a scene: the floor plan on one canvas, and all that moves on another above it.

use super::camera::Camera;
use super::palette::{Palette, group_name, ink_name};
use super::scene::{Area, Scene, TRAILS};
use super::surface::{Surface, wide};
use crate::protocol::runs;
use botyard_core::view::Vec2;
use std::collections::BTreeSet;
use wasm_bindgen::Clamped;
use web_sys::ImageData;

/// Above this many robots on screen, writing their pixels is much faster than filling arcs.
const MOST_ARCS: usize = 2_000;
/// Robots with a smaller radius, in pixels, show no heading.
const SMALLEST_WITH_HEADING: f64 = 3.5;
const AREA_OPACITY: f64 = 0.3;
const TRAIL_OPACITY: f64 = 0.6;

pub struct Painter<'a> {
    pub surface: &'a Surface,
    pub camera: &'a Camera,
    pub palette: &'a Palette,
    pub density: f64,
}

impl Painter<'_> {
    pub fn floor_plan(&self, scene: &Scene) {
        let Self { surface, camera, palette, .. } = self;
        surface.reset(camera.screen, self.density);
        let colours = [palette.colour("solid"), palette.colour("floor")];
        for (is_floor, ring) in runs(&scene.rings) {
            surface.trace(camera, ring);
            surface.fill(&colours[is_floor]);
        }
        for (_, ring) in runs(&scene.rings) {
            surface.trace(camera, ring.iter().chain(ring.first()));
        }
        for (_, wall) in runs(&scene.thin_walls) {
            surface.trace(camera, wall);
        }
        surface.stroke(&palette.colour("wall"), (camera.scale() * 0.03).clamp(0.8, 1.6));
    }

    pub fn run(
        &self,
        scene: &mut Scene,
        hidden: &BTreeSet<String>,
        selected: Option<u32>,
        pixels: &mut Vec<u8>,
    ) {
        let Self { surface, camera, palette, .. } = self;
        surface.reset(camera.screen, self.density);
        let is_crowded = scene
            .robots()
            .filter(|robot| self.is_on_screen(robot.position, robot.radius))
            .nth(MOST_ARCS)
            .is_some();
        if is_crowded {
            // This replaces every pixel, so it goes first.
            self.robots_as_pixels(scene, pixels);
        }

        for (layer, (_, ink)) in
            scene.layers.iter().enumerate().filter(|(_, layer)| !hidden.contains(&layer.0))
        {
            let colour = palette.colour(&ink_name(*ink));
            if let Some(area) = scene.areas.get_mut(&layer) {
                area.set_tint(colour.clone());
                self.area(area);
            }
            for (_, line) in runs(&scene.lines).filter(|run| run.0 == layer) {
                surface.trace(camera, line);
            }
            surface.stroke(&colour, 1.0);
            for &dot in runs(&scene.dots).filter(|run| run.0 == layer).flat_map(|run| run.1) {
                surface.circle(camera.to_screen(wide(dot)), 2.5);
            }
            surface.fill(&colour);
        }
        if !hidden.contains(TRAILS) {
            self.trails(scene);
        }
        if !is_crowded {
            self.robots_as_arcs(scene);
        }
        if let Some(robot) = scene.robots().find(|robot| Some(robot.id) == selected) {
            surface.circle(camera.to_screen(robot.position), robot.radius * camera.scale() + 3.5);
            surface.stroke(&palette.colour("text"), 2.0);
        }
        self.scale_bar();
    }

    fn area(&self, area: &Area) {
        let context = &self.surface.context;
        let (corner, scale) = (self.camera.to_screen(area.origin), self.camera.scale());
        context.save();
        context.set_global_alpha(AREA_OPACITY);
        let _ = context.transform(scale, 0.0, 0.0, -scale, corner.x, corner.y);
        let [width, height] = area.size.into();
        let _ = context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &area.image.canvas,
            0.0,
            0.0,
            width,
            height,
        );
        context.restore();
    }

    fn trails(&self, scene: &Scene) {
        self.surface.context.set_global_alpha(TRAIL_OPACITY);
        for (index, group) in scene.groups.iter().enumerate() {
            for (_, trail) in runs(&scene.trails).filter(|run| group.ids.contains(&(run.0 as u32)))
            {
                self.surface.trace(self.camera, trail);
            }
            self.surface.stroke(&self.palette.colour(&group_name(index)), 1.0);
        }
        self.surface.context.set_global_alpha(1.0);
    }

    fn robots_as_arcs(&self, scene: &Scene) {
        let Self { surface, camera, palette, .. } = self;
        for (index, group) in scene.groups.iter().enumerate() {
            let radius = (group.radius * camera.scale()).max(2.0);
            let visible = || {
                scene
                    .robots_of(group)
                    .filter(|robot| self.is_on_screen(robot.position, robot.radius))
            };
            // Each is filled by itself: one path of many arcs is far slower to rasterise.
            surface.context.set_fill_style_str(&palette.colour(&group_name(index)));
            for robot in visible() {
                surface.circle(camera.to_screen(robot.position), radius);
                surface.context.fill();
                surface.context.begin_path();
            }
            if radius >= SMALLEST_WITH_HEADING {
                for robot in visible() {
                    let nose = robot.position + robot.facing * robot.radius * 0.75;
                    surface.segment(camera.to_screen(robot.position), camera.to_screen(nose));
                }
                surface.stroke(&palette.colour("floor"), (radius / 4.0).max(1.0));
            }
        }
    }

    fn robots_as_pixels(&self, scene: &Scene, pixels: &mut Vec<u8>) {
        let canvas = &self.surface.canvas;
        let (width, height) = (canvas.width() as usize, canvas.height() as usize);
        pixels.clear();
        pixels.resize(4 * width * height, 0);
        let image: &mut [[u8; 4]] = pixels.as_chunks_mut().0;
        for (index, group) in scene.groups.iter().enumerate() {
            let colour = self.palette.rgba(&group_name(index));
            let radius = (group.radius * self.camera.scale() * self.density).max(0.6);
            let span = |middle: f64, half: f64, end: usize| {
                ((middle - half + 0.5) as usize).min(end)..((middle + half + 0.5) as usize).min(end)
            };
            for robot in scene.robots_of(group) {
                let centre = self.camera.to_screen(robot.position) * self.density;
                for row in span(centre.y, radius, height) {
                    let up = row as f64 + 0.5 - centre.y;
                    let half = (radius * radius - up * up).max(0.25).sqrt();
                    image[row * width..][span(centre.x, half, width)].fill(colour);
                }
            }
        }
        if let Ok(image) = ImageData::new_with_u8_clamped_array(Clamped(pixels), width as u32) {
            let _ = self.surface.context.put_image_data(&image, 0.0, 0.0);
        }
    }

    fn scale_bar(&self) {
        let Self { surface, camera, palette, .. } = self;
        let metres = camera.scale_bar();
        let label = if metres < 1.0 {
            format!("{:.0} cm", metres * 100.0)
        } else {
            format!("{metres:.0} m")
        };
        let right = Vec2::new(camera.screen.x - 16.5, 36.5).floor() + 0.5;
        let left = right - Vec2::X * (metres * camera.scale()).round();

        // A backing keeps it legible over walls.
        surface.context.set_global_alpha(0.85);
        surface.context.rect(left.x - 7.0, left.y - 24.0, right.x - left.x + 14.0, 31.0);
        surface.fill(&palette.colour("backdrop"));
        surface.context.set_global_alpha(1.0);
        surface.segment(left, right);
        for end in [left, right] {
            surface.segment(end, end - Vec2::Y * 5.0);
        }
        let colour = palette.colour("muted");
        surface.stroke(&colour, 1.0);
        surface.context.set_fill_style_str(&colour);
        surface.context.set_font(&format!("12px {}", palette.colour("font")));
        surface.context.set_text_align("center");
        let _ = surface.context.fill_text(&label, (left.x + right.x) / 2.0, left.y - 7.0);
    }

    fn is_on_screen(&self, position: Vec2, radius: f64) -> bool {
        let offset = (self.camera.to_screen(position) - self.camera.screen / 2.0).abs();
        offset.cmple(self.camera.screen / 2.0 + radius * self.camera.scale()).all()
    }
}
