//! Draws the robots, with less detail as they get smaller and more numerous, and their trails.

use super::lines::runs;
use super::painter::{Painter, SHADOW, SHADOW_COLOUR, SHADOW_OPACITY};
use super::pen::wide;
use super::scene::{Robot, Scene};
use super::sprite::{Part, Tone};
use botyard_core::Vec2;
use botyard_core::base::text::label;

/// Robots with a smaller radius, in pixels, show no heading, or no parts.
const SMALLEST_WITH_HEADING: f64 = 3.5;
const SMALLEST_WITH_PARTS: f64 = 6.0;
/// With more than this many on screen, they are discs.
const MOST_WITH_PARTS: usize = 120;
const TRAIL_OPACITY: f64 = 0.6;
const GLASS_OPACITY: f64 = 0.4;
const OUT_OF_PLAY_OPACITY: f64 = 0.4;

impl Painter<'_> {
    pub fn visible<'s>(&'s self, scene: &'s Scene) -> impl Iterator<Item = Robot> + 's {
        let middle = self.camera.screen / 2.0;
        scene.robots().filter(move |robot| {
            (self.camera.to_screen(robot.position) - middle)
                .abs()
                .cmple(middle + self.radius(robot))
                .all()
        })
    }

    pub fn trails(&self, scene: &Scene) {
        self.pen.set_opacity(TRAIL_OPACITY);
        for (index, colour) in self.robot_colours.iter().enumerate() {
            for (_, (_, trail)) in
                scene.robots().zip(runs(&scene.trails)).filter(|(robot, _)| robot.colour == index)
            {
                self.pen.trace(self.camera, trail, false);
            }
            self.pen.stroke(colour, 1.25);
        }
        self.pen.set_opacity(1.0);
    }

    pub fn robots(&self, scene: &Scene) {
        let is_crowded = self.visible(scene).nth(MOST_WITH_PARTS).is_some();
        let has_parts = |robot: &Robot| !is_crowded && self.radius(robot) >= SMALLEST_WITH_PARTS;
        self.discs(scene, |robot| !has_parts(robot));
        let tones = ["case", "tyre", "lens"].map(|name| self.palette.colour(name));
        for robot in self.visible(scene).filter(has_parts) {
            self.sprite(&robot, &scene.groups[robot.group].sprite, &tones);
        }
        let ink = self.palette.colour("panel");
        for robot in self.visible(scene).filter(|robot| robot.in_play) {
            let group = &scene.groups[robot.group];
            if let Some(letter) = group.letter {
                let name = if robot.is_one_of_few { label(&group.name) } else { letter.into() };
                let above = Vec2::Y * (self.radius(&robot) + 12.0);
                let centre = self.camera.to_screen(robot.position) - above;
                self.tag(&name, centre, &self.robot_colours[robot.colour], &ink);
            }
        }
    }

    fn discs(&self, scene: &Scene, is_disc: impl Fn(&Robot) -> bool) {
        let (pen, discs) = (self.pen, || self.visible(scene).filter(&is_disc));
        for (index, colour) in self.robot_colours.iter().enumerate() {
            pen.set_fill(colour);
            for robot in discs().filter(|robot| robot.colour == index) {
                // Each is filled by itself: one path of many arcs is far slower to rasterise.
                pen.circle(self.camera.to_screen(robot.position), self.radius(&robot));
                pen.fill_path();
            }
        }
        let mut thinnest = f64::INFINITY;
        for robot in discs().filter(|robot| self.radius(robot) >= SMALLEST_WITH_HEADING) {
            let nose = robot.position + robot.facing * robot.radius * 0.75;
            pen.segment(self.camera.to_screen(robot.position), self.camera.to_screen(nose));
            thinnest = thinnest.min(self.radius(&robot) / 4.0);
        }
        pen.stroke(&self.palette.colour("floor"), thinnest.max(1.0));
    }

    /// Far faster for a large crowd. `pixels` becomes the RGBA of an image of this size.
    pub fn robots_as_pixels(
        &self,
        scene: &Scene,
        [width, height]: [usize; 2],
        pixels: &mut Vec<u8>,
    ) {
        let density = width as f64 / self.camera.screen.x;
        pixels.clear();
        pixels.resize(4 * width * height, 0);
        let image: &mut [[u8; 4]] = pixels.as_chunks_mut().0;
        let colours = Vec::from_iter(self.robot_colours.iter().map(|colour| rgba(colour)));
        let span = |middle: f64, half: f64, end: usize| {
            ((middle - half + 0.5) as usize).min(end)..((middle + half + 0.5) as usize).min(end)
        };
        let scale = self.camera.scale() * density;
        for robot in scene.robots() {
            let (centre, radius) =
                (self.camera.to_screen(robot.position) * density, (robot.radius * scale).max(0.6));
            for row in span(centre.y, radius, height) {
                let up = row as f64 + 0.5 - centre.y;
                let half = (radius * radius - up * up).max(0.25).sqrt();
                image[row * width..][span(centre.x, half, width)].fill(colours[robot.colour]);
            }
        }
    }

    pub fn selection(&self, robot: &Robot) {
        self.pen.circle(self.camera.to_screen(robot.position), self.radius(robot) + 2.5);
        self.pen.stroke(&self.palette.colour("text"), 2.0);
    }

    fn sprite(&self, robot: &Robot, parts: &[Part], [case, tyre, lens]: &[String; 3]) {
        let (centre, radius) = (self.camera.to_screen(robot.position), self.radius(robot));
        let draw = |part: &Part, colour: &str, centre: Vec2| {
            let pixel = |&point: &[f32; 2]| {
                centre + robot.facing.rotate(wide(point)) * Vec2::new(radius, -radius)
            };
            let trace = || {
                self.pen.move_to(pixel(&part.points[0]));
                part.points[1..].iter().for_each(|point| self.pen.line_to(pixel(point)));
            };
            if let [point] = &part.points[..] {
                self.pen.circle(pixel(point), part.width * radius / 2.0);
                return self.pen.fill(colour);
            }
            if part.is_filled {
                trace();
                self.pen.fill(colour);
            }
            if part.width > 0.0 {
                trace();
                self.pen.stroke(colour, part.width * radius);
            }
        };
        if let Some(body) = parts.first().filter(|_| robot.in_play) {
            self.pen.set_opacity(SHADOW_OPACITY);
            draw(body, SHADOW_COLOUR, centre + SHADOW);
        }
        let (own, opacity) = (
            &self.robot_colours[robot.colour],
            if robot.in_play { 1.0 } else { OUT_OF_PLAY_OPACITY },
        );
        for part in parts {
            let (colour, share) = match part.tone {
                Tone::Own => (own, 1.0),
                Tone::Glass => (own, GLASS_OPACITY),
                Tone::Case => (case, 1.0),
                Tone::Tyre => (tyre, 1.0),
                Tone::Lens => (lens, 1.0),
            };
            self.pen.set_opacity(opacity * share);
            draw(part, colour, centre);
        }
        self.pen.set_opacity(1.0);
    }

    /// In pixels. On a large floor, a few robots are drawn larger than life so that they can be found.
    fn radius(&self, robot: &Robot) -> f64 {
        let findable = (self.camera.screen.min_element() / 55.0).clamp(SMALLEST_WITH_PARTS, 11.0);
        (robot.radius * self.camera.scale()).max(if robot.is_one_of_few { findable } else { 2.0 })
    }
}

/// For a colour written as `#rrggbb`.
pub fn rgba(colour: &str) -> [u8; 4] {
    let rgb = u32::from_str_radix(colour.trim().trim_start_matches('#'), 16);
    (rgb.unwrap_or_default() << 8 | 0xFF).to_be_bytes()
}
