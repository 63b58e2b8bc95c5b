//! The arena on screen. Frames go from the worker straight to these canvases, past Yew.

mod camera;
mod gestures;
mod marks;
mod paint;
mod palette;
mod robots;
mod scene;
mod surface;

pub use camera::Camera;
pub use palette::{ink_name, robot_colour_name};
pub use scene::TRAILS;

use crate::protocol::{Frame, Opened, Plan};
use botyard_core::view::{COLOURS, Vec2};
use gestures::Gestures;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_render::{AnimationFrame, request_animation_frame};
use paint::Painter;
use palette::Palette;
use scene::Scene;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use surface::Surface;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, MouseEvent, PointerEvent, ResizeObserver, WheelEvent};
use yew::Callback;

/// A click this many pixels from a robot's rim still picks it.
const PICK_REACH: f64 = 14.0;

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
    camera: Camera,
    gestures: Gestures,
    hidden: BTreeSet<String>,
    selected: Option<u32>,
    /// What the floor plan was last painted for: the camera, the density and the wall's colour.
    floor_painted: Option<(Camera, f64, String)>,
    pixels: Vec<u8>,
    repaint: Option<AnimationFrame>,
    on_painted: Callback<()>,
    on_pick: Callback<Option<u32>>,
}

impl Stage {
    pub fn new(on_painted: Callback<()>, on_pick: Callback<Option<u32>>) -> Self {
        Self(Rc::new(RefCell::new(State { on_painted, on_pick, ..State::default() })))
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

    pub fn open(&self, opened: &Opened, plan: &Plan) {
        self.change(|state| {
            state.scene = Scene::new(opened, plan);
            state.camera.set_arena(plan.size.into());
            state.floor_painted = None;
        });
    }

    pub fn show(&self, frame: &Frame) {
        self.change(|state| state.scene.update(frame));
    }

    pub fn select(&self, id: Option<u32>) {
        self.change(|state| state.selected = id);
    }

    /// Hides the layers of these names, and shows the rest.
    pub fn hide(&self, layers: BTreeSet<String>) {
        self.change(|state| state.hidden = layers);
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

    /// However many changes come between two screen refreshes, they cost one painting.
    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.0.borrow_mut();
        change(&mut state);
        let stage = self.clone();
        state.repaint.get_or_insert_with(|| {
            request_animation_frame(move |_| {
                stage.0.borrow_mut().paint();
                let on_painted = stage.0.borrow().on_painted.clone();
                on_painted.emit(());
            })
        });
    }

    fn listen_to_pointers(&self, canvas: &HtmlCanvasElement) {
        let on = |name: &'static str, handle: fn(&Self, &HtmlCanvasElement, &MouseEvent)| {
            let (stage, target) = (self.clone(), canvas.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(canvas, name, options, move |event| {
                handle(&stage, &target, event.unchecked_ref());
            })
            .forget();
        };
        on("pointerdown", |stage, canvas, event| {
            if event.button() == 0 {
                let _ = canvas.set_pointer_capture(pointer(event));
                stage.0.borrow_mut().gestures.down(pointer(event), pixel(event));
            }
        });
        on("pointermove", |stage, _, event| {
            if event.buttons() != 0 {
                stage.change(|state| {
                    state.gestures.moved(pointer(event), pixel(event), &mut state.camera)
                });
            }
        });
        on("pointerup", |stage, _, event| stage.release(pointer(event)));
        on("pointercancel", |stage, _, event| {
            stage.0.borrow_mut().gestures.up(pointer(event));
        });
        on("wheel", |stage, _, event| {
            event.prevent_default();
            let wheel: &WheelEvent = event.unchecked_ref();
            // A touchpad's pinch comes as small steps with Ctrl held, and some wheels count lines.
            let is_fine = wheel.ctrl_key() || wheel.delta_mode() != WheelEvent::DOM_DELTA_PIXEL;
            let steps = (wheel.delta_y() * if is_fine { 0.01 } else { 0.002 }).clamp(-0.5, 0.5);
            stage.move_camera(|camera| camera.zoom((-steps).exp(), pixel(event)));
        });
    }

    fn release(&self, pointer: i32) {
        let mut state = self.0.borrow_mut();
        if let Some(click) = state.gestures.up(pointer) {
            let (picked, on_pick) = (state.robot_near(click), state.on_pick.clone());
            drop(state);
            on_pick.emit(picked);
        }
    }
}

impl State {
    fn paint(&mut self) -> Option<()> {
        self.repaint = None;
        let (window, [floor, run]) = (web_sys::window()?, self.surfaces.as_ref()?);
        let size = [run.canvas.client_width(), run.canvas.client_height()];
        self.camera.screen = Vec2::from(size.map(f64::from)).max(Vec2::ONE);
        let palette = Palette(window.get_computed_style(&run.canvas).ok()??);
        let density = window.device_pixel_ratio();
        let robot_colours: Vec<String> =
            (0..COLOURS).map(|colour| palette.colour(&robot_colour_name(colour))).collect();
        let painter = |surface| Painter {
            surface,
            camera: &self.camera,
            palette: &palette,
            robot_colours: &robot_colours,
            density,
        };

        let look = Some((self.camera, density, palette.colour("wall")));
        if self.floor_painted != look {
            painter(floor).floor_plan(&self.scene);
            self.floor_painted = look;
        }
        painter(run).run(&mut self.scene, &self.hidden, self.selected, &mut self.pixels);
        Some(())
    }

    fn robot_near(&self, pixel: Vec2) -> Option<u32> {
        let place = self.camera.to_arena(pixel);
        (self.scene.robots().map(|robot| (robot.position.distance(place) - robot.radius, robot.id)))
            .filter(|(gap, _)| gap * self.camera.scale() <= PICK_REACH)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, id)| id)
    }
}

fn pointer(event: &MouseEvent) -> i32 {
    event.unchecked_ref::<PointerEvent>().pointer_id()
}

fn pixel(event: &MouseEvent) -> Vec2 {
    Vec2::new(event.offset_x().into(), event.offset_y().into())
}
