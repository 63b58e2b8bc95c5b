use super::{Call, DONE, Function, Outcome, Value, function};
use crate::api::behaviour::Indicators;
use crate::base::error::excerpt;
use crate::world::colour;

pub const INTRODUCTION: &str = "The Code tab shows those of a group's first robot, beside the \
     console. No other robot can sense them.";

pub const FUNCTIONS: &[Function] = &[
    function(
        "show_light(colour)",
        "text",
        "Sets its light to a colour, by name or as \"#rrggbb\". Black is off.",
        show_light,
    ),
    function(
        "show_pixels(levels)",
        "[number]",
        "Sets its display of 5 by 5 pixels, row by row from the top left, each from 0 to 1.",
        show_pixels,
    ),
    function("show_tone(hertz)", "number", "Sets the note of its speaker. 0 is silence.", |call| {
        indicators(call)?.tone = call.between(0, 0.0, 24_000.0)?.round() as u32;
        DONE
    }),
];

fn indicators<'a>(call: &'a mut Call) -> Outcome<&'a mut Indicators> {
    Ok(call.robot()?.state.indicators.get_or_insert_default())
}

fn show_light(call: &mut Call) -> Outcome {
    let name = call.arguments[0].to_text();
    call.charge(name.len() / 4)?;
    indicators(call)?.light = colour::parse(&name).ok_or_else(|| {
        format!(
            "\"{}\" is not a colour; give a name such as \"red\", or \"#rrggbb\"",
            excerpt(&name)
        )
    })?;
    DONE
}

fn show_pixels(call: &mut Call) -> Outcome {
    let levels = call.list_of(0, "numbers", Value::as_number)?;
    let levels: [f64; 25] = (levels.try_into())
        .map_err(|given: Vec<f64>| format!("the display has 25 pixels, and not {}", given.len()))?;
    indicators(call)?.pixels = levels.map(|level| (100.0 * level.clamp(0.0, 1.0)).round() as u8);
    DONE
}
