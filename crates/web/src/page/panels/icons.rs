//! Icons, as paths on a 16 x 16 grid, and the buttons that wear them.

use yew::prelude::*;

pub const PLAY: &str = "M4.5 2.5v11l9-5.5z";
pub const PAUSE: &str = "M4 3h2v10H4zM10 3h2v10h-2z";
pub const STEP: &str = "M3.5 3.5v9l6.5-4.5zM12.5 3.5v9";
pub const STEP_BACK: &str = "M12.5 3.5v9L6 8zM3.5 3.5v9";
pub const RESET: &str = "M14 4.5v7L9.5 8zM9 4.5v7L4.5 8zM2 3.5v9";
pub const UNDO: &str = "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7";
pub const REDO: &str = "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3";
pub const COPY: &str = "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8";
pub const DELETE: &str = "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9";
pub const ZOOM_IN: &str = "M3 8h10M8 3v10";
pub const ZOOM_OUT: &str = "M3 8h10";
pub const FIT: &str = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
pub const FOLLOW: &str = "M12 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4";
pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
pub const UP: &str = "M3 10l5-5 5 5";
pub const PREVIOUS: &str = "M10 3L5 8l5 5";
pub const NEXT: &str = "M6 3l5 5-5 5";
pub const SHUFFLE: &str = "M13 8a5 5 0 1 1-1.6-3.7M12 1.8v3H9";
pub const BLOCKS: &str =
    "M2 2.5h2.5l1 1h2l1-1H12V7H8.5l-1 1h-2l-1-1H2zM2 9.5h2.5l1 1h2l1-1H14v4H2z";
pub const HOME: &str = "M2 2.5h12v11H2zM8 2.5v4M8 9.5v4M2 8h3.5M11 8h3";
pub const BARS: &str = "M2 13.5h12M4 11V7.5M8 11V2.5M12 11V5.5";
pub const ROBOT: &str = "M3.5 5.5h9v7h-9zM8 5.5v-3M6.2 8.3v1M9.8 8.3v1M1.5 8v2.5M14.5 8v2.5";

pub fn icon(path: &'static str) -> Html {
    html! { <svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub icon: &'static str,
    pub label: AttrValue,
    pub onclick: Callback<MouseEvent>,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub disabled: bool,
    /// For one that is a switch.
    #[prop_or_default]
    pub is_on: Option<bool>,
}

#[component]
pub fn IconButton(Props { icon: path, label, onclick, class, disabled, is_on }: &Props) -> Html {
    html! {
        <button
            type="button"
            class={classes!("icon", class.clone())}
            aria-label={label}
            aria-pressed={is_on.map(|it| it.to_string())}
            title={label}
            disabled={*disabled}
            {onclick}
        >
            {icon(path)}
        </button>
    }
}
