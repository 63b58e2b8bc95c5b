//! Shows the arena's zones, landmarks and objects.

use super::View;
use botyard_core::world::geometry::{Bounds, Vec2, polygon};
use botyard_core::world::scenery::Zone;
use botyard_core::world::sketch::{Ink, Layer, Shape, Sketch};

const ZONES: Layer = Layer { name: "zones", ink: Ink::Goal };
const AREAS: Layer = Layer { name: "where the seed puts things", ink: Ink::Detail };
const LANDMARKS: Layer = Layer { name: "landmarks", ink: Ink::Target };
const OBJECTS: Layer = Layer { name: "objects", ink: Ink::Thing };
const NAMES: Layer = Layer { name: "names", ink: Ink::Plan };

impl<'a> View<'a> {
    /// The name of each zone, landmark and object, and the place just under where it is written.
    pub fn names(self) -> Vec<(&'a str, Vec2)> {
        let top = |outline: &[Vec2]| {
            let bounds = Bounds::around(outline.iter().copied());
            bounds.centre().with_y(bounds.max.y)
        };
        let scenery = self.0.scenery();
        let tapes = || scenery.surface.markings.iter().filter(|it| it.width.is_some());
        let room = self.arena().bounds().size().max_element() / 25.0;
        let hides_no_tape = |place: &Vec2| {
            let mut legs = tapes().flat_map(|tape| polygon::legs(&tape.points));
            legs.all(|leg| leg.distance(*place) > room)
        };
        let zones = self.zones(false).map(|zone| {
            let (middle, bounds) =
                (top(&zone.outline), Bounds::around(zone.outline.iter().copied()));
            let places = [middle, bounds.max, middle.with_x(bounds.min.x)];
            (&*zone.name, places.into_iter().find(hides_no_tape).unwrap_or(middle))
        });
        let landmarks = scenery.landmarks.iter().map(|it| (&*it.name, it.position));
        let objects = scenery.objects.iter().zip(self.0.objects());
        let objects = objects.map(|(prop, solid)| (&*prop.name, top(&solid.outline())));
        zones.chain(landmarks).chain(objects).collect()
    }

    /// Only those that have something in them.
    pub(super) fn scenery_layers(self) -> Vec<Layer> {
        let mut sketch = Sketch::default();
        self.draw_scenery(&mut sketch);
        sketch
            .marks
            .into_iter()
            .filter(|mark| !mark.shape.is_empty())
            .map(|mark| mark.layer)
            .collect()
    }

    pub(super) fn draw_scenery(self, sketch: &mut Sketch) {
        self.zones(false).for_each(|zone| sketch.add(ZONES, Shape::Outline(zone.outline.clone())));
        self.zones(true).for_each(|zone| sketch.add(AREAS, Shape::Zone(zone.outline.clone())));
        let size = self.arena().bounds().size().max_element() / 90.0;
        for landmark in &self.0.scenery().landmarks {
            let diamond = polygon::circle(landmark.position, size).into_iter().step_by(8);
            sketch.add(LANDMARKS, Shape::Solid(diamond.collect()));
        }
        for object in self.0.objects() {
            sketch.add(OBJECTS, Shape::Object(object.outline()));
        }
        let places = Vec::from_iter(self.names().into_iter().map(|(_, place)| place));
        if !places.is_empty() {
            sketch.add(NAMES, Shape::Names(places));
        }
    }

    /// Either those that only say where the seed may put things, or all the others.
    fn zones(self, are_areas: bool) -> impl Iterator<Item = &'a Zone> {
        let document = self.0.scenario().document();
        self.0.scenery().zones.iter().filter(move |zone| {
            let is_an_area = document.arena.shuffle.values().any(|area| *area == zone.name)
                && !document.goals.iter().any(|goal| goal.is_about(&zone.name));
            is_an_area == are_areas
        })
    }
}
