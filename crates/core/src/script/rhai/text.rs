//! A script's values in words.

use super::store::{GridHandle, ParticlesHandle};
use crate::error::excerpt;
use crate::geometry::{Pose, Vec2};
use rhai::Dynamic;

/// Text is cut off at about this many bytes.
pub const LONGEST: usize = 2_000;

pub fn of(value: &Dynamic) -> String {
    let mut text = String::new();
    write(value, &mut text, &|number| number.to_string());
    text
}

/// Short enough for a line of the inspector.
pub fn brief(value: &Dynamic) -> String {
    let mut text = String::new();
    write(value, &mut text, &|number| ((number * 1e3).round() / 1e3).to_string());
    excerpt(text)
}

/// What kind of value it is, as the manual calls it.
pub fn kind(value: &Dynamic) -> &'static str {
    let kinds = [
        (value.is_unit(), "nothing, ()"),
        (value.is_int() || value.is_float(), "a number"),
        (value.is_bool(), "true or false"),
        (value.is_string() || value.is_char(), "text"),
        (value.is_array(), "a list"),
        (value.is_map(), "a map"),
        (value.is::<Vec2>(), "a point"),
        (value.is::<Pose>(), "a pose"),
        (value.is::<GridHandle>(), "a grid"),
        (value.is::<ParticlesHandle>(), "particles"),
    ];
    kinds.into_iter().find_map(|(is_it, kind)| is_it.then_some(kind)).unwrap_or("a range")
}

fn write(value: &Dynamic, text: &mut String, figure: &dyn Fn(f64) -> String) {
    // Adding zero turns -0 into 0.
    let numbers =
        |all: &[f64]| all.iter().map(|it| figure(it + 0.0)).collect::<Vec<_>>().join(", ");
    let mut list = |open, items: &mut dyn Iterator<Item = (String, &Dynamic)>, close| {
        text.push_str(open);
        for (index, (label, item)) in items.enumerate() {
            if text.len() > LONGEST {
                text.push('…');
                break;
            }
            text.push_str(if index == 0 { "" } else { ", " });
            text.push_str(&label);
            write(item, text, figure);
        }
        text.push_str(close);
    };
    if let Ok(items) = value.as_array_ref() {
        list("[", &mut items.iter().map(|item| (String::new(), item)), "]");
    } else if let Ok(fields) = value.as_map_ref() {
        list("#{", &mut fields.iter().map(|(name, item)| (format!("{name}: "), item)), "}");
    } else if let Ok(number) = value.as_float() {
        text.push_str(&numbers(&[number]));
    } else if let Some(point) = value.read_lock::<Vec2>() {
        text.push_str(&format!("({})", numbers(&point.to_array())));
    } else if let Some(pose) = value.read_lock::<Pose>() {
        let parts = [pose.position.x, pose.position.y, pose.heading()];
        text.push_str(&format!("({})", numbers(&parts)));
    } else if value.is_unit() {
        text.push_str("()");
    } else if value.is_variant() {
        text.push_str(kind(value));
    } else {
        text.push_str(&value.to_string());
    }
}
