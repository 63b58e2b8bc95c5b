//! A button that opens the file chooser.

use crate::page::app::Message;
use crate::page::files;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub label: &'static str,
    /// What it shows, if that is more than a label.
    #[prop_or_default]
    pub children: Html,
    /// Left out, the files are opened as if they had been dropped on the page.
    #[prop_or_default]
    pub on_files: Option<Callback<Vec<File>>>,
    /// Whether it asks for a whole folder.
    #[prop_or_default]
    pub wants_folder: bool,
    pub send: Callback<Message>,
}

#[component]
pub fn OpenButton(Props { label, children, on_files, wants_folder, send }: &Props) -> Html {
    let input = use_node_ref();
    let choose = {
        let input = input.clone();
        move |_| input.cast::<HtmlInputElement>().iter().for_each(|input| input.click())
    };
    let on_files = on_files.clone().unwrap_or_else(|| send.reform(Message::Files));
    let chosen = on_files.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = files::listed(input.files());
        // Otherwise choosing the same file again would not count as a change.
        input.set_value("");
        files
    });
    html! {
        <>
            <button type="button" onclick={choose}>{*label}{children.clone()}</button>
            <input ref={input} type="file" multiple=true webkitdirectory={*wants_folder} hidden=true onchange={chosen} />
        </>
    }
}
