//! How far a study or a plan has got.

use crate::page::study::Runner;
use crate::protocol::run::Planning;
use yew::prelude::*;

pub fn progress(runner: &Runner, cancel: Callback<MouseEvent>) -> Html {
    let (finished, runs) = (runner.finished(), runner.runs);
    html! {
        <div class="progress">
            <progress aria-label="Runs" max={runs.to_string()} value={finished.to_string()} />
            <span class="help">{if runs == 0 { "Starting".into() } else { format!("{finished} of {runs} runs") }}</span>
            <button type="button" onclick={cancel}>{"Cancel"}</button>
        </div>
    }
}

pub fn planning(Planning { doing, share }: &Planning) -> Html {
    html! {
        <label class="planning">
            {format!("Planning: {doing}")}
            <progress value={share.to_string()} />
        </label>
    }
}
