//! The panels round the stage.

mod address;
mod app;
mod connection;
mod download;
mod files;
mod loader;
mod panels;
mod player;
mod robots;
mod trainer;

pub fn start() {
    yew::Renderer::<app::App>::new().render();
}

fn window() -> web_sys::Window {
    wasm_bindgen::UnwrapThrowExt::expect_throw(web_sys::window(), "the page runs in a window")
}

/// Short enough to read out to a class.
fn new_seed() -> u64 {
    (js_sys::Math::random() * 1e6) as u64
}
