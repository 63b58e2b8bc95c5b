//! The Help dialog.

use super::shortcuts::SHORTCUTS;
use botyard_core::ENGINE_VERSION;
use yew::prelude::*;

const TIPS: [&str; 4] = [
    "Change anything in Setup and the run starts again. The browser's Back button undoes it.",
    "Drag to pan, scroll or pinch to zoom, and click a robot to inspect it.",
    "Drop a floor plan anywhere on the page. It never leaves your browser.",
    "The same scenario always gives the same run, on any machine and at any speed.",
];

#[component]
pub fn Help() -> Html {
    html! {
        <>
            <ul>
                for tip in TIPS {
                    <li>{tip}</li>
                }
            </ul>
            <h3>{"Keys, while the arena has focus"}</h3>
            <dl class="keys">
                for shortcut in SHORTCUTS {
                    <div>
                        <dt>{for shortcut.keys.iter().map(|(key, _)| html! { <kbd>{*key}</kbd> })}</dt>
                        <dd>{shortcut.summary}</dd>
                    </div>
                }
            </dl>
            <p class="help">{format!("Botyard {}, engine version {ENGINE_VERSION}", env!("CARGO_PKG_VERSION"))}</p>
        </>
    }
}
