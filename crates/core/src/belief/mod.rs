//! Monte Carlo localisation: where a robot is, from its wheels, its rays and the map.

mod filter;
pub mod scan;
mod wall_field;

pub use filter::{Estimate, Filter, Ground};
pub use scan::Beam;
