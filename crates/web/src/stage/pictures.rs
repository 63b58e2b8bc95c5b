//! The stage away from the screen: as a file, a frame of a video, or an inset.

use super::images::{ImagePen, Images};
use super::surface::Surface;
use super::svg::Svg;
use super::theme::Theme;
use super::{Stage, State, hidden_at_first};
use crate::protocol::{Frame, Opened, Plan};
use botyard_core::Vec2;
use botyard_core::base::sort::inserted;
use botyard_workbench::paint::{Camera, Painter, Palette, ROOM_NAMES, Scene};
use std::collections::BTreeSet;
use web_sys::HtmlCanvasElement;

/// Pixels of an exported picture to each on screen.
const PICTURE_DENSITY: f64 = 2.0;

impl Stage {
    pub fn to_svg(&self, title: &str) -> Option<String> {
        let (state, svg) = (&mut *self.0.borrow_mut(), Svg::default());
        state.paint_whole(&svg)?;
        Some(svg.finish(state.camera.screen, title))
    }

    pub fn to_canvas(&self) -> Option<HtmlCanvasElement> {
        let (state, surface) = (&mut *self.0.borrow_mut(), Surface::offscreen([1, 1])?);
        surface.reset(state.camera.screen, PICTURE_DENSITY);
        state.paint_whole(&surface)?;
        Some(surface.canvas)
    }

    /// A canvas that gets a copy of every painting, until [`Self::stop_filming`].
    pub fn start_filming(&self) -> Option<HtmlCanvasElement> {
        self.change(|state| {
            let run = &state.surfaces.as_ref()?[1].canvas;
            // Video encoders want even sides.
            let film = Surface::offscreen([run.width() & !1, run.height() & !1])?;
            Some(state.film.insert(film).canvas.clone())
        })
    }

    /// Gives that canvas back, with what was still to be painted on it.
    pub fn stop_filming(&self) -> Option<Surface> {
        self.0.borrow_mut().paint();
        self.change(|state| state.film.take())
    }
}

impl State {
    fn paint_whole(&mut self, pen: &dyn ImagePen) -> Option<()> {
        let palette = Theme::of(&self.surfaces.as_ref()?[1].canvas)?;
        let painter = Painter::new(pen, &self.camera, &palette);
        painter.whole(&self.scene, &self.hidden, &mut self.images.drawn_by(pen));
        painter.scale_bar();
        Some(())
    }

    pub(super) fn expose_film(&self, palette: &Theme) -> Option<()> {
        let Surface { canvas, context } = self.film.as_ref()?;
        context.set_fill_style_str(&palette.colour("backdrop"));
        context.fill_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
        let mut layers = self.surfaces.iter().flatten();
        layers
            .try_for_each(|layer| {
                context.draw_image_with_html_canvas_element(&layer.canvas, 0.0, 0.0)
            })
            .ok()
    }
}

/// A whole arena on a small canvas of its own.
pub struct Inset {
    scene: Scene,
    images: Images,
    size: Vec2,
    hidden: BTreeSet<String>,
}

impl Inset {
    pub fn new(opened: &Opened, plan: &Plan) -> Self {
        Self {
            scene: plan.scene(opened),
            images: Images::new(plan, None),
            size: plan.size.into(),
            hidden: inserted(hidden_at_first(opened).into_iter().chain([ROOM_NAMES.into()])),
        }
    }

    pub fn paint(&mut self, canvas: HtmlCanvasElement, frame: &Frame) -> Option<()> {
        /// On a narrower canvas than this, lines and letters shrink with the arena.
        const FULL_WIDTH: f64 = 400.0;
        frame.update(&mut self.scene);
        self.images.update(frame);
        let screen = Vec2::from([canvas.client_width(), canvas.client_height()].map(f64::from))
            .max(Vec2::ONE);
        let shrinking = (FULL_WIDTH / screen.x).max(1.0);
        let (camera, palette) =
            (Camera::framing(self.size, shrinking * screen), Theme::of(&canvas)?);
        let surface = Surface::new(canvas)?;
        surface
            .reset(camera.screen, (web_sys::window()?.device_pixel_ratio() / shrinking).max(1.0));
        Painter::new(&surface, &camera, &palette).whole(
            &self.scene,
            &self.hidden,
            &mut self.images.drawn_by(&surface),
        );
        Some(())
    }
}
