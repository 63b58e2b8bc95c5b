//! The truth about one robot, which the task may see and a behaviour may not.

use super::Twist;
use crate::geometry::{Pose, Vec2};

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub pose: Pose,
    pub radius: f64,
    /// Where it was before the last tick. It went from there in a straight line.
    pub previous: Vec2,
    /// How it really moved in the last tick, after limits and contact.
    pub velocity: Twist,
    /// The direction, in the world's frame, of what it hit or was hit by in this tick.
    pub contact: Option<Vec2>,
    /// Metres in all.
    pub travelled: f64,
    /// Contacts in all. One that lasts several ticks counts once.
    pub bumps: u32,
    was_in_contact: bool,
}

impl Body {
    pub fn new(pose: Pose, radius: f64) -> Self {
        Self {
            pose,
            radius,
            previous: pose.position,
            velocity: Twist::STOP,
            contact: None,
            travelled: 0.0,
            bumps: 0,
            was_in_contact: false,
        }
    }

    /// Counts this tick's contact and clears it, once the sensors have seen it.
    #[inline]
    pub fn end_tick(&mut self) {
        let in_contact = self.contact.take().is_some();
        self.bumps += u32::from(in_contact && !self.was_in_contact);
        self.was_in_contact = in_contact;
    }
}
