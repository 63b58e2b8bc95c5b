//! What the colours mean. Each layer's entry is also its switch.

use crate::page::app::Message;
use crate::protocol::Opened;
use botyard_core::base::text::label;
use botyard_core::world::sketch::Ink;
use botyard_workbench::paint::{PICTURE, ROOM_NAMES, TRAILS, ink_name, robot_colour_name};
use std::collections::BTreeSet;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub hidden: BTreeSet<String>,
    /// For each layer, whether it has had anything in it. One that has not is not listed.
    pub used: Vec<bool>,
    pub has_picture: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Legend(Props { opened, hidden, used, has_picture, send }: &Props) -> Html {
    let switch = |name: &str, colour: String| {
        let layer = name.to_owned();
        let onchange = send.reform(move |_| Message::ToggleLayer(layer.clone()));
        html! {
            <label key={format!("{name} {colour}")} class={&colour}>
                <input type="checkbox" checked={!hidden.contains(name)} {onchange} />
                {label(name)}
            </label>
        }
    };
    // Some groups wear their names, and a group of many colours has no one swatch.
    let plain = opened.groups.iter().filter(|it| it.letter.is_none() && opened.groups.len() > 1);
    html! {
        <div class="legend" role="group" aria-label="Layers">
            for (name, colour) in plain.filter_map(|group| Some((&group.name, group.colour?))) {
                <span class={classes!("robot", robot_colour_name(colour))}>{label(name)}</span>
            }
            if opened.has_trails {
                {switch(TRAILS, robot_colour_name(0))}
            }
            for ((name, ink), _) in opened.layers.iter().zip(used).filter(|it| *it.1) {
                {switch(name, ink_name(*ink))}
            }
            if !opened.rooms.is_empty() {
                {switch(ROOM_NAMES, ink_name(Ink::Plan))}
            }
            if *has_picture {
                {switch(PICTURE, ink_name(Ink::Plan))}
            }
        </div>
    }
}
