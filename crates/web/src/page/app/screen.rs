//! Hands each panel its part of the page's state.

use super::{App, Message, Overlay};
use crate::page::panels::{
    ArenaPanel, Bench, Challenge, Dialog, EditState, EndingCard, ExportMenu, Header, Help,
    ImportDialog, JsonView, Legend, Lessons, LogDialog, Scenarios, Share, SidePanel, Tab,
    Transport,
};
use crate::stage::Mode;
use std::rc::Rc;
use yew::prelude::*;

impl App {
    pub(super) fn screen(&self) -> Html {
        let (opened, status, send) = (&self.player.opened, &self.player.status, &self.send);
        let roster = Rc::new(self.robots.roster());
        let armed = (!roster.cards.is_empty() || roster.runs_program)
            .then_some(roster.is_armed || roster.runs_program);
        let edit = EditState {
            editor: self.stage.editor(),
            is_active: self.mode() == Mode::Editing,
            can_go: [-1, 1].map(|step| self.undo_stack.can_go(step)),
        };
        let is_only_watched =
            self.is_embedded || self.player.replay.is_some() || self.player.is_live();
        html! {
            <>
                <Header is_embedded={self.is_embedded} {opened} {armed} {send} />
                <main class={classes!(self.is_embedded.then_some("embedded"), (self.tab == Tab::Start).then_some("start"))}>
                    {self.challenge_card().unwrap_or_default()}
                    <ArenaPanel
                        stage={self.stage.clone()}
                        notices={self.notices.clone()}
                        remark={self.remark.clone()}
                        caption={status.caption.clone()}
                        is_following={self.is_following}
                        is_busy={self.loader.is_busy()}
                        planning={if self.loader.is_busy() { self.loader.planning() } else { self.player.planning.as_ref() }.cloned()}
                        replay={self.player.replay.as_ref().map(|replay| replay.title.clone())}
                        is_filming={self.film.is_some()}
                        edit={edit.clone()}
                        {opened}
                        {send}
                    />
                    if let Some(opened) = opened.as_ref().filter(|it| status.outcome.is_some() && it.robots > 0) {
                        <EndingCard has_advice={!is_only_watched} {opened} {status} {send} />
                    }
                    if let Some(opened) = opened {
                        <Legend
                            hidden={self.hidden_layers()}
                            used={self.stage.used_layers()}
                            has_picture={self.reading().is_some_and(|it| it.underlay.is_some())}
                            {opened}
                            {send}
                        />
                    }
                    <Transport
                        is_playing={self.player.is_playing()}
                        speed={self.player.speed}
                        {opened}
                        {status}
                        {send}
                    />
                    if let (Some(opened), false) = (self.player.work(), self.is_embedded) {
                        <SidePanel
                            tab={self.tab}
                            code={self.code.clone()}
                            can_correct_map={self.reading().is_some()}
                            field_error={self.field_error.clone()}
                            is_locked={self.loader.is_importing()}
                            is_loading={self.loader.is_busy() || !self.player.has_worker()}
                            is_paused={self.player.is_paused()}
                            {edit}
                            {roster}
                            {opened}
                            {status}
                            {send}
                        />
                    }
                </main>
                if let Some(dialog) = self.dialog() {
                    {dialog}
                }
            </>
        }
    }

    fn challenge_card(&self) -> Option<Html> {
        let opened = self.player.work().filter(|_| !self.is_embedded)?;
        let (terms, (script, text)) = (opened.code.challenge.clone()?, self.code.script(opened)?);
        let (name, text) = (script.name.clone(), text.to_owned());
        Some(
            html! { <Challenge {terms} {name} {text} requests={self.score_requests} {opened} send={&self.send} /> },
        )
    }

    fn dialog(&self) -> Option<Html> {
        // A dialog has just stopped the robots, and the link does not hold their run yet.
        if self.robots.recorder.is_waiting() {
            return None;
        }
        let (send, time, overlay) = (&self.send, self.player.status.time, self.overlay.as_ref()?);
        // These take away what is in the arena, even a replay.
        let opened = match overlay {
            Overlay::Share | Overlay::Export => self.player.opened.as_ref()?,
            _ => self.player.work()?,
        };
        let error = self.field_error.clone();
        let (title, is_wide, content) = match overlay {
            Overlay::Share => ("Share", false, html! { <Share {opened} {time} /> }),
            Overlay::ShareExperiment(opened) => {
                ("Share", false, html! { <Share {opened} time=0.0 /> })
            }
            Overlay::Help => ("Help", false, html! { <Help {opened} {send} /> }),
            Overlay::Bench => ("Benchmarks", false, html! { <Bench link={opened.link.clone()} /> }),
            Overlay::Scenarios => ("Scenarios", true, html! { <Scenarios {opened} {send} /> }),
            Overlay::Lessons => {
                ("Lessons", true, html! { <Lessons received={self.received} {opened} {send} /> })
            }
            Overlay::Json => ("JSON", true, html! { <JsonView {opened} {error} {send} /> }),
            Overlay::Export => (
                "Export",
                false,
                html! { <ExportMenu stage={self.stage.clone()} {opened} {time} {send} /> },
            ),
            Overlay::Log(files) => (
                "Map a laser log",
                true,
                html! { <LogDialog files={files.clone()} {opened} {send} /> },
            ),
            Overlay::Import(draft) => {
                let (is_busy, planning) = (self.loader.is_busy(), self.loader.planning().cloned());
                (
                    "Import a map",
                    true,
                    html! { <ImportDialog {draft} {opened} {is_busy} {planning} {error} {send} /> },
                )
            }
        };
        let page = match overlay {
            Overlay::Lessons => "learn-lessons",
            Overlay::Import(_) => "floor-plan-your-home",
            Overlay::Json | Overlay::Share | Overlay::ShareExperiment(_) => "reference-scenarios",
            Overlay::Log(_) => "research-slam",
            Overlay::Bench => "research-performance",
            Overlay::Scenarios | Overlay::Export | Overlay::Help => "learn-workbench",
        };
        let on_close = send.reform(|()| Message::Show(None));
        Some(html! { <Dialog key={title} {title} {page} {is_wide} {on_close}>{content}</Dialog> })
    }
}
