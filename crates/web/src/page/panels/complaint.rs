//! Messages from the core, which come as clauses.

use yew::prelude::*;

pub fn with_full_stop(clause: &str) -> String {
    if clause.ends_with(['?', '.']) { clause.to_owned() } else { format!("{clause}.") }
}

/// Always one node. Yew pairs children from the end, so one that came and went would make it build
/// all those before it afresh, and they would lose their state.
pub fn complaint(message: Option<&String>) -> Html {
    html! {
        if let Some(message) = message {
            <p class="complaint" role="alert">{with_full_stop(message)}</p>
        }
    }
}
