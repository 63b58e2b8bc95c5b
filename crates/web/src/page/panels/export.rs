//! The Export dialog.

use super::export_button::ExportButton;
use crate::page::app::Message;
use crate::page::download;
use crate::protocol::{Export, Opened};
use crate::stage::Stage;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub stage: Stage,
    pub opened: Rc<Opened>,
    pub time: f64,
    pub send: Callback<Message>,
}

#[component]
pub fn ExportMenu(Props { stage, opened, time, send }: &Props) -> Html {
    let picture = |label: &str, save: fn(&Stage, &str) -> Option<()>| {
        let (stage, name) = (stage.clone(), opened.name.clone());
        html! { <button type="button" onclick={move |_| _ = save(&stage, &name)}>{label}</button> }
    };
    let file = |label, what| html! { <ExportButton {label} {what} {opened} /> };
    // With nothing played yet, a table of the first tick would be no use.
    let (until, span) = if *time > 0.0 {
        (*time, format!("From the start to this moment, {time:.1} s."))
    } else {
        (opened.time_limit, "Of the whole run.".to_owned())
    };
    let record = html! {
        <button type="button" onclick={send.reform(|_| Message::Film(true))}>{"Record"}</button>
    };
    let rows = [
        (
            "Scenario",
            "Everything, as a file that this page and the command line open.",
            vec![file("JSON", Export::Json)],
        ),
        (
            "Picture",
            "The arena as it is on screen.",
            vec![picture("PNG", save_png), picture("SVG", save_svg)],
        ),
        ("Video", "Plays on from here, until the run ends or you stop it.", vec![record]),
        (
            "Tables",
            &span,
            vec![
                file("Trace CSV", Export::Trace(until)),
                file("Metrics CSV", Export::Metrics(until)),
            ],
        ),
        (
            "For ROS 2",
            "That same stretch as a bag: scans, odometry, tf, commands and the map.",
            vec![file("MCAP", Export::Bag(until))],
        ),
        ("Arena", "Two files: a YAML and its PGM.", vec![file("ROS map", Export::RosMap)]),
    ];
    html! {
        for (title, help, buttons) in rows {
            <div class="offer">
                <div><h3>{title}</h3><p class="help">{help}</p></div>
                {for buttons}
            </div>
        }
    }
}

fn save_png(stage: &Stage, name: &str) -> Option<()> {
    let name = format!("{}.png", download::stem(name));
    let save = Closure::once_into_js(move |png: Option<Blob>| {
        _ = png.map(|png| download::save_blob(&name, &png))
    });
    stage.to_canvas()?.to_blob(save.unchecked_ref()).ok()
}

fn save_svg(stage: &Stage, name: &str) -> Option<()> {
    download::save(&format!("{}.svg", download::stem(name)), stage.to_svg(name)?.as_bytes())
}
