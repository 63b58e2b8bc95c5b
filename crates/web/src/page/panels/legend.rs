//! What the colours mean. Each layer's entry is also its switch.

use crate::protocol::Opened;
use crate::stage::{Stage, TRAILS, group_name, ink_name};
use botyard_core::view::label;
use std::collections::BTreeSet;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub stage: Stage,
}

#[component]
pub fn Legend(Props { opened, stage }: &Props) -> Html {
    let hidden = use_state(BTreeSet::<String>::new);
    let switch = |name: &str, colour: String| {
        let onchange = {
            let (hidden, stage, name) = (hidden.clone(), stage.clone(), name.to_owned());
            move |_| {
                let toggled = &*hidden ^ &BTreeSet::from([name.clone()]);
                stage.hide(toggled.clone());
                hidden.set(toggled);
            }
        };
        html! {
            <label class={colour}>
                <input type="checkbox" checked={!hidden.contains(name)} {onchange} />
                {label(name)}
            </label>
        }
    };
    html! {
        <div class="legend" role="group" aria-label="Layers">
            for (index, group) in opened.groups.iter().enumerate() {
                <span class={classes!("robot", group_name(index))}>{label(&group.name)}</span>
            }
            if opened.has_trails {
                {switch(TRAILS, group_name(0))}
            }
            for (name, ink) in &opened.layers {
                {switch(name, ink_name(*ink))}
            }
        </div>
    }
}
