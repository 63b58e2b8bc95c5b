//! A link to a page of the manual, which is part of the site.

use yew::prelude::*;

/// `page` is the path of a file in `docs`, with a hyphen for each slash and without its ending.
pub fn manual_link(page: &str, words: &str) -> Html {
    html! { <a href={format!("manual/{page}.html")} target="manual">{words}</a> }
}
