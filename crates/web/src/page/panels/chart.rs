//! A small line chart of values at 1, 2, 3 and so on.

use crate::stage::robot_colour_name;
use yew::prelude::*;

/// The plot's edges, in a drawing of 300 x 170.
const LEFT: f64 = 38.0;
const RIGHT: f64 = 290.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 138.0;

#[derive(Clone, PartialEq)]
pub struct Series {
    pub name: &'static str,
    pub values: Vec<f64>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub x_label: &'static str,
    pub x_count: usize,
    pub series: Vec<Series>,
}

#[component]
pub fn Chart(Props { title, x_label, x_count, series }: &Props) -> Html {
    let highest = series.iter().flat_map(|series| &series.values).copied().fold(1.0, f64::max);
    let decade = 10_f64.powi(highest.log10().floor() as i32);
    let top = (highest / decade).ceil() * decade;
    let x = |index: usize| {
        format!("{:.1}", LEFT + (RIGHT - LEFT) * index as f64 / (x_count - 1).max(1) as f64)
    };
    let y = |value: f64| format!("{:.1}", BOTTOM - (BOTTOM - TOP) * value / top);
    let line = |values: &[f64]| {
        let points =
            values.iter().enumerate().map(|(index, &value)| format!("{},{} ", x(index), y(value)));
        points.collect::<String>()
    };
    html! {
        <figure class="chart">
            <figcaption class="help">{title}</figcaption>
            <svg viewBox="0 0 300 170" role="img" aria-label={title}>
                for level in [0.0, top / 2.0, top] {
                    <line x1={LEFT.to_string()} x2={RIGHT.to_string()} y1={y(level)} y2={y(level)} />
                    <text x="32" y={y(level)} text-anchor="end">{level}</text>
                }
                for index in [0, x_count - 1] {
                    <text x={x(index)} y="150" text-anchor="middle">{index + 1}</text>
                }
                <text x="164" y="160" text-anchor="middle">{*x_label}</text>
                for (colour, each) in (0..).zip(series) {
                    <g class={robot_colour_name(colour)}>
                        <polyline points={line(&each.values)} />
                        for (index, &value) in each.values.iter().enumerate() {
                            <circle cx={x(index)} cy={y(value)} r="2.5">
                                <title>{format!("{value:.1}")}</title>
                            </circle>
                        }
                    </g>
                }
            </svg>
            <div class="chart-key">
                for (colour, each) in (0..).zip(series) {
                    <span class={classes!("robot", robot_colour_name(colour))}>
                        {format!("{} {:.1}", each.name, each.values.last().unwrap_or(&0.0))}
                    </span>
                }
            </div>
        </figure>
    }
}
