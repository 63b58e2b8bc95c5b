//! The steps of planning, as the user is told of them. Each has about its share of the time.

use crate::base::progress::Stage;

pub const TRACING: Stage = Stage { doing: "tracing the walls", span: 0.0..0.08 };
pub const DIVIDING: Stage = Stage { doing: "finding the rooms", span: 0.08..0.2 };
pub const JOINING: Stage = Stage { doing: "laying the lanes", span: 0.2..0.4 };
pub const LINKING: Stage = Stage { doing: "measuring between lanes", span: 0.4..0.47 };
pub const MEASURING: Stage = Stage { doing: LINKING.doing, span: 0.47..0.57 };
pub const ORDERING: Stage = Stage { doing: "ordering the lanes", span: 0.57..0.78 };
pub const ROUTING: Stage = Stage { doing: "joining the lanes", span: 0.78..0.85 };
pub const TRIMMING: Stage = Stage { doing: "cutting corners", span: 0.85..1.0 };
