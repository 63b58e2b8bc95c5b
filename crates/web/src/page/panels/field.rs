//! One row of the form. A refused value stays in its box, with the reason under it.

use super::complaint::with_full_stop;
use super::icons::{self, IconButton};
use crate::page::app::Message;
use crate::page::new_seed;
use crate::page::storage::to_json;
use crate::protocol::Opened;
use botyard_workbench::view::{Control, Field};
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct FieldError {
    pub path: String,
    pub message: String,
}

impl FieldError {
    /// The message, if the error is about this path.
    pub fn of(error: Option<&Self>, path: &str) -> Option<String> {
        error.filter(|error| error.path == path).map(|error| error.message.clone())
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub field: Field,
    pub error: Option<String>,
    /// Another scenario makes a refused value moot.
    pub opened: Rc<Opened>,
    /// Keeps the ids of a field apart, when a second panel shows it too.
    #[prop_or_default]
    pub id_prefix: &'static str,
    pub send: Callback<Message>,
}

/// What the user has put in a control, while the scenario does not have it.
#[derive(Clone, PartialEq)]
enum Draft {
    None,
    Typing(String),
    Sent(String),
}

#[component]
pub fn FieldRow(Props { field, error, opened, id_prefix, send }: &Props) -> Html {
    let draft = use_state_eq(|| Draft::None);
    {
        let draft = draft.clone();
        use_effect_with(Rc::as_ptr(opened), move |_| {
            if matches!(*draft, Draft::Sent(_)) {
                draft.set(Draft::None);
            }
        });
    }
    let submit = {
        let (draft, path) = (draft.clone(), field.path.clone());
        send.reform(move |value: String| {
            draft.set(Draft::Sent(value.clone()));
            Message::Edit(path.clone(), value)
        })
    };
    let value = match &*draft {
        Draft::None => field.value.clone(),
        Draft::Typing(text) | Draft::Sent(text) => text.clone(),
    };

    let id = AttrValue::from(format!("{id_prefix}{}", field.path));
    let note = AttrValue::from(format!("{id}:note"));
    let invalid = AttrValue::from(error.is_some().to_string());
    let input = |event: &Event| event.target_unchecked_into::<HtmlInputElement>();
    let text_box = || {
        let draft = draft.clone();
        html! {
            <input
                id={&id}
                type="text"
                inputmode={if field.control == Control::Text { "text" } else { "decimal" }}
                class={classes!((field.control == Control::Text).then_some("words"))}
                autocomplete="off"
                aria-describedby={&note}
                aria-invalid={&invalid}
                value={value.clone()}
                oninput={move |event: InputEvent| draft.set(Draft::Typing(input(&event).value()))}
                onchange={submit.reform(move |event| input(&event).value())}
            />
        }
    };
    let control = match &field.control {
        Control::Number { unit } => html! { <>{text_box()}<span class="unit">{unit}</span></> },
        Control::Text => text_box(),
        &Control::Prose { is_list } => {
            let text = |event: &Event| event.target_unchecked_into::<HtmlTextAreaElement>().value();
            let (typing, sent, path) = (draft.clone(), draft.clone(), field.path.clone());
            let onchange = send.reform(move |event: Event| {
                sent.set(Draft::Sent(text(&event)));
                let text = text(&event);
                Message::Edit(path.clone(), if is_list { as_list(&text) } else { as_json(&text) })
            });
            let oninput = move |event: InputEvent| typing.set(Draft::Typing(text(&event)));
            html! { <textarea id={&id} aria-describedby={&note} aria-invalid={&invalid} {value} {oninput} {onchange} /> }
        }
        Control::Labelled { options } | Control::Described { options } => html! {
            <Choice id={&id} note={&note} options={options.clone()} {value} {submit} />
        },
        Control::Seed => html! {
            <>
                {text_box()}
                <IconButton
                    icon={icons::SHUFFLE}
                    label="New seed"
                    class="quiet"
                    onclick={submit.reform(|_| new_seed().to_string())}
                />
            </>
        },
        Control::Choice { options } => html! {
            <Choice id={&id} note={&note} options={self_labelled(options)} {value} {submit} />
        },
        Control::Switch | Control::Fitted => html! {
            <input
                id={&id}
                type="checkbox"
                aria-describedby={&note}
                checked={(if error.is_some() { &field.value } else { &value }) == "true"}
                onchange={submit.reform(move |event| input(&event).checked().to_string())}
            />
        },
    };
    let shows_help =
        matches!(field.control, Control::Described { .. } | Control::Prose { is_list: true });
    html! {
        <div
            class={classes!("field", (field.control == Control::Fitted).then_some("switch"))}
            title={field.help.clone()}
        >
            <label for={&id}>{&field.label}</label>
            <div class="control">{control}</div>
            if let Some(message) = error {
                <p id={&note} class="complaint" role="alert">{with_full_stop(message)}</p>
            } else {
                <p id={&note} class="help" hidden={!shows_help}>{&field.help}</p>
            }
        </div>
    }
}

/// Quoted, or a name such as 42 would be taken for a number.
pub fn as_json(text: &str) -> String {
    to_json(&text.trim())
}

/// An item on each line.
fn as_list(text: &str) -> String {
    to_json(&Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())))
}

/// `id_prefix` keeps their ids apart from those of the same fields in another panel.
pub fn rows(
    fields: &[Field],
    id_prefix: &'static str,
    error: Option<&FieldError>,
    opened: &Rc<Opened>,
    send: &Callback<Message>,
) -> Html {
    let row = |field: &Field| {
        let error = FieldError::of(error, &field.path);
        html! { <FieldRow key={field.path.clone()} field={field.clone()} {error} {id_prefix} {opened} {send} /> }
    };
    fields.iter().map(row).collect()
}

pub fn self_labelled<'a>(options: impl IntoIterator<Item = &'a String>) -> Vec<(String, String)> {
    options.into_iter().map(|option| (option.clone(), option.clone())).collect()
}

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub id: AttrValue,
    /// The id of what describes it.
    #[prop_or_default]
    pub note: Option<AttrValue>,
    /// Values, each with its label.
    pub options: Vec<(String, String)>,
    pub value: String,
    pub submit: Callback<String>,
}

#[component]
pub fn Choice(ChoiceProps { id, note, options, value, submit }: &ChoiceProps) -> Html {
    // Once the user has touched a list, the browser ignores its `selected` attributes.
    let list = use_node_ref();
    use_effect_with((list.clone(), value.clone(), options.clone()), |(list, value, _)| {
        list.cast::<HtmlSelectElement>().iter().for_each(|list| list.set_value(value));
    });
    let onchange =
        submit.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <select ref={list} {id} aria-describedby={note} {onchange}>
            for (option, label) in options {
                <option value={option.clone()} selected={option == value}>{label}</option>
            }
        </select>
    }
}
