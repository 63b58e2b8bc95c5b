//! A short script for each task that already works, for users to begin from.

use super::Profile;
use crate::behaviour::Knowledge;
use crate::robot::Role;

macro_rules! starter {
    ($first:literal $(, $more:literal)?) => {
        concat!(include_str!(concat!("../../starters/", $first, ".rhai")) $(, "\n", starter!($more))?)
    };
}

/// The task's own, unless that would know too much.
pub fn starter(task: &str, role: Role, may_know: &[Knowledge]) -> &'static str {
    let own = match (task, role) {
        ("hide-and-seek", Role::Seeker) => starter!("seeker"),
        ("hide-and-seek", Role::Hider) => starter!("hider"),
        ("coverage", _) => starter!("coverage"),
        ("localise", _) => starter!("localise"),
        ("ball-hunt", _) => starter!("ball-hunt", "fetching"),
        ("convoy", _) => starter!("convoy", "fetching"),
        ("swarm", _) => starter!("swarm"),
        _ => "",
    };
    let is_fair = Profile::read(own).knows().iter().all(|each| may_know.contains(each));
    if is_fair && !own.is_empty() { own } else { starter!("wander") }
}
