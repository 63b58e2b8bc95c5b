//! A built robot's set-up: short moves that find most of it, and the form that holds all of it.

use super::sentence;
use crate::page::app::Message;
use crate::page::panels::field::{FieldError, FieldRow};
use crate::page::robots::{Card, Order};
use crate::protocol::Opened;
use botyard_hardware::{Move, PORTS, Seen};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const GUIDE: &str = "Give the robot half a metre of clear floor, and arm it. Then make each move, \
                     and say what you saw. The result is remembered.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub card: Card,
    pub opened: Rc<Opened>,
    pub error: Option<FieldError>,
    pub order: Callback<Order>,
    pub send: Callback<Message>,
}

#[component]
pub fn SetUp(Props { card, opened, error, order, send }: &Props) -> Html {
    let description = &card.description;
    // Open at first for a robot that is new. After that the fold is the user's.
    let is_open = *use_state(|| !description.is_set_up && !card.is_emulated);
    let is_moving = matches!(description.check, Some((_, None)));
    let start = |text: &str, motion: Move| {
        html! {
            <button
                type="button"
                disabled={!card.is_armed || is_moving}
                onclick={order.reform(move |_| Order::Check(motion))}
            >
                {text}
            </button>
        }
    };
    html! {
        <details open={is_open}>
            <summary>{if description.is_set_up { "Set-up" } else { "Set-up, not checked yet" }}</summary>
            <p class="help">{GUIDE}</p>
            if !description.motors.is_empty() {
                <div class="button-row" role="group" aria-label="Find the wheels">
                    for &port in &description.motors {
                        {start(&format!("Turn motor {}", PORTS[usize::from(port)]), Move::Motor(port))}
                    }
                </div>
            }
            <div class="button-row">
                {start("1. Forward 20 cm", Move::Forward)}
                {start("2. Turn left 90°", Move::Turn)}
            </div>
            if let Some((motion, Some(counted))) = description.check {
                <Question {motion} {counted} answer={order.reform(Order::Answer)} />
            }
            if let Some(complaint) = &description.complaint {
                <p class="complaint spaced" role="alert">{sentence(complaint)}</p>
            }
            <div class="spaced">
                for field in &card.set_up {
                    <FieldRow
                        key={format!("{}={}", field.path, field.value)}
                        field={field.clone()}
                        error={error.as_ref().filter(|it| it.path == field.path).map(|it| it.message.clone())}
                        {opened}
                        {send}
                    />
                }
            </div>
        </details>
    }
}

#[derive(PartialEq, Properties)]
struct QuestionProps {
    motion: Move,
    /// By its wheels, in centimetres or degrees.
    counted: f64,
    answer: Callback<Seen>,
}

#[component]
fn Question(QuestionProps { motion, counted, answer }: &QuestionProps) -> Html {
    let (right, unit, wrong): (_, _, &[_]) = match motion {
        Move::Motor(_) => (
            "",
            "",
            &[
                ("Left wheel, forward", Seen::Wheel { is_left: true, went_forward: true }),
                ("Left wheel, back", Seen::Wheel { is_left: true, went_forward: false }),
                ("Right wheel, forward", Seen::Wheel { is_left: false, went_forward: true }),
                ("Right wheel, back", Seen::Wheel { is_left: false, went_forward: false }),
                ("Not a wheel", Seen::NoWheel),
            ],
        ),
        Move::Forward => (
            "It went forward by",
            "cm",
            &[
                ("It went back", Seen::Backward),
                ("It spun left", Seen::TurnedLeft),
                ("It spun right", Seen::TurnedRight),
            ],
        ),
        Move::Turn => ("It turned left by", "°", &[("It turned right", Seen::TurnedRight)]),
    };
    let measure = use_node_ref();
    // Set once and not bound, since the live readings render this again while the user types.
    use_effect_with((measure.clone(), *counted), |(measure, counted)| {
        measure
            .cast::<HtmlInputElement>()
            .iter()
            .for_each(|it| it.set_value(&format!("{counted:.1}")));
    });
    let onsubmit = {
        let measure = measure.clone();
        answer.reform(move |event: SubmitEvent| {
            event.prevent_default();
            let text = measure.cast::<HtmlInputElement>().map(|it| it.value()).unwrap_or_default();
            Seen::Measured(text.trim().replace(',', ".").parse().unwrap_or(f64::NAN))
        })
    };
    html! {
        <form class="question" aria-label="What did it do?" {onsubmit}>
            if let Move::Motor(port) = motion {
                <p>{format!("What did motor {} turn?", PORTS[usize::from(*port)])}</p>
            } else {
                <div class="options">
                    <label>{right}<input ref={measure} type="text" inputmode="decimal" />{unit}</label>
                    <button type="submit" class="primary">{"Save"}</button>
                </div>
            }
            <div class="button-row">
                for &(text, seen) in wrong {
                    <button type="button" onclick={answer.reform(move |_| seen)}>{text}</button>
                }
            </div>
        </form>
    }
}
