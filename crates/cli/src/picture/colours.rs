//! The colours of the page's light theme, as 0xRRGGBBAA.

use botyard_core::view::{COLOURS, Ink};

pub const BACKDROP: u32 = 0xEEF0F3FF;
pub const FLOOR: u32 = 0xFFFFFFFF;
pub const SOLID: u32 = 0xC9CED6FF;
pub const WALL: u32 = 0x2B3340FF;
pub const TEXT: u32 = 0x11161DFF;
pub const ROBOTS: [u32; COLOURS as usize] =
    [0x0B62A4FF, 0xD55E00FF, 0x00845FFF, 0xB0508AFF, 0x9A7400FF, 0x5B4BC4FF];

pub fn of_ink(ink: Ink) -> u32 {
    match ink {
        Ink::Progress | Ink::Heat => 0x2B93D6FF,
        Ink::Missed => 0xD81B60FF,
        Ink::Barred => 0xB58900FF,
        Ink::Goal => 0x00845FFF,
        Ink::Thing => 0x6B4420FF,
        Ink::Belief => 0x7A4FD0FF,
        Ink::Plan | Ink::Detail => 0x9BA4B2FF,
        Ink::Target => 0xD55E00FF,
        Ink::Sense => 0xD99000FF,
    }
}

pub fn faded(rgba: u32, opacity: f64) -> u32 {
    rgba & !0xFF | (255.0 * opacity) as u32
}
