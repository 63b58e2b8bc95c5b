//! The keys that work while the arena has focus. Help lists them from the same table.

use crate::page::player::Control;
use crate::stage::Camera;
use botyard_core::view::Vec2;
use yew::KeyboardEvent;

const ZOOM_STEP: f64 = 1.4;
/// In pixels, so that it is scaled by the zoom.
const PAN_STEP: f64 = 60.0;

#[derive(Clone, Copy)]
pub enum Action {
    Control(Control),
    Camera(fn(&mut Camera)),
}

pub struct Shortcut {
    pub summary: &'static str,
    /// As the help shows them.
    pub keys: &'static [(&'static str, Action)],
}

pub fn zoom_in(camera: &mut Camera) {
    camera.zoom(ZOOM_STEP, camera.screen / 2.0);
}

pub fn zoom_out(camera: &mut Camera) {
    camera.zoom(1.0 / ZOOM_STEP, camera.screen / 2.0);
}

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { summary: "Play or pause", keys: &[("Space", Action::Control(Control::TogglePlay))] },
    Shortcut { summary: "Take one tick", keys: &[("n", Action::Control(Control::Step))] },
    Shortcut { summary: "Back to the start", keys: &[("0", Action::Control(Control::Reset))] },
    Shortcut {
        summary: "Select the previous or next robot",
        keys: &[
            ("[", Action::Control(Control::SelectNext(-1))),
            ("]", Action::Control(Control::SelectNext(1))),
        ],
    },
    Shortcut {
        summary: "Select none",
        keys: &[("Escape", Action::Control(Control::Select(None)))],
    },
    Shortcut {
        summary: "Zoom in or out",
        keys: &[("x", Action::Camera(zoom_in)), ("z", Action::Camera(zoom_out))],
    },
    Shortcut { summary: "Fit the arena", keys: &[("f", Action::Camera(Camera::fit))] },
    Shortcut {
        summary: "Pan",
        keys: &[
            ("Shift ←", Action::Camera(|camera| camera.pan(Vec2::X * PAN_STEP))),
            ("Shift →", Action::Camera(|camera| camera.pan(Vec2::NEG_X * PAN_STEP))),
            ("Shift ↑", Action::Camera(|camera| camera.pan(Vec2::Y * PAN_STEP))),
            ("Shift ↓", Action::Camera(|camera| camera.pan(Vec2::NEG_Y * PAN_STEP))),
        ],
    },
];

pub fn action(event: &KeyboardEvent) -> Option<Action> {
    // Many layouts type [ and ] with AltGr, which Windows reports as Ctrl and Alt together.
    if event.meta_key() || (event.ctrl_key() && !event.alt_key()) {
        return None;
    }
    let key = event.key();
    let arrow = match key.as_str() {
        "ArrowLeft" => Some("←"),
        "ArrowRight" => Some("→"),
        "ArrowUp" => Some("↑"),
        "ArrowDown" => Some("↓"),
        _ => None,
    };
    let name = match arrow {
        Some(arrow) if event.shift_key() => format!("Shift {arrow}"),
        Some(arrow) => arrow.to_owned(),
        None => key.replace(' ', "Space"),
    };
    let mut keys = SHORTCUTS.iter().flat_map(|shortcut| shortcut.keys);
    keys.find(|(key, _)| *key == name).map(|&(_, action)| action)
}
