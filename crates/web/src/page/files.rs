//! The files that the user last gave, kept so that a map can be finished or read another way.

use crate::protocol::Import;
use botyard_core::view::{Control, Field, IMAGE_RESOLUTION, IMAGE_THRESHOLD};
use web_sys::{File, FileList};

pub const RESOLUTION: &str = "map.resolution";
pub const THRESHOLD: &str = "map.threshold";

#[derive(Default)]
pub struct Files {
    /// The first is the one to open.
    files: Vec<File>,
    /// Whether that is a YAML whose image has not come yet.
    pub wants_image: bool,
    resolution: Option<f64>,
    threshold: Option<u8>,
}

pub fn listed(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

fn ends_in(file: &File, endings: &[&str]) -> bool {
    let name = file.name().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

fn is_yaml(file: &File) -> bool {
    ends_in(file, &[".yaml", ".yml"])
}

impl Files {
    /// Takes new files. A YAML and its image may come one after the other, in either order.
    pub fn receive(&mut self, mut given: Vec<File>) -> Result<(), String> {
        let yamls = given.iter().filter(|file| is_yaml(file)).count();
        if yamls > 1 || (yamls == 0 && given.len() > 1) {
            return Err(
                "that is several maps or scenarios; give one file, or one YAML with its image"
                    .into(),
            );
        }
        let is_image = ends_in(&given[0], &[".png", ".pgm", ".pnm", ".ppm", ".pbm"]);
        if (yamls == 1 && self.bare_map().is_some()) || (yamls == 0 && is_image && self.wants_image)
        {
            given.extend(self.files.first().cloned());
        }
        given.sort_by_key(|file| !is_yaml(file));
        *self = Self { files: given, ..Self::default() };
        Ok(())
    }

    /// Whether the files make a new scenario, and not a new arena for the present one.
    pub fn is_scenario(&self) -> bool {
        self.files.first().is_some_and(|file| ends_in(file, &[".json"]))
    }

    pub fn name(&self) -> String {
        self.files.first().map(File::name).unwrap_or_default()
    }

    pub fn import(&self, base: &str) -> Import {
        Import {
            files: self.files.iter().collect(),
            base: base.to_owned(),
            resolution: self.resolution,
            threshold: self.threshold,
        }
    }

    /// Sets [`RESOLUTION`] or [`THRESHOLD`].
    pub fn set(&mut self, path: &str, text: &str) -> Result<(), String> {
        let refusal = |name, range| format!("{name} is \"{text}\"; it must be {range}");
        if path == RESOLUTION {
            self.resolution =
                Some(text.trim().parse().map_err(|_| refusal("resolution", "a number"))?);
        } else {
            let range = "a whole number from 0 to 255";
            self.threshold = Some(text.trim().parse().map_err(|_| refusal("threshold", range))?);
        }
        Ok(())
    }

    /// The form for what a map without a YAML does not say about itself.
    pub fn fields(&self) -> Vec<Field> {
        let Some(file) = self.bare_map() else {
            return Vec::new();
        };
        let field = |path: &str, label: &str, help: &str, value: String, unit: &str| Field {
            path: path.into(),
            label: label.into(),
            help: help.into(),
            value,
            control: Control::Number { unit: unit.into() },
        };
        let is_image = !ends_in(file, &[".map"]);
        let resolution = self.resolution.unwrap_or(if is_image { IMAGE_RESOLUTION } else { 1.0 });
        let mut fields = vec![field(
            RESOLUTION,
            "Resolution",
            "The side of one cell.",
            resolution.to_string(),
            "m",
        )];
        if is_image {
            let threshold = self.threshold.unwrap_or(IMAGE_THRESHOLD).to_string();
            fields.push(field(
                THRESHOLD,
                "Threshold",
                "Grey above this is floor, from 0 to 255.",
                threshold,
                "",
            ));
        }
        fields
    }

    fn bare_map(&self) -> Option<&File> {
        self.files.first().filter(|file| !is_yaml(file) && !self.is_scenario())
    }
}
