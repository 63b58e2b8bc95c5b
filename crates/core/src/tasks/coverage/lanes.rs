//! With the map and its pose known: plan a tour of the whole floor, drive it, and dock.
//!
//! `coverage_planning` makes the tour and shares it out, `driver` follows it, and `recharge` watches the battery.

use super::driver::{Driver, PLAN, TARGET};
use super::recharge::{Recharge, TOO_SMALL, Turn};
use crate::algorithms::coverage_planning::{Params, Site, share};
use crate::api::behaviour::{
    Behaviour, BuiltIn, Command, Declaration, Dice, Knowledge, Senses, Setup, controllers,
};
use crate::base::error::Result;
use crate::robot::sensors::{BUMPER, RADIO};
use crate::world::geometry::Vec2;
use crate::world::sketch::Sketch;
use std::collections::BTreeMap;

pub const DECLARATION: Declaration = Declaration {
    name: "lanes",
    title: "Plan lanes",
    summary: "Follows every wall, sweeps each room in lanes, and returns to its dock.",
    made_for: super::CLEANING,
    needs: &[&BUMPER, &RADIO],
    knows: &[Knowledge::MAP, Knowledge::POSE, Knowledge::STARTS],
    parameters: Params::DECLARED,
    layers: &[PLAN, TARGET],
    build: controllers::<Lanes>,
};

#[derive(Clone, Debug)]
struct Lanes {
    driver: Driver,
    recharge: Recharge,
}

impl BuiltIn for Lanes {
    fn for_group(setup: &Setup) -> Result<Vec<Self>> {
        let (map, radius) = (setup.map()?, setup.chassis.radius);
        let pilot = setup.pilot();
        let params @ Params { overlap, wall_gap, smoothing, spare } = Params::read(setup.params);
        let site = Site::new(map, radius, params)?;

        // Robots that can reach each other share a tour.
        let mut zones: BTreeMap<Option<usize>, (Vec<u32>, Vec<Vec2>)> = BTreeMap::new();
        for (id, start) in setup.ids.clone().zip(setup.starts()?) {
            let (ids, docks) = zones.entry(site.router.zone(start.position)).or_default();
            ids.push(id);
            docks.push(start.position);
        }
        let mut team = BTreeMap::new();
        for (zone, (ids, docks)) in zones {
            let key = [
                zone.map_or(-1.0, |zone| zone as f64),
                radius,
                overlap,
                wall_gap,
                smoothing,
                spare,
            ];
            let tour =
                map.memo(&key, || zone.map_or(Ok(Vec::new()), |zone| site.tour(map, zone, None)))?;
            for ((id, &dock), round) in
                ids.into_iter().zip(&docks).zip(share(&site, pilot, &tour, &docks))
            {
                let driver = Driver::new(pilot, site.clone(), id, dock, round);
                team.insert(id, Self { driver, recharge: Recharge::new(id, pilot) });
            }
        }
        Ok(team.into_values().collect())
    }
}

impl Behaviour for Lanes {
    fn step(&mut self, senses: &Senses, rng: &mut Dice) -> Command {
        let Some(pose) = senses.pose() else {
            return Command::DONE;
        };
        let turn = self.recharge.step(pose, senses, rng, || self.driver.work_site());
        if let Turn::Charged(battery) = turn {
            self.recharge.resume(&mut self.driver, pose, battery, senses);
        }
        turn.over(|| self.driver.step(pose, senses, rng))
    }

    fn activity(&self) -> &'static str {
        self.recharge.activity().unwrap_or(self.driver.activity())
    }

    fn unfinished_reason(&self) -> Option<&'static str> {
        self.driver.has_left_far_floor().then_some(TOO_SMALL)
    }

    fn draw(&self, sketch: &mut Sketch) {
        self.recharge.driver().unwrap_or(&self.driver).draw(sketch);
    }
}
