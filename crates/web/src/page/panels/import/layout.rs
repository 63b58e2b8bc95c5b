//! Lays the import dialog out.

use super::super::complaint::{complaint, with_full_stop};
use super::super::field::FieldError;
use super::super::icons::{self, IconButton};
use super::drawing::Marks;
use super::picture::Picture;
use super::scale::Subject;
use super::tools::Tool;
use super::{Change, Destination, ImportDialog, Props, TRACING, style};
use crate::page::app::Message;
use crate::page::panels::progress;
use crate::protocol::Preview;
use botyard_core::base::text::label;
use botyard_core::world::map::tracing::{KEY, Tracing};
use yew::prelude::*;

impl ImportDialog {
    pub(super) fn layout(&self, context: &Context<Self>) -> Html {
        let (original, link) = (&context.props().draft.original, context.link());
        let (tracing, reader) = (self.versions.present(), &self.reader);
        let last = reader.preview.as_ref();
        let preview = last.filter(|_| reader.refusal.is_none());
        let is_reading = !reader.has_answered(tracing);
        let marks = Marks {
            line: self.scale.line.clone(),
            tracing: tracing.clone(),
            shown: reader.answered.as_ref().map_or(usize::MAX, |it| it.corrections.len()),
        };
        let subject = Subject { original, preview: last, resolution: tracing.resolution };
        html! {
            <div class="import" aria-busy={is_reading.to_string()}>
                <div class="easel">
                    {self.toolbar(context)}
                    <Picture
                        original={original.clone()}
                        overlay={preview.filter(|_| !self.hides_overlay).map(|it| it.overlay.clone())}
                        tool={self.tool}
                        is_busy={is_reading}
                        on_stroke={link.callback(Change::Stroke)}
                        {marks}
                    />
                    <div class="key">
                        <label class="tick">
                            <input
                                type="checkbox"
                                checked={!self.hides_overlay}
                                onchange={link.callback(|_| Change::ToggleOverlay)}
                            />
                            {"Colours"}
                        </label>
                        {for KEY.map(swatch)}
                    </div>
                </div>
                <div class="settings">
                    <section>
                        <h3 class="file">{context.props().draft.files.name()}</h3>
                        <p class="extent" role="status">{preview.map(extent)}</p>
                        <div>
                            for warning in preview.iter().flat_map(|it| &it.warnings) {
                                <p class="help caution" role="alert">{with_full_stop(warning)}</p>
                            }
                        </div>
                    </section>
                    if !original.states_scale {
                        {self.scale.view(subject, &link.callback(|(length, text)| Change::Typed(length, text)))}
                    }
                    if let Some(levels) = original.levels {
                        {style::view(tracing, last.and_then(|it| it.style), levels, &link.callback(Change::Restyled))}
                    }
                </div>
                {self.finish(context)}
            </div>
        }
    }

    fn toolbar(&self, context: &Context<Self>) -> Html {
        let (link, tracing) = (context.link(), self.versions.present());
        let is_scaled = context.props().draft.original.states_scale;
        let step_button = |icon, label: &'static str, step: isize| {
            let onclick = link.callback(move |_| Change::Undo(step));
            html! { <IconButton {icon} {label} disabled={!self.versions.can_go(step)} {onclick} /> }
        };
        let whole = Tracing { crop: None, ..tracing.clone() };
        html! {
            <>
                <div class="toolbox" role="group" aria-label="Corrections">
                    for tool in Tool::ALL.into_iter().filter(|&tool| !(is_scaled && tool == Tool::Measure)) {
                        <button
                            type="button"
                            aria-pressed={(tool == self.tool).to_string()}
                            onclick={link.callback(move |_| Change::Tool(tool))}
                        >
                            {format!("{tool:?}")}
                        </button>
                    }
                </div>
                <div class="advice">
                    <p class="help">{self.tool.advice()}</p>
                    if self.tool == Tool::Crop && tracing.crop.is_some() {
                        <button type="button" onclick={link.callback(move |_| Change::Restyled((whole.clone(), None)))}>
                            {"Uncrop"}
                        </button>
                    }
                    {step_button(icons::UNDO, "Undo correction", -1)}
                    {step_button(icons::REDO, "Redo correction", 1)}
                </div>
            </>
        }
    }

    fn finish(&self, context: &Context<Self>) -> Html {
        let Props { draft, opened, is_busy, planning, error, send } = context.props();
        let (tracing, reader) = (self.versions.present(), &self.reader);
        let refusal = reader.refusal.clone().filter(|_| reader.has_answered(tracing));
        let is_moot = self.taken.as_ref().is_some_and(|taken| taken != tracing);
        let failure = FieldError::of(error.as_ref(), TRACING).filter(|_| !is_moot);
        let is_opening = *is_busy || self.taking.is_some();
        let disabled =
            is_opening || refusal.is_some() || self.scale.is_wrong() || reader.answered.is_none();
        let button = |destination: Destination, text: &'static str, is_primary: bool| {
            let onclick = context.link().callback(move |_| Change::Take(destination));
            html! {
                <button type="button" class={classes!(is_primary.then_some("primary"))} {disabled} {onclick}>
                    {if is_opening && is_primary { "Opening…" } else { text }}
                </button>
            }
        };
        let is_correction = draft.earlier.is_some();
        html! {
            <div class="finish">
                {complaint(refusal.or(failure).as_ref())}
                if let Some(now) = planning {
                    {progress::planning(now)}
                    <button type="button" onclick={send.reform(|_| Message::CancelLoading)}>{"Cancel"}</button>
                } else if is_correction {
                    <p class="help">{"What was drawn or named since the map was opened is replaced."}</p>
                    {button(Destination::ThisScenario, "Use the corrected map", true)}
                } else {
                    {button(Destination::Cleaning, "Clean this floor", true)}
                    {button(Destination::ThisScenario, "Use in this scenario", false)}
                    <p class="help">
                        {format!("The second keeps the task ({}) and the robots.", opened.task.replace('-', " "))}
                    </p>
                }
            </div>
        }
    }
}

fn extent(Preview { building: [width, height], floor_area, .. }: &Preview) -> String {
    format!("The building is {width:.1} × {height:.1} m, with {floor_area:.1} m² of floor.")
}

/// Each colour is shown as it looks on white paper.
fn swatch((name, [red, green, blue, alpha]): (&str, [u8; 4])) -> Html {
    html! {
        <span>
            <svg viewBox="0 0 1 1" aria-hidden="true">
                <rect width="1" height="1" fill={format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")} />
            </svg>
            {label(name)}
        </span>
    }
}
