//! Draws a scene: the floor plan on one canvas, and all that moves on another above it.

use super::camera::Camera;
use super::palette::{Palette, ink_name};
use super::scene::{Area, Scene, TRAILS};
use super::surface::Surface;
use crate::protocol::{Style, runs};
use botyard_core::view::Vec2;
use std::collections::BTreeSet;

/// Above this many robots on screen, writing their pixels is much faster than filling arcs.
const MOST_ARCS: usize = 2_000;

pub struct Painter<'a> {
    pub surface: &'a Surface,
    pub camera: &'a Camera,
    pub palette: &'a Palette,
    pub robot_colours: &'a [String],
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
        let is_crowded = self.visible(scene).nth(MOST_ARCS).is_some();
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
            for (style, points) in
                runs(&scene.marks).map(|(tag, points)| (Style::from_tag(tag), points))
            {
                if style.layer == layer {
                    self.mark(
                        style.form,
                        points,
                        style.colour.map_or(&colour, |own| &self.robot_colours[own as usize]),
                    );
                }
            }
        }
        if !hidden.contains(TRAILS) {
            self.trails(scene);
        }
        if !is_crowded {
            self.robots_as_arcs(scene);
        }
        scene
            .robots()
            .filter(|robot| Some(robot.id) == selected)
            .for_each(|robot| self.selection(&robot));
        self.scale_bar();
    }

    fn area(&self, area: &Area) {
        let context = &self.surface.context;
        let (corner, scale) = (self.camera.to_screen(area.origin), self.camera.scale());
        context.save();
        // Smoothing would blur cells that are large enough to be told apart.
        let pixel = scale * area.size.x / f64::from(area.image.canvas.width());
        context.set_image_smoothing_enabled(pixel < 3.0);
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
        surface.font("12px", &palette.colour("font"), &colour);
        surface.text(&label, left.midpoint(right) - Vec2::Y * 11.0);
    }
}
