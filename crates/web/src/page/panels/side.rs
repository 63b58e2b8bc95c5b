//! The tabs beside the arena, with the task's figures under them.

use super::code::{CodeState, CodeTab};
use super::compare::CompareTab;
use super::complaint::with_full_stop;
use super::edit::{Edit, EditState};
use super::field::FieldError;
use super::goals::GoalsTab;
use super::grade::GradeTab;
use super::inspect::Inspect;
use super::manual_link::manual_link;
use super::play::Play;
use super::robots::RobotsTab;
use super::rooms::Rooms;
use super::score::Score;
use super::setup::Setup;
use super::task::TaskPanel;
use super::train::Train;
use super::welcome::Welcome;
use crate::page::app::Message;
use crate::page::robots::Roster;
use crate::protocol::{Opened, Status};
use botyard_core::script::Language;
use botyard_workbench::view::{Inspection, Listing, blocks};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    /// The ways in, which take the place of all the tabs.
    Start,
    Setup,
    Rooms,
    Edit,
    Goals,
    Inspect,
    Code,
    Grade,
    Compare,
    Play,
    Task,
    Train,
    Robots,
}

impl Tab {
    fn title(self, opened: &Opened) -> String {
        match (self, &opened.panel) {
            (Self::Task, Some(title)) => title.clone(),
            _ => format!("{self:?}"),
        }
    }

    /// Its page of the manual, and what that is about.
    fn manual(self, script: Option<(&Listing, &str)>) -> (&'static str, &'static str) {
        match (self, script) {
            (Self::Start | Self::Setup | Self::Edit | Self::Inspect | Self::Play, _) => {
                ("learn-workbench", "the workbench")
            }
            (Self::Rooms, _) => ("floor-plan-your-home", "your own home"),
            (Self::Goals, _) => ("learn-missions", "missions"),
            (Self::Code, Some((_, text))) if blocks::python_of(text).is_some() => {
                ("learn-blocks", "blocks")
            }
            (Self::Code, Some((it, _))) if it.language == Language::Rhai => ("learn-rhai", "Rhai"),
            (Self::Code, _) => ("learn-python", "Python"),
            (Self::Grade, _) => ("teach-grading", "grading"),
            (Self::Compare, _) => ("research-comparing", "comparing"),
            (Self::Task, _) => ("generated-catalogue", "every task"),
            (Self::Train, _) => ("research-hide-and-seek", "training"),
            (Self::Robots, _) => ("robots-driving", "real robots"),
        }
    }

    /// Whether it has anything to show for a scenario.
    pub fn suits(self, opened: &Opened) -> bool {
        match self {
            Self::Start | Self::Setup | Self::Inspect | Self::Code => true,
            Self::Task => opened.panel.is_some(),
            Self::Grade => opened.code.challenge.is_some(),
            // A robot that is connected must stay within reach.
            Self::Robots if !opened.seated.is_empty() => true,
            Self::Edit | Self::Goals if opened.is_locked() => false,
            Self::Compare | Self::Play | Self::Robots | Self::Rooms | Self::Train
                if opened.code.challenge.is_some() =>
            {
                false
            }
            Self::Play | Self::Robots => true,
            Self::Edit | Self::Compare => !opened.is_live(),
            Self::Goals => opened.sheet.goals.is_some() && !opened.is_live(),
            Self::Rooms => !opened.rooms.is_empty() && !opened.is_live(),
            Self::Train => !opened.trainable.is_empty(),
        }
    }
}

const TABS: [Tab; 12] = [
    Tab::Setup,
    Tab::Rooms,
    Tab::Edit,
    Tab::Goals,
    Tab::Inspect,
    Tab::Code,
    Tab::Grade,
    Tab::Compare,
    Tab::Play,
    Tab::Task,
    Tab::Train,
    Tab::Robots,
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
    pub status: Rc<Status>,
    pub tab: Tab,
    pub field_error: Option<FieldError>,
    pub can_correct_map: bool,
    pub edit: EditState,
    pub code: CodeState,
    pub is_paused: bool,
    pub is_locked: bool,
    pub is_loading: bool,
    pub roster: Rc<Roster>,
    pub send: Callback<Message>,
}

#[component]
pub fn SidePanel(props: &Props) -> Html {
    let Props { opened, status, send, .. } = props;
    let selected = status.inspection.as_ref().map(Inspection::title);
    let tabs: Vec<Tab> = TABS.into_iter().filter(|tab| tab.suits(opened)).collect();
    let is_wide = matches!(props.tab, Tab::Code | Tab::Compare | Tab::Grade);
    let (is_start, script) = (props.tab == Tab::Start, props.code.script(opened));
    let has_blocks = script.is_some_and(|(_, text)| blocks::python_of(text).is_some());
    let (has_blocks, (page, topic)) =
        (has_blocks && props.tab == Tab::Code, props.tab.manual(script));
    // Hidden and not removed, so that a tab keeps its half-typed text and its open folds.
    let panel = |tab: Tab, content: Html| {
        html! {
            <div
                class="tab-panel"
                role="tabpanel"
                tabindex="0"
                aria-label={tab.title(opened)}
                hidden={tab != props.tab}
            >
                {content}
            </div>
        }
    };
    html! {
        <aside aria-label="Scenario" class={classes!(is_wide.then_some("wide"), has_blocks.then_some("widest"), is_start.then_some("start"))}>
            <div hidden={!is_start}>
                if is_start {
                    <Welcome commentary={status.commentary.clone()} {opened} {send} />
                }
            </div>
            <div role="tablist" aria-label="Panels" hidden={is_start}>
                {for (0..tabs.len()).map(|index| tab_button(index, &tabs, props))}
            </div>
            {panel(Tab::Setup, html! {
                <Setup
                    error={props.field_error.clone()}
                    is_locked={props.is_locked}
                    can_correct_map={props.can_correct_map}
                    paused_at={Some(status.time).filter(|&time| props.is_paused && time > 0.0)}
                    tuned={status.tuned.clone()}
                    {opened}
                    {send}
                />
            })}
            if props.tab == Tab::Rooms {
                {panel(Tab::Rooms, html! {
                    <Rooms can_correct_map={props.can_correct_map} error={props.field_error.clone()} {opened} {status} {send} />
                })}
            }
            if props.tab == Tab::Edit {
                {panel(Tab::Edit, html! {
                    <Edit state={props.edit.clone()} error={props.field_error.clone()} {opened} {send} />
                })}
            }
            if props.tab == Tab::Goals {
                {panel(Tab::Goals, html! { <GoalsTab error={props.field_error.clone()} {opened} {send} /> })}
            }
            if let Some(terms) = &opened.code.challenge {
                {panel(Tab::Grade, html! { <GradeTab key={terms.id} terms={terms.clone()} {opened} {send} /> })}
            }
            {panel(Tab::Inspect, html! {
                <Inspect inspection={status.inspection.clone()} is_paused={props.is_paused} {send} />
            })}
            {panel(Tab::Code, html! {
                <CodeTab state={props.code.clone()} is_shown={props.tab == Tab::Code} error={props.field_error.clone()} roster={&props.roster} {opened} {status} {send} />
            })}
            {panel(Tab::Compare, html! { <CompareTab {opened} {send} /> })}
            {panel(Tab::Play, html! { <Play {selected} {opened} {send} /> })}
            if Tab::Task.suits(opened) {
                {panel(Tab::Task, html! { <TaskPanel is_shown={props.tab == Tab::Task} {status} {send} /> })}
            }
            if Tab::Train.suits(opened) {
                {panel(Tab::Train, html! { <Train {opened} {send} /> })}
            }
            {panel(Tab::Robots, html! {
                <RobotsTab
                    roster={&props.roster}
                    is_over={status.outcome.is_some()}
                    is_loading={props.is_loading}
                    error={props.field_error.clone()}
                    {opened}
                    {send}
                />
            })}
            if let Some(fault) = status.transcript.faults.first().filter(|_| props.tab != Tab::Code) {
                <p class="complaint stopped" role="alert">{with_full_stop(&fault.to_string())}</p>
            }
            <Score
                has_chart={!matches!(props.tab, Tab::Edit | Tab::Rooms) && !is_wide}
                has_goals={!matches!(props.tab, Tab::Edit | Tab::Compare | Tab::Grade)}
                has_figures={!has_blocks || status.goals.is_empty()}
                has_digest={props.tab == Tab::Inspect}
                {status}
            >
                {manual_link(page, &format!("Manual: {topic}"))}
            </Score>
        </aside>
    }
}

fn tab_button(index: usize, tabs: &[Tab], props: &Props) -> Html {
    let (Props { opened, send, .. }, current) = (props, props.tab);
    let (tab, tabs) = (tabs[index], tabs.to_vec());
    let onkeydown = send.filter_reform(move |event: KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowRight" => (index + 1) % tabs.len(),
            "ArrowLeft" => (index + tabs.len() - 1) % tabs.len(),
            _ => return None,
        };
        let list = event.target_unchecked_into::<HtmlElement>().parent_node()?;
        list.child_nodes().get(next as u32)?.unchecked_into::<HtmlElement>().focus().ok()?;
        Some(Message::Tab(tabs[next]))
    });
    html! {
        <button
            key={format!("{tab:?}")}
            type="button"
            role="tab"
            aria-selected={(tab == current).to_string()}
            tabindex={if tab == current { "0" } else { "-1" }}
            onclick={send.reform(move |_| Message::Tab(tab))}
            onkeydown={move |event| { onkeydown.emit(event); }}
        >
            {tab.title(opened)}
        </button>
    }
}
