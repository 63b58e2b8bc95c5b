//! Draws what the `slam` sensor has made: its map, its graph and its loop closures.

use botyard_core::robot::sensors::Mappers;
use botyard_core::world::sketch::{Ink, Layer, Shape, Sketch};

const MAP: Layer = Layer { name: "SLAM map", ink: Ink::Belief };
const GRAPH: Layer = Layer { name: "pose graph", ink: Ink::Sense };
const CLOSURES: Layer = Layer { name: "loop closures", ink: Ink::Goal };
pub const LAYERS: [Layer; 3] = [MAP, GRAPH, CLOSURES];

/// Only the newest are drawn, so that a frame stays small.
const MOST_EDGES: usize = 2_000;

pub fn draw<'a>(Mappers { slam, map, .. }: &'a Mappers, sketch: &mut Sketch<'a>) {
    sketch.add(MAP, Shape::Areas(vec![(&map.seen, 0.1), (&map.walls, 0.9)]));
    sketch.add(GRAPH, Shape::Specks(slam.graph.poses.iter().map(|it| it.position).collect()));
    for edge in slam.graph.edges.iter().rev().take(MOST_EDGES) {
        let layer = if edge.closes_loop { CLOSURES } else { GRAPH };
        sketch.line(layer, edge.ends.map(|end| slam.graph.poses[end].position));
    }
}
