//! A* over the corners of free space.
//!
//! A shortest path is a taut string: it runs straight, and bends only round a corner that juts
//! out. So from each corner the search looks only into the shadow that the corner casts.

use super::OpenList;
use super::lattice::{Point, Step};
use super::mesh::{Mesh, Vertex};
use super::visibility::{Cone, Lookout, Sighting};
use std::collections::BTreeMap;

/// Nodes are vertex numbers, and these two.
const START: u32 = u32::MAX;
const GOAL: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
struct Arrival {
    length: f64,
    from: u32,
}

/// The points of a shortest path, ends included, unless it is longer than `limit` lattice units.
pub fn shortest(mesh: &Mesh, start: Point, goal: Point, limit: f64) -> Option<Vec<Point>> {
    let place = |node| match node {
        START => start,
        GOAL => goal,
        vertex => mesh.point(vertex),
    };
    let estimate = |node, length: f64| length + Step::new(place(node), goal).length();
    let mut lookout = Lookout::new(mesh, goal);
    let mut best = BTreeMap::new();
    best.insert(START, Arrival { length: 0.0, from: START });
    let mut open = OpenList::new([(estimate(START, 0.0), START)]);

    while let Some((queued, node)) = open.pop::<f64>() {
        let Arrival { length, from } = best[&node];
        if node == GOAL {
            let back = |&node: &u32| (node != START).then(|| best[&node].from);
            let mut path: Vec<Point> = std::iter::successors(Some(GOAL), back).map(place).collect();
            path.reverse();
            return Some(path);
        }
        if queued != estimate(node, length) {
            continue;
        }
        let here = place(node);
        let cone = match mesh.vertices.get(node as usize) {
            Some(&Vertex::Jut { before, after }) if place(from) != here => {
                match shadow(Step::new(place(from), here), before, here, after) {
                    None => continue,
                    cone => cone,
                }
            }
            _ => None,
        };
        lookout.look(here, cone, |sighting| {
            let next = match sighting {
                Sighting::Goal => GOAL,
                Sighting::Vertex(v) if matches!(mesh.vertices[v as usize], Vertex::Nook) => return,
                Sighting::Vertex(vertex) => vertex,
            };
            let length = length + Step::new(here, place(next)).length();
            let total = estimate(next, length);
            if total <= limit && best.get(&next).is_none_or(|known| length < known.length) {
                best.insert(next, Arrival { length, from: node });
                open.push(total, next);
            }
        });
    }
    None
}

/// The directions in which a taut path can leave a corner: from straight on, round to the wall.
/// There are none if it arrives head-on.
fn shadow(arriving: Step, before: Point, corner: Point, after: Point) -> Option<Cone> {
    let (back, forth) = (Step::new(corner, before), Step::new(corner, after));
    let (side_back, side_forth) = (arriving.cross(back), arriving.cross(forth));
    if side_back == 0 && side_forth == 0 {
        // Along a straight wall, which only goes on.
        Some(Cone { right: arriving, left: arriving })
    } else if side_back <= 0 && side_forth <= 0 {
        Some(Cone { right: forth, left: arriving })
    } else if side_back >= 0 && side_forth >= 0 {
        Some(Cone { right: arriving, left: back })
    } else {
        None
    }
}
