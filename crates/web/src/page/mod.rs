//! The panels round the stage.

mod address;
mod app;
mod connection;
mod files;
mod loader;
mod panels;
mod player;

pub fn start() {
    yew::Renderer::<app::App>::new().render();
}

fn window() -> web_sys::Window {
    wasm_bindgen::UnwrapThrowExt::expect_throw(web_sys::window(), "the page runs in a window")
}
