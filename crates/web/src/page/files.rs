//! The files that the user last gave, kept so that a map can be finished or read another way.

use crate::protocol::Import;
use botyard_core::view::{Control, Field, Tracing};
use web_sys::{File, FileList};

pub const RESOLUTION: &str = "map.resolution";

#[derive(Default)]
pub struct Files {
    /// The first is the one to open.
    files: Vec<File>,
    /// Whether that is a YAML whose image has not come yet.
    pub wants_image: bool,
    /// Of a Moving AI map.
    pub resolution: Option<f64>,
    /// How the user has chosen to read a bare picture.
    pub tracing: Option<Tracing>,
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
        let is_image =
            ends_in(&given[0], &[".png", ".pgm", ".pnm", ".ppm", ".pbm", ".jpg", ".jpeg"]);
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

    pub fn import(&self, base: &str, wants_preview: bool) -> Import {
        Import {
            files: self.files.iter().collect(),
            base: base.to_owned(),
            resolution: self.resolution,
            tracing: self.tracing,
            wants_preview,
        }
    }

    /// The form for what a Moving AI map does not say about itself.
    pub fn fields(&self) -> Vec<Field> {
        let field = |_| Field {
            path: RESOLUTION.into(),
            label: "Resolution".into(),
            help: "The side of one cell.".into(),
            value: self.resolution.unwrap_or(1.0).to_string(),
            control: Control::Number { unit: "m".into() },
        };
        self.bare_map().filter(|file| ends_in(file, &[".map"])).map(field).into_iter().collect()
    }

    fn bare_map(&self) -> Option<&File> {
        self.files.first().filter(|file| !is_yaml(file) && !self.is_scenario())
    }
}
