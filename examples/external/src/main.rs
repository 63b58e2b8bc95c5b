//! Drives two cleaners from outside the engine, with every sensor, and prints a link that replays
//! the run in the page with none of this code.
//!
//! `cargo run -p external -- http://localhost:8080/`

use botyard_core::{Command, Error, Scenario, Senses, Simulation, Vec2};

const GROUP: &str = "cleaner";
const SENSORS: &str = r#"{
    "ranges": true, "lidar": true, "wall": true, "ultrasonic": true, "neighbours": {"range": 3},
    "bumper": true, "colour": true, "hatch": true, "odometry": true, "compass": true, "gps": true,
    "camera": true, "radio": true, "localiser": {"particles": 200, "knows_start": true},
    "dirt": true, "link": true, "signal": true, "slam": true
}"#;
const SPEED: f64 = 0.3;
const SPIN: f64 = 2.0;

/// Unlike a `Behaviour`, it is no part of the run, so it could be anything: a person, a network, or
/// a program in another language.
#[derive(Default)]
struct Driver {
    /// The rate of turn that it keeps until the way is clear.
    turning: Option<f64>,
    /// The last signal, and the last place at which the other robot found dirt.
    signal: Option<f64>,
    tip: Option<Vec2>,
}

impl Driver {
    fn decide(&mut self, senses: &Senses) -> Command {
        let from_wheels = senses.odometry().map(|[x, y, _]| Vec2::new(x, y));
        let pose = senses.estimate().or(senses.slam_pose());
        let place = pose.map(|pose| pose.position).or(senses.gps()).or(from_wheels);
        for (_, numbers) in senses.messages() {
            self.tip = <[f64; 2]>::try_from(numbers).ok().map(Vec2::from);
        }
        self.tip.take_if(|tip| place.is_some_and(|place| place.distance(*tip) < 0.5));

        self.turning =
            is_blocked(senses).then(|| self.turning.unwrap_or_else(|| open_side(senses)));
        let command = match self.turning {
            Some(rate) => Command::drive(0.0, rate),
            None if senses.dirt() > 0 => Command::drive(SPEED / 2.0, 0.0),
            None => Command::drive(SPEED, self.steering(senses, place)),
        };
        // The hatch guards its front while another robot is in view.
        let command = command.hatch(!senses.sightings().is_empty());
        match place.filter(|_| senses.dirt() > 0) {
            Some(place) => command.send(&[place.x, place.y]),
            // Only a convoy's referee sends mail, and STOP is its message of type 4.
            None if senses.mail().any(|message| message.get(4) == Some(&4)) => Command::DONE,
            None => command,
        }
    }

    /// Away from a near wall or robot, and else toward the tip. If a beacon fades, it veers.
    fn steering(&mut self, senses: &Senses, place: Option<Vec2>) -> f64 {
        let is_fading = senses.signal() < std::mem::replace(&mut self.signal, senses.signal());
        let neighbour = senses.neighbours().first().filter(|it| it.offset.length() < 0.8);
        match (senses.wall(), neighbour, self.tip.zip(place).zip(senses.compass())) {
            (Some(gap), ..) if gap < 0.05 => 0.5,
            (_, Some(other), _) => -other.offset.y.signum(),
            (.., Some(((tip, place), heading))) => Vec2::from_angle(heading).angle_to(tip - place),
            _ => f64::from(is_fading),
        }
    }
}

fn is_blocked(senses: &Senses) -> bool {
    senses.bump_ahead().is_some()
        || senses.sees_wall()
        || senses.echo().is_some_and(|metres| metres < 0.1)
        || senses.range_at(0.0).is_some_and(|metres| metres < 0.1)
}

/// A rate of turn toward the half of the lidar's scan that reaches farther.
fn open_side(senses: &Senses) -> f64 {
    let (right, left) = senses.lidar().split_at(senses.lidar().len() / 2);
    if left.iter().sum::<f32>() > right.iter().sum() { SPIN } else { -SPIN }
}

fn drive(seconds: f64) -> Result<Simulation, Error> {
    let scenario = Scenario::preset("coverage")?.with_edits([
        ("robots.cleaner.behaviour", "external"),
        ("robots.cleaner.count", "2"),
        ("robots.cleaner.sensors", SENSORS),
        ("task.params.spills", "12"),
    ])?;
    let (mut simulation, mut drivers) =
        (Simulation::new(&scenario)?, [(); 2].map(|()| Driver::default()));
    simulation.reset(7)?;
    while simulation.time() < seconds && simulation.outcome().is_none() {
        let senses = simulation.observe(GROUP)?;
        let commands =
            Vec::from_iter(drivers.iter_mut().zip(&senses).map(|(it, senses)| it.decide(senses)));
        simulation.step_with(GROUP, &commands)?;
    }
    Ok(simulation)
}

fn main() -> Result<(), Error> {
    let page = std::env::args().nth(1).unwrap_or("http://localhost:8080/".into());
    let simulation = drive(120.0)?;
    let report = simulation.report();
    println!(
        "They swept {:.0}% of the floor in {} s.",
        100.0 * report.metrics["coverage"],
        report.time
    );
    println!("digest {}\n{}", report.digest, simulation.link()?.url(&page));
    Ok(())
}
