//! A real robot, in words.

use super::check::Move;
use super::driver::Driver;
use super::self_check::Prompt;
use super::user_program::ProgramStage;
use botyard_core::base::parameter::{Parameter, Settings, plain};
use botyard_core::base::text::Fact;
use botyard_core::robot::sensors::{BUMPER, COLOUR, HATCH, ODOMETRY, ULTRASONIC, WALL};
use botyard_core::robot::telemetry::{DIRT_DETECTOR, Parts};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    pub battery: Option<String>,
    pub readings: Vec<Fact>,
    /// What it does if its link is lost while it moves, or `None` if it drives on.
    pub limit: Option<&'static str>,
    /// Whether the user lets it go faster than a crawl all the same.
    pub may_hurry: bool,
    /// What keeps it from being ready.
    pub obstacle: Option<String>,
    /// A built robot's set-up: what it can be told, and what it has been.
    pub parameters: Vec<Parameter>,
    pub settings: Settings,
    pub is_set_up: bool,
    /// The ports whose motors can be turned one at a time.
    pub motors: Vec<u8>,
    /// The last short move and, once it is over, how far the wheels say that it went.
    pub check: Option<(Move, Option<f64>)>,
    /// What was wrong with that move, or with the answer to it.
    pub complaint: Option<String>,
    /// The step of the self-check that it is at.
    pub self_check: Option<(&'static str, Prompt)>,
    /// How far a program of the user's has got, and what it has printed.
    pub program: Option<(ProgramStage, String)>,
    parts: Parts,
}

impl Description {
    /// Which of these sensors are worked out from its pose in the arena.
    pub fn virtual_sensors<'a>(&self, fitted: &'a [String]) -> Vec<&'a str> {
        let real = self.parts.in_use(fitted.iter().any(|sensor| sensor == HATCH.name));
        fitted.iter().map(String::as_str).filter(|sensor| !real.has(sensor)).collect()
    }
}

impl Driver {
    pub fn describe(&self, now: f64) -> Description {
        let state = &self.state;
        Description {
            battery: state.battery.clone(),
            readings: self.readings(now),
            limit: self.protocol.limit(state),
            may_hurry: state.may_hurry,
            obstacle: state.obstacle.clone(),
            parameters: state.build.declared.clone(),
            motors: state.motors.clone(),
            settings: state.build.settings.clone(),
            is_set_up: state.build.is_chosen,
            check: self.check.map(|check| (check.motion, check.result)),
            complaint: self.complaint.clone(),
            self_check: self.self_check.as_ref().map(|it| it.prompt(|| self.facts(now))),
            program: state.program.as_ref().map(|program| (program.stage, program.output())),
            parts: state.telemetry.parts,
        }
    }

    /// What someone who reads a report would ask next.
    fn facts(&self, now: f64) -> Vec<String> {
        let state = &self.state;
        let settings =
            state.build.settings.iter().map(|(name, it)| format!("{name}={}", plain(it)));
        let known = [
            ("Robot", state.make.map(|make| make.title.into())),
            ("Battery", state.battery.clone()),
            ("Set-up", Some(Vec::from_iter(settings).join(" ")).filter(|it| !it.is_empty())),
        ];
        let known = known.into_iter().filter_map(|(label, value)| Some(Fact::new(label, value?)));
        known.chain(self.readings(now)).map(|it| format!("{}: {}", it.label, it.value)).collect()
    }

    fn readings(&self, now: f64) -> Vec<Fact> {
        let (state, seen) = (&self.state, self.telemetry(now));
        let source = match (seen.is_measured, seen.parts.has(ODOMETRY.name)) {
            (true, _) => "measured on its mat",
            (false, true) => "dead-reckoned from its wheels",
            (false, false) => "dead-reckoned from its commands",
        };
        let bumper = match (state.telemetry.is_pressed, seen.bearing) {
            (false, _) => "clear",
            (true, 0.0) => "pressed",
            (true, 0.0..) => "pressed on the left",
            (true, _) => "pressed on the right",
        };
        let either = |is_so: bool, yes: &str, no: &str| if is_so { yes } else { no }.to_owned();
        let parts: [(&str, String); 6] = [
            (BUMPER.name, format!("{bumper}, {} so far", seen.bumps)),
            (
                ULTRASONIC.name,
                seen.echo.map_or("no echo".into(), |at| format!("{:.0} cm", 100.0 * at)),
            ),
            (COLOUR.name, either(seen.sees_wall, "a wall", "nothing")),
            (WALL.name, either(seen.wall.is_some(), "on its right", "nothing")),
            (DIRT_DETECTOR, format!("{} so far", seen.dirt)),
            (HATCH.name, either(state.is_hatch_closed, "closed", "open")),
        ];
        let real = parts.into_iter().filter(|(part, _)| seen.parts.has(part));
        [Fact::new(
            "Pose",
            format!("{}, {source}", botyard_core::world::words::pose_in_words(seen.pose)),
        )]
        .into_iter()
        .chain(real.map(|(part, value)| Fact::new(&botyard_core::base::text::label(part), value)))
        .chain(state.is_at_cliff.then(|| Fact::new("Cliff", "a drop ahead, or a lifted wheel")))
        .chain(state.notes.iter().map(|(label, value)| Fact::new(label, value)))
        .collect()
    }
}
