//! Draws a scene: the room, and above it the layers, the labels and the robots.

use super::camera::Camera;
use super::lines::{Form, Style, runs};
use super::pen::{Pen, wide};
use super::scene::{ROOM_NAMES, Scene, TRAILS};
use crate::view::COLOURS;
use botyard_core::Vec2;
use botyard_core::world::sketch::Ink;
use std::collections::BTreeSet;

/// How far the shadow of something low falls, in pixels.
pub const SHADOW: Vec2 = Vec2::new(1.5, 2.5);
pub const SHADOW_COLOUR: &str = "#000000";
pub const SHADOW_OPACITY: f64 = 0.16;

/// A theme's colours, and its font, by the names of the page's custom properties.
pub trait Palette {
    fn colour(&self, name: &str) -> String;
}

/// Draws the parts of a scene that are images, which each platform keeps in its own way.
pub trait Rasters {
    /// The picture that the map was read from, if there is one.
    fn underlay(&mut self, _camera: &Camera, _colour: &str) {}

    /// The mat, if there is one.
    fn mat(&mut self, camera: &Camera);

    /// A layer's area, if it has one.
    fn area(&mut self, camera: &Camera, layer: usize, colour: &str);
}

pub struct Painter<'a> {
    pub pen: &'a dyn Pen,
    pub camera: &'a Camera,
    pub palette: &'a dyn Palette,
    pub robot_colours: Vec<String>,
}

impl<'a> Painter<'a> {
    pub fn new(pen: &'a dyn Pen, camera: &'a Camera, palette: &'a dyn Palette) -> Self {
        let colours = (0..COLOURS).map(|colour| palette.colour(&robot_colour_name(colour)));
        Self { pen, camera, palette, robot_colours: colours.collect() }
    }

    /// Everything on one sheet, as a file has it.
    pub fn whole(&self, scene: &Scene, hidden: &BTreeSet<String>, rasters: &mut dyn Rasters) {
        self.pen.set_fill(&self.palette.colour("backdrop"));
        self.pen.fill_box(Vec2::ZERO, self.camera.screen);
        self.floor_plan(scene, hidden, rasters);
        self.layers(scene, hidden, rasters);
        self.robots(scene);
    }

    pub fn layers(&self, scene: &Scene, hidden: &BTreeSet<String>, rasters: &mut dyn Rasters) {
        let palette = self.palette;
        for (layer, (_, ink)) in
            scene.layers.iter().enumerate().filter(|(_, layer)| !hidden.contains(&layer.0))
        {
            let colour = palette.colour(&ink_name(*ink));
            rasters.area(self.camera, layer, &colour);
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
        let rooms = scene.rooms.iter().filter(|_| !hidden.contains(ROOM_NAMES));
        let rooms = rooms.map(|(name, at)| (name, self.camera.to_screen(*at)));
        let is_shown = |style: Style| {
            style.form == Form::Names && !hidden.contains(&scene.layers[style.layer].0)
        };
        let places = runs(&scene.marks)
            .filter(|(tag, _)| is_shown(Style::from_tag(*tag)))
            .flat_map(|it| it.1);
        let above = places.map(|&at| self.camera.to_screen(wide(at)) - Vec2::Y * 13.0);
        self.labels(rooms.chain(scene.floor.names.iter().zip(above)));
    }

    /// That of a ring, which falls this many pixels away.
    pub(super) fn shadow(&self, ring: &[[f32; 2]], offset: Vec2) {
        let shift = (offset * Vec2::new(1.0, -1.0) / self.camera.scale()).as_vec2();
        let shifted = Vec::from_iter(ring.iter().map(|[x, y]| [x + shift.x, y + shift.y]));
        self.pen.trace(self.camera, &shifted, false);
        self.pen.set_opacity(SHADOW_OPACITY);
        self.pen.fill(SHADOW_COLOUR);
        self.pen.set_opacity(1.0);
    }

    /// Each comes with its pixel. One that would cover another is left out, until a zoom parts them.
    pub(super) fn labels<'n>(&self, labels: impl Iterator<Item = (&'n String, Vec2)>) {
        let [backing, ink] = ["panel", "text"].map(|name| self.palette.colour(name));
        let mut written: Vec<(Vec2, Vec2)> = Vec::new();
        for (name, pixel) in labels {
            let (centre, half) = (pixel.round(), half_of_tag(name));
            let is_in_sight =
                centre.cmpgt(-half).all() && centre.cmplt(self.camera.screen + half).all();
            let covers =
                |&(other, reach): &(Vec2, Vec2)| (centre - other).abs().cmplt(half + reach).all();
            if is_in_sight && !written.iter().any(covers) {
                self.tag(name, centre, &backing, &ink);
                written.push((centre, half));
            }
        }
    }

    /// Words on a rounded backing. They have the same size at any zoom.
    pub(super) fn tag(&self, words: &str, centre: Vec2, backing: &str, ink: &str) {
        let (pen, half) = (self.pen, half_of_tag(words));
        let straight = Vec2::X * (half.x - half.y).max(0.1);
        pen.set_opacity(0.9);
        pen.segment(centre - straight, centre + straight);
        pen.stroke(backing, 2.0 * half.y);
        pen.set_opacity(1.0);
        pen.font(500, 11.5, &self.palette.colour("font"), ink);
        pen.text(words, centre);
    }

    pub fn scale_bar(&self) {
        let Self { pen, camera, palette, .. } = self;
        let metres = camera.scale_bar();
        let label = if metres < 1.0 {
            format!("{:.0} cm", metres * 100.0)
        } else {
            format!("{metres:.0} m")
        };
        let right = Vec2::new(camera.screen.x - 16.5, 36.5).floor() + 0.5;
        let left = right - Vec2::X * (metres * camera.scale()).round();

        // A backing keeps it legible over walls.
        pen.set_opacity(0.85);
        pen.set_fill(&palette.colour("backdrop"));
        pen.fill_box(left - Vec2::new(7.0, 24.0), Vec2::new(right.x - left.x + 14.0, 31.0));
        pen.set_opacity(1.0);
        pen.segment(left, right);
        for end in [left, right] {
            pen.segment(end, end - Vec2::Y * 5.0);
        }
        let colour = palette.colour("muted");
        pen.stroke(&colour, 1.0);
        pen.font(400, 12.0, &palette.colour("font"), &colour);
        pen.text(&label, left.midpoint(right) - Vec2::Y * 11.0);
    }
}

fn half_of_tag(words: &str) -> Vec2 {
    Vec2::new(3.3 * words.chars().count() as f64 + 6.0, 8.5)
}

/// The name of both an ink's custom property and its class.
pub fn ink_name(ink: Ink) -> String {
    format!("ink-{ink:?}").to_lowercase()
}

/// The name of both a robot colour's custom property and its class.
pub fn robot_colour_name(colour: u32) -> String {
    format!("robot-{colour}")
}
