//! Draws a run as a PNG: what the page shows, in its light theme.

mod arena;
mod canvas;
mod colours;
mod footer;

use anyhow::{Context, Result};
use arena::Painter;
use botyard_core::view::{Fact, Focus, History, Ink, Trails, Vec2, View};
use canvas::Canvas;
use footer::Footer;

/// In pixels. The arena is fitted into a square of the picture's width.
const WIDTH: f64 = 1600.0;
const MARGIN: f64 = 40.0;
const TRAIL_POINTS: usize = 1_000_000;

/// What a picture needs to know of a run's past.
pub struct Picture {
    trails: Trails,
    history: Option<History>,
}

impl Picture {
    pub fn new(view: View) -> Self {
        Self { trails: Trails::new(view, TRAIL_POINTS), history: History::new(view) }
    }

    /// Call after every tick.
    pub fn record(&mut self, view: View) {
        self.trails.record(view);
        self.history.iter_mut().for_each(|history| history.record(view));
    }

    pub fn to_png(&self, view: View) -> Result<Vec<u8>> {
        let marks = view.sketch(&Focus::default()).marks;
        let mut layers = view.layers();
        layers.retain(|&layer| {
            layer.ink != Ink::Detail
                && marks.iter().any(|mark| mark.layer == layer && !mark.shape.is_empty())
        });
        let time = Fact::new("Time", format!("{} s", view.0.time()));
        let footer = Footer {
            layers: &layers,
            marks: &marks,
            figures: [time].into_iter().chain(view.metrics()).collect(),
            history: self.history.as_ref().map(|history| history.up_to(view)),
        };

        let bounds = view.arena().bounds();
        let scale = (WIDTH - 2.0 * MARGIN) / bounds.size().max_element();
        let height = (bounds.size().y * scale + 2.0 * MARGIN).round();
        let size = Vec2::new(WIDTH, height + footer.height());
        let mut canvas =
            Canvas::new(size, colours::BACKDROP).context("the arena cannot be drawn")?;
        let corner = bounds.centre() + Vec2::new(-WIDTH, height) / (2.0 * scale);
        Painter { canvas: &mut canvas, corner, scale }.run(view, &layers, &marks, &self.trails);
        footer.draw(&mut canvas, height);
        Ok(canvas.pixmap.encode_png()?)
    }
}
