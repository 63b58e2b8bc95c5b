//! Turns the scenario on screen into a challenge.

use crate::page::app::Message;
use crate::page::connection::Heard;
use crate::page::panels::field::Choice;
use crate::protocol::{Opened, Source};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    /// As they stand in the form above.
    pub seeds: Heard<[u32; 2]>,
    pub send: Callback<Message>,
}

#[component]
pub fn SetChallenge(Props { opened, seeds, send }: &Props) -> Html {
    let (chosen, is_strict) = (use_state(String::new), use_state(|| false));
    let behaviours = opened.form.iter().filter_map(|section| {
        let field = section.fields.first()?;
        let group = field.path.strip_prefix("robots.")?.strip_suffix(".behaviour")?;
        Some((group.to_owned(), format!("{} as {group}", field.value)))
    });
    let options: Vec<(String, String)> = behaviours.collect();
    let Some((group, _)) = options.iter().find(|it| it.0 == *chosen).or(options.first()).cloned()
    else {
        return Html::default();
    };
    let source = seeds.as_ref().ok().map(|&seeds| Source::Challenge {
        link: opened.link.clone(),
        group: group.clone(),
        seeds,
        is_strict: *is_strict,
    });
    let (checked, disabled) = (*is_strict, source.is_none());
    let onclick = send.filter_reform(move |_| source.clone().map(Message::Share));
    html! {
        <details class="spaced">
            <summary>{"Set a challenge"}</summary>
            <p class="help">
                {"Its link fixes this scenario and the seeds above, and lets others write one group's script. \
                  Grade what they send back with "}<code>{"botyard grade"}</code>{"."}
            </p>
            <div class="axis">
                <label for="challenge-group">{"Beat"}</label>
                <Choice id="challenge-group" {options} value={group} submit={move |group| chosen.set(group)} />
            </div>
            <div class="values">
                <label class="tick">
                    <input type="checkbox" {checked} onchange={move |_| is_strict.set(!checked)} />
                    {"Scripts may know only what it knows"}
                </label>
                <button type="button" {disabled} onclick={move |event| _ = onclick.emit(event)}>
                    {"Make the link"}
                </button>
            </div>
        </details>
    }
}
