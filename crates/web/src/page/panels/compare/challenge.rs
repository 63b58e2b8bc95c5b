//! Turns the scenario on screen into a challenge.

use crate::page::app::Message;
use crate::page::connection::Heard;
use crate::page::panels::field::{Choice, self_labelled};
use crate::protocol::{Opened, Source};
use botyard_core::script::{Language, is_script_name};
use botyard_experiments::Handout;
use botyard_workbench::view::{Control, Listing, Section};
use std::collections::BTreeSet;
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// Among the starters, the task's own in Rhai. No script can have this name.
const IN_RHAI: &str = "rhai";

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
    let (rival, start) = (use_state(String::new), use_state(String::new));
    let (brief, marks) = (use_state(String::new), use_state(String::new));
    let (score, tie_break) = (use_state(String::new), use_state(String::new));
    // The kinds of knowledge, and the helpers, whose ticks have been taken out.
    let (withheld, forbidden) =
        (use_state(BTreeSet::<String>::new), use_state(BTreeSet::<String>::new));
    let (groups, scripts) = (&opened.code.baselines, &opened.code.scripts);
    let index = groups.iter().position(|it| it.0 == *chosen).unwrap_or(0);
    let Some(((group, usual), offer)) = groups.get(index).zip(opened.code.offers.get(index)) else {
        return Html::default();
    };
    let offered =
        |chosen: &str| offer.measures.iter().any(|it| it.0 == chosen).then(|| chosen.to_owned());
    let (own_score, own_tie_break) = (offered(&score), offered(&tie_break));
    let mut tie_breaks = offer.measures.clone();
    tie_breaks.splice(..0, offer.tie_break.is_empty().then(|| (String::new(), "None".into())));
    let kinds = offer.knowledge.iter().map(|kind| kind.0.clone());
    let behaviours = behaviours_of(group, opened);
    let baseline = behaviours.iter().map(|it| &it.0).find(|it| **it == *rival).unwrap_or(usual);
    let starter = scripts.iter().find(|script| script.name == *start);
    let mut starters = self_labelled(scripts.iter().map(|script| &script.name));
    let own = [("", Language::Python), (IN_RHAI, Language::Rhai)];
    starters.splice(..0, own.map(|(id, it)| (id.into(), format!("The task's, in {}", it.title()))));
    let usual_language = if *start == IN_RHAI { Language::Rhai } else { Language::Python };
    let chosen_starter = if starter.is_some() || *start == IN_RHAI { &**start } else { "" };
    let source = seeds.as_ref().ok().map(|&seeds| {
        let handout = Handout {
            group: Some(group.clone()),
            baseline: Some(baseline.clone()),
            starter: starter.map(|script| script.source.clone()),
            language: starter.map_or(usual_language, |script| script.language),
            seeds,
            is_strict: *is_strict,
            knows: (!*is_strict).then(|| kinds.filter(|kind| !withheld.contains(kind)).collect()),
            forbids: forbidden.iter().cloned().collect(),
            brief: (*brief).clone(),
            score: own_score.clone(),
            tie_break: own_tie_break.clone(),
            pass_marks: (*marks).clone(),
        };
        Source::Challenge(opened.link.clone(), Box::new(handout))
    });
    let choice = |label: &str,
                  id: &'static str,
                  options,
                  value: &str,
                  state: &UseStateHandle<String>| {
        let state = state.setter();
        html! {
            <div class="axis">
                <label for={id}>{label}</label>
                <Choice {id} {options} value={value.to_owned()} submit={move |it| state.set(it)} />
            </div>
        }
    };
    let is_carried = |script: &&Listing| script.groups.iter().any(|other| other != group);
    let (checked, disabled) = (*is_strict, source.is_none());
    let (set_brief, set_marks) = (brief.setter(), marks.setter());
    let onclick = send.filter_reform(move |_| source.clone().map(Message::Share));
    html! {
        <details class="spaced">
            <summary>{"Set a challenge"}</summary>
            <p class="help">
                {"Its link fixes this scenario and the seeds above, and lets others write one group's script. \
                  Mark what they send back in its Grade tab, or with "}<code>{"botyard grade"}</code>{"."}
            </p>
            <div class="axis">
                <label for="challenge-brief">{"Brief"}</label>
                <textarea
                    id="challenge-brief"
                    rows="3"
                    placeholder="What students are asked to do"
                    value={(*brief).clone()}
                    oninput={move |event: InputEvent| set_brief.set(event.target_unchecked_into::<HtmlTextAreaElement>().value())}
                />
            </div>
            {choice("Group", "challenge-group", self_labelled(groups.iter().map(|it| &it.0)), group, &chosen)}
            {choice("Beat", "challenge-baseline", behaviours.clone(), baseline, &rival)}
            {choice("Starter", "challenge-starter", starters, chosen_starter, &start)}
            {choice("Score", "challenge-score", offer.measures.clone(), own_score.as_ref().unwrap_or(&offer.score), &score)}
            {choice("Tie-break", "challenge-tie", tie_breaks, own_tie_break.as_ref().unwrap_or(&offer.tie_break), &tie_break)}
            <div class="axis">
                <label for="challenge-marks">{"Pass marks"}</label>
                <input
                    id="challenge-marks"
                    type="text"
                    placeholder="Such as: Pass 20, Merit 30"
                    value={(*marks).clone()}
                    oninput={move |event: InputEvent| set_marks.set(event.target_unchecked_into::<HtmlInputElement>().value())}
                />
            </div>
            if !checked && !offer.knowledge.is_empty() {
                {permissions("May know", &offer.knowledge, &withheld)}
            }
            {permissions("May call", &offer.helpers, &forbidden)}
            for script in scripts.iter().filter(is_carried) {
                <p class="help caution">
                    {format!("Students can read {}, since another group runs it.", script.name)}
                </p>
            }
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

/// A tick for each option, but for those that are `denied`.
fn permissions(
    title: &'static str,
    options: &[(String, String)],
    denied: &UseStateHandle<BTreeSet<String>>,
) -> Html {
    let tick = |(name, label): &(String, String)| {
        let (mut toggled, setter) = ((**denied).clone(), denied.setter());
        if !toggled.remove(name) {
            toggled.insert(name.clone());
        }
        html! {
            <label class="tick">
                <input type="checkbox" checked={!denied.contains(name)} onchange={move |_| setter.set(toggled.clone())} />
                {label}
            </label>
        }
    };
    html! {
        <div class="axis permissions" role="group" aria-label={title}>
            <span>{title}</span>
            <div>{for options.iter().map(tick)}</div>
        </div>
    }
}

/// Each with its label.
fn behaviours_of(group: &str, opened: &Opened) -> Vec<(String, String)> {
    let path = format!("robots.{group}.behaviour");
    let field = opened.form.iter().flat_map(Section::all_fields).find(|it| it.path == path);
    let Some(Control::Described { options }) = field.map(|field| &field.control) else {
        return Vec::new();
    };
    let labelled = |(name, title): &(String, String)| {
        let caution = if is_script_name(name) { " (students can read it)" } else { "" };
        (name.clone(), format!("{title}{caution}"))
    };
    options.iter().map(labelled).collect()
}
