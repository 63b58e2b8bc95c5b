//! The first screen's side panel: what is going on in the arena, and four ways in.

use super::Tab;
use super::icons::{self, icon};
use super::manual_link::manual_link;
use super::open_button::OpenButton;
use crate::page::app::{Message, Overlay};
use crate::protocol::{Opened, Source};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub commentary: String,
    pub send: Callback<Message>,
}

#[component]
pub fn Welcome(Props { opened, commentary, send }: &Props) -> Html {
    let show = |tab: Tab| {
        let (send, suits) = (send.clone(), tab.suits(opened));
        Callback::from(move |_| {
            if !suits {
                send.emit(Message::Open(Source::FirstPreset));
            }
            send.emit(Message::Tab(tab));
        })
    };
    let face = |path, title: &str, detail: &str| {
        html! { <>{icon(path)}<strong>{title}</strong><span class="help">{detail}</span></> }
    };
    let way = |face: Html, onclick: Callback<MouseEvent>| {
        html! { <button type="button" {onclick}>{face}</button> }
    };
    let lessons = send.reform(|_| Message::Show(Some(Overlay::Lessons)));
    html! {
        <div class="welcome">
            <h2>{"Program robots, race them, and then drive a real one."}</h2>
            <p class="commentary" data-testid="commentary">{commentary}</p>
            <p class="help about">{&opened.summary}</p>
            <nav aria-label="Ways in">
                {way(face(icons::BLOCKS, "Learn to program a robot", "Short lessons, in blocks or in Python"), lessons)}
                <OpenButton {send}>
                    {face(icons::HOME, "Try my own floor plan", "Choose a picture, and see it cleaned")}
                </OpenButton>
                {way(face(icons::BARS, "Compare methods", "Race them, and see which is better"), show(Tab::Compare))}
                {way(face(icons::ROBOT, "Connect a robot", "LEGO, iRobot or toio, or a rehearsal"), show(Tab::Robots))}
            </nav>
            <div class="offer">
                <p>{manual_link("index", "Read the manual")}</p>
                <button type="button" onclick={show(Tab::Setup)}>{"Change this scenario"}</button>
            </div>
        </div>
    }
}
