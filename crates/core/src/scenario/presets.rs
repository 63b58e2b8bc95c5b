//! The scenarios that ship with Botyard.

pub struct Preset {
    pub name: &'static str,
    pub json: &'static str,
}

macro_rules! preset {
    ($name:literal) => {
        Preset { name: $name, json: include_str!(concat!("../../presets/", $name, ".json")) }
    };
}

/// The first is the page's first screen.
pub const PRESETS: &[Preset] = &[
    preset!("hide-and-seek"),
    preset!("localise"),
    preset!("coverage"),
    preset!("ball-hunt"),
    preset!("convoy"),
    preset!("swarm-door"),
    preset!("swarm-crossing"),
    preset!("wander"),
    preset!("root"),
    preset!("create3"),
    preset!("powered-up"),
    preset!("toio"),
    preset!("nxt"),
    preset!("roomba"),
];
