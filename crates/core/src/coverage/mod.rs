//! Floor coverage: a disc sweeps its own width, and tries to sweep all the floor that it can reach.

pub mod bounce;
pub mod lanes;
pub mod task;

use crate::behaviour::Purpose;
use crate::robot::Role;

const CLEANING: Purpose = Some((task::DECLARATION.name, Role::Plain));
