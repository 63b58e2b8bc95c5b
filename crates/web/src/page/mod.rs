//! The panels round the stage.

mod address;
mod app;
mod connection;
mod download;
mod files;
mod film;
mod folder;
mod lessons;
mod library;
mod loader;
mod maps;
mod panels;
mod player;
mod pool;
mod robots;
mod storage;
mod study;
mod trainer;
mod undo_stack;

use wasm_bindgen::UnwrapThrowExt;

pub fn start() {
    yew::Renderer::<app::App>::new().render();
}

fn window() -> web_sys::Window {
    web_sys::window().expect_throw("the page runs in a window")
}

fn random() -> u64 {
    getrandom::u64().expect_throw("every browser has a random generator")
}

/// Short enough to read out to a class.
fn new_seed() -> u64 {
    random() % 1_000_000
}

/// A number as people type it.
fn parse_number(text: &str) -> Result<f64, String> {
    let number =
        text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("\"{text}\" is not a number"))
}

fn prefers_reduced_motion() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|query| query.matches())
}
