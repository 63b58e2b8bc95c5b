//! A cleaner that spirals outward until it bumps, then drives off and begins another spiral.
//!
//! `cargo run -p spiral` scores it on the `coverage` preset.

use botyard_core::{Behaviour, Command, Dice, Error, Scenario, Senses, Simulation};
use std::f64::consts::PI;

const SPEED: f64 = 0.3;
const SPIN: f64 = 2.0;
/// Metres between one turn of the spiral and the next.
const PITCH: f64 = 0.3;

#[derive(Clone)]
enum Cleaner {
    Spiralling { since: f64 },
    TurningAway { until: f64 },
    Leaving { until: f64 },
}

impl Behaviour for Cleaner {
    fn step(&mut self, senses: &Senses, dice: &mut Dice) -> Command {
        let now = senses.time();
        let is_blocked = senses.bump().is_some_and(|bearing| bearing.abs() < PI / 2.0);
        *self = match *self {
            Self::TurningAway { until } if now < until => Self::TurningAway { until },
            Self::TurningAway { .. } => Self::Leaving { until: now + dice.between(3.0, 15.0) },
            _ if is_blocked => Self::TurningAway { until: now + dice.between(0.8, 2.4) },
            Self::Leaving { until } if now >= until => Self::Spiralling { since: now },
            _ => self.clone(),
        };
        match *self {
            Self::Spiralling { since } => {
                // The floor swept so far fills a disc.
                let radius = (SPEED * (now - since) * PITCH / PI).sqrt().max(PITCH / 2.0);
                Command::drive(SPEED, SPEED / radius)
            }
            Self::TurningAway { .. } => Command::drive(0.0, SPIN),
            Self::Leaving { .. } => Command::drive(SPEED, 0.0),
        }
    }
}

fn start() -> Result<Simulation, Error> {
    // `bounce` brings the bumper, and is then replaced.
    let edits = [("robots.cleaner.behaviour", "bounce")];
    let mut simulation = Simulation::new(&Scenario::preset("coverage")?.with_edits(edits)?)?;
    simulation.set_behaviour("cleaner", |_| Cleaner::Spiralling { since: 0.0 })?;
    Ok(simulation)
}

fn main() -> Result<(), Error> {
    let report = start()?.finish();
    let percent = 100.0 * report.metrics["coverage"];
    println!("It swept {percent:.0}% of the floor in {} s.", report.time);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_cleans_and_a_snapshot_of_it_carries_on_alike() {
        let mut original = start().unwrap();
        (0..1000).for_each(|_| original.step());
        let (copy, report) = (original.clone().finish(), original.finish());
        assert!(report.metrics["coverage"] > 0.3, "{report:?}");
        assert_eq!(copy, report);
    }

    #[test]
    fn a_mistyped_group_is_refused() {
        let result =
            start().unwrap().set_behaviour("cleaners", |_| Cleaner::Leaving { until: 0.0 });
        assert!(result.unwrap_err().to_string().contains("did you mean \"cleaner\"?"));
    }
}
