//! The ways to add a robot.

use super::sentence;
use crate::page::app::Message;
use crate::page::robots::{Event, Way};
use botyard_hardware::MAKES;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

const INTRODUCTION: &str = "A real robot takes the place of one in the scenario, and runs its \
                            behaviour unchanged. The drivers have been checked against the \
                            protocols and an emulator, but not on hardware.";

const UPLOADS: &str = "Connecting puts a small program in slot 19 of a SPIKE Prime. On a Pybricks \
                       hub, it replaces the stored program.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub is_first: bool,
    pub complaint: Option<String>,
    pub send: Callback<Message>,
}

#[component]
pub fn Connect(Props { is_first, complaint, send }: &Props) -> Html {
    let make = use_state(|| MAKES[0]);
    let connect = |way: Way| {
        let tell = send.reform(|chosen| Message::Robots(Event::Chosen(chosen)));
        let send = send.clone();
        move |_| {
            // The browser's chooser would cover the Stop button, and take the keyboard.
            send.emit(Message::Disarm("another robot is connecting"));
            way.choose(tell.clone());
        }
    };
    let pick = {
        let make = make.setter();
        move |event: yew::Event| {
            let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
            make.set(MAKES[index as usize]);
        }
    };
    html! {
        <>
            if *is_first {
                <p class="summary">{INTRODUCTION}</p>
            }
            <section>
                <h2>{if *is_first { "Connect a robot" } else { "Connect another" }}</h2>
                <div class="invitation">
                    <p class="help">{"SPIKE Prime, Pybricks, Powered Up, iRobot, toio, home-built"}</p>
                    <button type="button" class="wide" onclick={connect(Way::Bluetooth(None))}>
                        {"Connect by Bluetooth"}
                    </button>
                </div>
                <div class="invitation">
                    <p class="help">{"Home-built or Roomba, by cable; LEGO NXT, once it is paired"}</p>
                    <button type="button" class="wide" onclick={connect(Way::Serial)}>
                        {"Connect by serial"}
                    </button>
                </div>
                <p class="help spaced">{UPLOADS}</p>
                if let Some(complaint) = complaint {
                    <p class="complaint spaced" role="alert">{sentence(complaint)}</p>
                }
            </section>
            <section>
                <h2>{"Without a robot"}</h2>
                <p class="help">{"An emulated robot speaks the real bytes, with delay, loss and slip."}</p>
                <div class="invitation">
                    <select class="grows" aria-label="Robot to emulate" onchange={pick}>
                        for &each in MAKES {
                            <option selected={each == *make}>{each.title}</option>
                        }
                    </select>
                    <button type="button" class="wide" onclick={connect(Way::Rehearsal(*make))}>
                        {"Rehearse"}
                    </button>
                </div>
            </section>
        </>
    }
}
