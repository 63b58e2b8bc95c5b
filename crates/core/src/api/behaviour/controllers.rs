//! A group's behaviours as one flat array, behind an interface that hides their type.

use super::{Behaviour, BuiltIn, Command, Console, Dice, Senses, Setup};
use crate::api::GroupSenses;
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;
use std::any::Any;

/// [`Behaviour`], for the robot of each rank.
pub trait Controllers: dyn_clone::DynClone + Any + Send + Sync {
    fn step(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) -> Command;

    /// Steps every robot. It is compiled afresh for each behaviour, so none pays for a sense that
    /// it does not read.
    fn step_all(&mut self, group: &GroupSenses, streams: &mut [Rng], commands: &mut [Command]) {
        step_each(self, group, streams, commands);
    }

    fn activity(&self, rank: usize) -> &str;

    fn move_sideways(&self) -> bool {
        false
    }

    /// `fresh` are of the same behaviour.
    fn adopt(&mut self, _fresh: Box<dyn Controllers>) {}

    fn wait(&mut self, _rank: usize, _senses: &Senses, _rng: &mut Rng) {}

    fn look(&mut self, _rank: usize, _senses: &Senses, _rng: &mut Rng) {}

    fn quarry(&self, _rank: usize) -> Option<u32> {
        None
    }

    fn unfinished_reason(&self, _rank: usize) -> Option<&'static str> {
        None
    }

    fn notes(&self, _rank: usize) -> Vec<(&str, String)> {
        Vec::new()
    }

    fn draw<'a>(&'a self, _rank: usize, _sketch: &mut Sketch<'a>) {}

    /// Whether, knowing neither the map nor its place, it measures along the compass's axes, and
    /// not along the way that it first faced.
    fn keeps_compass_axes(&self) -> bool {
        true
    }

    /// Where it has worked out that it is, if it does that for itself.
    fn guess(&self, _rank: usize) -> Option<Vec2> {
        None
    }

    /// The points of wall in the map that it has handed in, if it has.
    fn walls(&self, _rank: usize) -> Option<&[Vec2]> {
        None
    }

    /// The line at which its program is waiting, if it is one that waits.
    fn line(&self, _rank: usize) -> Option<u32> {
        None
    }

    /// The line at which that program set its wheels going just before, if it did.
    fn steering_line(&self, _rank: usize) -> Option<u32> {
        None
    }

    fn console(&self) -> Option<&Console> {
        None
    }
}

dyn_clone::clone_trait_object!(Controllers);

#[inline(always)]
pub fn step_each<C: Controllers + ?Sized>(
    all: &mut C,
    group: &GroupSenses,
    streams: &mut [Rng],
    commands: &mut [Command],
) {
    for (rank, (rng, command)) in streams.iter_mut().zip(commands).enumerate() {
        *command = match group.forced_command(rank, command) {
            Some(instead) => instead,
            None => all.step(rank, &group.of(rank), rng),
        };
    }
}

pub fn controllers<B: BuiltIn>(setup: &Setup) -> Result<Box<dyn Controllers>> {
    Ok(Box::new(B::for_group(setup)?))
}

impl<B: Behaviour> Controllers for Vec<B> {
    fn adopt(&mut self, fresh: Box<dyn Controllers>) {
        if let Ok(fresh) = (fresh as Box<dyn Any>).downcast::<Self>() {
            self.iter_mut().zip(*fresh).for_each(|(controller, fresh)| controller.adopt(fresh));
        }
    }

    fn move_sideways(&self) -> bool {
        B::MOVES_SIDEWAYS
    }

    fn keeps_compass_axes(&self) -> bool {
        B::USES_COMPASS_AXES
    }

    #[inline(always)]
    fn step(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) -> Command {
        self[rank].step(senses, &mut Dice(rng))
    }

    fn wait(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) {
        self[rank].wait(senses, &mut Dice(rng));
    }

    fn look(&mut self, rank: usize, senses: &Senses, rng: &mut Rng) {
        self[rank].look(senses, &mut Dice(rng));
    }

    fn quarry(&self, rank: usize) -> Option<u32> {
        self[rank].quarry()
    }

    fn activity(&self, rank: usize) -> &str {
        self[rank].activity()
    }

    fn unfinished_reason(&self, rank: usize) -> Option<&'static str> {
        self[rank].unfinished_reason()
    }

    fn guess(&self, rank: usize) -> Option<Vec2> {
        self[rank].guess()
    }

    fn notes(&self, rank: usize) -> Vec<(&str, String)> {
        self[rank].notes()
    }

    fn draw<'a>(&'a self, rank: usize, sketch: &mut Sketch<'a>) {
        self[rank].draw(sketch);
    }
}
