//! The lower part of a picture: a key to the colours, the figures, and the score over time.

use super::WIDTH;
use super::canvas::Canvas;
use super::colours::Light;
use botyard_core::Vec2;
use botyard_core::base::text::{Fact, label};
use botyard_core::world::geometry::Bounds;
use botyard_core::world::sketch::{Ink, Layer, Mark, Shape};
use botyard_workbench::paint::{Palette, Pen, ink_name, robot_colour_name};
use botyard_workbench::view::History;

const ROW: f64 = 19.0;
const TEXT_SIZE: f64 = 13.0;
/// The left edges of the three columns, and the right edges of the last two.
const KEY_LEFT: f64 = 25.0;
const FIGURES: [f64; 2] = [262.0, 462.0];
const CHART: [f64; 2] = [550.0, 962.0];
const SWATCH: f64 = 12.5;

pub struct Footer<'a> {
    pub layers: &'a [Layer],
    pub marks: &'a [Mark<'a>],
    pub figures: Vec<Fact>,
    pub history: Option<History>,
}

impl Footer<'_> {
    pub fn height(&self) -> f64 {
        let for_chart = if self.history.is_some() { 8 } else { 0 };
        ROW * (self.layers.len().max(self.figures.len()).max(for_chart) + 2) as f64
    }

    pub fn draw(&self, canvas: &Canvas, top: f64) {
        canvas.set_fill(&Light.colour("panel"));
        canvas.fill_box(Vec2::Y * top, Vec2::new(WIDTH, self.height() + 1.0));
        let levels = || (0..).map(|row| top + ROW * (f64::from(row) + 1.5));
        for (layer, y) in self.layers.iter().zip(levels()) {
            self.key(canvas, *layer, Vec2::new(KEY_LEFT, y));
        }
        for (figure, y) in self.figures.iter().zip(levels()) {
            write(canvas, &figure.label, Vec2::new(FIGURES[0], y), 0.0);
            write(canvas, &figure.value, Vec2::new(FIGURES[1], y), 1.0);
        }
        if let Some(history) = &self.history {
            let min = Vec2::new(CHART[0], top + 2.5 * ROW);
            let max = Vec2::new(CHART[1], top + self.height() - 2.0 * ROW);
            chart(canvas, history, Bounds { min, max });
        }
    }

    /// A swatch for each strength at which the layer is drawn, and its name.
    fn key(&self, canvas: &Canvas, layer: Layer, mut place: Vec2) {
        let mark = self.marks.iter().find(|mark| mark.layer == layer);
        let opacities: Vec<f64> = match mark.map(|mark| &mark.shape) {
            Some(Shape::Areas(masks)) => masks.iter().map(|mask| mask.1).collect(),
            _ => vec![1.0],
        };
        let colour =
            mark.and_then(|mark| mark.robot).map_or(ink_name(layer.ink), |_| "solid".into());
        canvas.set_fill(&Light.colour(&colour));
        for &opacity in &opacities {
            canvas.set_opacity(opacity);
            canvas.fill_box(place - Vec2::Y * SWATCH / 2.0, Vec2::splat(SWATCH));
            place.x += SWATCH;
        }
        canvas.set_opacity(1.0);
        let mut name = label(layer.name);
        if layer.ink == Ink::Heat && opacities.len() > 1 {
            name += &format!(", 1 to {} or more", opacities.len());
        }
        write(canvas, &name, place + Vec2::X * SWATCH / 2.0, 0.0);
    }
}

fn write(canvas: &Canvas, text: &str, place: Vec2, align: f64) {
    canvas.font(400, TEXT_SIZE, "", &Light.colour("text"));
    canvas.aligned_text(text, place, align);
}

fn chart(canvas: &Canvas, history: &History, plot: Bounds) {
    let (origin, extent) = (plot.min.with_y(plot.max.y), Vec2::from(history.extent()));
    let pixel = |point: Vec2| origin + point / extent * plot.size() * Vec2::new(1.0, -1.0);
    write(canvas, &history.title(), plot.min - Vec2::Y * ROW, 0.0);
    for tick in [0.0, 0.5, 1.0].map(|share| extent * share) {
        let [left, right] = [tick.with_x(0.0), tick.with_x(extent.x)].map(pixel);
        canvas.segment(left, right);
        canvas.stroke(&Light.colour("solid"), 0.6);
        write(canvas, &format!("{}{}", tick.y, history.unit()), left - Vec2::X * 6.0, 1.0);
        write(canvas, &format!("{} s", tick.x), pixel(tick.with_y(0.0)) + Vec2::Y * ROW * 0.8, 0.5);
    }
    for leg in history.points().windows(2) {
        canvas.segment(pixel(leg[0].into()), pixel(leg[1].into()));
    }
    canvas.stroke(&Light.colour(&robot_colour_name(0)), 1.6);
}
