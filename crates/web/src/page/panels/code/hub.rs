//! Running the Pybricks program in the editor on a real hub.

use crate::page::app::Message;
use crate::page::panels::robots::sentence;
use crate::page::robots::{Card, Event, Hub, Roster, Way};
use botyard_hardware::makes::pybricks::PYBRICKS;
use botyard_hardware::{Phase, ProgramStage};
use yew::prelude::*;

const HELP: &str = "Sends this program to a hub that has Pybricks, in place of its stored one, and \
                    starts it. No speed cap applies.";

pub fn button(source: &str, roster: &Roster, send: &Callback<Message>) -> Html {
    let tell = send.reform(Message::Robots);
    if roster.runs_program {
        let onclick = tell.reform(|_| Event::Stop("you pressed Stop"));
        return html! { <button key="stop" type="button" class="stop armed" {onclick}>{"Stop hub"}</button> };
    }
    let (source, connected, send) =
        (source.to_owned(), roster.hub().map(|hub| hub.key), send.clone());
    let onclick = move |event: MouseEvent| {
        // The second half of a double click on Stop must not start it again.
        if event.detail() > 1 {
            return;
        }
        let source = source.clone();
        let run = tell.reform(move |hub| Event::RunOnHub(source.clone(), hub));
        if let Some(key) = connected {
            return run.emit(Hub::Connected(key));
        }
        send.emit(Message::Disarm("another robot is connecting"));
        Way::Bluetooth(Some(PYBRICKS.family)).choose(run.reform(Hub::Chosen));
    };
    html! { <button key="run" type="button" data-arms="" title={HELP} {onclick}>{"Run on hub"}</button> }
}

/// What the hub has printed and where it has got to, for the end of the console.
pub fn output(roster: &Roster) -> Option<Html> {
    if let Some(complaint) = &roster.program_complaint {
        return Some(html! { <p class="complaint" role="alert">{sentence(complaint)}</p> });
    }
    let hub = roster.hub()?;
    let (stage, printed) = hub.description.program.as_ref()?;
    Some(html! {
        <>
            for line in printed.lines() {
                <p><span class="muted">{"hub "}</span>{line}</p>
            }
            <p class="muted" role="status">{progress(hub, *stage)}</p>
        </>
    })
}

fn progress(hub: &Card, stage: ProgramStage) -> String {
    let words = match (&hub.phase, stage) {
        (Phase::Lost(reason), ProgramStage::Queued | ProgramStage::Ended) => reason,
        (Phase::Lost(_) | Phase::Silent, _) => {
            "the hub is out of reach, and its program may be running; press the hub's button to stop it"
        }
        (_, ProgramStage::Queued | ProgramStage::Sending) => "sending the program to the hub",
        (_, ProgramStage::Running) => "running on the hub. Space stops it",
        (_, ProgramStage::Stopping) => "stopping the hub",
        (_, ProgramStage::Ended) => "the program on the hub has ended",
    };
    sentence(words)
}
