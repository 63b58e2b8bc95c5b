//! All that there is to draw, but for images. Coordinates are single precision and measured from the
//! arena's lower-left corner, so that they stay exact on a map that is far from its origin.

use super::lines::{Style, runs};
use super::pen::wide;
use super::sprite::Part;
use crate::view::FEW_ROBOTS;
use botyard_core::Vec2;
use botyard_core::robot::{Build, Chassis, Drive};
use botyard_core::world::geometry::Bounds;
use botyard_core::world::sketch::Ink;
use serde::{Deserialize, Serialize};

pub const TRAILS: &str = "trails";
pub const PICTURE: &str = "picture";
pub const ROOM_NAMES: &str = "room names";

#[derive(Default)]
pub struct Scene {
    /// Where the drawing's origin is, in the scenario's own frame.
    pub corner: Vec2,
    pub groups: Vec<GroupLook>,
    pub layers: Vec<(String, Ink)>,
    /// Each room's name, and where to write it.
    pub rooms: Vec<(String, Vec2)>,
    pub floor: FloorLook,
    // These four are runs of points, as `pack` makes them.
    pub rings: Vec<f32>,
    pub thin_walls: Vec<f32>,
    pub trails: Vec<f32>,
    pub marks: Vec<f32>,
    /// See [`super::pack::robots`].
    pub robots: Vec<f32>,
}

/// What lies on the floor and never moves.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FloorLook {
    /// Whether it has a mat or markings, whose colours are true ones.
    pub is_marked: bool,
    /// Each is its points, its colour, and its width if it is a tape.
    pub markings: Vec<(Vec<[f32; 2]>, String, Option<f64>)>,
    /// What is written at each point of a `Names` shape.
    pub names: Vec<String>,
    /// The rings from this one on stand on the floor, and those before it make the building.
    pub first_obstacle: usize,
    /// The side of a tile, and the two ends of each line between tiles.
    pub tile: f64,
    pub joints: Vec<[f32; 2]>,
}

/// Polygons in a robot's own frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyLook {
    pub outline: Vec<[f64; 2]>,
    pub wheels: Vec<[[f64; 2]; 4]>,
}

impl BodyLook {
    pub fn new(chassis: &Chassis, build: &Build) -> Self {
        let (bounds, half) = (build.footprint.bounds(), Vec2::new(0.24, 0.08) * chassis.radius);
        let axles =
            [Some(0.0), (chassis.drive == Drive::Car).then_some(bounds.max.x - 1.3 * half.x)];
        let wheel = |x: f64, side: f64| {
            let centre = Vec2::new(x, side * build.track);
            Bounds { min: centre - half, max: centre + half }.corners().map(Into::into)
        };
        let wheels = axles.into_iter().flatten().flat_map(|x| [wheel(x, 0.5), wheel(x, -0.5)]);
        Self {
            outline: build.footprint.outline().into_iter().map(Into::into).collect(),
            wheels: wheels.filter(|_| chassis.drive != Drive::Holonomic).collect(),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupLook {
    pub name: String,
    pub ids: std::ops::Range<u32>,
    pub radius: f64,
    pub letter: Option<char>,
    /// The first colour that its robots wear, if they all wear the same.
    pub colour: Option<u32>,
    pub sprite: Vec<Part>,
}

#[derive(Clone, Copy)]
pub struct Robot {
    pub id: u32,
    pub position: Vec2,
    pub facing: Vec2,
    pub radius: f64,
    /// Its place among the scene's.
    pub group: usize,
    pub colour: usize,
    pub in_play: bool,
    pub is_one_of_few: bool,
}

impl Scene {
    pub fn robots(&self) -> impl Iterator<Item = Robot> {
        let robots = self.robots.as_chunks().0;
        self.groups.iter().enumerate().flat_map(move |(group, look)| {
            look.ids.clone().filter_map(move |id| {
                let &[x, y, cos, sin, colour, in_play] = robots.get(id as usize)?;
                Some(Robot {
                    id,
                    position: wide([x, y]),
                    facing: wide([cos, sin]),
                    radius: look.radius,
                    group,
                    colour: colour as usize,
                    in_play: in_play > 0.0,
                    is_one_of_few: robots.len() <= FEW_ROBOTS,
                })
            })
        })
    }

    /// The layer of each mark that has something in it.
    pub fn marked_layers(&self) -> impl Iterator<Item = usize> {
        let marks = runs(&self.marks).filter(|(_, points)| !points.is_empty());
        marks.map(|(tag, _)| Style::from_tag(tag).layer)
    }
}
