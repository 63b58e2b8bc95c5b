//! A small line chart.

use crate::stage::robot_colour_name;
use yew::prelude::*;

/// The plot's edges in a drawing 300 wide, and the room under it for the axis.
const LEFT: f64 = 38.0;
const RIGHT: f64 = 282.0;
const TOP: f64 = 8.0;
const FOOT: f64 = 20.0;
/// A line of no more points than this marks each one.
const MOST_MARKED: usize = 100;

#[derive(Clone, PartialEq)]
pub struct Series {
    /// A chart's only series needs none.
    pub name: Option<&'static str>,
    pub points: Vec<[f64; 2]>,
}

/// From 0 to `end`.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    pub end: f64,
    /// What follows each number.
    pub unit: &'static str,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub axes: [Axis; 2],
    pub height: f64,
    pub series: Vec<Series>,
}

#[component]
pub fn Chart(Props { title, axes: [across, up], height, series }: &Props) -> Html {
    let bottom = height - FOOT;
    let x = |value: f64| format!("{:.1}", LEFT + (RIGHT - LEFT) * value / across.end);
    let y = |value: f64| format!("{:.1}", bottom - (bottom - TOP) * value / up.end);
    let line = |points: &[[f64; 2]]| -> String {
        points.iter().map(|point| format!("{},{} ", x(point[0]), y(point[1]))).collect()
    };
    let ticks =
        |axis: &Axis| [0.0, axis.end / 2.0, axis.end].map(|at| (at, format!("{at}{}", axis.unit)));
    let named = || (0..).zip(series).filter_map(|(colour, each)| Some((colour, each.name?, each)));
    let under = (bottom + 12.0).to_string();
    html! {
        <figure class="chart">
            <figcaption class="help">{title}</figcaption>
            <svg viewBox={format!("0 0 300 {height}")} role="img" aria-label={title}>
                for (level, label) in ticks(up) {
                    <line x1={x(0.0)} x2={x(across.end)} y1={y(level)} y2={y(level)} />
                    <text x="32" y={y(level)} text-anchor="end">{label}</text>
                }
                for (place, label) in ticks(across) {
                    <text x={x(place)} y={under.clone()} text-anchor="middle">{label}</text>
                }
                for (colour, each) in (0..).zip(series) {
                    <polyline class={robot_colour_name(colour)} points={line(&each.points)} />
                }
                for (colour, _, each) in named().filter(|(.., each)| each.points.len() <= MOST_MARKED) {
                    for &[at, value] in &each.points {
                        <circle class={robot_colour_name(colour)} cx={x(at)} cy={y(value)} r="2.5">
                            <title>{format!("{value:.1}{}", up.unit)}</title>
                        </circle>
                    }
                }
            </svg>
            <div class="chart-key">
                for (colour, name, each) in named() {
                    <span class={classes!("robot", robot_colour_name(colour))}>
                        {format!("{name} {:.1}", each.points.last().map_or(0.0, |last| last[1]))}
                    </span>
                }
            </div>
        </figure>
    }
}
