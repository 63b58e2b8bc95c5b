//! What the panels need to know about a scenario that has just opened.

use crate::protocol::{Opened, Trainable};
use botyard_core::Link;
use botyard_experiments::Trainee;
use botyard_workbench::editor::Sheet;
use botyard_workbench::paint::pack;
use botyard_workbench::view::{self, Trails, View};

pub fn describe(view: View, source: &Link, seated: Vec<(u32, Option<u32>)>) -> Opened {
    let scenario = view.0.scenario();
    let trainable = |group: String| {
        let Trainee { weights, wants_more, .. } = Trainee::new(scenario, Some(&group)).ok()?;
        Some(Trainable { group, weights, wants_more })
    };
    Opened {
        name: scenario.name().to_owned(),
        summary: view.summary().to_owned(),
        link: Link::new(scenario.clone()).url(""),
        moment: source.moment.filter(|_| seated.iter().all(|(_, seat)| seat.is_none())),
        warnings: source.warning().into_iter().chain(view.0.warnings().to_vec()).collect(),
        time_limit: view.latest_end(),
        tick: view.tick(),
        robots: view.bodies().len() as u32,
        seed: scenario.seed().to_le_bytes(),
        has_trails: Trails::are_kept(view),
        controls: view.controls(),
        panel: view
            .0
            .task_declaration()
            .panel
            .filter(|_| !view.bodies().is_empty())
            .map(str::to_owned),
        leading_robot: view.0.roster().leading_robot(),
        inputs: view.inputs(),
        trainable: Trainee::groups(scenario).into_iter().filter_map(trainable).collect(),
        form: view::form(scenario),
        code: view::Code::of(scenario),
        is_unlocked: false,
        experiment: view::experiment_of(scenario),
        presets: view::presets(),
        task: view.task_name().to_owned(),
        tasks: view::tasks(),
        sheet: Sheet::new(view.0),
        map_id: view.map_id(),
        rooms: view.room_labels(),
        groups: pack::groups(view),
        layers: view.layers().iter().map(|layer| (layer.name.to_owned(), layer.ink)).collect(),
        is_replay: view.is_replay(),
        seats: botyard_hardware::seats(view.0),
        seated,
    }
}
