//! A button that opens the file chooser.

use crate::page::app::Message;
use crate::page::files;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub send: Callback<Message>,
}

#[component]
pub fn OpenButton(Props { label, send }: &Props) -> Html {
    let input = use_node_ref();
    let choose = {
        let input = input.clone();
        move |_| input.cast::<HtmlInputElement>().iter().for_each(|input| input.click())
    };
    let chosen = send.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = files::listed(input.files());
        // Otherwise choosing the same file again would not count as a change.
        input.set_value("");
        Message::Files(files)
    });
    html! {
        <>
            <button type="button" onclick={choose}>{*label}</button>
            <input ref={input} type="file" multiple=true hidden=true onchange={chosen} />
        </>
    }
}
