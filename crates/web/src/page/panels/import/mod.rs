//! The import dialog: what was understood of a map file, its scale, and tools to correct it.

mod drawing;
mod layout;
mod picture;
mod reader;
mod scale;
mod style;
mod tools;
mod versions;

use super::field::FieldError;
use crate::page::app::Message;
use crate::page::connection::Heard;
use crate::page::maps::{Draft, Reading};
use crate::page::window;
use crate::protocol::run::Planning;
use crate::protocol::{Import, Imported, Opened};
use botyard_core::world::map::tracing::Tracing;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use reader::{Reader, Taken};
use scale::{Length, Scale, Subject};
use std::rc::Rc;
use style::Restyled;
use tools::{Stroke, Tool};
use versions::Versions;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// The path of an error that the dialog shows.
pub const TRACING: &str = "tracing";

/// A half-typed length would have the picture read at an absurd scale.
const TYPING_PAUSE_MS: u32 = 500;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub draft: Rc<Draft>,
    /// The scenario behind the dialog.
    pub opened: Rc<Opened>,
    /// Whether the new scenario is being opened.
    pub is_busy: bool,
    pub planning: Option<Planning>,
    pub error: Option<FieldError>,
    pub send: Callback<Message>,
}

pub enum Change {
    Heard(Heard<Imported>),
    Tool(Tool),
    Stroke(Stroke),
    Restyled(Restyled),
    Typed(Length, String),
    TypingPaused,
    /// -1 undoes, and 1 redoes.
    Undo(isize),
    ToggleOverlay,
    Take(Destination),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Cleaning,
    ThisScenario,
}

pub struct ImportDialog {
    reader: Reader,
    versions: Versions,
    /// The slider or box that made the present version.
    slider: Option<&'static str>,
    scale: Scale,
    typing: Option<Timeout>,
    has_new_line: bool,
    tool: Tool,
    hides_overlay: bool,
    /// From the press of a button until the importer has made the scenario.
    taking: Option<Destination>,
    /// The last one sent to be opened, which is all that the app's error is about.
    taken: Option<Tracing>,
    _keys: EventListener,
}

impl Component for ImportDialog {
    type Message = Change;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let draft = &context.props().draft;
        let is_scaled = draft.original.states_scale || draft.earlier.is_some();
        let mut dialog = Self {
            reader: Reader::new(draft, context.link().callback(Change::Heard)),
            versions: Versions::begin(draft.earlier.clone().unwrap_or_default()),
            slider: None,
            scale: Scale::default(),
            typing: None,
            has_new_line: false,
            tool: if is_scaled { Tool::Room } else { Tool::Measure },
            hides_overlay: false,
            taking: None,
            taken: None,
            _keys: listen_to_keys(context.link().callback(Change::Undo)),
        };
        dialog.catch_up(context.props());
        dialog
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().draft != old.draft {
            *self = Component::create(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, change: Change) -> bool {
        let (props, mut tracing) = (context.props(), self.versions.present().clone());
        match change {
            Change::Heard(heard) => self.hear(heard, props),
            Change::Tool(tool) => self.tool = tool,
            Change::Stroke(stroke) if self.tool == Tool::Measure => {
                stroke.ends().inspect(|&ends| self.scale.mark(ends));
                self.has_new_line = true;
            }
            Change::Stroke(stroke) => {
                self.tool.apply(&stroke, &mut tracing);
                self.note(tracing, None);
            }
            Change::Restyled((tracing, slider)) => self.note(tracing, slider),
            Change::Typed(length, text) => {
                let (original, preview) = (&props.draft.original, self.reader.preview.as_ref());
                let subject = Subject { original, preview, resolution: tracing.resolution };
                if let Some(resolution) = self.scale.type_in(length, text, subject) {
                    let tracing = Tracing { resolution: Some(resolution), ..tracing };
                    self.versions.note(tracing, self.slider == Some("scale"));
                    self.slider = Some("scale");
                }
                let paused = context.link().callback(|()| Change::TypingPaused);
                self.typing = Some(Timeout::new(TYPING_PAUSE_MS, move || paused.emit(())));
            }
            Change::TypingPaused => self.typing = None,
            Change::Undo(step) => {
                self.versions.go(step);
                self.scale.forget_typing();
                self.slider = None;
            }
            Change::ToggleOverlay => self.hides_overlay ^= true,
            Change::Take(destination) => (self.taking, self.typing) = (Some(destination), None),
        }
        self.catch_up(props);
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if std::mem::take(&mut self.has_new_line) {
            self.scale.ask();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.layout(context)
    }
}

impl ImportDialog {
    fn note(&mut self, tracing: Tracing, slider: Option<&'static str>) {
        self.versions.note(tracing, slider.is_some() && slider == self.slider);
        self.slider = slider;
        self.scale.forget_typing();
    }

    /// Asks the importer for whatever is wanted next, unless it is still at work.
    fn catch_up(&mut self, Props { opened, .. }: &Props) {
        let tracing = self.versions.present();
        if !self.reader.is_idle() || self.typing.is_some() {
        } else if !self.reader.has_answered(tracing) {
            self.reader.ask(tracing, Import::Preview);
        } else if self.reader.refusal.is_some() {
            self.taking = None;
        } else if let Some(destination) = self.taking {
            let link = (destination == Destination::ThisScenario).then(|| opened.link.clone());
            self.reader.ask(tracing, |tracing| Import::Take(tracing, link));
        }
    }

    fn hear(&mut self, heard: Heard<Imported>, Props { draft, send, .. }: &Props) {
        let Some(Taken { json, tracing, underlay }) = self.reader.hear(heard) else {
            return;
        };
        // After a correction made meanwhile, it is taken again.
        if tracing == *self.versions.present() {
            let is_fresh = self.taking.take() == Some(Destination::Cleaning);
            self.taken = Some(tracing.clone());
            let reading = Reading { files: draft.files.clone(), tracing, underlay, is_fresh };
            send.emit(Message::TakeMap(json, Rc::new(reading)));
        }
    }
}

/// On the window, since a button that has just been disabled no longer has the focus.
fn listen_to_keys(undo: Callback<isize>) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "keydown", options, move |event| {
        // A box of text has an undo of its own.
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let is_typing = target.is_some_and(|it| it.matches("input[type=text]") == Ok(true));
        if let Some(step) = event.dyn_ref().and_then(super::shortcuts::undo).filter(|_| !is_typing)
        {
            event.prevent_default();
            undo.emit(step);
        }
    })
}
