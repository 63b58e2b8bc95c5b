//! The stage's colours, which live in the style sheet with all the others.

use botyard_core::view::Ink;
use web_sys::{CssStyleDeclaration, Element};

pub struct Palette(CssStyleDeclaration);

impl Palette {
    pub fn of(element: &Element) -> Option<Self> {
        web_sys::window()?.get_computed_style(element).ok()?.map(Self)
    }

    /// The custom property `--name`.
    pub fn colour(&self, name: &str) -> String {
        self.0.get_property_value(&format!("--{name}")).unwrap_or_default()
    }

    /// For a property written as `#rrggbb`.
    pub fn rgba(&self, name: &str) -> [u8; 4] {
        let rgb = u32::from_str_radix(self.colour(name).trim().trim_start_matches('#'), 16);
        (rgb.unwrap_or_default() << 8 | 0xFF).to_be_bytes()
    }
}

/// The name of both an ink's custom property and its class.
pub fn ink_name(ink: Ink) -> String {
    format!("ink-{ink:?}").to_lowercase()
}

/// The name of both a robot colour's custom property and its class.
pub fn robot_colour_name(colour: u32) -> String {
    format!("robot-{colour}")
}
