//! A hider that trusts to where it happened to start.

use crate::behaviour::{Behaviour, Briefing, Command, Declaration, Senses, minds};
use crate::error::Result;
use crate::random::Rng;

pub const DECLARATION: Declaration = Declaration {
    name: "still",
    summary: "Stays where it starts.",
    made_for: super::HIDING,
    needs: &[],
    knows: &[],
    parameters: &[],
    layers: &[],
    build: minds::<Still>,
};

#[derive(Clone)]
pub struct Still;

impl Behaviour for Still {
    fn team(briefing: &Briefing) -> Result<Vec<Self>> {
        Ok(vec![Self; briefing.ids.len()])
    }

    fn step(&mut self, _: &Senses, _: &mut Rng) -> Command {
        Command::DONE
    }

    fn activity(&self) -> &'static str {
        "keeping still"
    }
}
