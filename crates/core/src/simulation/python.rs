//! The part of a run that Python programs play. They run outside the engine, before each tick.

use super::Simulation;
use crate::base::error::Result;
use crate::scenario::Link;
use crate::script::Interpreter;
use std::task::Poll;

#[doc(hidden)]
impl Simulation {
    pub fn is_mid_tick(&self) -> bool {
        self.is_mid_tick
    }

    /// Like [`Self::link`], but it holds the commands of Python programs in place of their source.
    pub fn link_without_python(&self) -> Result<Link> {
        let groups = self.scenario.document().robots.iter().filter(|it| it.1.runs_python());
        let scenario = (groups.map(|(name, _)| name))
            .fold(self.scenario.clone(), |scenario, name| scenario.with_external(name, &[]));
        self.with_record(scenario).map(Link::new)
    }

    #[cfg(feature = "scripts")]
    pub(super) fn run_programs(&mut self, python: &mut dyn Interpreter) -> Poll<()> {
        let mut is_ready = true;
        for index in 0..self.groups.len() {
            if self.groups[index].method.is_script() {
                let now = tick_context!(self);
                is_ready &= self.groups[index].run_programs(now, python).is_ready();
            }
        }
        if is_ready { Poll::Ready(()) } else { Poll::Pending }
    }

    #[cfg(not(feature = "scripts"))]
    pub(super) fn run_programs(&mut self, _: &mut dyn Interpreter) -> Poll<()> {
        Poll::Ready(())
    }
}
