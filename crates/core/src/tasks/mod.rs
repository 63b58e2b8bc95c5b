//! Every task. Each is one folder, which holds its behaviours, presets and starters too.

use crate::api::task::Declaration;

crate::register! {
    /// The first task's first preset is the page's first screen.
    pub static TASKS: [&Declaration];

    mod hide_and_seek => &hide_and_seek::task::DECLARATION;
    mod localise => &localise::task::DECLARATION;
    pub mod coverage => &coverage::task::DECLARATION;
    mod mapping => &mapping::task::DECLARATION;
    mod ball_hunt => &ball_hunt::task::DECLARATION;
    pub mod convoy => &convoy::task::DECLARATION;
    mod swarm => &swarm::task::DECLARATION;
    mod mission => &mission::task::DECLARATION;
    mod beacon => &beacon::task::DECLARATION;
    mod wander => &wander::task::DECLARATION;
}
