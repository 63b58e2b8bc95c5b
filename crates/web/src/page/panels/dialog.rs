//! A modal dialog. The browser traps the focus in it, closes it on Escape and returns the focus.

use super::icons::{self, IconButton};
use super::manual_link::manual_link;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: &'static str,
    /// Its page of the manual.
    pub page: &'static str,
    pub is_wide: bool,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(Props { title, page, is_wide, on_close, children }: &Props) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let close = {
        let dialog = dialog.clone();
        move |_| dialog.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close)
    };
    html! {
        <dialog
            ref={dialog}
            class={classes!(is_wide.then_some("wide"))}
            aria-label={*title}
            onclose={on_close.reform(drop)}
        >
            <div class="dialog-title">
                <h2>{*title}</h2>
                <IconButton icon={icons::CLOSE} label="Close" class="quiet" onclick={close} />
                {manual_link(page, "Manual")}
            </div>
            {children.clone()}
        </dialog>
    }
}
