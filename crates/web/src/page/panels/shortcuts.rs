//! The keys that work while the arena has focus. The Play tab and Help come from the same table.
//! A task declares more of its own.

use super::Command;
use crate::page::player::Control;
use botyard_core::Vec2;
use botyard_workbench::editor::Dimension;
use botyard_workbench::paint::Camera;
use botyard_workbench::view::{ControlEntry, Part, UserAction};
use std::f64::consts::PI;
use yew::KeyboardEvent;

const ZOOM_STEP: f64 = 1.4;
/// In pixels, so that it is scaled by the zoom.
const PAN_STEP: f64 = 60.0;
const SENSOR_STEP: f64 = PI / 12.0;

#[derive(Clone)]
pub enum Action {
    Control(Control),
    Camera(fn(&mut Camera)),
    Edit(Command),
}

pub struct Shortcut {
    /// As Help shows it.
    pub key: &'static str,
    pub label: &'static str,
    pub action: Action,
}

pub struct KeyGroup {
    pub title: &'static str,
    pub shortcuts: &'static [Shortcut],
}

const fn control(key: &'static str, label: &'static str, control: Control) -> Shortcut {
    Shortcut { key, label, action: Action::Control(control) }
}

const fn perform(key: &'static str, label: &'static str, action: UserAction) -> Shortcut {
    control(key, label, Control::Perform(action))
}

const fn camera(key: &'static str, label: &'static str, movement: fn(&mut Camera)) -> Shortcut {
    Shortcut { key, label, action: Action::Camera(movement) }
}

const fn edit(key: &'static str, label: &'static str, command: Command) -> Shortcut {
    Shortcut { key, label, action: Action::Edit(command) }
}

/// The step through the versions that a key asks for: -1 to undo, and 1 to redo.
pub fn undo(event: &KeyboardEvent) -> Option<isize> {
    let is_command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    match event.key().to_lowercase().as_str() {
        "z" if is_command => Some(if event.shift_key() { 1 } else { -1 }),
        "y" if is_command => Some(1),
        _ => None,
    }
}

pub fn zoom_in(camera: &mut Camera) {
    camera.zoom(ZOOM_STEP, camera.screen / 2.0);
}

pub fn zoom_out(camera: &mut Camera) {
    camera.zoom(1.0 / ZOOM_STEP, camera.screen / 2.0);
}

pub fn toggle_following(camera: &mut Camera) {
    if camera.follows { camera.fit() } else { camera.follows = true }
}

/// These act for as long as they are held.
const DRIVING: &[Shortcut] = &[
    perform("↑", "Drive forward", UserAction::Drive(1.0, 0.0)),
    perform("↓", "Drive back", UserAction::Drive(-1.0, 0.0)),
    perform("←", "Turn left", UserAction::Drive(0.0, 1.0)),
    perform("→", "Turn right", UserAction::Drive(0.0, -1.0)),
    perform("Enter", "Let go", UserAction::LetGo),
];

pub fn drive([speed, turn]: [f64; 2]) -> Action {
    Action::Control(Control::Perform(UserAction::Drive(speed, turn)))
}

/// While the editor shows, only these and those of time and view work.
pub const EDITING: KeyGroup = KeyGroup {
    title: "In the Edit tab",
    shortcuts: &[
        edit("[", "Previous item", Command::SelectNext(-1)),
        edit("]", "Next item", Command::SelectNext(1)),
        edit("Enter", "Add one", Command::Place),
        edit("Esc", "Drop the tool", Command::Tool(None)),
        edit("←", "Move left", Command::Nudge(Dimension::X, -1.0)),
        edit("→", "Move right", Command::Nudge(Dimension::X, 1.0)),
        edit("↑", "Move up", Command::Nudge(Dimension::Y, 1.0)),
        edit("↓", "Move down", Command::Nudge(Dimension::Y, -1.0)),
        edit("r", "Rotate left", Command::Nudge(Dimension::Angle, 1.0)),
        edit("R", "Rotate right", Command::Nudge(Dimension::Angle, -1.0)),
        edit("w", "Wider", Command::Nudge(Dimension::Width, 1.0)),
        edit("W", "Narrower", Command::Nudge(Dimension::Width, -1.0)),
        edit("h", "Taller", Command::Nudge(Dimension::Height, 1.0)),
        edit("H", "Shorter", Command::Nudge(Dimension::Height, -1.0)),
        edit("d", "Duplicate", Command::Duplicate),
        edit("Del", "Delete", Command::Delete),
    ],
};

pub const KEYS: &[KeyGroup] = &[
    KeyGroup { title: "Drive by hand", shortcuts: DRIVING },
    KeyGroup {
        title: "Robots",
        shortcuts: &[
            control("[", "Select previous", Control::SelectNext(-1)),
            control("]", "Select next", Control::SelectNext(1)),
            perform("R", "Respawn", UserAction::Respawn),
            perform("C", "New colour", UserAction::Recolour),
            perform("<", "Turn sensors left", UserAction::TurnSensors(SENSOR_STEP)),
            perform(">", "Turn sensors right", UserAction::TurnSensors(-SENSOR_STEP)),
            perform("c", "Show its camera", UserAction::Toggle(Part::Camera)),
            perform("a", "Show its sonars", UserAction::Toggle(Part::Sonars)),
            perform("W", "All wander a little", UserAction::Wander(1.0)),
            perform("E", "All wander far", UserAction::Wander(20.0)),
            perform("\\", "Centre on it", UserAction::Centre),
            control("Esc", "Select none", Control::Select(None)),
        ],
    },
    KeyGroup {
        title: "Localisation particles",
        shortcuts: &[
            perform("3", "Scatter a few", UserAction::Scatter(200)),
            perform("4", "Scatter many", UserAction::Scatter(2000)),
            perform("p", "Show them", UserAction::Toggle(Part::Particles)),
            perform("A", "Show their sonars", UserAction::Toggle(Part::ParticleSonars)),
            perform(".", "Update them", UserAction::Localise),
        ],
    },
    KeyGroup {
        title: "Time and view",
        shortcuts: &[
            control("Space", "Play or pause", Control::TogglePlay),
            control("n", "Take one tick", Control::Step),
            control("b", "Take one back", Control::StepBack),
            control("N", "To the next event", Control::SeekEvent(true)),
            control("B", "To the one before", Control::SeekEvent(false)),
            control("0", "Back to the start", Control::Reset),
            camera("f", "Fit the arena", Camera::fit),
            camera("F", "Follow a robot", toggle_following),
            camera("x", "Zoom closer", zoom_in),
            camera("z", "Zoom away", zoom_out),
            camera("Shift ←", "Pan left", |camera| camera.pan(Vec2::X * PAN_STEP)),
            camera("Shift →", "Pan right", |camera| camera.pan(Vec2::NEG_X * PAN_STEP)),
            camera("Shift ↑", "Pan up", |camera| camera.pan(Vec2::Y * PAN_STEP)),
            camera("Shift ↓", "Pan down", |camera| camera.pan(Vec2::NEG_Y * PAN_STEP)),
        ],
    },
];

impl Shortcut {
    /// The speed and turn, if it drives for as long as it is held.
    pub fn drive(&self) -> Option<(f64, f64)> {
        match self.action {
            Action::Control(Control::Perform(UserAction::Drive(speed, turn))) => {
                Some((speed, turn))
            }
            _ => None,
        }
    }
}

/// What a key does at once. The arrows are not among these.
pub fn action(event: &KeyboardEvent, of_task: &[ControlEntry], is_editing: bool) -> Option<Action> {
    // Many layouts type [ and ] with AltGr, which Windows reports as Ctrl and Alt together.
    if event.meta_key() || (event.ctrl_key() && !event.alt_key()) {
        return None;
    }
    let name = match key_name(event) {
        arrow if event.shift_key() && event.key().starts_with("Arrow") => format!("Shift {arrow}"),
        name => name,
    };
    if let Some(control) = of_task.iter().find(|it| it.key == name && !is_editing) {
        return Some(Action::Control(Control::OfTask(control.clone())));
    }
    let groups = if is_editing {
        Vec::from_iter([&EDITING].into_iter().chain(KEYS.last()))
    } else {
        KEYS.iter().collect()
    };
    let mut shortcuts = groups.into_iter().flat_map(|group| group.shortcuts);
    shortcuts
        .find(|shortcut| shortcut.key == name && shortcut.drive().is_none())
        .map(|shortcut| shortcut.action.clone())
}

fn key_name(event: &KeyboardEvent) -> String {
    let key = event.key();
    let name = match key.as_str() {
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "Escape" => "Esc",
        "Delete" | "Backspace" => "Del",
        " " => "Space",
        other => other,
    };
    name.to_owned()
}

/// The driving keys that are down. Two together drive an arc.
#[derive(Default)]
pub struct Arrows([bool; DRIVING.len()]);

impl Arrows {
    /// The new shares of speed and turn, if this event changes them.
    pub fn change(&mut self, event: &KeyboardEvent, is_down: bool) -> Option<[f64; 2]> {
        let name = key_name(event);
        let index = DRIVING
            .iter()
            .position(|shortcut| shortcut.key == name && shortcut.drive().is_some())?;
        // With Alt or Command, an arrow is the browser's Back or Forward.
        let is_held = is_down && !event.alt_key() && !event.meta_key();
        if std::mem::replace(&mut self.0[index], is_held) == is_held {
            return None;
        }
        let held = DRIVING
            .iter()
            .zip(self.0)
            .filter_map(|(shortcut, is_held)| shortcut.drive().filter(|_| is_held));
        Some(held.fold([0.0; 2], |sum, each| [sum[0] + each.0, sum[1] + each.1]))
    }

    pub fn any_held(&self) -> bool {
        self.0.contains(&true)
    }

    pub fn release(&mut self) -> Option<[f64; 2]> {
        std::mem::take(self).any_held().then_some([0.0; 2])
    }
}
