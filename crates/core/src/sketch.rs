//! How a behaviour shows its mind and a task its score: plain shapes in named layers.
//!
//! The page and `--picture` draw whatever is here, so new layers need no change in either.

use crate::geometry::{Mask, Vec2};
use serde::{Deserialize, Serialize};

/// What a layer means. Each theme has a colour for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    /// Work that has been done.
    Progress,
    /// What a robot means to do.
    Plan,
    /// Where it is heading now.
    Target,
    /// What it senses.
    Sense,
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
    Dots(Vec<Vec2>),
    Area(&'a Mask),
}

#[derive(Clone, Debug, Default)]
pub struct Sketch<'a> {
    pub shapes: Vec<(Layer, Shape<'a>)>,
}

impl<'a> Sketch<'a> {
    pub fn line(&mut self, layer: Layer, points: impl IntoIterator<Item = Vec2>) {
        self.shapes.push((layer, Shape::Line(points.into_iter().collect())));
    }

    pub fn dots(&mut self, layer: Layer, points: impl IntoIterator<Item = Vec2>) {
        self.shapes.push((layer, Shape::Dots(points.into_iter().collect())));
    }

    pub fn area(&mut self, layer: Layer, mask: &'a Mask) {
        self.shapes.push((layer, Shape::Area(mask)));
    }
}
