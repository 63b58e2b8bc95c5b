//! A* over the corners of free space.
//!
//! A shortest path is a taut string: it runs straight, and bends only round a corner that juts
//! out. So it runs along lines that graze a corner at each end, and leaves each corner into the
//! shadow that the corner casts. A corner's lines are found when a search first gets there, and
//! kept for later searches.

use super::OpenList;
use super::lattice::{Point, Step};
use super::mesh::{Mesh, Vertex};
use super::visibility::{Cone, Lookout};
use crate::base::paged::PagedArray;

/// Stands for the start, where a vertex's number would be.
const START: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// Of the best way here so far, and the vertex before this one on it.
    length: f64,
    from: u32,
    is_settled: bool,
}

const UNREACHED: Node = Node { length: f64::INFINITY, from: START, is_settled: false };

/// The points of a shortest path, ends included, unless it is longer than `limit` lattice units.
pub fn shortest(mesh: &Mesh, start: Point, goal: Point, limit: f64) -> Option<Vec<Point>> {
    let mut lookout = Lookout::new(mesh, start, goal);
    if lookout.sees_goal(limit) {
        return (Step::new(start, goal).length() <= limit).then(|| vec![start, goal]);
    }
    let mut first_bends = Vec::with_capacity(64);
    lookout.look(None, limit, |vertex| first_bends.push(vertex));
    first_bends.retain(|&vertex| can_bend_at(mesh, vertex, start));
    let mut nodes = PagedArray::new(mesh.points.len(), UNREACHED);

    let place = |vertex| if vertex == START { start } else { mesh.point(vertex) };
    let mut open = OpenList::new::<f64>([]);
    let (mut vertex, mut length, mut cone, mut onward) =
        (START, 0.0, None::<Cone>, &first_bends[..]);
    loop {
        for &next in onward {
            let (step, known) =
                (Step::new(place(vertex), mesh.point(next)), nodes.get(next as usize));
            if known.is_settled || cone.is_some_and(|cone| !cone.contains(step)) {
                continue;
            }
            let length = length + step.length();
            let estimate = length + Step::new(mesh.point(next), goal).length();
            if length < known.length && estimate <= limit {
                nodes.set(next as usize, Node { length, from: vertex, ..known });
                open.push(estimate, next);
            }
        }

        // A vertex is queued again for each shorter way to it, and only the first out counts.
        let mut queued = std::iter::from_fn(|| Some(open.pop::<f64>()?.1));
        vertex = queued.find(|&vertex| !nodes.get(vertex as usize).is_settled)?;
        let node = nodes.get(vertex as usize);
        (length, cone) = (node.length, shadow(mesh, vertex, place(node.from)));
        if cone.is_none_or(|cone| cone.contains(Step::new(place(vertex), goal))) {
            lookout.move_to(place(vertex));
            if lookout.sees_goal(limit) {
                // Its estimate is then a true length, and no other in the queue is less.
                let back = |&it: &u32| (it != START).then(|| nodes.get(it as usize).from);
                let bends = std::iter::successors(Some(vertex), back).map(place);
                let mut path = Vec::from_iter([goal].into_iter().chain(bends));
                path.reverse();
                return Some(path);
            }
        }
        nodes.set(vertex as usize, Node { is_settled: true, ..node });
        onward =
            mesh.tangents[vertex as usize].get_or_init(|| tangents(mesh, vertex, &mut lookout));
    }
}

/// The vertices that a taut path can go straight on to from this one.
fn tangents(mesh: &Mesh, vertex: u32, lookout: &mut Lookout) -> Box<[u32]> {
    let (here, mut found) = (mesh.point(vertex), Vec::with_capacity(32));
    // A path that comes along one of its walls has the widest shadow on that side.
    let cones = match mesh.vertices[vertex as usize] {
        Vertex::Jut { before, after } => {
            &[before, after].map(|from| shadow(mesh, vertex, from))[..]
        }
        _ => &[None],
    };
    lookout.move_to(here);
    for &cone in cones {
        lookout.look(cone, f64::INFINITY, |other| found.push(other));
    }
    found.retain(|&other| other != vertex && can_bend_at(mesh, other, here));
    found.sort_unstable();
    found.dedup();
    found.into()
}

/// Whether a taut path that comes from there can go on round this vertex.
fn can_bend_at(mesh: &Mesh, vertex: u32, from: Point) -> bool {
    match mesh.vertices[vertex as usize] {
        Vertex::Nook => false,
        Vertex::Jut { .. } => shadow(mesh, vertex, from).is_some(),
        Vertex::Pinch => true,
    }
}

/// The directions in which a taut path can leave a corner that juts: from straight on, round to the
/// wall. There is no such cone if it arrives head-on.
fn shadow(mesh: &Mesh, vertex: u32, from: Point) -> Option<Cone> {
    let Vertex::Jut { before, after } = mesh.vertices[vertex as usize] else {
        return None;
    };
    let corner = mesh.point(vertex);
    let (arriving, back, forth) =
        (Step::new(from, corner), Step::new(corner, before), Step::new(corner, after));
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
