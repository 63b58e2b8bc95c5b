//! The Inspect tab: the selected robot, live.

use super::icons::{self, IconButton};
use crate::page::app::Message;
use crate::page::player::Control;
use botyard_core::view::Inspection;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub inspection: Option<Inspection>,
    pub send: Callback<Message>,
}

#[component]
pub fn Inspect(Props { inspection, send }: &Props) -> Html {
    let select = |step| send.reform(move |_| Message::Control(Control::SelectNext(step)));
    let title = inspection.as_ref().map(Inspection::title);
    html! {
        <>
            <div class="selection">
                <h2>{title.unwrap_or("No robot is selected".into())}</h2>
                <IconButton icon={icons::PREVIOUS} label="Previous robot" onclick={select(-1)} />
                <IconButton icon={icons::NEXT} label="Next robot" onclick={select(1)} />
            </div>
            if inspection.is_none() {
                <p class="help">
                    {"Click a robot to see what it senses, what it knows and what it is doing."}
                </p>
            }
            for (heading, facts) in inspection.iter().flat_map(|robot| &robot.parts) {
                <section>
                    <h3>{heading}</h3>
                    <dl class="facts">
                        for fact in facts {
                            <div><dt>{&fact.label}</dt><dd>{&fact.value}</dd></div>
                        }
                    </dl>
                </section>
            }
        </>
    }
}
