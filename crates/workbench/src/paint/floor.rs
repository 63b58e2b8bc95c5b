//! Draws the room: its floor and what is marked on that, its furniture and its walls.

use super::lines::runs;
use super::painter::{Painter, Rasters, SHADOW};
use super::pen::wide;
use super::scene::{PICTURE, Scene};
use botyard_core::Vec2;
use botyard_core::world::geometry::polygon;
use std::collections::BTreeSet;

/// What a ring of the arena is drawn as. It travels as the ring's tag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Floor,
    Wall,
    Furniture,
    /// Too large to be either, such as a courtyard.
    Solid,
}

impl Material {
    const ALL: [Self; 4] = [Self::Floor, Self::Wall, Self::Furniture, Self::Solid];

    /// A scenario does not say what a solid is, so its shape decides.
    pub fn of(ring: &[Vec2]) -> Self {
        let area = -polygon::signed_area(ring);
        let perimeter: f64 = polygon::edges(ring).map(|edge| edge.length()).sum();
        let thickness = 2.0 * area / perimeter;
        match area {
            ..0.0 => Self::Floor,
            _ if thickness < 0.125 || thickness < 0.45 && perimeter > 30.0 * thickness => {
                Self::Wall
            }
            10.0.. => Self::Solid,
            _ => Self::Furniture,
        }
    }
}

impl Painter<'_> {
    pub fn floor_plan(&self, scene: &Scene, hidden: &BTreeSet<String>, rasters: &mut dyn Rasters) {
        let Self { pen, camera, palette, .. } = self;
        let (wall, thickness) = (palette.colour("wall"), (0.07 * camera.scale()).clamp(1.2, 5.0));
        let rings = runs(&scene.rings).map(|(tag, ring)| (Material::ALL[tag], ring));
        let (building, obstacles) = (
            rings.clone().take(scene.floor.first_obstacle),
            rings.skip(scene.floor.first_obstacle),
        );

        // The floor then covers the inner half, so that the wall takes none of its room.
        building.clone().for_each(|(_, ring)| pen.trace(camera, ring, true));
        pen.stroke(&wall, 2.6 * thickness);
        let floor = palette.colour(if scene.floor.is_marked { "paper" } else { "floor" });
        self.solids(building, &floor);
        self.tiles(scene, &wall);
        if scene.floor.is_marked {
            rasters.mat(camera);
            self.markings(scene);
        }
        self.solids(obstacles, &floor);
        if !hidden.contains(PICTURE) {
            pen.set_opacity(0.25);
            rasters.underlay(camera, &wall);
            pen.set_opacity(1.0);
        }
        runs(&scene.thin_walls).for_each(|(_, wall)| pen.trace(camera, wall, false));
        pen.stroke(&wall, thickness);
    }

    fn solids<'r>(&self, rings: impl Iterator<Item = (Material, &'r [[f32; 2]])>, floor: &str) {
        let Self { pen, camera, palette, .. } = self;
        let [wall, solid, furniture, edge] =
            ["wall", "solid", "furniture", "furniture-edge"].map(|name| palette.colour(name));
        for (material, ring) in rings {
            let (fill, outline, width) = match material {
                Material::Floor => (floor, &wall, 0.5),
                Material::Wall => (&*wall, &wall, 0.8),
                Material::Solid => (&*solid, &wall, 1.5),
                Material::Furniture => {
                    self.shadow(ring, SHADOW);
                    (&*furniture, &edge, 1.2)
                }
            };
            pen.trace(camera, ring, false);
            pen.fill(fill);
            pen.trace(camera, ring, true);
            pen.stroke(outline, width);
        }
    }

    fn tiles(&self, scene: &Scene, colour: &str) {
        /// In pixels. Smaller ones would only make the floor grey.
        const SMALLEST: f64 = 7.0;
        if scene.floor.tile * self.camera.scale() >= SMALLEST {
            for &[from, to] in scene.floor.joints.as_chunks().0 {
                self.pen
                    .segment(self.camera.to_screen(wide(from)), self.camera.to_screen(wide(to)));
            }
            self.pen.set_opacity(0.1);
            self.pen.stroke(colour, 1.0);
            self.pen.set_opacity(1.0);
        }
    }

    fn markings(&self, scene: &Scene) {
        let Self { pen, camera, .. } = self;
        for (points, colour, width) in &scene.floor.markings {
            pen.trace(camera, points, false);
            match width {
                Some(width) => pen.stroke(colour, (width * camera.scale()).max(1.0)),
                None => pen.fill(colour),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use botyard_core::world::geometry::Bounds;

    #[test]
    fn a_thin_solid_is_a_wall_and_a_stout_one_is_furniture() {
        let of = |width, depth| {
            let mut ring = Bounds { min: Vec2::ZERO, max: Vec2::new(width, depth) }.corners();
            ring.reverse();
            Material::of(&ring)
        };
        let (wall, furniture) = (Material::Wall, Material::Furniture);
        let sizes = [(0.12, 0.4), (0.3, 6.0), (0.45, 0.45), (0.9, 2.0), (5.0, 5.0)];
        let expected = [wall, wall, furniture, furniture, Material::Solid];
        assert_eq!(sizes.map(|(width, depth)| of(width, depth)), expected);
    }
}
