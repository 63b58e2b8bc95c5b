//! The colours of the page's light theme. A test holds them to its style sheet.

use botyard_workbench::paint::Palette;

pub const LIGHT: &[(&str, &str)] = &[
    ("backdrop", "#eef0f3"),
    ("text", "#1b222c"),
    ("muted", "#566171"),
    ("paper", "#ffffff"),
    ("tyre", "#232a35"),
    ("panel", "#ffffff"),
    ("floor", "#fbf8f2"),
    ("solid", "#c9ced6"),
    ("wall", "#46505f"),
    ("furniture", "#e0c9a6"),
    ("furniture-edge", "#a98b61"),
    ("crate", "#d9a05b"),
    ("crate-edge", "#6b4420"),
    ("case", "#f6f7f9"),
    ("lens", "#8fe0ff"),
    ("robot-0", "#0b62a4"),
    ("robot-1", "#d55e00"),
    ("robot-2", "#00845f"),
    ("robot-3", "#b0508a"),
    ("robot-4", "#9a7400"),
    ("robot-5", "#5b4bc4"),
    ("ink-belief", "#7a4fd0"),
    ("ink-progress", "#2b93d6"),
    ("ink-heat", "#2b93d6"),
    ("ink-missed", "#d81b60"),
    ("ink-barred", "#b58900"),
    ("ink-goal", "#00845f"),
    ("ink-thing", "#6b4420"),
    ("ink-plan", "#9ba4b2"),
    ("ink-target", "#d55e00"),
    ("ink-sense", "#c98500"),
];

pub struct Light;

impl Palette for Light {
    fn colour(&self, name: &str) -> String {
        LIGHT.iter().find(|entry| entry.0 == name).map_or("", |entry| entry.1).to_owned()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn they_are_the_pages() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../static/theme.css");
        let sheet = std::fs::read_to_string(path).unwrap();
        let (light, _) = sheet.split_once("@media").unwrap();
        for (name, colour) in super::LIGHT {
            assert!(light.contains(&format!("--{name}: {colour};")), "{name}");
        }
    }
}
