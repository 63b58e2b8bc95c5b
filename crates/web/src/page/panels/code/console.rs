//! What the scripts have printed and plotted up to the present moment, and what has stopped them.

use crate::page::panels::chart::{Axis, Chart, Series};
use botyard_core::api::behaviour::Plot;
use botyard_workbench::view::Transcript;
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub transcript: Transcript,
    /// Whether a line must say which robot printed it.
    pub has_many: bool,
    pub is_for_blocks: bool,
    /// The same of a real hub.
    pub hub: Option<Html>,
}

#[component]
pub fn Console(
    Props {
        transcript: Transcript { lines, faults, plots, indicators, .. },
        has_many,
        is_for_blocks,
        hub,
    }: &Props,
) -> Html {
    let list = use_node_ref();
    {
        let list = list.clone();
        // It follows the newest line, unless the pointer is on it.
        use_effect(move || {
            let list = list.cast::<Element>().filter(|list| list.matches(":hover") != Ok(true));
            list.iter().for_each(|list| list.set_scroll_top(list.scroll_height().into()));
        });
    }
    let others = match faults.len() {
        0 | 1 => "",
        _ => " Other robots have stopped too.",
    };
    html! {
        <div class="output">
            <div ref={list} class="console" role="group" aria-label="Console" tabindex="0">
                for line in lines {
                    <p>
                        <span class="muted">
                            {format!("{:.2} s ", line.time)}
                            {has_many.then(|| format!("robot {} ", line.robot))}
                        </span>
                        {&line.text}
                    </p>
                }
                if let Some(fault) = faults.first() {
                    <p class="complaint" role="alert">{format!("{fault}.{others}")}</p>
                } else if lines.is_empty() && *is_for_blocks {
                    <p class="muted">{"Join blocks under “when run”, and press Run. With a keyboard: T opens the \
                                       toolbox, the arrows choose, and Enter takes and drops a block."}</p>
                } else if lines.is_empty() && hub.is_none() {
                    <p class="muted">{"Ctrl+Enter runs the script, and what it prints appears here. \
                                       Escape and then Tab leaves the editor."}</p>
                }
                {hub.clone()}
            </div>
            {for indicators.iter().map(super::indicators::indicators)}
            if !plots.is_empty() {
                {chart(plots)}
            }
        </div>
    }
}

fn chart(plots: &[Plot]) -> Html {
    let points = || plots.iter().flat_map(|plot| &plot.points);
    let (first, last) =
        points().fold((f64::MAX, 0.0), |(first, last), it| (it[0].min(first), it[0].max(last)));
    let time = Axis { start: first, end: last.max(first + 5.0), unit: " s" };
    let series = plots
        .iter()
        .map(|it| Series { name: Some(it.name.clone().into()), points: it.points.clone().into() });
    let axes = [time, Axis::around(points().map(|point| point[1]))];
    html! { <Chart title="Plotted" height={96.0} marks_points=false {axes} series={Vec::from_iter(series)} /> }
}
