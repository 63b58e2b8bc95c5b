//! The self-check's questions, and its report.

use crate::page::panels::share::write_clipboard;
use crate::page::robots::{Card, Order};
use crate::page::window;
use botyard_hardware::{Prompt, Verdict};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

const GUIDE: &str = "In two minutes it tries each wheel, each sensor, a stop and a lost link, and \
                     writes a report. Give the robot room to turn, and arm it.";

pub fn self_check(card: &Card, order: &Callback<Order>) -> Html {
    let button = |text: &'static str, pressed: Order| {
        let is_move = !matches!(pressed, Order::Judge(_));
        let onclick = order.reform(move |_| pressed);
        html! { <button type="button" disabled={is_move && !card.is_armed} {onclick}>{text}</button> }
    };
    let judge = |text, verdict| button(text, Order::Judge(verdict));
    let begin = |text| button(text, Order::BeginSelfCheck);
    let state = card.description.self_check.as_ref();
    let (words, buttons) = match state.map(|(_, prompt)| prompt) {
        None => (GUIDE, vec![begin("Begin the self-check")]),
        Some(Prompt::Begin) => (
            "Take your hands away, with the robot armed.",
            vec![button("Go", Order::TryStep), judge("Skip", Verdict::Skipped)],
        ),
        Some(Prompt::Watch(words)) => (*words, Vec::new()),
        Some(Prompt::Ask(words)) => (
            *words,
            vec![
                judge("Yes", Verdict::Passed),
                judge("No", Verdict::Failed),
                button("Again", Order::TryStep),
            ],
        ),
        Some(Prompt::Act(words)) => (
            *words,
            vec![judge("Nothing happens", Verdict::Failed), judge("Skip", Verdict::Skipped)],
        ),
        Some(Prompt::Report(findings)) => (
            "Paste this into a bug report, or keep it.",
            vec![report(card, findings), begin("Check again")],
        ),
    };
    html! {
        <details>
            <summary>{"Self-check"}</summary>
            <div class="question self-check">
                <p role="status">
                    {for state.map(|(title, _)| html! { <strong>{title}{". "}</strong> })}
                    {words}
                </p>
                <div class="button-row">{for buttons}</div>
            </div>
        </details>
    }
}

fn report(card: &Card, findings: &str) -> Html {
    let kind = if card.is_emulated { "an emulated" } else { "a real" };
    let browser = window().navigator().user_agent().unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    let text =
        format!("Botyard {version}, self-check of {kind} robot\n{findings}\nBrowser: {browser}");
    let copied = text.clone();
    let onclick = move |_| {
        let text = copied.clone();
        spawn_local(async move { _ = write_clipboard(&text).await });
    };
    html! {
        <>
            <pre role="group" aria-label="Report" tabindex="0">{text}</pre>
            <button type="button" class="primary" {onclick}>{"Copy the report"}</button>
        </>
    }
}
