//! The card above a challenge's arena: its brief, its hints, its terms and its Score button.

use crate::page::app::{Message, Overlay};
use crate::page::connection::Heard;
use crate::page::lessons::{self, Pass};
use crate::page::panels::complaint::complaint;
use crate::page::panels::progress::progress;
use crate::page::study::Runner;
use crate::protocol::study::Reply;
use crate::protocol::{Conclusion, Opened, Study};
use botyard_core::scenario::script_edit;
use botyard_core::script::Script;
use botyard_experiments::{Grade, Score, figure, span};
use botyard_workbench::view::Terms;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub terms: Terms,
    /// The script in the editor.
    pub name: String,
    pub text: String,
    /// Rises each time that something else asks for the score.
    pub requests: u32,
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

pub enum Event {
    Score,
    Cancel,
    Hint,
    Heard(usize, Heard<Reply>),
}

#[derive(Default)]
pub struct Challenge {
    runner: Option<Runner>,
    /// The script that was last scored, and what came of that.
    scored: String,
    result: Option<Heard<Box<Score>>>,
    hints_shown: usize,
}

impl Component for Challenge {
    type Message = Event;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().terms.id != old.terms.id {
            *self = Self::default();
        }
        if context.props().requests != old.requests && self.runner.is_none() {
            context.link().send_message(Event::Score);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        let Props { terms, name, text, opened, send, .. } = context.props();
        match event {
            Event::Score => {
                send.emit(Message::Commit(false));
                self.scored.clone_from(text);
                let listener =
                    context.link().callback(|(worker, heard)| Event::Heard(worker, heard));
                let study = Study::Score(Script::named(name, text));
                (self.runner, self.result) = match Runner::start(&opened.link, study, &listener) {
                    Ok(runner) => (Some(runner), None),
                    Err(reason) => (None, Some(Err(reason))),
                };
            }
            Event::Cancel => self.runner = None,
            Event::Hint => self.hints_shown += 1,
            Event::Heard(worker, heard) => {
                match self.runner.as_mut().and_then(|it| it.hear(worker, heard)) {
                    Some(Ok((Conclusion::Scored(score), _))) => {
                        if let Some(grade) = earned(&score).filter(|_| !terms.course.is_empty()) {
                            let (course, lesson) = (terms.course.clone(), opened.name.clone());
                            let pass = Pass { course, lesson, grade: grade.to_owned() };
                            if lessons::note_passes(vec![pass]).is_none() {
                                send.emit(Message::Warn(format!(
                                    "this pass was not noted, since {}",
                                    lessons::NO_ROOM
                                )));
                            }
                        }
                        (self.runner, self.result) = (None, Some(Ok(score)))
                    }
                    Some(Err(reason)) => (self.runner, self.result) = (None, Some(Err(reason))),
                    _ => return self.runner.as_mut().is_none_or(Runner::is_due_a_showing),
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { terms, .. } = context.props();
        let Terms { brief, hints, .. } = terms;
        let next_hint = if self.hints_shown == 0 { "Hint" } else { "Another hint" };
        html! {
            <section class="challenge" aria-label="Challenge" tabindex="0">
                <div class="toolbar">
                    if brief.is_empty() {
                        {rules(terms)}
                    } else {
                        <p class="brief">{brief}</p>
                    }
                    <button
                        type="button"
                        disabled={self.runner.is_some()}
                        onclick={context.link().callback(|_| Event::Score)}
                    >
                        {"Score"}
                    </button>
                </div>
                <ol class="hints" aria-label="Hints" aria-live="polite">
                    for hint in hints.iter().take(self.hints_shown) {
                        <li>{hint}</li>
                    }
                </ol>
                <div class="extras" hidden={brief.is_empty() && hints.is_empty()}>
                    <button
                        type="button"
                        hidden={hints.is_empty()}
                        disabled={self.hints_shown >= hints.len()}
                        onclick={context.link().callback(|_| Event::Hint)}
                    >
                        {next_hint}
                    </button>
                    if !brief.is_empty() {
                        <details><summary>{"The rules"}</summary>{rules(terms)}</details>
                    }
                </div>
                if let Some(runner) = &self.runner {
                    {progress(runner, context.link().callback(|_| Event::Cancel))}
                }
                {match &self.result {
                    Some(Ok(score)) => self.score(score, context.props()),
                    Some(Err(reason)) => complaint(Some(reason)),
                    None => Html::default(),
                }}
            </section>
        }
    }
}

fn rules(
    Terms { group, baseline, seeds: [first, last], scoring, passing, knows, forbids, .. }: &Terms,
) -> Html {
    html! {
        <p>
            <strong>{if passing.is_empty() { format!("Beat {baseline}") } else { format!("{passing},") }}</strong>
            {format!(" with a script for {group}, on seeds {first} to {last}. {scoring} It may know {knows}.")}
            {(!forbids.is_empty()).then(|| format!(" It may not call {}.", forbids.join(", ")))}
        </p>
    }
}

/// The grade, if it has passed. With no pass marks, that takes beating the baseline.
fn earned(score: &Score) -> Option<&str> {
    match &score.grade {
        Some(Grade::Earned(name)) => Some(name),
        Some(Grade::Short) => None,
        None => score.beats_baseline.then_some("Pass"),
    }
}

impl Challenge {
    fn score(&self, score: &Score, Props { terms, name, text, opened, send, .. }: &Props) -> Html {
        let (own, is_current) = (&score.own, self.scored == *text);
        let edits = [
            script_edit(name, &self.scored),
            ("seed".to_owned(), score.worst_seed.to_string()),
            ("inputs".to_owned(), "[]".to_owned()),
            (format!("robots.{}.params", terms.group), "{}".to_owned()),
        ];
        let (title, link) =
            (format!("your worst run, at seed {}", score.worst_seed), opened.link.clone());
        let watch =
            send.reform(move |_| Message::Replay(title.clone(), link.clone(), edits.to_vec()));
        let gap = own.difference.map(span).filter(|ends| !ends.is_empty());
        let has_passed = earned(score).is_some();
        let verdict = score.grade.as_ref().map_or(&*score.verdict, Grade::name);
        let details = [
            score.grade.as_ref().map(|_| score.verdict.clone()),
            Some(format!("{}.", score.title)),
            Some(format!(
                "{} scores {}.",
                score.baseline.name,
                figure(score.baseline.summary.interval.mean)
            )),
            score.tie_break.as_ref().map(|(title, mean)| {
                format!("Your tie-break is {}: {}.", title.to_lowercase(), figure(*mean))
            }),
            gap.map(|ends| format!("The difference is {ends} (95% interval).")),
            (own.timeouts > 0)
                .then(|| format!("{} of your runs reached the time limit.", own.timeouts)),
        ];
        html! {
            <div role="status" class={classes!((!is_current).then_some("old"))}>
                <div class="toolbar">
                    <span class="mark" data-testid="mark">{figure(own.summary.interval.mean)}</span>
                    if is_current {
                        <p class={classes!(has_passed.then_some("success"))}>{verdict}</p>
                        <button type="button" title={format!("Seed {}", score.worst_seed)} onclick={watch}>
                            {"Watch my worst run"}
                        </button>
                        if has_passed && !terms.course.is_empty() {
                            <button type="button" class="primary" onclick={send.reform(|_| Message::Show(Some(Overlay::Lessons)))}>
                                {"Next lesson"}
                            </button>
                        }
                    } else {
                        <p class="caution">{"Old score: the script has changed since."}</p>
                    }
                </div>
                // A lesson is passed by its mark, so the statistics would only be in the way.
                if terms.course.is_empty() || score.grade.is_none() {
                    <p class="help">{Vec::from_iter(details.into_iter().flatten()).join(" ")}</p>
                } else if !has_passed {
                    <p class="help">{format!("That is its mean over seeds {} to {}. {}.", terms.seeds[0], terms.seeds[1], terms.passing)}</p>
                }
                {for score.warnings.iter().map(|it| complaint(Some(it)))}
            </div>
        }
    }
}
