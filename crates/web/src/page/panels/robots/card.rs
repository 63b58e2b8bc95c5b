//! One real robot: its link, its place in the scenario, and its live readings.

use super::self_check::self_check;
use super::sentence;
use super::set_up::SetUp;
use crate::page::app::Message;
use crate::page::panels::field::FieldError;
use crate::page::player::Control;
use crate::page::robots::{Card, Event, Order, Roster};
use crate::protocol::{Opened, Source};
use botyard_core::base::text::label;
use botyard_hardware::{Make, Phase, Place, Seat};
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub card: Card,
    pub roster: Rc<Roster>,
    pub opened: Rc<Opened>,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

#[component]
pub fn RobotCard(Props { card, roster, opened, error, send }: &Props) -> Html {
    let key = card.key;
    let order = send.reform(move |order| Message::Robots(Event::Order(key, order)));
    let button = |text: &'static str, pressed: Order| {
        html! { <button type="button" onclick={order.reform(move |_| pressed)}>{text}</button> }
    };
    let seat = opened.seats.iter().find(|seat| Some(seat.id) == card.seat);
    let is_linked = matches!(card.phase, Phase::Starting | Phase::Ready);
    let holds_program = card.description.program.is_some();
    let trouble = match &card.phase {
        Phase::Lost(reason) => Some(reason.as_str()),
        Phase::Silent => Some("it has stopped answering"),
        _ => card.description.obstacle.as_deref(),
    };
    let title =
        if card.is_emulated { format!("Emulated {}", card.title()) } else { card.title().into() };
    html! {
        <section class="card" aria-label={title.clone()}>
            <div class="selection">
                <h2>{title}</h2>
                <span class={classes!("badge", card.is_armed.then_some("armed"))} data-testid="phase">
                    {phase(card)}
                </span>
            </div>
            if let Some(trouble) = trouble {
                <p class="complaint" role="alert">{sentence(trouble)}</p>
            }
            if card.make.is_some() && !holds_program {
                <Seating card={card.clone()} {roster} {opened} order={&order} />
            }
            if let Some(seat) = seat {
                {driving(card, seat, &order, send)}
            }
            if card.make.is_some() && is_linked && !holds_program {
                {readings(card, seat)}
            }
            if card.make.is_some_and(Make::is_built) && !holds_program {
                <SetUp card={card.clone()} {opened} error={error.clone()} order={&order} {send} />
            }
            if card.make.is_some() && !holds_program {
                {self_check(card, &order)}
            }
            <div class="button-row">
                if trouble.is_some() {
                    {button("Reconnect", Order::Reconnect)}
                }
                if let Some(make) = card.make {
                    <button type="button" onclick={send.reform(move |_| Message::Open(Source::Preset(make.model.into())))}>
                        {"Its preset"}
                    </button>
                }
                if card.is_emulated && is_linked {
                    {button("Drop link", Order::DropLink)}
                }
                {button("Disconnect", Order::Disconnect)}
            </div>
        </section>
    }
}

fn phase(card: &Card) -> &'static str {
    match card.phase {
        _ if card.is_armed => "Armed",
        Phase::Connecting => "Connecting",
        Phase::Starting if card.description.program.is_some() => "Your program",
        Phase::Starting => "Starting",
        Phase::Ready => "Ready",
        Phase::Silent => "Silent",
        Phase::Lost(_) => "No link",
    }
}

fn driving(card: &Card, seat: &Seat, order: &Callback<Order>, send: &Callback<Message>) -> Html {
    let (id, group) = (seat.id, AttrValue::from(format!("driver-{}", card.key)));
    let by_hand = {
        let (order, send) = (order.clone(), send.clone());
        move |_| {
            order.emit(Order::Release(false));
            send.emit(Message::Control(Control::Select(Some(id))));
        }
    };
    let fence = order.reform(|event: yew::Event| {
        Order::Fence(event.target_unchecked_into::<HtmlInputElement>().checked())
    });
    let hand =
        if card.is_in_hand || card.is_released { "By hand" } else { "By hand, once selected" };
    html! {
        <>
            <div class="options" role="radiogroup" aria-label="Driven">
                <label>
                    <input type="radio" name={&group} checked={!card.is_released} onclick={by_hand} />
                    {hand}
                </label>
                <label>
                    <input
                        type="radio"
                        name={&group}
                        checked={card.is_released}
                        disabled={seat.incompatibility.is_some()}
                        onclick={order.reform(|_| Order::Release(true))}
                    />
                    {format!("By {}", seat.behaviour)}
                </label>
            </div>
            if let Some(incompatibility) = &seat.incompatibility {
                <p class="caution">{"It cannot run: "}{incompatibility}{"."}</p>
            }
            <div class="options">
                <label title="Otherwise they stand for real walls, and it drives on until it feels one.">
                    <input type="checkbox" checked={card.is_fenced} onchange={fence} />
                    {"Drawn walls stop it"}
                </label>
            </div>
        </>
    }
}

fn readings(card: &Card, seat: Option<&Seat>) -> Html {
    let (description, sensors) = (&card.description, seat.map_or(&[][..], |seat| &seat.sensors));
    let computed = description.virtual_sensors(sensors).join(", ");
    let fact = |label: &str, value: &str| html! { <div><dt>{label}</dt><dd>{value}</dd></div> };
    html! {
        <dl class="facts">
            {for card.name.iter().map(|name| fact("Name", name))}
            {fact("Battery", description.battery.as_deref().unwrap_or("not heard yet"))}
            {for description.readings.iter().map(|it| fact(&it.label, &it.value))}
            if !computed.is_empty() {
                {fact("Virtual", &computed)}
            }
        </dl>
    }
}

#[derive(PartialEq, Properties)]
struct SeatingProps {
    card: Card,
    roster: Rc<Roster>,
    opened: Rc<Opened>,
    order: Callback<Order>,
}

#[component]
fn Seating(SeatingProps { card, roster, opened, order }: &SeatingProps) -> Html {
    let is_free =
        |seat: &&Seat| roster.cards.iter().all(|it| it.key == card.key || it.seat != Some(seat.id));
    let value = card.seat.map(|id| id.to_string()).unwrap_or_default();
    // Once the user has touched a list, the browser ignores its `selected` attributes.
    let list = use_node_ref();
    use_effect_with((list.clone(), value, opened.clone()), |(list, value, _)| {
        list.cast::<HtmlSelectElement>().iter().for_each(|list| list.set_value(value));
    });
    let onchange = order.reform(|event: yew::Event| {
        let chosen = event.target_unchecked_into::<HtmlSelectElement>().value();
        Order::Take(chosen.parse().map_or(Place::New, Place::Of))
    });
    let id = AttrValue::from(format!("seat-{}", card.key));
    html! {
        <div class="field">
            <label for={&id}>{"Takes the place of"}</label>
            <select ref={list} {id} {onchange}>
                <option value="" disabled=true hidden=true>{"Nobody yet"}</option>
                for seat in opened.seats.iter().filter(is_free) {
                    <option value={seat.id.to_string()}>
                        {label(&seat.title)}
                        {if seat.incompatibility.is_some() { ", by hand only" } else { "" }}
                    </option>
                }
                <option value="new">{"A new robot"}</option>
            </select>
        </div>
    }
}
