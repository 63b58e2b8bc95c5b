//! The Setup tab: the form that the core makes from its declarations.

use super::field::{FieldError, FieldRow};
use super::open_button::OpenButton;
use crate::page::app::Message;
use crate::protocol::Opened;
use botyard_core::view::Field;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub map_fields: Vec<Field>,
    pub error: Option<FieldError>,
    pub is_locked: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn Setup(Props { opened, map_fields, error, is_locked, send }: &Props) -> Html {
    let rows = |fields: &[Field]| -> Html {
        let row = |field: &Field| {
            let error = error.as_ref().filter(|error| error.path == field.path);
            let error = error.map(|error| error.message.clone());
            html! { <FieldRow key={field.path.clone()} field={field.clone()} {error} {opened} {send} /> }
        };
        fields.iter().map(row).collect()
    };
    html! {
        <>
            if !opened.summary.is_empty() {
                <p class="summary">{&opened.summary}</p>
            }
            <fieldset disabled={*is_locked}>
                for section in &opened.form {
                    <section>
                        <h2>{&section.title}</h2>
                        {rows(&section.fields)}
                        for fold in &section.folds {
                            <details><summary>{&fold.title}</summary>{rows(&fold.fields)}</details>
                        }
                    </section>
                }
            </fieldset>
            <section>
                <h2>{"Arena"}</h2>
                {rows(map_fields)}
                <div class="invitation">
                    <p class="help">
                        {"Drop a ROS map's YAML with its image, a bare PNG or PGM, or a Moving AI map."}
                    </p>
                    <OpenButton label="Choose a map" {send} />
                </div>
            </section>
        </>
    }
}
