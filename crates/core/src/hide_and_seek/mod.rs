//! Hide and seek, after MapTool (Harvey Mudd College): a hider is found when a seeker's camera sees it.

pub mod belief;
pub mod corner;
pub mod evade;
pub mod evolved;
pub mod pkr2mcl;
pub mod rmcl;
pub mod still;
pub mod task;

mod board;
mod navigator;
mod sightlines;

use crate::behaviour::Purpose;
use crate::robot::Role;

const SEEKING: Purpose = Some((task::DECLARATION.name, Role::Seeker));
const HIDING: Purpose = Some((task::DECLARATION.name, Role::Hider));
