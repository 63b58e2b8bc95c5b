//! A hider that trusts to where it happened to start.

use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Senses, Setup, controllers,
};
use crate::base::error::Result;

pub const DECLARATION: Declaration = Declaration {
    name: "still",
    title: "Keep still",
    summary: "Stays where it starts.",
    made_for: super::HIDING,
    needs: &[],
    knows: &[],
    parameters: &[],
    layers: &[],
    build: controllers::<Still>,
};

#[derive(Clone)]
pub struct Still;

impl BuiltIn for Still {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        Ok(vec![Self; setup.ids.len()])
    }
}

impl Behaviour for Still {
    fn step(&mut self, _: &Senses, _: &mut Dice) -> Command {
        Command::DONE
    }

    fn activity(&self) -> &'static str {
        "keeping still"
    }
}
