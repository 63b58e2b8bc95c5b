//! Every function that a script can call.

mod collections;
mod drawing;
mod grids;
mod map;
mod maths;
mod motion;
mod particles;
mod points;
mod radio;
mod senses;

pub use drawing::Drawing;

use super::call::Function;
use crate::script::Chapter;
use rhai::Dynamic;
use std::f64::consts::{PI, TAU};

/// Each with its title and its introduction.
const CHAPTERS: &[(&str, &str, &[Function])] = &[
    ("Moving", motion::INTRODUCTION, motion::FUNCTIONS),
    ("The robot and its senses", senses::INTRODUCTION, senses::FUNCTIONS),
    ("The map, and other knowledge", map::INTRODUCTION, map::FUNCTIONS),
    ("Grids", grids::INTRODUCTION, grids::FUNCTIONS),
    ("Particles", particles::INTRODUCTION, particles::FUNCTIONS),
    ("Radio", radio::INTRODUCTION, radio::FUNCTIONS),
    ("Printing and drawing", drawing::INTRODUCTION, drawing::FUNCTIONS),
    ("Points and poses", points::INTRODUCTION, points::FUNCTIONS),
    ("Numbers and chance", maths::INTRODUCTION, maths::FUNCTIONS),
    ("Lists and maps", collections::INTRODUCTION, collections::FUNCTIONS),
];

pub fn functions() -> impl Iterator<Item = &'static Function> {
    CHAPTERS.iter().flat_map(|&(_, _, functions)| functions)
}

pub fn constants() -> impl Iterator<Item = (&'static str, Dynamic)> {
    [("PI", PI.into()), ("TAU", TAU.into())].into_iter()
}

pub fn manual() -> Vec<Chapter> {
    let chapter = |&(title, introduction, functions): &(&str, &str, &[Function])| Chapter {
        title: title.into(),
        introduction: introduction.into(),
        functions: functions.iter().map(|it| (it.usage.into(), it.summary.into())).collect(),
    };
    CHAPTERS.iter().map(chapter).collect()
}
