//! The dialog for a bare picture: what will be floor, wall and unknown, and at what scale.

use super::complaint::complaint;
use super::field::FieldError;
use crate::page::app::Message;
use crate::page::connection::{Connection, Heard};
use crate::page::parse_number;
use crate::protocol::{Import, Imported, Preview};
use botyard_core::view::{Tracing, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlInputElement, ImageData};
use yew::prelude::*;

/// The path of an error in taking the picture as the arena.
pub const TRACING: &str = "tracing";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub first: Preview,
    pub import: Import,
    pub is_busy: bool,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

pub enum Change {
    Heard(Heard<Imported>),
    Tracing(Tracing),
    /// In the picture's pixels.
    Mark(Vec2),
    Length(String),
    Resolution(String),
}

pub struct MapPreview {
    shown: Preview,
    wanted: Tracing,
    worker: Heard<Connection<Imported>>,
    /// One request is out at a time, so that a slider cannot queue up work.
    is_waiting: bool,
    marks: Vec<Vec2>,
    /// As typed.
    length: String,
    resolution: String,
    complaint: Option<String>,
    canvas: NodeRef,
}

impl Component for MapPreview {
    type Message = Change;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let shown = context.props().first.clone();
        Self {
            wanted: shown.tracing,
            worker: Connection::start("importer", context.link().callback(Change::Heard)),
            is_waiting: false,
            marks: Vec::new(),
            length: String::new(),
            resolution: shown.tracing.resolution.to_string(),
            complaint: None,
            canvas: NodeRef::default(),
            shown,
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().first != old.first {
            *self = Self { canvas: self.canvas.clone(), ..Component::create(context) };
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, change: Change) -> bool {
        match change {
            Change::Heard(Ok(Imported::Preview(preview))) => {
                (self.shown, self.is_waiting) = (preview, false)
            }
            Change::Heard(Ok(Imported::Refused { message, .. }) | Err(message)) => {
                self.complaint = Some(message)
            }
            Change::Heard(Ok(Imported::Scenario { .. })) => {}
            Change::Tracing(tracing) => self.wanted = tracing,
            Change::Mark(place) => {
                self.marks.truncate(self.marks.len() % 2);
                self.marks.push(place);
                self.measure();
            }
            Change::Length(text) => {
                self.length = text;
                self.measure();
            }
            Change::Resolution(text) => (self.resolution, self.length) = (text, String::new()),
        }
        if let (Ok(worker), false) =
            (&self.worker, self.is_waiting || self.wanted == self.shown.tracing)
        {
            worker.send(&Import { tracing: Some(self.wanted), ..context.props().import.clone() });
            self.is_waiting = true;
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.paint();
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { is_busy, error, send, .. } = context.props();
        let (link, tracing) = (context.link(), self.wanted);
        let input = |event: &Event| event.target_unchecked_into::<HtmlInputElement>();
        let slider = |label: &str, value: u32, most: u32, set: fn(Tracing, u32) -> Tracing| {
            let oninput = link.callback(move |event: InputEvent| {
                Change::Tracing(set(tracing, input(&event).value_as_number() as u32))
            });
            html! {
                <label class="slider">
                    {label}
                    <input type="range" max={most.to_string()} value={value.to_string()} {oninput} />
                    <span aria-hidden="true">{value}</span>
                </label>
            }
        };
        let text_box = |label: &'static str,
                        value: &String,
                        is_enabled: bool,
                        change: fn(String) -> Change| {
            let oninput = link.callback(move |event: InputEvent| change(input(&event).value()));
            html! {
                <div class="field">
                    <label for={label}>{label}</label>
                    <div class="control">
                        <input id={label} type="text" inputmode="decimal" disabled={!is_enabled} value={value.clone()} {oninput} />
                        <span class="unit">{"m"}</span>
                    </div>
                </div>
            }
        };
        let invert = link.callback(move |_| {
            Change::Tracing(Tracing { is_inverted: !tracing.is_inverted, ..tracing })
        });
        let resolution = parse_number(&self.resolution).ok().filter(|&metres| metres > 0.0);
        let extent =
            resolution.map_or("The resolution must be a number above 0.".into(), |metres| {
                let [width, height] = self.shown.size.map(|pixels| f64::from(pixels) * metres);
                format!("The picture is {width:.1} × {height:.1} m.")
            });
        let accept = send.reform(move |_| {
            Message::Trace(resolution.map(|resolution| Tracing { resolution, ..tracing }))
        });
        let refusal = FieldError::of(error.as_ref(), TRACING);
        html! {
            <div class="tracing">
                {self.picture(context)}
                <div>
                    {slider("Threshold", tracing.floor.into(), 254, |old, grey| {
                        // With no band of unknown grey, the two move as one.
                        let wall = if old.wall >= old.floor { grey as u8 } else { old.wall.min(grey as u8) };
                        Tracing { floor: grey as u8, wall, ..old }
                    })}
                    {slider("Wall up to", tracing.wall.into(), 254, |old, grey| Tracing { wall: old.floor.min(grey as u8), ..old })}
                    {slider("Specks", tracing.specks, 500, |old, specks| Tracing { specks, ..old })}
                    <label class="tick">
                        <input type="checkbox" checked={tracing.is_inverted} onchange={invert} />
                        {"Invert"}
                    </label>
                    <p class="help">{ABOUT_GREYS}</p>
                    <h3>{"Scale"}</h3>
                    <p class="help">{"Click both ends of something, and type its length."}</p>
                    {text_box("Length", &self.length, self.marks.len() == 2, Change::Length)}
                    {text_box("Resolution", &self.resolution, true, Change::Resolution)}
                    <p role="status">{extent}</p>
                    {complaint(refusal.as_ref().or(self.complaint.as_ref()))}
                    <button type="button" class="primary" disabled={*is_busy || resolution.is_none()} onclick={accept}>
                        {if *is_busy { "Opening…" } else { "Use this map" }}
                    </button>
                </div>
            </div>
        }
    }
}

const ABOUT_GREYS: &str = "Grey above the threshold is floor. Unknown is as solid as wall. Specks are \
                           patches of up to that many pixels.";

impl MapPreview {
    fn measure(&mut self) {
        if let ([from, to], Ok(metres)) = (&self.marks[..], parse_number(&self.length)) {
            self.resolution =
                ((metres / from.distance(*to).max(1.0) * 1e6).round() / 1e6).to_string();
        }
    }

    fn picture(&self, context: &Context<Self>) -> Html {
        let size = Vec2::from(self.shown.size.map(f64::from));
        let onclick = context.link().callback(move |event: MouseEvent| {
            let frame = event.target_unchecked_into::<Element>().get_bounding_client_rect();
            let (corner, extent) =
                (Vec2::new(frame.x(), frame.y()), Vec2::new(frame.width(), frame.height()));
            let from_middle =
                Vec2::new(event.client_x().into(), event.client_y().into()) - corner - extent / 2.0;
            Change::Mark(
                (size / 2.0 + from_middle / (extent / size).min_element()).clamp(Vec2::ZERO, size),
            )
        });
        let ruler = String::from_iter(self.marks.iter().map(|Vec2 { x, y }| format!("{x},{y} ")));
        let dots = String::from_iter(self.marks.iter().map(|Vec2 { x, y }| format!("M{x} {y}h0")));
        html! {
            <figure>
                <div class="picture">
                    <canvas ref={&self.canvas} role="img" aria-label="Preview of the map" {onclick} />
                    <svg viewBox={format!("0 0 {} {}", size.x, size.y)} aria-hidden="true">
                        <polyline points={ruler} /><path d={dots} />
                    </svg>
                </div>
                <figcaption class="chart-key">
                    for (name, share) in ["floor", "wall", "unknown"].into_iter().zip(self.shown.shares) {
                        <span class={classes!("shade", name)}>{format!("{:.0}% {name}", 100.0 * share)}</span>
                    }
                </figcaption>
            </figure>
        }
    }

    fn paint(&self) -> Option<()> {
        let canvas: HtmlCanvasElement = self.canvas.cast()?;
        let image =
            ImageData::new_with_js_u8_clamped_array(&self.shown.pixels, self.shown.width).ok()?;
        canvas.set_width(image.width());
        canvas.set_height(image.height());
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.put_image_data(&image, 0.0, 0.0).ok()
    }
}
