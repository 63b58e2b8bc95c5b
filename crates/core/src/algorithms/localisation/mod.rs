//! Monte Carlo localisation: where a robot is, from its wheels, its rays and the map.

mod end_points;
mod particle_filter;
pub mod scan;
mod wall_field;

pub use particle_filter::{Estimate, FloorModel, MOST_BEAMS, ParticleFilter};
pub use scan::Beam;
