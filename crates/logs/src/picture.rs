//! Draws a map as far as it has got, with the loop closures, the path and the robot over it.

use crate::Mapping;
use botyard_core::algorithms::slam::Occupancy;
use botyard_core::world::geometry::polygon;
use botyard_core::{Cell, Vec2};
use tiny_skia::{Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Each a colour, and a width in pixels.
const PATH: ([u8; 3], f32) = ([0x00, 0x72, 0xb2], 1.5);
const LOOP_CLOSURE: ([u8; 3], f32) = ([0xe6, 0x9f, 0x00], 1.0);
const ROBOT: ([u8; 3], f32) = ([0xd5, 0x1e, 0x00], 3.0);
/// In pixels, with the robot facing along x.
const ARROW: [[f64; 2]; 4] = [[10.0, 0.0], [-6.0, 6.0], [-6.0, -6.0], [10.0, 0.0]];

impl Mapping<'_> {
    /// Its longer side has this many pixels.
    pub fn picture(&self, map: &Occupancy, side: u32) -> Option<Pixmap> {
        let grid = map.seen.grid();
        let (bounds, pixel) = (grid.bounds(), grid.bounds().size().max_element() / f64::from(side));
        let [width, height] =
            (bounds.size() / pixel).round().to_array().map(|it| (it as u32).max(1));
        let top_left = bounds.min.with_y(bounds.max.y);
        let to_world = Vec2::new(pixel, -pixel);

        let mut pixmap = Pixmap::new(width, height)?;
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        let grey = |level: u8| [level, level, level, u8::MAX];
        for (index, colour) in (0..).zip(&mut *pixels) {
            let place = Vec2::new((index % width).into(), (index / width).into()) + 0.5;
            *colour = grey(match map.at(top_left + place * to_world) {
                Cell::Free => 255,
                Cell::Occupied => 20,
                _ => 215,
            });
        }
        // Where cells are smaller than pixels, the pass above misses some of the walls.
        for place in map.walls.centres_in(bounds).map(|wall| (wall - top_left) / to_world) {
            let (column, row) = ((place.x as u32).min(width - 1), (place.y as u32).min(height - 1));
            pixels[(row * width + column) as usize] = grey(20);
        }

        let mut draw = |legs: &mut dyn Iterator<Item = [Vec2; 2]>,
                        ([r, g, b], width): ([u8; 3], f32)| {
            let (mut lines, mut paint) = (PathBuilder::new(), Paint::default());
            for [from, to] in legs.map(|leg| leg.map(|end| ((end - top_left) / to_world).as_vec2()))
            {
                lines.move_to(from.x, from.y);
                lines.line_to(to.x, to.y);
            }
            paint.set_color_rgba8(r, g, b, u8::MAX);
            let stroke = Stroke { width, ..Stroke::default() };
            if let Some(path) = lines.finish() {
                pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
        };
        let poses = &self.slam.graph.poses;
        let closures = self.slam.loop_closures();
        draw(&mut closures.map(|edge| edge.ends.map(|end| poses[end].position)), LOOP_CLOSURE);
        let mut path = Vec::from_iter(self.poses().map(|(_, pose)| pose.position));
        path.dedup_by(|next, last| next.distance(*last) < 3.0 * pixel);
        draw(&mut polygon::legs(&path).map(|leg| [leg.a, leg.b]), PATH);
        let (_, robot) = self.poses().last()?;
        let arrow = ARROW.map(|corner| robot.point_to_world(Vec2::from(corner) * pixel));
        draw(&mut polygon::legs(&arrow).map(|leg| [leg.a, leg.b]), ROBOT);
        Some(pixmap)
    }
}
