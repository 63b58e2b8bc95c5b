//! Small pictures of scenarios. Each is of a real run, so it can never be out of date.

use crate::page::connection::{Connection, Heard};
use crate::protocol::Source;
use crate::protocol::jobs::{Gallery, Thumbnail};
use crate::stage::Inset;
use std::rc::Rc;
use yew::prelude::*;

/// Those that have come so far, in order.
#[hook]
pub fn use_thumbnails(sources: Vec<Source>) -> Vec<Heard<Rc<Thumbnail>>> {
    let refresh = use_force_update();
    let job = use_memo(sources, |sources| {
        let heard = Rc::new(std::cell::RefCell::new(Vec::new()));
        let list = heard.clone();
        let listener = Callback::from(move |thumbnail: Heard<Box<Thumbnail>>| {
            list.borrow_mut().push(thumbnail.map(Rc::from));
            refresh.force_update();
        });
        (heard, Connection::<Gallery>::ask(sources, listener))
    });
    job.0.borrow().clone()
}

#[derive(Properties)]
pub struct Props {
    pub thumbnail: Option<Rc<Thumbnail>>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.thumbnail.as_ref().map(Rc::as_ptr) == other.thumbnail.as_ref().map(Rc::as_ptr)
    }
}

#[component]
pub fn Picture(Props { thumbnail }: &Props) -> Html {
    let canvas = use_node_ref();
    let (node, thumbnail) = (canvas.clone(), thumbnail.clone());
    use_effect(move || {
        if let Some((it, canvas)) = thumbnail.zip(node.cast()) {
            Inset::new(&it.opened, &it.plan).paint(canvas, &it.frame);
        }
    });
    html! { <canvas ref={canvas} aria-hidden="true" /> }
}
