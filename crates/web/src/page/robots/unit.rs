//! One real robot's end of things in the page: its device, its line, and its stored set-up.

use super::line::{Device, Line, News};
use crate::page::window;
use botyard_hardware::{Driver, Packet, Phase, Place};
use js_sys::{Array, JSON, Object};
use wasm_bindgen::{JsCast, JsValue};
use yew::Callback;

/// A browser never gives up on a connection by itself.
const CONNECTING: f64 = 15.0;
/// Packets that come before the line is open are kept, up to this many.
const EARLY: usize = 64;
/// One write that fails is a lost packet, and this many in a row are a lost link.
const FAILURES: u32 = 3;

pub struct Unit {
    pub device: Device,
    line: Option<Line>,
    /// Counts its connections, so that news of an old one is known as such.
    pub attempt: u32,
    tell: Callback<News>,
    began: f64,
    early: Vec<Packet>,
    failures: u32,
    is_recognised: bool,
    /// Where it is to go when a scenario next opens, if not where it was.
    pub requested_place: Option<Place>,
    /// It is being handed back, and goes once its last words are written.
    pub is_leaving: bool,
}

impl Unit {
    pub fn new(device: Device) -> Self {
        Self {
            device,
            line: None,
            attempt: 0,
            tell: Callback::noop(),
            began: 0.0,
            early: Vec::new(),
            failures: 0,
            is_recognised: false,
            requested_place: Some(Place::Any),
            is_leaving: false,
        }
    }

    /// `tell` gets each piece of news with its attempt.
    pub fn connect(&mut self, driver: &mut Driver, now: f64, tell: &Callback<(u32, News)>) {
        self.hang_up();
        let attempt = self.attempt;
        (self.tell, self.began) = (tell.reform(move |news| (attempt, news)), now);
        driver.reconnect(now);
        self.device.open(self.tell.clone());
    }

    /// Returns whether its make has just been found out, so that it needs a place.
    pub fn hear(&mut self, driver: &mut Driver, now: f64, news: News) -> bool {
        match news {
            News::Opened(line, family) => {
                self.line = Some(line);
                driver.open(now, family);
                self.early.drain(..).for_each(|packet| driver.receive(now, &packet));
            }
            News::Heard(packet) if self.line.is_some() => driver.receive(now, &packet),
            News::Heard(packet) => self.early.extend((self.early.len() < EARLY).then_some(packet)),
            News::Written(failure) => {
                driver.written(now);
                if failure.is_some() {
                    driver.write_failed();
                }
                self.failures = if failure.is_some() { self.failures + 1 } else { 0 };
                if let Some(cause) = failure.filter(|_| self.failures >= FAILURES) {
                    driver.lose(now, &format!("it cannot be written to: {cause}"));
                }
            }
            News::Lost(reason) => driver.lose(now, &reason),
        }
        let is_new = !self.is_recognised && driver.make().is_some();
        if is_new {
            self.is_recognised = true;
            self.recall(driver, now);
        }
        is_new && !driver.holds_program()
    }

    /// Writes what is due.
    pub fn pump(&mut self, driver: &mut Driver, now: f64) {
        if *driver.phase() == Phase::Connecting && now - self.began > CONNECTING {
            self.device.abandon();
            driver.lose(now, "connecting took too long; check that it is on and near");
        }
        if let (Some(packet), Some(line)) = (driver.poll(now), &self.line) {
            line.write(packet, self.tell.clone());
        }
        if matches!(driver.phase(), Phase::Lost(_)) {
            self.hang_up();
        }
    }

    /// A robot that names itself has that name on any link.
    pub fn name(&self, driver: &Driver) -> Option<String> {
        driver.name().map(str::to_owned).or_else(|| self.device.name())
    }

    /// Stores its set-up. Returns whether the browser allowed it.
    pub fn remember(&self, driver: &Driver) -> bool {
        let stored = |build: String| storage()?.set_item(&self.key(driver)?, &build).ok();
        driver.saved_build().is_none_or(|build| stored(build).is_some())
    }

    fn recall(&self, driver: &mut Driver, now: f64) -> Option<()> {
        let saved = storage()?.get_item(&self.key(driver)?).ok()??;
        let entries = Object::entries(JSON::parse(&saved).ok()?.dyn_ref()?);
        let as_text = |entry: JsValue| {
            let entry: Array = entry.unchecked_into();
            let value = entry.get(1);
            let value = value.as_string().or_else(|| JSON::stringify(&value).ok()?.as_string());
            Some((entry.get(0).as_string()?, value?))
        };
        driver.restore_build(now, entries.iter().filter_map(as_text).collect()).ok()
    }

    fn key(&self, driver: &Driver) -> Option<String> {
        let unnamed = if self.device.is_emulated() { "emulated" } else { "serial" };
        let name = self.name(driver).unwrap_or(unnamed.into());
        Some(format!("botyard.build.{}.{name}", driver.make()?.model))
    }

    fn hang_up(&mut self) {
        (self.line, self.early, self.failures) = Default::default();
        self.attempt = self.attempt.wrapping_add(1);
    }
}

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
