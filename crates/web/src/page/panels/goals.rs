//! A mission's goals: the tab in which they are set, and the list that ticks itself off.

use super::Tab;
use super::field::{FieldError, rows};
use super::icons::{self, IconButton};
use crate::page::app::Message;
use crate::protocol::Opened;
use botyard_core::GoalReport;
use botyard_workbench::editor::GoalKind;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

#[component]
pub fn GoalsTab(Props { opened, error, send }: &Props) -> Html {
    let Some(goals) = &opened.sheet.goals else {
        return Html::default();
    };
    let edit = |edits: Vec<(String, String)>| {
        send.reform(move |_: MouseEvent| Message::Edits(edits.clone()))
    };
    let fields = |fields| rows(fields, "goals:", error.as_ref(), opened, send);
    let add = |(kind, label, needs): (GoalKind, &str, &str)| {
        let onclick = goals.add(kind).map(edit);
        let title = onclick.is_none().then(|| format!("Draw {needs} in the Edit tab first."));
        html! { <button type="button" disabled={onclick.is_none()} {title} {onclick}>{label}</button> }
    };
    html! {
        <>
            <h2>{"Add a goal"}</h2>
            <div class="toolbox">{for GoalKind::ALL.map(add)}</div>
            <div class="invitation">
                <p class="help">{"Goals are about the zones, tapes and objects that you draw."}</p>
                <button type="button" onclick={send.reform(|_| Message::Tab(Tab::Edit))}>{"Draw them"}</button>
            </div>
            for (index, row) in goals.rows.iter().enumerate() {
                <section class="goal" aria-label={format!("Goal {}", index + 1)}>
                    <div class="selection">
                        <h3>{format!("Goal {}", index + 1)}</h3>
                        <IconButton icon={icons::UP} label="Move up" class="quiet" disabled={index == 0} onclick={edit(goals.raise(index))} />
                        <IconButton icon={icons::DELETE} label="Remove" class="quiet" onclick={edit(goals.remove(index))} />
                    </div>
                    <div>{fields(row)}</div>
                </section>
            }
            <section>
                <h2>{"Order and costs"}</h2>
                {fields(&goals.rules)}
            </section>
        </>
    }
}

pub fn checklist(goals: &[GoalReport]) -> Html {
    let line = |goal: &GoalReport| {
        let (class, sign) = match (goal.at, goal.points < 0.0) {
            (Some(_), true) => ("broken", "✕"),
            (Some(_), false) => ("met", "✓"),
            _ if goal.why_impossible.is_some() => ("broken", "!"),
            _ => ("open", ""),
        };
        html! {
            <li {class} title={goal.progress()}>
                <span class="box" aria-hidden="true">{sign}</span>
                <span>{&goal.text}<span class="unseen">{format!(": {}", goal.progress())}</span></span>
                <span class="muted">{goal.at.map(|time| format!("{time:.1} s"))}</span>
                <span>{format!("{:+}", goal.points)}</span>
            </li>
        }
    };
    html! { <ul class="checklist" aria-label="Goals" tabindex="0">{for goals.iter().map(line)}</ul> }
}
