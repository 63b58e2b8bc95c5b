//! The Rooms tab: the result room by room, and what an owner would change next.

use super::complaint::{complaint, with_full_stop};
use super::field::{FieldError, FieldRow};
use super::{Action, Command, Tab};
use crate::page::app::Message;
use crate::protocol::{Opened, Status};
use botyard_core::RoomReport;
use botyard_workbench::editor::Kind;
use botyard_workbench::view::{ROOM_COLUMNS, Section, name_room, room_cells};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Setup has these too, among many others.
const BATTERY: [&str; 2] = ["task.params.battery", "task.params.charging"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub status: Rc<Status>,
    pub can_correct_map: bool,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

#[component]
pub fn Rooms(props: &Props) -> Html {
    let Props { opened, status, can_correct_map, error, send } = props;
    let fields = opened.form.iter().flat_map(Section::all_fields);
    let tool = |kind: Kind, label: &'static str| {
        let send = send.clone();
        let onclick = move |_| {
            send.emit(Message::Tab(Tab::Edit));
            send.emit(Message::Act(Action::Edit(Command::Tool(Some(kind)))));
        };
        html! {
            if opened.sheet.tools.contains(&kind) {
                <button type="button" {onclick}>{label}</button>
            }
        }
    };
    html! {
        <>
            <div class="table rooms">
                <table aria-label="Rooms">
                    <thead>
                        <tr>{for ROOM_COLUMNS[..4].iter().map(|title| html! { <th scope="col">{*title}</th> })}</tr>
                    </thead>
                    {for status.rooms.iter().enumerate().map(|(index, room)| rows(index, room, props))}
                </table>
            </div>
            <p class="help">{"Click a name to change it. Swept is of the whole room."}</p>
            <div class="button-row">
                {tool(Kind::Dock, "Place the dock")}
                {tool(Kind::NoGo, "Add a no-go area")}
                if *can_correct_map {
                    <button type="button" onclick={send.reform(|_| Message::CorrectMap)}>{"Correct the map"}</button>
                }
            </div>
            <div class="spaced">
                for field in fields.filter(|field| BATTERY.contains(&field.path.as_str())) {
                    <FieldRow
                        key={field.path.as_str()}
                        id_prefix="rooms:"
                        field={field.clone()}
                        error={FieldError::of(error.as_ref(), &field.path)}
                        {opened}
                        {send}
                    />
                }
            </div>
            <p class="help">{"A battery of 0 minutes never runs out."}</p>
        </>
    }
}

/// A room's figures, and under them what could not be reached.
fn rows(index: usize, room: &RoomReport, Props { opened, error, send, .. }: &Props) -> Html {
    let [name, area, swept, minutes, out_of_reach, why] = room_cells(room);
    // Every room has corners, and they should not look like a shut door.
    let is_much = room.unreachable > 0.1 * room.area;
    let error = FieldError::of(error.as_ref(), &name_room(index, "").0);
    html! {
        <tbody>
            <tr>
                <th scope="row">
                    if let Some(label) = opened.rooms.get(index) {
                        <Name name={label.name.clone()} {index} {send} />
                    } else {
                        <span>{name}</span>
                    }
                </th>
                <td>{area}</td><td>{swept}</td><td>{minutes}</td>
            </tr>
            if !why.is_empty() || error.is_some() {
                <tr>
                    <td colspan="4" class={classes!("why", if is_much { "caution" } else { "muted" })}>
                        {complaint(error.as_ref())}
                        if !why.is_empty() {
                            <p>{with_full_stop(&format!("{out_of_reach} out of reach: {why}"))}</p>
                        }
                    </td>
                </tr>
            }
        </tbody>
    }
}

#[derive(PartialEq, Properties)]
struct NameProps {
    index: usize,
    name: String,
    send: Callback<Message>,
}

#[component]
fn Name(NameProps { index, name, send }: &NameProps) -> Html {
    let text = use_state_eq(|| name.clone());
    use_effect_with((name.clone(), text.setter()), |(name, text)| text.set(name.clone()));
    let input = |event: &Event| event.target_unchecked_into::<HtmlInputElement>();
    let (index, typed) = (*index, text.setter());
    let onchange = send.reform(move |event| {
        let (path, value) = name_room(index, &input(&event).value());
        Message::NameRoom(path, value)
    });
    html! {
        <input
            type="text"
            autocomplete="off"
            aria-label={format!("Name of room {}", index + 1)}
            value={(*text).clone()}
            onfocus={move |event: FocusEvent| input(&event).select()}
            oninput={move |event: InputEvent| typed.set(input(&event).value())}
            {onchange}
        />
    }
}
