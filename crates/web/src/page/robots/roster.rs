//! The real robots, as the Robots tab shows them.

use super::{FIELDS, Robots, now};
use botyard_hardware::makes::pybricks::PYBRICKS;
use botyard_hardware::{Description, Make, Member, Phase, Recorded};
use botyard_workbench::view::{Field, fields};
use std::rc::Rc;

#[derive(Clone, Default, PartialEq)]
pub struct Roster {
    pub cards: Vec<Card>,
    pub is_armed: bool,
    pub cap: f64,
    pub stopped_by: Option<String>,
    pub complaint: Option<String>,
    pub recording: Option<Rc<Recorded>>,
    /// Whether a hub is running a program of the user's, or is about to.
    pub runs_program: bool,
    /// Why the last one was not sent.
    pub program_complaint: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct Card {
    pub key: u32,
    pub make: Option<Make>,
    /// What the device calls itself.
    pub name: Option<String>,
    pub is_emulated: bool,
    pub phase: Phase,
    pub seat: Option<u32>,
    pub can_be_armed: bool,
    pub is_armed: bool,
    pub is_in_hand: bool,
    pub is_released: bool,
    pub is_fenced: bool,
    pub description: Description,
    /// A built robot's settings, as a form.
    pub set_up: Vec<Field>,
}

impl Roster {
    /// The real hub that takes the user's program: the one that has it, or else the first that could.
    pub fn hub(&self) -> Option<&Card> {
        let hubs = || self.cards.iter().filter(|it| it.make == Some(PYBRICKS) && !it.is_emulated);
        self.cards.iter().find(|card| card.description.program.is_some()).or(hubs().next())
    }
}

impl Card {
    pub fn title(&self) -> &'static str {
        self.make.map_or("Robot", |make| make.title)
    }
}

impl Robots {
    pub fn roster(&self) -> Roster {
        let card = |(&key, member): (&u32, &Member)| {
            let (unit, driver) =
                (self.units.get(&key).filter(|it| !it.is_leaving)?, &member.driver);
            let description = driver.describe(now());
            Some(Card {
                key,
                make: driver.make(),
                name: unit.name(driver),
                is_emulated: unit.device.is_emulated(),
                phase: driver.phase().clone(),
                seat: member.seat,
                can_be_armed: member.can_be_armed(),
                is_armed: driver.is_armed(),
                is_in_hand: member.seat.is_some() && member.seat == self.in_hand,
                is_released: member.hand.is_none(),
                is_fenced: member.is_fenced(),
                set_up: fields(
                    &format!("{FIELDS}{key}."),
                    &description.parameters,
                    &description.settings,
                ),
                description,
            })
        };
        Roster {
            cards: self.fleet.members.iter().filter_map(card).collect(),
            is_armed: self.fleet.is_armed(),
            cap: self.fleet.cap(),
            stopped_by: self.stopped_by.clone(),
            complaint: self.complaint.clone(),
            recording: self.recorder.latest.clone(),
            runs_program: self.runs_program(),
            program_complaint: self.launcher.complaint.clone(),
        }
    }
}
