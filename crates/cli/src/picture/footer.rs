//! The lower part of a picture: a key to the colours, the figures, and the score over time.

use super::canvas::Canvas;
use super::colours::{self, FLOOR, ROBOTS, SOLID, TEXT, faded};
use botyard_core::view::{Bounds, Fact, History, Ink, Layer, Mark, Shape, Vec2, label};

const ROW: f64 = 30.0;
/// The left edges of the three columns, and the right edges of the last two, in a picture 1600 wide.
const KEY_LEFT: f64 = 40.0;
const FIGURES: [f64; 2] = [420.0, 740.0];
const CHART: [f64; 2] = [880.0, 1540.0];
const SWATCH: f64 = 20.0;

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

    pub fn draw(&self, canvas: &mut Canvas, top: f64) {
        let corner = Vec2::new(canvas.pixmap.width().into(), top + self.height());
        canvas.fill(Bounds { min: Vec2::Y * top, max: corner }.corners(), FLOOR);
        let levels = || (0..).map(|row| top + ROW * (f64::from(row) + 1.5));
        for (layer, y) in self.layers.iter().zip(levels()) {
            self.key(canvas, *layer, Vec2::new(KEY_LEFT, y));
        }
        for (figure, y) in self.figures.iter().zip(levels()) {
            canvas.text(&figure.label, Vec2::new(FIGURES[0], y), 0.0, TEXT);
            canvas.text(&figure.value, Vec2::new(FIGURES[1], y), 1.0, TEXT);
        }
        if let Some(history) = &self.history {
            let (min, max) =
                (Vec2::new(CHART[0], top + 2.5 * ROW), Vec2::new(CHART[1], corner.y - 2.0 * ROW));
            chart(canvas, history, Bounds { min, max });
        }
    }

    /// A swatch for each strength at which the layer is drawn, and its name.
    fn key(&self, canvas: &mut Canvas, layer: Layer, mut place: Vec2) {
        let mark = self.marks.iter().find(|mark| mark.layer == layer);
        let opacities: Vec<f64> = match mark.map(|mark| &mark.shape) {
            Some(Shape::Areas(masks)) => masks.iter().map(|mask| mask.1).collect(),
            _ => vec![1.0],
        };
        let colour = mark.and_then(|mark| mark.robot).map_or(colours::of_ink(layer.ink), |_| SOLID);
        for &opacity in &opacities {
            let swatch = Bounds::at(place + Vec2::X * SWATCH / 2.0).grown(SWATCH / 2.0);
            canvas.fill(swatch.corners(), faded(colour, opacity));
            place.x += SWATCH;
        }
        let mut name = label(layer.name);
        if layer.ink == Ink::Heat && opacities.len() > 1 {
            name += &format!(", 1 to {} or more", opacities.len());
        }
        canvas.text(&name, place + Vec2::X * SWATCH / 2.0, 0.0, TEXT);
    }
}

fn chart(canvas: &mut Canvas, history: &History, plot: Bounds) {
    let (origin, extent) = (plot.min.with_y(plot.max.y), Vec2::from(history.extent()));
    let pixel = |point: Vec2| origin + point / extent * plot.size() * Vec2::new(1.0, -1.0);
    let unit = history.unit();
    canvas.text(&history.title(), plot.min - Vec2::Y * ROW, 0.0, TEXT);
    for tick in [0.0, 0.5, 1.0].map(|share| extent * share) {
        let level = [tick.with_x(0.0), tick.with_x(extent.x)].map(pixel);
        canvas.line(level, 1.0, SOLID);
        canvas.text(&format!("{}{unit}", tick.y), level[0] - Vec2::X * 10.0, 1.0, TEXT);
        canvas.text(
            &format!("{} s", tick.x),
            pixel(tick.with_y(0.0)) + Vec2::Y * ROW * 0.8,
            0.5,
            TEXT,
        );
    }
    canvas.line(history.points().iter().map(|&point| pixel(point.into())), 2.5, ROBOTS[0]);
}
