//! The Compare tab.

mod challenge;
mod form;
mod plot;
mod race;
mod results;

use super::complaint::complaint;
use super::dialog::Dialog;
use super::progress::progress;
use crate::page::app::Message;
use crate::page::connection::Heard;
use crate::page::study::Runner;
use crate::protocol::study::Reply;
use crate::protocol::{Conclusion, Opened, Study};
use challenge::SetChallenge;
use form::Draft;
use race::{Lane, Race};
use results::{Outcome, Results};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub send: Callback<Message>,
}

pub enum Event {
    Draft(Draft),
    Compare,
    Race,
    /// Ends a comparison or a race.
    Cancel,
    Heard(usize, Heard<Reply>),
}

pub struct CompareTab {
    draft: Draft,
    /// Until it has, the form follows the scenario.
    has_been_used: bool,
    /// With its scenario.
    runner: Option<(Runner, Rc<Opened>)>,
    outcome: Option<Rc<Outcome>>,
    lanes: Option<Rc<[Lane]>>,
    error: Option<String>,
}

impl Component for CompareTab {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let draft = Draft::new(&context.props().opened);
        Self { draft, has_been_used: false, runner: None, outcome: None, lanes: None, error: None }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let opened = &context.props().opened;
        let is_another = opened.name != old.opened.name
            || opened.experiment.is_some() && opened.experiment != old.opened.experiment;
        if is_another || !self.has_been_used || !self.draft.suits(opened) {
            (self.draft, self.has_been_used, self.error) = (Draft::new(opened), false, None);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        match event {
            Event::Draft(draft) => {
                (self.draft, self.has_been_used, self.error) = (draft, true, None)
            }
            Event::Compare => self.error = self.compare(context).err(),
            Event::Race => {
                let lanes = self.draft.vary().and_then(|vary| race::lanes(&vary));
                (self.lanes, self.error) = (lanes.clone().ok(), lanes.err());
            }
            Event::Cancel if self.lanes.is_some() => self.lanes = None,
            Event::Cancel => self.runner = None,
            Event::Heard(worker, heard) => {
                let ending = self.runner.as_mut().and_then(|(it, _)| it.hear(worker, heard));
                match (self.runner.take_if(|_| ending.is_some()), ending) {
                    (
                        Some((_, opened)),
                        Some(Ok((Conclusion::Compared { findings, csv, link }, rows))),
                    ) => {
                        self.outcome = Some(Rc::new(Outcome { opened, findings, rows, csv, link }));
                    }
                    (_, Some(Err(reason))) => self.error = Some(reason),
                    _ => return self.runner.as_mut().is_none_or(|(it, _)| it.is_due_a_showing()),
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { opened, send }, link) = (context.props(), context.link());
        html! {
            <>
                <fieldset disabled={self.runner.is_some()}>
                    {self.draft.form(opened, &link.callback(Event::Draft))}
                    <div class="button-row">
                        <button type="button" class="primary" onclick={link.callback(|_| Event::Compare)}>
                            {"Compare"}
                        </button>
                        <button type="button" onclick={link.callback(|_| Event::Race)}>{"Race"}</button>
                    </div>
                </fieldset>
                if let Some((runner, _)) = &self.runner {
                    {progress(runner, link.callback(|_| Event::Cancel))}
                }
                {complaint(self.error.as_ref())}
                if let Some(outcome) = &self.outcome {
                    <Results is_old={outcome.opened.link != opened.link} {outcome} {send} />
                }
                <SetChallenge seeds={self.draft.seed_range()} {opened} {send} />
                if let Some(lanes) = &self.lanes {
                    <Dialog title="Race" page="comparing" is_wide=true on_close={link.callback(|()| Event::Cancel)}>
                        <Race link={opened.link.clone()} lanes={lanes.clone()} />
                    </Dialog>
                }
            </>
        }
    }
}

impl CompareTab {
    fn compare(&mut self, context: &Context<Self>) -> Heard<()> {
        let (opened, experiment) = (&context.props().opened, self.draft.experiment()?);
        let listener = context.link().callback(|(worker, heard)| Event::Heard(worker, heard));
        let runner = Runner::start(&opened.link, Study::Compare(experiment), &listener)?;
        (self.runner, self.has_been_used) = (Some((runner, opened.clone())), true);
        Ok(())
    }
}
