//! The stage's canvases, and what floats over them.

use super::EditState;
use super::icons::{self, IconButton};
use super::notices::{Notice, Notices};
use super::shortcuts::{self, Arrows};
use crate::page::app::Message;
use crate::page::{files, window};
use crate::protocol::run::Planning;
use crate::protocol::{Opened, Source};
use crate::stage::Stage;
use botyard_workbench::paint::Camera;
use gloo_events::{EventListener, EventListenerOptions};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub stage: Stage,
    pub opened: Option<Rc<Opened>>,
    pub notices: Vec<Notice>,
    pub remark: (String, u32),
    pub caption: Option<String>,
    pub is_following: bool,
    pub is_busy: bool,
    pub planning: Option<Planning>,
    pub is_filming: bool,
    /// The title of a run that is only being watched.
    pub replay: Option<String>,
    pub edit: EditState,
    pub send: Callback<Message>,
}

#[component]
pub fn ArenaPanel(props: &Props) -> Html {
    let Props { stage, opened, notices, remark, caption, is_busy, edit, send, .. } = props;
    let canvases = [use_node_ref(), use_node_ref()];
    use_effect_with((stage.clone(), canvases.clone()), |(stage, [floor, run])| {
        floor.cast().zip(run.cast()).and_then(|(floor, run)| stage.attach(floor, run));
    });
    let is_dropping = use_file_drops(send);

    let arrows = use_mut_ref(Arrows::default);
    let of_task = opened.as_ref().map(|opened| opened.controls.clone()).unwrap_or_default();
    let is_editing = edit.is_active;
    let on_key = |is_down: bool| {
        let (arrows, send, of_task) = (arrows.clone(), send.clone(), of_task.clone());
        move |event: KeyboardEvent| {
            let shortcut = shortcuts::action(&event, &of_task, is_editing).filter(|_| is_down);
            let driving =
                || arrows.borrow_mut().change(&event, is_down && !is_editing).map(shortcuts::drive);
            if let Some(action) = shortcut.clone().or_else(driving) {
                send.emit(Message::Act(action));
            }
            if shortcut.is_some() || arrows.borrow().any_held() {
                event.prevent_default();
            }
        }
    };
    // A key that is let go elsewhere would otherwise leave the robot driving.
    let onblur = {
        let (arrows, send) = (arrows.clone(), send.clone());
        move |_| {
            arrows
                .borrow_mut()
                .release()
                .into_iter()
                .for_each(|shares| send.emit(Message::Act(shortcuts::drive(shares))))
        }
    };
    let camera = |movement: fn(&mut Camera)| {
        let stage = stage.clone();
        Callback::from(move |_| stage.move_camera(movement))
    };
    html! {
        <section class="arena" aria-label="Arena" aria-busy={is_busy.to_string()}>
            <canvas ref={&canvases[0]} aria-hidden="true" />
            <canvas
                ref={&canvases[1]}
                class={classes!((is_editing && edit.editor.tool.is_some()).then_some("drawing"))}
                tabindex="0"
                role="application"
                aria-label="Arena view. Press F1 for its keys."
                onkeydown={on_key(true)}
                onkeyup={on_key(false)}
                {onblur}
            />
            <div class="tools" role="group" aria-label="View">
                <IconButton
                    icon={icons::ZOOM_IN}
                    label="Zoom in"
                    onclick={camera(shortcuts::zoom_in)}
                />
                <IconButton
                    icon={icons::ZOOM_OUT}
                    label="Zoom out"
                    onclick={camera(shortcuts::zoom_out)}
                />
                <IconButton icon={icons::FIT} label="Fit" onclick={camera(Camera::fit)} />
                <IconButton
                    icon={icons::FOLLOW}
                    label="Follow"
                    is_on={props.is_following}
                    disabled={is_editing}
                    onclick={camera(shortcuts::toggle_following)}
                />
            </div>
            if let (Some(caption), false) = (caption, is_editing) {
                <p class="doing" data-testid="doing">{caption}</p>
            }
            <div class="remarks" role="status" data-testid="remark">
                if !remark.0.is_empty() {
                    <p key={remark.1}>{&remark.0}</p>
                }
            </div>
            if props.is_filming {
                <button type="button" class="filming" onclick={send.reform(|_| Message::Film(false))}>
                    {"Stop recording"}
                </button>
            }
            {replay_bar(props)}
            <Notices notices={notices.clone()} is_busy={*is_busy} planning={props.planning.clone()} {send} />
            if is_dropping {
                <div class="drop-hint">{"Drop a map or a scenario"}</div>
            }
        </section>
    }
}

fn replay_bar(Props { replay, opened, send, .. }: &Props) -> Html {
    let link = opened.as_ref().filter(|_| replay.is_some()).map(|opened| opened.link.clone());
    let copy = link.map(|link| send.reform(move |_| Message::Open(Source::Link(link.clone()))));
    html! {
        if let Some((title, copy)) = replay.as_ref().zip(copy) {
            <div class="notice replay" role="status" aria-label="Replay">
                <p><strong>{"Replay: "}</strong>{title}</p>
                <button type="button" onclick={copy}>{"Edit a copy"}</button>
                <button type="button" onclick={send.reform(|_| Message::EndReplay)}>{"Back to my work"}</button>
            </div>
        }
    }
}

/// Takes files dropped anywhere on the page. Returns whether some are being held over it.
#[hook]
fn use_file_drops(send: &Callback<Message>) -> bool {
    let is_dropping = use_state_eq(|| false);
    use_effect_with((send.clone(), is_dropping.setter()), |(send, is_dropping)| {
        let listeners = ["dragover", "dragleave", "drop"].map(|name| {
            let (send, is_dropping) = (send.clone(), is_dropping.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), name, options, move |event| {
                let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
                let Some(transfer) =
                    transfer.filter(|held| held.types().includes(&"Files".into(), 0))
                else {
                    return;
                };
                let is_taken = event.default_prevented();
                // Otherwise the browser leaves the page to show the file.
                event.prevent_default();
                is_dropping.set(name == "dragover" && !is_taken);
                if name == "drop" && !is_taken {
                    send.emit(Message::Files(files::listed(transfer.files())));
                }
            })
        });
        move || drop(listeners)
    });
    *is_dropping
}
