//! The foot of the side panel: the score over time, the task's figures, and the tab's page of the manual.

use super::chart::{Axis, Chart, Series};
use super::goals::checklist;
use crate::protocol::Status;
use botyard_workbench::view::History;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub has_chart: bool,
    pub has_goals: bool,
    pub has_figures: bool,
    pub has_digest: bool,
    /// The link to the manual.
    pub children: Html,
    pub status: Rc<Status>,
}

#[component]
pub fn Score(
    Props { has_chart, has_goals, has_figures, has_digest, children, status }: &Props,
) -> Html {
    html! {
        <div class="scoreboard">
            if let Some(headline) = &status.headline {
                <p class="headline" data-testid="headline">{headline}</p>
            }
            if let Some(history) = status.history.as_ref().filter(|_| *has_chart) {
                {chart(history)}
            }
            if *has_goals && !status.goals.is_empty() {
                {checklist(&status.goals)}
            }
            <dl class="figures">
                for metric in status.metrics.iter().filter(|_| *has_figures) {
                    <div title={metric.help.clone()}>
                        <dt>{&metric.label}</dt><dd>{&metric.value}</dd>
                    </div>
                }
                <div
                    class="digest"
                    hidden={!has_digest}
                    title="A hash of the run's whole state. The command line prints the same one."
                >
                    <dt>{"Digest"}</dt>
                    if let Some(digest) = &status.digest {
                        <dd data-testid="digest"><code>{digest}</code></dd>
                    } else {
                        <dd class="muted">{"shown at rest"}</dd>
                    }
                </div>
            </dl>
            <p class="help manual-link">{children.clone()}</p>
        </div>
    }
}

fn chart(history: &History) -> Html {
    let [time, value] = history.extent();
    let axes = [Axis::up_to(time, " s"), Axis::up_to(value, history.unit())];
    let series = vec![Series { name: None, points: history.points().to_vec() }];
    html! { <Chart title={history.title()} height={92.0} {axes} {series} /> }
}
