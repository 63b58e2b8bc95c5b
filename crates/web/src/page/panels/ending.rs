//! The card at the end of a run: how it went, and what to try next.

use super::Tab;
use super::icons::{self, IconButton};
use crate::page::app::Message;
use crate::page::new_seed;
use crate::protocol::{Opened, Status};
use botyard_core::Outcome;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub status: Rc<Status>,
    /// False while the run is only being watched.
    pub has_advice: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn EndingCard(Props { opened, status, has_advice, send }: &Props) -> Html {
    let is_hidden = use_state(|| false);
    let time = (10.0 * status.time).round() / 10.0;
    let costs = status.goals.iter().filter(|goal| goal.points < 0.0 && goal.at.is_some());
    let cost = costs.map(|goal| format!("It lost points for: {}.", goal.text)).next();
    let (class, title) = match (status.outcome, &status.shortfall) {
        (Some(Outcome::Timeout), None) => ("", format!("That was all {time} s")),
        (Some(Outcome::Timeout), _) => ("short", format!("Time ran out after {time} s")),
        (_, Some(_)) => ("short", format!("It stopped after {time} s")),
        _ => ("done", format!("Done in {time} s")),
    };
    let missed = status.goals.iter().find(|goal| goal.points > 0.0 && goal.at.is_none());
    let detail = match (missed, status.metrics.first()) {
        (Some(goal), _) => format!("Still to do: {}.", goal.text),
        (_, Some(score)) if !status.goals.is_empty() => {
            format!("{}: {}. {}", score.label, score.value, cost.unwrap_or_default())
        }
        _ if status.verdict().is_some() => String::new(),
        _ => status.commentary.clone(),
    };
    let button = |label: &str, class: &'static str, message: fn() -> Message| {
        html! { <button type="button" {class} onclick={send.reform(move |_| message())}>{label}</button> }
    };
    let again =
        button("Try another seed", "", || Message::Edit("seed".into(), new_seed().to_string()));
    let advice = match (&opened.code.challenge, &status.shortfall) {
        _ if !has_advice => Html::default(),
        (Some(_), None) => {
            html! { <>{button("Check it on every seed", "primary", || Message::Score)}{again}</> }
        }
        (Some(_), Some(_)) => {
            html! { <p class="help">{"Change your program, and run it again."}</p> }
        }
        (None, _) => html! {
            <>
                {again}
                {button("Compare methods", "", || Message::Tab(Tab::Compare))}
                {button("Write your own", "", || Message::Tab(Tab::Code))}
            </>
        },
    };
    let hide = is_hidden.setter();
    html! {
        <section class={classes!("ending", class)} aria-label="Result" aria-live="polite" hidden={*is_hidden}>
            <h2>{title}</h2>
            <IconButton icon={icons::CLOSE} label="Hide the result" class="quiet" onclick={move |_| hide.set(true)} />
            if let Some(verdict) = status.verdict() {
                <p data-testid="verdict">{verdict}</p>
            }
            <p>{detail}</p>
            <div class="button-row">{advice}</div>
        </section>
    }
}
