//! The speed cap, the Arm button with what to know before pressing it, and the stick.

use super::sentence;
use super::stick::Stick;
use crate::page::app::Message;
use crate::page::panels::shortcuts::Arrows;
use crate::page::robots::{Card, Event, Roster};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub roster: Rc<Roster>,
    pub is_over: bool,
    pub is_loading: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Arming(Props { roster, is_over, is_loading, send }: &Props) -> Html {
    let tell = send.reform(Message::Robots);
    let set_cap = tell.reform(|event: InputEvent| {
        Event::Cap(event.target_unchecked_into::<HtmlInputElement>().value_as_number() / 100.0)
    });
    // The arrows work from here too, since pressing Arm leaves the focus here.
    let arrows = use_mut_ref(Arrows::default);
    let on_key = |is_down: bool| {
        let (arrows, tell) = (arrows.clone(), tell.clone());
        move |event: KeyboardEvent| {
            arrows
                .borrow_mut()
                .change(&event, is_down)
                .into_iter()
                .for_each(|it| tell.emit(Event::Drive(it)));
            if arrows.borrow().any_held() {
                event.prevent_default();
            }
        }
    };
    let onfocusout = {
        let (arrows, tell) = (arrows.clone(), tell.clone());
        move |_| {
            arrows.borrow_mut().release().into_iter().for_each(|it| tell.emit(Event::Drive(it)))
        }
    };
    let ready: Vec<&Card> = roster.cards.iter().filter(|card| card.can_be_armed).collect();
    let is_armed = roster.is_armed;
    let toggle =
        tell.reform(move |_| if is_armed { Event::Stop("you disarmed") } else { Event::Arm });
    let percent = (100.0 * roster.cap).round().to_string();
    html! {
        <section class="arming" aria-label="Arming">
            <label class="slider">
                {"Speed cap"}
                <input type="range" min="10" max="100" step="5" value={percent.clone()} oninput={set_cap} />
                <span aria-hidden="true">{percent}{"%"}</span>
            </label>
            <div class="cockpit" onkeydown={on_key(true)} onkeyup={on_key(false)} {onfocusout}>
                <div>
                    <div class="button-row">
                        <button
                            type="button"
                            class={classes!((!is_armed).then_some("primary"))}
                            disabled={!is_armed && (ready.is_empty() || *is_over || *is_loading)}
                            onclick={toggle}
                        >
                            {if is_armed { "Disarm" } else { "Arm" }}
                        </button>
                        <button type="button" onclick={tell.reform(|_| Event::StartAgain)}>
                            {"Start again"}
                        </button>
                    </div>
                    <p class="spaced" role="status" data-testid="arming">{state(roster, *is_over)}</p>
                </div>
                <Stick is_enabled={is_armed} on_move={tell.reform(Event::Drive)} />
            </div>
            if !is_armed {
                {for ready.into_iter().map(limit)}
            }
        </section>
    }
}

fn state(roster: &Roster, is_over: bool) -> String {
    match &roster.stopped_by {
        _ if roster.is_armed => "Armed. Drive by arrow keys, stick or gamepad. Space stops.".into(),
        _ if is_over => {
            "The run is over. Put each robot back at its start, and start again.".into()
        }
        Some(reason) => sentence(&format!("stopped and disarmed: {reason}")),
        None => "Disarmed. Put each robot where the arena shows it, facing the same way.".into(),
    }
}

fn limit(card: &Card) -> Html {
    let title = card.title();
    match card.portrait.limit {
        Some(limit) => {
            html! { <p class="help">{format!("If its link is lost, the {title} {limit}.")}</p> }
        }
        None => html! {
            <p class="caution">
                {format!("The {title} has no limit of its own: if its link is lost, it drives on. Stay within reach of it.")}
            </p>
        },
    }
}
