//! One connected region of free space, cut into triangles.

use super::lattice::{Lattice, Point, Step};
use super::offset::Shape;
use crate::world::geometry::{Buckets, Segment, Vec2, polygon};
use i_triangle::int::unchecked::IntUncheckedTriangulatable;
use std::sync::OnceLock;

#[derive(Debug)]
pub struct Triangle {
    /// Vertex numbers, anticlockwise.
    pub vertices: [u32; 3],
    /// The triangle across the edge that faces each vertex, unless that edge is the boundary.
    pub neighbours: [Option<u32>; 3],
}

impl Triangle {
    /// The ends of the edge that faces vertex `slot`, anticlockwise.
    pub fn edge(&self, slot: usize) -> [u32; 2] {
        [self.vertices[(slot + 1) % 3], self.vertices[(slot + 2) % 3]]
    }
}

/// What a shortest path can do at a vertex.
#[derive(Clone, Copy, Debug)]
pub enum Vertex {
    /// A nook. Only a path's ends can be here.
    Nook,
    /// The boundary juts into free space, so a path may bend round it. The boundary runs from
    /// `before` to `after`, with free space on its left.
    Jut { before: Point, after: Point },
    /// Two stretches of boundary meet, so a path may bend either way.
    Pinch,
}

#[derive(Debug)]
pub struct Mesh {
    pub lattice: Lattice,
    pub points: Vec<Point>,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
    /// The area of each triangle and all before it.
    pub running_area: Vec<f64>,
    /// For each vertex, the others that a path can go on to. Searches fill these in.
    pub tangents: Vec<OnceLock<Box<[u32]>>>,
    index: Buckets,
}

impl Mesh {
    pub fn new(shape: &Shape, lattice: Lattice) -> Self {
        let delaunay = shape.uncheck_triangulate().into_delaunay();
        let count = delaunay.triangles.len();
        let triangles: Vec<Triangle> = (delaunay.triangles.iter())
            .map(|triangle| Triangle {
                vertices: triangle.vertices.map(|vertex| vertex.index as u32),
                neighbours: triangle.neighbors.map(|n| (n < count).then_some(n as u32)),
            })
            .collect();
        let points = delaunay.points;
        let corners: Vec<[Vec2; 3]> = (triangles.iter())
            .map(|triangle| triangle.vertices.map(|v| lattice.world(points[v as usize])))
            .collect();
        let add_area = |total: &mut f64, corners: &[Vec2; 3]| {
            *total += polygon::signed_area(corners);
            Some(*total)
        };
        Self {
            running_area: corners.iter().scan(0.0, add_area).collect(),
            lattice,
            vertices: classify(&points, &triangles),
            tangents: vec![OnceLock::new(); points.len()],
            index: Buckets::new(&corners),
            points,
            triangles,
        }
    }

    pub fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    pub fn corners(&self, triangle: &Triangle) -> [Vec2; 3] {
        triangle.vertices.map(|v| self.lattice.world(self.point(v)))
    }

    /// Every triangle that has the point inside it or on its edge.
    pub fn triangles_at(&self, point: Point) -> impl Iterator<Item = usize> {
        let candidates = self.index.near(self.lattice.world(point), 0.0);
        candidates.filter(move |&triangle| self.holds(&self.triangles[triangle], point))
    }

    /// The nearest point of the mesh, if there is one within `reach`.
    pub fn nearest(&self, point: Vec2, reach: f64) -> Option<Point> {
        let snapped = self.lattice.snap(point);
        if self.triangles_at(snapped).next().is_some() {
            return Some(snapped);
        }
        let (triangle, edge_point) = (self.index.near(point, reach))
            .flat_map(|index| {
                let triangle = &self.triangles[index];
                let [a, b, c] = self.corners(triangle);
                [(a, b), (b, c), (c, a)]
                    .map(|(from, to)| (triangle, Segment::new(from, to).nearest_point(point)))
            })
            .filter(|(_, on_edge)| on_edge.distance(point) <= reach)
            .min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))?;
        Some(self.point_inside(triangle, edge_point))
    }

    /// A point on an edge may round to the outside, so this steps inward until it does not.
    fn point_inside(&self, triangle: &Triangle, on_edge: Vec2) -> Point {
        let middle = self.corners(triangle).into_iter().sum::<Vec2>() / 3.0;
        (0..30)
            .map(|doublings| f64::from(1 << doublings) * self.lattice.unit)
            .map(|distance| self.lattice.snap(on_edge.move_towards(middle, distance)))
            .find(|&point| self.holds(triangle, point))
            .unwrap_or(self.point(triangle.vertices[0]))
    }

    fn holds(&self, triangle: &Triangle, point: Point) -> bool {
        (0..3).all(|slot| {
            let [a, b] = triangle.edge(slot).map(|vertex| self.point(vertex));
            Step::new(a, b).cross(Step::new(a, point)) >= 0
        })
    }
}

fn classify(points: &[Point], triangles: &[Triangle]) -> Vec<Vertex> {
    let mut before = points.to_vec();
    let mut after = points.to_vec();
    let mut departures = vec![0u32; points.len()];
    for triangle in triangles {
        for slot in (0..3).filter(|&slot| triangle.neighbours[slot].is_none()) {
            let [from, to] = triangle.edge(slot).map(|vertex| vertex as usize);
            after[from] = points[to];
            before[to] = points[from];
            departures[from] += 1;
        }
    }
    let kind = |vertex: usize| {
        let (before, here, after) = (before[vertex], points[vertex], after[vertex]);
        if departures[vertex] != 1 {
            Vertex::Pinch
        } else if Step::new(before, here).cross(Step::new(here, after)) > 0 {
            Vertex::Nook
        } else {
            Vertex::Jut { before, after }
        }
    };
    (0..points.len()).map(kind).collect()
}
