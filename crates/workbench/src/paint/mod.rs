//! The one painter, for the page's canvas, an SVG file and a PNG alike.
//!
//! [`pack`] turns a run into a [`Scene`] of plain numbers, which can be handed from a worker to the
//! page. A [`Painter`] draws that through a [`Pen`].

mod camera;
mod floor;
mod lines;
mod marks;
pub mod pack;
mod painter;
mod pen;
mod robots;
mod scene;
mod sheet;
mod sprite;

pub use camera::Camera;
pub use painter::{Painter, Palette, Rasters, ink_name, robot_colour_name};
pub use pen::Pen;
pub use robots::rgba;
pub use scene::{BodyLook, FloorLook, GroupLook, PICTURE, ROOM_NAMES, Robot, Scene, TRAILS};
pub use sheet::REACH;
