//! How a behaviour shows its state and a task its score: plain shapes in named layers.
//!
//! The page and `--picture` draw whatever is here, so new layers need no change in either.

use crate::world::geometry::{Mask, Pose, Vec2};
use serde::{Deserialize, Serialize};

/// What a layer means. Each theme has a colour for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    /// Work that has been done.
    Progress,
    /// How often something has happened in each place: the stronger, the more.
    Heat,
    /// Work that was left undone.
    Missed,
    /// Where a robot cannot go.
    Barred,
    /// A place to get to.
    Goal,
    /// Something that lies on the floor.
    Thing,
    /// What a robot means to do.
    Plan,
    /// Where it is heading now.
    Target,
    /// What it senses.
    Sense,
    /// What it thinks is so.
    Belief,
    /// Figures for the curious, hidden at first.
    Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Layer {
    pub name: &'static str,
    pub ink: Ink,
}

/// In world coordinates.
#[derive(Clone, Debug)]
pub enum Shape<'a> {
    /// Joins its points in order.
    Line(Vec<Vec2>),
    /// A dotted outline round a faint fill.
    Outline(Vec<Vec2>),
    /// A firm outline round a faint fill.
    Zone(Vec<Vec2>),
    /// A filled ring.
    Solid(Vec<Vec2>),
    /// Likewise for a thing that stands on the floor, and so has an edge and a shadow.
    Object(Vec<Vec2>),
    /// A thick line, for a moving part of a robot.
    Limb(Vec<Vec2>),
    Dots(Vec<Vec2>),
    /// Dots small enough to come in thousands.
    Specks(Vec<Vec2>),
    /// Crosses, likewise.
    Crosses(Vec<Vec2>),
    /// Small open circles.
    Rings(Vec<Vec2>),
    /// Where to write the name of each of the arena's named things, in their order.
    Names(Vec<Vec2>),
    /// Squares of this side, each with its centre and a strength from 0 to 1.
    Squares(f64, Vec<(Vec2, f64)>),
    /// Outlined squares of this side, each with its centre and a whole number to write in it.
    Counts(f64, Vec<(Vec2, f64)>),
    /// Masks over one grid, each with an opacity. A cell takes that of the last mask that has it.
    Areas(Vec<(&'a Mask, f64)>),
}

impl Shape<'_> {
    /// Takes it from a frame into the world, unless it is made of masks.
    pub fn place(&mut self, frame: Pose) {
        let place = |point: &mut Vec2| *point = frame.point_to_world(*point);
        if let Self::Squares(_, cells) | Self::Counts(_, cells) = self {
            cells.iter_mut().for_each(|(centre, _)| place(centre));
        }
        self.points().into_iter().flatten().for_each(place);
    }

    fn points(&mut self) -> Option<&mut Vec<Vec2>> {
        match self {
            Self::Line(points) | Self::Limb(points) | Self::Names(points) => Some(points),
            Self::Outline(points) | Self::Zone(points) => Some(points),
            Self::Solid(points) | Self::Object(points) => Some(points),
            Self::Dots(points) | Self::Specks(points) => Some(points),
            Self::Crosses(points) | Self::Rings(points) => Some(points),
            Self::Squares(..) | Self::Counts(..) | Self::Areas(_) => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Line(points) | Self::Limb(points) => points.len() < 2,
            Self::Outline(points) | Self::Zone(points) | Self::Names(points) => points.is_empty(),
            Self::Solid(points) | Self::Object(points) => points.is_empty(),
            Self::Dots(points) | Self::Specks(points) => points.is_empty(),
            Self::Crosses(points) | Self::Rings(points) => points.is_empty(),
            Self::Squares(_, cells) | Self::Counts(_, cells) => cells.is_empty(),
            Self::Areas(masks) => masks.iter().all(|(mask, _)| mask.count() == 0),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mark<'a> {
    pub layer: Layer,
    /// The robot whose colour it takes, in place of the layer's.
    pub robot: Option<u32>,
    pub shape: Shape<'a>,
}

#[derive(Clone, Debug, Default)]
pub struct Sketch<'a> {
    pub marks: Vec<Mark<'a>>,
}

impl<'a> Sketch<'a> {
    pub fn add(&mut self, layer: Layer, shape: Shape<'a>) {
        self.marks.push(Mark { layer, robot: None, shape });
    }

    /// Adds a shape in a robot's own colour.
    pub fn add_for(&mut self, robot: u32, layer: Layer, shape: Shape<'a>) {
        self.marks.push(Mark { layer, robot: Some(robot), shape });
    }

    pub fn line(&mut self, layer: Layer, points: impl IntoIterator<Item = Vec2>) {
        self.add(layer, Shape::Line(points.into_iter().collect()));
    }

    pub fn dots(&mut self, layer: Layer, points: impl IntoIterator<Item = Vec2>) {
        self.add(layer, Shape::Dots(points.into_iter().collect()));
    }
}
