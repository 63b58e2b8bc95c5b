//! The Lessons dialog: Botyard's own sets, the user's, and their progress.

mod ladder;
mod own_set;

use super::complaint::complaint;
use super::open_button::OpenButton;
use crate::page::app::Message;
use crate::page::download;
use crate::page::lessons::{self, PROGRESS_ENDING, Set};
use crate::page::storage::{self, local};
use crate::protocol::Opened;
use ladder::Ladder;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    /// Rises each time that a file or a link has added to what is stored.
    pub received: u32,
    pub send: Callback<Message>,
}

#[component]
pub fn Lessons(Props { opened, send, .. }: &Props) -> Html {
    let (built_in, error) = (use_state(Vec::<Set>::new), use_state(|| None::<String>));
    let deleted = use_state(|| None::<(String, Set)>);
    let (found, failed) = (built_in.setter(), error.setter());
    use_effect_with((), |()| {
        spawn_local(async move {
            match lessons::built_in().await {
                Some(sets) => found.set(sets),
                None => failed.set(Some("Botyard's own lessons could not be fetched".into())),
            }
        });
    });
    let report = {
        let error = error.setter();
        Callback::from(move |stored: Option<()>| {
            error
                .set(stored.is_none().then(|| format!("That was not saved: {}", lessons::NO_ROOM)));
        })
    };
    let (passes, terms) = (Rc::new(lessons::passes()), opened.code.challenge.as_ref());
    let on_screen = terms.map(|terms| terms.link.clone());
    let own = |(key, set): (String, Set)| {
        let (deleted, id, before) = (deleted.setter(), key.clone(), set.clone());
        let change = report.reform(move |changed: Option<Set>| match changed {
            Some(set) => storage::write(local(), &key, &set),
            None => {
                storage::remove(&key).map(|()| deleted.set(Some((key.clone(), before.clone()))))
            }
        });
        html! { <Ladder key={id} {set} passes={&passes} {change} on_screen={on_screen.clone()} {opened} {send} /> }
    };
    let restore = {
        let deleted = deleted.clone();
        report.reform(move |_| {
            let (key, set) = deleted.as_ref()?;
            storage::write(local(), key, set).map(|()| deleted.set(None))
        })
    };
    let begin = {
        let lessons = Vec::from_iter(on_screen.clone());
        report.reform(move |_| lessons::add(&Set::new(lessons.clone())))
    };
    let save = |_| {
        let name = format!("botyard{PROGRESS_ENDING}");
        download::save(&name, lessons::progress_file().as_bytes());
    };
    html! {
        <>
            {complaint(error.as_ref())}
            <div>{for lessons::stored().into_iter().map(own)}</div>
            <div>
                if let Some((_, set)) = &*deleted {
                    <div class="invitation" role="status">
                        <p>{format!("Deleted {}.", set.title)}</p>
                        <button type="button" onclick={restore}>{"Restore"}</button>
                    </div>
                }
            </div>
            <div>
                for set in built_in.iter() {
                    <Ladder set={set.clone()} passes={&passes} {opened} {send} />
                }
            </div>
            <section class="offer">
                <p class="help">{"Your passes are kept in this browser. A file takes them to another, or to your teacher."}</p>
                <button type="button" onclick={save}>{"Save my progress"}</button>
                <OpenButton label="Open lessons or progress" {send} />
            </section>
            <section class="offer">
                <p class="help">{"Teachers: open any lesson or challenge, change a copy, and add that to a set of your own."}</p>
                <button type="button" disabled={!opened.is_locked()} onclick={send.reform(|_| Message::Unlock)}>
                    {"Change a copy of this lesson"}
                </button>
                <button type="button" disabled={terms.is_none()} onclick={begin}>{"Begin a set with it"}</button>
            </section>
        </>
    }
}
