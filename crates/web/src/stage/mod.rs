//! The arena on screen. Frames go from the worker straight to these canvases, past Yew.

mod gestures;
mod images;
mod pictures;
mod pointing;
mod surface;
mod svg;
mod theme;

pub use gestures::Gestures;
pub use pictures::Inset;
pub use pointing::{pointer_id, pointer_pixel, wheel_zoom};
pub use surface::Surface;
pub use svg::escaped;

use crate::protocol::{Frame, Opened, Plan, Underlay};
use botyard_core::Vec2;
use botyard_core::base::sort::inserted;
use botyard_core::world::sketch::Ink;
use botyard_workbench::editor::{Editor, Edits};
use botyard_workbench::paint::{Camera, Painter, Palette, Scene};
use gloo_render::{AnimationFrame, request_animation_frame};
use images::Images;
use pointing::Held;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use theme::Theme;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};
use yew::Callback;

/// Above this many robots on screen, writing their pixels is much faster than filling arcs.
const MOST_ARCS: usize = 2_000;

pub enum Event {
    Painted,
    Picked(Option<u32>),
    /// A robot has been dragged to this place.
    Carried(u32, [f64; 2]),
    /// A pointer has let go in the editor, with these changes.
    Drawn(Option<Edits>),
}

/// What a pointer can take hold of: nothing, a robot, or an item of the editor's.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Watching,
    Paused,
    Editing,
}

/// A handle: clones are the same stage.
#[derive(Clone)]
pub struct Stage(Rc<RefCell<State>>);

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct State {
    /// The floor plan's canvas, and the run's.
    surfaces: Option<[Surface; 2]>,
    scene: Scene,
    images: Images,
    camera: Camera,
    gestures: Gestures,
    hidden: BTreeSet<String>,
    selected: Option<u32>,
    /// Whom the camera follows while no robot is selected.
    leading_robot: u32,
    /// For each layer, whether it has had something in it since the scenario opened.
    used_layers: Vec<bool>,
    /// What the floor plan was last painted for: the camera, the density and the wall's colour.
    floor_painted: Option<(Camera, f64, String)>,
    pixels: Vec<u8>,
    repaint: Option<AnimationFrame>,
    mode: Mode,
    editor: Rc<Editor>,
    held: Option<Held>,
    film: Option<Surface>,
    listener: Callback<Event>,
}

impl Stage {
    pub fn new(listener: Callback<Event>) -> Self {
        Self(Rc::new(RefCell::new(State { listener, ..State::default() })))
    }

    /// Takes over two stacked canvases for the life of the page.
    pub fn attach(&self, floor: HtmlCanvasElement, run: HtmlCanvasElement) -> Option<()> {
        self.listen_to_pointers(&run);
        let stage = self.clone();
        let repaint = Closure::<dyn Fn()>::new(move || stage.change(|_| {})).into_js_value();
        ResizeObserver::new(repaint.unchecked_ref()).ok()?.observe(&run);
        let theme = web_sys::window()?.match_media("(prefers-color-scheme: dark)").ok()??;
        theme.add_event_listener_with_callback("change", repaint.unchecked_ref()).ok()?;
        // The listener lasts only as long as its query does.
        std::mem::forget(theme);

        let surfaces = [Surface::new(floor)?, Surface::new(run)?];
        self.change(|state| state.surfaces = Some(surfaces));
        Some(())
    }

    pub fn open(&self, opened: &Opened, plan: &Plan, underlay: Option<&Underlay>) {
        self.change(|state| {
            state.scene = plan.scene(opened);
            state.images = Images::new(plan, underlay);
            state.camera.set_arena(plan.size.into());
            (state.floor_painted, state.leading_robot) = (None, opened.leading_robot);
            state.used_layers = vec![false; opened.layers.len()];
            Rc::make_mut(&mut state.editor).open(opened.sheet.clone());
        });
    }

    pub fn show(&self, frame: &Frame) {
        self.change(|state| {
            frame.update(&mut state.scene);
            state.images.update(frame);
            for layer in state.scene.marked_layers().chain(frame.areas.iter().copied()) {
                state.used_layers.get_mut(layer).into_iter().for_each(|is_used| *is_used = true);
            }
        });
    }

    pub fn used_layers(&self) -> Vec<bool> {
        self.0.borrow().used_layers.clone()
    }

    pub fn is_following(&self) -> bool {
        self.0.borrow().camera.follows
    }

    pub fn select(&self, id: Option<u32>) {
        self.change(|state| state.selected = id);
    }

    /// Hides the layers of these names, and shows the rest.
    pub fn hide(&self, layers: BTreeSet<String>) {
        self.change(|state| (state.hidden, state.floor_painted) = (layers, None));
    }

    pub fn centre_on(&self, id: u32) {
        self.change(|state| {
            let robot = state.scene.robots().find(|robot| robot.id == id);
            robot.inspect(|robot| state.camera.look_at(robot.position, state.camera.scale()));
        });
    }

    pub fn move_camera(&self, movement: impl FnOnce(&mut Camera)) {
        self.change(|state| movement(&mut state.camera));
    }

    pub fn set_mode(&self, mode: Mode) {
        if self.0.borrow().mode != mode {
            self.change(|state| {
                state.camera.follows &= mode != Mode::Editing;
                (state.let_go(), state.mode = mode)
            });
        }
    }

    pub fn editor(&self) -> Rc<Editor> {
        self.0.borrow().editor.clone()
    }

    /// `change` is also given the place in the middle of the screen.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Editor, Vec2) -> T) -> T {
        self.change(|state| {
            let middle = state.place_at(state.camera.screen / 2.0);
            change(Rc::make_mut(&mut state.editor), middle)
        })
    }

    /// However many changes come between two screen refreshes, they cost one painting.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let (mut state, stage) = (self.0.borrow_mut(), self.clone());
        state.repaint.get_or_insert_with(|| {
            request_animation_frame(move |_| {
                stage.0.borrow_mut().paint();
                stage.emit(Event::Painted);
            })
        });
        change(&mut state)
    }

    /// The listener may call the stage back, so nothing is borrowed meanwhile.
    fn emit(&self, event: Event) {
        let listener = self.0.borrow().listener.clone();
        listener.emit(event);
    }
}

impl State {
    fn paint(&mut self) -> Option<()> {
        self.repaint = None;
        let [floor, run] = self.surfaces.as_ref()?;
        let size = [run.canvas.client_width(), run.canvas.client_height()];
        self.camera.screen = Vec2::from(size.map(f64::from)).max(Vec2::ONE);
        let followed = Some(self.selected.unwrap_or(self.leading_robot));
        let followed = followed.filter(|_| self.camera.follows && self.held.is_none());
        if let Some(robot) = followed.and_then(|id| self.scene.robots().find(|it| it.id == id)) {
            self.camera.follow(robot.position, robot.radius);
        }
        let (palette, density) = (Theme::of(&run.canvas)?, web_sys::window()?.device_pixel_ratio());

        let look = Some((self.camera, density, palette.colour("wall")));
        if self.floor_painted != look {
            floor.reset(self.camera.screen, density);
            Painter::new(floor, &self.camera, &palette).floor_plan(
                &self.scene,
                &self.hidden,
                &mut self.images.drawn_by(floor),
            );
            self.floor_painted = look;
        }
        run.reset(self.camera.screen, density);
        let painter = Painter::new(run, &self.camera, &palette);
        let is_crowded = painter.visible(&self.scene).nth(MOST_ARCS).is_some();
        if is_crowded {
            let size = [run.canvas.width(), run.canvas.height()].map(|side| side as usize);
            painter.robots_as_pixels(&self.scene, size, &mut self.pixels);
            run.replace_pixels(&self.pixels);
        }
        painter.layers(&self.scene, &self.hidden, &mut self.images.drawn_by(run));
        if !is_crowded {
            painter.robots(&self.scene);
        }
        if self.mode == Mode::Editing {
            painter.sheet(&self.editor, self.scene.corner);
        } else if let Some(Held::Robot(robot)) = &self.held {
            painter.selection(robot);
        } else if let Some(robot) =
            self.selected.and_then(|id| self.scene.robots().find(|it| it.id == id))
        {
            painter.selection(&robot);
        }
        painter.scale_bar();
        self.expose_film(&palette)
    }
}

/// The layers of fine detail.
pub fn hidden_at_first(opened: &Opened) -> BTreeSet<String> {
    let details = opened.layers.iter().filter(|(_, ink)| *ink == Ink::Detail);
    inserted(details.map(|(name, _)| name.clone()))
}
