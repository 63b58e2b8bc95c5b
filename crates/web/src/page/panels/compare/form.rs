//! What to vary, and on which seeds.

use crate::page::connection::Heard;
use crate::page::panels::field::Choice;
use crate::protocol::Opened;
use botyard_core::script::is_script_name;
use botyard_experiments::{Experiment, split_values};
use botyard_workbench::view::{Control, Field};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The page shows one path against another. A link's experiment may have more.
const PATHS_OFFERED: usize = 2;
const MOST_PATHS: usize = 16;

/// As it is typed.
#[derive(Clone, PartialEq)]
pub struct Draft {
    /// Paths, each with a list of values.
    vary: Vec<(String, String)>,
    seeds: String,
    first_seed: String,
}

impl Draft {
    /// The scenario's own experiment, or else the leading group's behaviours.
    pub fn new(opened: &Opened) -> Self {
        let Some(Experiment { vary, seeds: [first, last] }) = &opened.experiment else {
            let vary = fields(opened).take(1).map(|(_, field)| suggestion(field)).collect();
            return Self { vary, seeds: "30".into(), first_seed: "1".into() };
        };
        Self {
            vary: vary
                .iter()
                .take(MOST_PATHS)
                .map(|(path, values)| (path.clone(), values.join(", ")))
                .collect(),
            seeds: (i64::from(*last) - i64::from(*first) + 1).to_string(),
            first_seed: first.to_string(),
        }
    }

    /// Whether the scenario still has the groups that it names.
    pub fn suits(&self, opened: &Opened) -> bool {
        let mut groups = self
            .vary
            .iter()
            .filter_map(|(path, _)| path.strip_prefix("robots.")?.split('.').next());
        groups.all(|name| opened.groups.iter().any(|group| group.name == name))
    }

    pub fn vary(&self) -> Heard<Vec<(String, Vec<String>)>> {
        let with_values = |(path, list): &(String, String)| match values(list) {
            values if values.is_empty() => Err(format!("give {path} at least one value")),
            values => Ok((path.clone(), values)),
        };
        self.vary.iter().map(with_values).collect()
    }

    pub fn seed_range(&self) -> Heard<[u32; 2]> {
        let [count, first] =
            [&self.seeds, &self.first_seed].map(|text| text.trim().parse::<u32>().ok());
        let range = || Some([first?, first?.checked_add(count?.checked_sub(1)?)?]);
        range().ok_or_else(|| "give whole numbers: 1 or more seeds, from 0 or more".into())
    }

    pub fn experiment(&self) -> Heard<Experiment> {
        Ok(Experiment { vary: self.vary()?, seeds: self.seed_range()? })
    }

    pub fn form(&self, opened: &Opened, change: &Callback<Self>) -> Html {
        let rows = (self.vary.len() + 1).min(PATHS_OFFERED).max(self.vary.len());
        let seeds = self.editing(change, |draft, text| draft.seeds = text);
        let first_seed = self.editing(change, |draft, text| draft.first_seed = text);
        html! {
            <>
                for row in 0..rows {
                    <key={row}>
                        {self.path_list(row, opened, change)}
                        {self.values_of(row, opened, change).unwrap_or_default()}
                    </>
                }
                <div class="axis seeds">
                    <label for="compare-seeds">{"Seeds"}</label>
                    <div>
                        <input id="compare-seeds" type="text" inputmode="numeric" value={self.seeds.clone()} oninput={seeds.reform(typed)} />
                        <label for="compare-first">{"from"}</label>
                        <input id="compare-first" type="text" inputmode="numeric" value={self.first_seed.clone()} oninput={first_seed.reform(typed)} />
                    </div>
                </div>
            </>
        }
    }

    fn editing<T: 'static>(
        &self,
        change: &Callback<Self>,
        edit: impl Fn(&mut Self, T) + 'static,
    ) -> Callback<T> {
        let draft = self.clone();
        change.reform(move |input| {
            let mut draft = draft.clone();
            edit(&mut draft, input);
            draft
        })
    }

    fn path_list(&self, row: usize, opened: &Opened, change: &Callback<Self>) -> Html {
        let path = self.vary.get(row).map_or("", |(path, _)| path);
        let suggestions: Vec<_> = fields(opened).map(|(_, field)| suggestion(field)).collect();
        let is_listed = suggestions.iter().any(|(other, _)| other == path);
        let onchange = self.editing(change, move |draft, path: String| {
            let chosen = suggestions.iter().find(|(other, _)| *other == path).cloned();
            draft.vary.splice(row..draft.vary.len().min(row + 1), chosen);
        });
        let is_free =
            |field: &Field| field.path == path || self.vary.iter().all(|it| it.0 != field.path);
        let free = fields(opened).filter(|(_, field)| is_free(field));
        let mut options = Vec::from_iter(free.map(|(label, field)| (field.path.clone(), label)));
        options
            .extend((!is_listed && !path.is_empty()).then(|| (path.to_owned(), path.to_owned())));
        options.splice(
            ..0,
            (row > 0 || path.is_empty()).then(|| (String::new(), "Nothing".to_owned())),
        );
        let id = format!("compare-path-{row}");
        html! {
            <div class="axis">
                <label for={id.clone()}>{if row == 0 { "Vary" } else { "Against" }}</label>
                <Choice {id} {options} value={path.to_owned()} submit={onchange} />
            </div>
        }
    }

    fn values_of(&self, row: usize, opened: &Opened, change: &Callback<Self>) -> Option<Html> {
        let (path, list) = self.vary.get(row)?;
        let set = self.editing(change, move |draft, list| draft.vary[row].1 = list);
        let field = fields(opened).map(|(_, field)| field).find(|field| field.path == *path);
        let (chosen, label) = (values(list), format!("Values of {path}"));
        let Some(mut options) = field.and_then(options) else {
            return Some(html! {
                <div class="values">
                    <input type="text" aria-label={label} value={list.clone()} oninput={set.reform(typed)} />
                    <p class="help">{"With commas between."}{(row == 0).then_some(" The first is the baseline.")}</p>
                </div>
            });
        };
        options.extend(Vec::from_iter(chosen.iter().filter(|it| !options.contains(it)).cloned()));
        let titles = match field.map(|field| &field.control) {
            Some(Control::Described { options }) => &options[..],
            _ => &[],
        };
        let tick = |option: &String| {
            let checked = chosen.contains(option);
            let others = chosen.iter().filter(|other| *other != option);
            let next =
                Vec::from_iter(others.chain((!checked).then_some(option)).cloned()).join(", ");
            html! {
                <label class="tick">
                    <input type="checkbox" {checked} onchange={set.reform(move |_| next.clone())} />
                    {titles.iter().find(|it| it.0 == *option).map_or(option, |it| &it.1)}
                    if row == 0 && chosen.first() == Some(option) {
                        <span class="help">{"(baseline)"}</span>
                    }
                </label>
            }
        };
        Some(
            html! { <div class="values" role="group" aria-label={label}>{for options.iter().map(tick)}</div> },
        )
    }
}

fn typed(event: InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

fn values(list: &str) -> Vec<String> {
    split_values(list).into_iter().filter(|value| !value.is_empty()).collect()
}

/// All that Setup can change but the seed, each with a label that says whose it is.
fn fields(opened: &Opened) -> impl Iterator<Item = (String, &Field)> {
    opened.form.iter().flat_map(|section| {
        let all = section.all_fields();
        all.filter(|field| !matches!(field.control, Control::Seed | Control::Fitted)).map(|field| {
            let part =
                field.path.split_once(".sensors.").and_then(|(_, rest)| rest.split('.').next());
            let part = part.or(field.path.contains(".body.").then_some("body"));
            let part = part.map(|part| format!("{part} ")).unwrap_or_default();
            (format!("{}: {part}{}", section.title, field.label.to_lowercase()), field)
        })
    })
}

fn options(field: &Field) -> Option<Vec<String>> {
    match &field.control {
        Control::Choice { options } => Some(options.clone()),
        Control::Described { options } => Some(options.iter().map(|it| it.0.clone()).collect()),
        Control::Switch => Some(vec!["true".into(), "false".into()]),
        _ => None,
    }
}

/// The present value and the next. A script is set against a method that is made for the task.
fn suggestion(field: &Field) -> (String, String) {
    let (own, options) = (field.value.as_str(), options(field).unwrap_or_default());
    let at = options.iter().position(|option| option == own).unwrap_or_default();
    let rivals = || options.iter().map(String::as_str).filter(|other| *other != own);
    let list = if is_script_name(own) {
        [rivals().find(|other| *other != "wander").or(rivals().next()), Some(own)]
    } else {
        let script = rivals().find(|other| is_script_name(other));
        [Some(own), script.or(rivals().nth(at)).or(rivals().next_back())]
    };
    (field.path.clone(), Vec::from_iter(list.into_iter().flatten()).join(", "))
}
