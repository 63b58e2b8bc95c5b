//! Zones, markings, landmarks and objects, as a scenario states them.

use super::arena::{chain, ring};
use super::bodies;
use super::format::ArenaSpec;
use super::resolve::check_coordinates;
use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::limits;
use crate::base::parameter::{Parameter, number};
use crate::base::sort::inserted;
use crate::world::colour;
use crate::world::footprint::Footprint;
use crate::world::geometry::{Pose, Vec2, polygon};
use crate::world::scenery::Prop;
use crate::world::surface::{Marking, Surface};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// In place of a zone, it lets the seed put a thing on any floor that the robots can get to.
pub const ANYWHERE: &str = "anywhere";

pub const MASS: Parameter = Parameter {
    name: "mass",
    summary: "With the friction, it decides how hard the object is to push.",
    kind: number(0.1, "kg", 0.001, 10_000.0),
};
pub const FRICTION: Parameter = Parameter {
    name: "friction",
    summary: "Its coefficient of friction with the floor.",
    kind: number(0.5, "", 0.0, 2.0),
};
const RADIUS: Parameter = Parameter {
    name: "radius",
    summary: "",
    kind: number(0.05, "m", limits::SMALLEST_BODY / 2.0, 100.0),
};
const WIDTH: Parameter =
    Parameter { name: "width", summary: "", kind: number(0.02, "m", 0.001, 10.0) };
const BEND_RADIUS: Parameter =
    Parameter { name: "bend_radius", summary: "", kind: number(0.0, "m", 0.0, 1000.0) };

/// A tape or a patch of colour on the floor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MarkingSpec {
    /// A tape needs one only if a goal is about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The middle of a tape, as a chain of [x, y]. One that ends where it begins is a loop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<[f64; 2]>>,
    /// A polygon, in place of a line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<Vec<[f64; 2]>>,
    /// A tape's, in metres. Left out, it is 0.02.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    /// A tape's corners are rounded to this radius. Left out, they are sharp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bend_radius: Option<f64>,
    /// As "#rrggbb", or by a name such as "red".
    #[serde(default = "black")]
    pub colour: String,
}

/// A rigid body that lies on the floor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ObjectSpec {
    /// A polygon in the object's own frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Vec<[f64; 2]>>,
    /// That of a round one, in place of a shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    /// Its [x, y, heading] at the start, unless the seed places it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 3]>,
    /// In kilograms. Left out, it is 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// Its coefficient of friction with the floor. Left out, it is 0.5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    /// Whether it is an obstacle, which never moves and is on the map.
    #[serde(default)]
    pub fixed: bool,
}

fn black() -> String {
    colour::hex([0; 3])
}

/// A name also stands in paths, such as `arena.objects.crate.mass`.
pub fn check_name(path: &str, name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    let is_allowed = (1..=32).contains(&name.chars().count())
        && name.chars().all(is_plain)
        && name.trim() == name
        && ![ANYWHERE, "null"].contains(&name);
    let complaint = || {
        let name = excerpt(name);
        format!(
            "cannot have \"{name}\"; a name has 1 to 32 letters, digits, spaces, - or _, and is not \"{ANYWHERE}\""
        )
    };
    if is_allowed { Ok(()) } else { Err(Error::at(path, complaint())) }
}

/// The stem, with a number after it if it is among those that are taken.
pub fn spare_name<'a>(stem: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut names =
        [stem.to_owned()].into_iter().chain((2..).map(|count| format!("{stem} {count}")));
    names.find(|name| !taken.clone().any(|it| it.eq_ignore_ascii_case(name))).unwrap_or_default()
}

/// The one of `known` that is meant, whatever its case.
pub fn find_name<'a>(
    path: &str,
    name: &str,
    kind: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<String> {
    let found = known.clone().find(|it| it.eq_ignore_ascii_case(name.trim()));
    found.map(str::to_owned).ok_or_else(|| {
        let remedy = match known.clone().next() {
            Some(_) => suggest(name, known),
            None => "add one of that name to the arena".to_owned(),
        };
        Error::at(path, format!("names \"{}\", which is not {kind}; {remedy}", excerpt(name)))
    })
}

/// Checks them, and fills in their defaults.
pub fn resolve(arena: &mut ArenaSpec) -> Result<()> {
    check_names(arena)?;
    for (name, outline) in &arena.zones {
        ring(&format!("arena.zones.{name}"), outline)?;
    }
    for (name, place) in &arena.landmarks {
        check_coordinates(&format!("arena.landmarks.{name}"), place)?;
    }
    for (index, marking) in arena.markings.iter_mut().enumerate() {
        marking.resolve(&format!("arena.markings[{index}]"))?;
    }
    arena.mat.as_ref().map(|mat| mat.decode()).transpose()?;
    resolve_shuffle(arena)?;
    for (name, object) in &mut arena.objects {
        object.resolve(&format!("arena.objects.{name}"), arena.shuffle.contains_key(name))?;
    }
    Ok(())
}

fn check_names(arena: &ArenaSpec) -> Result<()> {
    let of_markings = arena.markings.iter().map(|marking| marking.name.as_ref());
    let lists: [(&str, Vec<Option<&String>>); 4] = [
        ("arena.zones", arena.zones.keys().map(Some).collect()),
        ("arena.landmarks", arena.landmarks.keys().map(Some).collect()),
        ("arena.objects", arena.objects.keys().map(Some).collect()),
        ("arena.markings", of_markings.collect()),
    ];
    let mut seen = BTreeSet::new();
    for (path, names) in lists {
        if names.len() > limits::SCENERY {
            let (count, most) = (names.len(), limits::SCENERY);
            return Err(Error::at(path, format!("has {count} entries; give at most {most}")));
        }
        for name in names.into_iter().flatten() {
            check_name(path, name)?;
            if !seen.insert(name.to_ascii_lowercase()) {
                let complaint =
                    format!("has \"{name}\", and so has something else; rename one of them");
                return Err(Error::at(path, complaint));
            }
        }
    }
    Ok(())
}

fn resolve_shuffle(arena: &mut ArenaSpec) -> Result<()> {
    let zones = arena.zones.keys().map(String::as_str);
    let things = arena.zones.keys().chain(arena.landmarks.keys()).chain(arena.objects.keys());
    let entry = |(thing, area): (&String, &String)| {
        let kinds = "a zone, a landmark or an object";
        let thing = find_name("arena.shuffle", thing, kinds, things.clone().map(String::as_str))?;
        let path = format!("arena.shuffle.{thing}");
        Ok((thing, find_name(&path, area, "a zone", zones.clone().chain([ANYWHERE]))?))
    };
    arena.shuffle = inserted(arena.shuffle.iter().map(entry).collect::<Result<Vec<_>>>()?);
    match arena.shuffle.iter().find(|(_, area)| arena.shuffle.contains_key(*area)) {
        Some((thing, area)) => Err(Error::at(
            format!("arena.shuffle.{thing}"),
            format!("is \"{area}\", which the seed moves too; choose a zone that stays"),
        )),
        None => Ok(()),
    }
}

fn checked(parameter: Parameter, path: &str, given: Option<f64>) -> Result<Option<f64>> {
    let value = given.map_or_else(|| parameter.default_value(), Into::into);
    Ok(parameter.check(&format!("{path}.{}", parameter.name), &value)?.as_f64())
}

impl MarkingSpec {
    fn resolve(&mut self, path: &str) -> Result<()> {
        self.colour = colour::parse(&self.colour).map(colour::hex).ok_or_else(|| {
            let (given, names) = (excerpt(&self.colour), colour::NAMED.map(|it| it.0).join(", "));
            Error::at(
                format!("{path}.colour"),
                format!("is \"{given}\"; write #rrggbb, or one of {names}"),
            )
        })?;
        if self.line.is_some() {
            self.width = checked(WIDTH, path, self.width)?;
            self.bend_radius = checked(BEND_RADIUS, path, self.bend_radius)?;
        }
        self.build(path).map(drop)
    }

    fn build(&self, path: &str) -> Result<Marking> {
        let points = match (&self.line, &self.patch, self.width.or(self.bend_radius)) {
            (Some(line), None, _) => polygon::rounded(
                &chain(&format!("{path}.line"), line)?,
                self.bend_radius.unwrap_or_default(),
            ),
            (None, Some(patch), None) => ring(&format!("{path}.patch"), patch)?,
            _ => {
                return Err(Error::at(path, "must have either a line, with its width, or a patch"));
            }
        };
        if points.len() < 2 {
            return Err(Error::at(path, "has no length; give two or more different points"));
        }
        let colour = colour::parse(&self.colour).unwrap_or_default();
        Ok(Marking { name: self.name.clone(), points, width: self.width, colour })
    }
}

impl ObjectSpec {
    fn resolve(&mut self, path: &str, is_shuffled: bool) -> Result<()> {
        if self.at.is_none() && !is_shuffled {
            let complaint = "is missing; give [x, y, heading], or name the object in arena.shuffle";
            return Err(Error::at(format!("{path}.at"), complaint));
        }
        check_coordinates(&format!("{path}.at"), self.at.as_slice().as_flattened())?;
        self.mass = checked(MASS, path, self.mass)?;
        self.friction = checked(FRICTION, path, self.friction)?;
        self.footprint(path).map(drop)
    }

    fn footprint(&self, path: &str) -> Result<Footprint> {
        match (&self.shape, self.radius) {
            (Some(corners), None) => bodies::footprint(&format!("{path}.shape"), corners),
            (None, Some(radius)) => {
                checked(RADIUS, path, Some(radius)).map(|_| Footprint::disc(radius))
            }
            _ => Err(Error::at(path, "must have either a shape or a radius")),
        }
    }

    /// Where it is stated to be.
    pub(super) fn prop(&self, name: &str) -> Result<Prop> {
        let [x, y, heading] = self.at.unwrap_or_default();
        let footprint = self.footprint(&format!("arena.objects.{name}"))?;
        Ok(Prop {
            name: name.to_owned(),
            solid: footprint.at(Pose::new(Vec2::new(x, y), heading)),
            mass: self.mass.unwrap_or_default(),
            friction: self.friction.unwrap_or_default(),
        })
    }
}

impl ArenaSpec {
    /// Whether the walls themselves depend on the seed.
    pub fn shuffles_obstacles(&self) -> bool {
        self.objects.iter().any(|(name, object)| object.fixed && self.shuffle.contains_key(name))
    }

    /// This name, with a number after it if something has it already.
    pub fn spare_name(&self, stem: &str) -> String {
        let markings = self.markings.iter().filter_map(|marking| marking.name.as_ref());
        let names = self.zones.keys().chain(self.landmarks.keys()).chain(self.objects.keys());
        spare_name(stem, names.chain(markings).map(String::as_str))
    }

    pub(super) fn surface(&self) -> Result<Surface> {
        let markings = self.markings.iter().map(|marking| marking.build("arena.markings"));
        let mat = self.mat.as_ref().map(|mat| mat.decode()).transpose()?;
        Ok(Surface::new(mat, markings.collect::<Result<_>>()?))
    }

    /// The corners of its zones and markings.
    pub(super) fn scenery_points(&self) -> usize {
        let of_markings = self.markings.iter().flat_map(|it| it.line.iter().chain(&it.patch));
        self.zones.values().chain(of_markings).map(Vec::len).sum()
    }
}
