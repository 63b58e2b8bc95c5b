//! What can be seen from a point in a mesh, by triangular expansion.
//!
//! Look through each edge of the triangle that you stand in. The next triangle's far vertex
//! splits that view in two, and so on until every view ends at the boundary. The cost is in step
//! with what is seen, not with the size of the map.

use super::lattice::{Point, Step};
use super::mesh::{Mesh, Triangle};

/// The directions from `right` anticlockwise to `left`, both included. Less than half a turn.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    pub right: Step,
    pub left: Step,
}

impl Cone {
    /// Just wide enough to look along one direction.
    pub fn along(direction: Step) -> Self {
        Self { right: direction.nudged(-1), left: direction.nudged(1) }
    }

    pub fn contains(&self, direction: Step) -> bool {
        self.right.cross(direction) >= 0 && direction.cross(self.left) >= 0
    }

    /// What lies in both cones, unless that has no width.
    fn overlap(self, other: Self) -> Option<Self> {
        let side = |mine: Step, theirs: Step| {
            (other.contains(mine).then_some(mine)).or(self.contains(theirs).then_some(theirs))
        };
        let (right, left) = (side(self.right, other.right)?, side(self.left, other.left)?);
        (right.cross(left) > 0).then_some(Self { right, left })
    }
}

/// A view into a triangle through one of its edges, which it is no wider than.
struct View {
    triangle: u32,
    /// The vertex at the edge's right end.
    right: u32,
    cone: Cone,
}

/// Looks for a mesh's vertices, and for one other point.
pub struct Lookout<'a> {
    mesh: &'a Mesh,
    eye: Point,
    eye_triangles: Vec<usize>,
    goal: Point,
    goal_triangles: Vec<usize>,
    views: Vec<View>,
}

impl<'a> Lookout<'a> {
    pub fn new(mesh: &'a Mesh, eye: Point, goal: Point) -> Self {
        let [eye_triangles, goal_triangles] = [eye, goal].map(|it| mesh.triangles_at(it).collect());
        Self { mesh, eye, eye_triangles, goal, goal_triangles, views: Vec::with_capacity(32) }
    }

    pub fn move_to(&mut self, eye: Point) {
        if eye != self.eye {
            self.eye = eye;
            self.eye_triangles.clear();
            self.eye_triangles.extend(self.mesh.triangles_at(eye));
        }
    }

    /// Whether the goal is in sight. This glance is far quicker than a look all round.
    pub fn sees_goal(&mut self, reach: f64) -> bool {
        self.look(Some(Cone::along(Step::new(self.eye, self.goal))), reach, |_| {})
    }

    /// Reports the vertices that the eye sees within `reach`, in the cone or all round if there is
    /// none, and returns whether it sees the goal. A vertex may be reported twice. Some things that are
    /// farther, or that are in the eye's own triangles, count as seen too.
    pub fn look(&mut self, cone: Option<Cone>, reach: f64, mut report: impl FnMut(u32)) -> bool {
        let (mesh, eye, mut sees_goal) = (self.mesh, self.eye, false);
        for index in 0..self.eye_triangles.len() {
            let own = self.eye_triangles[index];
            sees_goal |= self.goal_triangles.contains(&own);
            let own = &mesh.triangles[own];
            for slot in 0..3 {
                report(own.vertices[slot]);
                let [right, left] = own.edge(slot).map(|end| Step::new(eye, mesh.point(end)));
                let window = Some(Cone { right, left }).filter(|_| right.cross(left) > 0);
                let seen = window.and_then(|it| cone.map_or(Some(it), |cone| cone.overlap(it)));
                seen.into_iter().for_each(|seen| self.look_through(own, slot, seen));
            }
        }

        while let Some(View { triangle, right, cone }) = self.views.pop() {
            let entered = &mesh.triangles[triangle as usize];
            // Anticlockwise, its vertices are the right end, the far one and the left end.
            let right = usize::from(entered.vertices[1] == right)
                + 2 * usize::from(entered.vertices[2] == right);
            let (far, left) = ((right + 1) % 3, (right + 2) % 3);
            let place = |slot: usize| mesh.point(entered.vertices[slot]);
            if reach.is_finite() && is_beyond(eye, [place(right), place(left)], reach) {
                continue;
            }
            let holds_goal = self.goal_triangles.contains(&(triangle as usize));
            sees_goal |= holds_goal && cone.contains(Step::new(eye, self.goal));

            let split = Step::new(eye, place(far));
            let (to_right, to_left) = (cone.right.cross(split), split.cross(cone.left));
            if to_right >= 0 && to_left >= 0 {
                report(entered.vertices[far]);
            }
            if to_right > 0 {
                let part = if to_left > 0 { Cone { left: split, ..cone } } else { cone };
                self.look_through(entered, left, part);
            }
            if to_left > 0 {
                let part = if to_right > 0 { Cone { right: split, ..cone } } else { cone };
                self.look_through(entered, right, part);
            }
        }
        sees_goal
    }

    /// Through the edge that faces vertex `slot`, unless that is a wall.
    #[inline]
    fn look_through(&mut self, from: &Triangle, slot: usize, cone: Cone) {
        if let Some(triangle) = from.neighbours[slot] {
            self.views.push(View { triangle, right: from.edge(slot)[0], cone });
        }
    }
}

/// Whether the line through an edge passes farther than `reach` from the eye.
fn is_beyond(eye: Point, [right, left]: [Point; 2], reach: f64) -> bool {
    let twice_area = Step::new(eye, right).cross(Step::new(eye, left));
    twice_area as f64 > reach * Step::new(right, left).length()
}
