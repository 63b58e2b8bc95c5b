//! What every family's protocol has in common, and what it shares with its driver.

use super::build::{Build, PORTS};
use super::make::{Family, Make};
use super::reckoning::{Motion, Reckoning, Wheels};
use super::user_program::UserProgram;
use botyard_core::base::parameter::Settings;
use botyard_core::robot::sensors::ULTRASONIC;
use botyard_core::robot::telemetry::{Demand, Telemetry};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Seconds between questions whose only purpose is to hear that the robot is still there.
pub const PING: f64 = 0.4;
/// Metres a second for a robot that nothing stops if its link is lost: anyone can catch it.
pub const CRAWL: f64 = 0.1;

/// One write, one notification, or whatever one read of a serial port gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    /// Which characteristic. A serial port has only 0.
    pub channel: u8,
    pub bytes: Vec<u8>,
}

impl Packet {
    pub fn serial(bytes: Vec<u8>) -> Self {
        Self { channel: 0, bytes }
    }
}

pub trait Protocol {
    /// Takes any bytes at all. Returns whether they completed a valid message.
    fn receive(&mut self, now: f64, packet: &Packet, state: &mut RobotState) -> bool;

    /// The next step of its set-up, or question, that is due.
    fn ask(&mut self, now: f64, state: &mut RobotState) -> Option<Packet>;

    /// Seconds between motor commands.
    fn period(&self) -> f64;

    /// The nearest that the robot can do, and the packets that ask for it.
    fn drive(&mut self, now: f64, pace: &Pace, state: &RobotState) -> (Motion, Vec<Packet>);

    /// Halts every motor.
    fn stop(&mut self, state: &RobotState) -> Vec<Packet>;

    /// Halts the wheels, and leaves any tool at work.
    fn rest(&mut self, state: &RobotState) -> Vec<Packet> {
        self.stop(state)
    }

    /// Follows a stop, and leaves the robot as its owner would want to find it. Where a stop is
    /// not acknowledged, this must be, or ending the connection could overtake the stop.
    fn leave(&mut self, _known: &RobotState) -> Vec<Packet> {
        Vec::new()
    }

    /// Metres a second that it may back at, whatever the cap.
    fn fastest_reverse(&self) -> f64 {
        f64::INFINITY
    }

    /// A turn of one of the state's `motors`, which ends by itself within half a second.
    fn turn_motor(&mut self, _port: u8, _percent: i8) -> Option<Packet> {
        None
    }

    /// The last packet was refused, or could not be sent.
    fn write_failed(&mut self) {}

    /// The build has changed.
    fn refit(&mut self, _known: &mut RobotState) {}

    /// What stops it if the link is lost, or `None` if nothing does.
    fn limit(&self, state: &RobotState) -> Option<&'static str>;
}

/// What the wheels should do next, in metres and seconds.
pub struct Pace {
    /// Speeds that would also make up what is owed.
    pub speeds: Wheels,
    /// Travel that has been asked for and not yet commanded.
    pub owed: Wheels,
    /// No wheel may go faster.
    pub cap: f64,
}

impl Pace {
    /// The speeds in whole steps of this size, never past the cap.
    pub fn levels(&self, step: f64, most: f64) -> [i16; 2] {
        let most = (self.cap / step).floor().min(most);
        self.speeds.to_array().map(|speed| (speed / step).round().clamp(-most, most) as i16)
    }
}

/// All that a driver knows of its robot. It outlasts a link.
#[derive(Default)]
pub struct RobotState {
    pub family: Option<Family>,
    pub make: Option<Make>,
    /// Whether its set-up is over.
    pub is_ready: bool,
    /// What keeps it from being ready, if the user can mend that.
    pub obstacle: Option<String>,
    pub is_armed: bool,
    pub demand: Demand,
    pub build: Build,
    /// The ports whose motors can be turned one at a time, to find the wheels.
    pub motors: Vec<u8>,
    /// What it calls itself, if it says so in its protocol.
    pub name: Option<String>,
    /// What it runs in place of taking commands.
    pub program: Option<UserProgram>,
    pub reckoning: Reckoning,
    /// Its poses are filled in when it is asked for.
    pub telemetry: Telemetry,
    /// A built robot's raw encoder counts, left and right.
    pub degrees: Option<[i32; 2]>,
    /// The commanded travel at the moment of the last echo.
    pub echo_travel: Wheels,
    pub is_hatch_closed: bool,
    /// The port of the hatch's motor, once that counts from where the hatch is open.
    pub zeroed_hatch: Option<u8>,
    /// Whether the user lets it go faster than a crawl, though nothing would stop it.
    pub may_hurry: bool,
    pub is_at_cliff: bool,
    /// Something has happened that must stop it at once.
    pub alarm: Option<&'static str>,
    pub battery: Option<String>,
    /// Readings that only people read, by label.
    pub notes: BTreeMap<&'static str, String>,
}

impl RobotState {
    pub fn recognise(&mut self, make: Make) {
        if self.make.replace(make) != Some(make) {
            self.family = Some(make.family);
            self.build = Build::standard(make);
            self.reckoning.track = make.track;
        }
    }

    /// Takes what the robot says of its own build, unless the user has had a say in that.
    pub fn suggest(&mut self, changes: &Settings) {
        if self.build.is_chosen {
            return;
        }
        match self.build.with(changes) {
            Ok(build) => {
                self.reckoning.track = build.base.track / 1000.0;
                self.build = Build { is_chosen: false, ..build };
            }
            Err(error) => drop(self.notes.insert("Ignored", error.to_string())),
        }
    }

    /// It is ready if each wheel's port is among these. At first, the first two are the wheels.
    pub fn find_wheels(&mut self, motors: &[u8]) {
        let name = |port: u8| PORTS[usize::from(port)];
        if let &[left, right, ..] = motors
            && self.build.ports() != [left, right]
        {
            let ports = [("left_port", left), ("right_port", right)];
            self.suggest(&Settings::from_iter(
                ports.map(|(key, it)| (key.into(), name(it).into())),
            ));
        }
        let empty = self.build.ports().into_iter().find(|port| !motors.contains(port));
        self.is_ready = empty.is_none();
        self.obstacle = empty.map(|port| {
            format!("there is no motor on port {}; plug one in, or change the set-up", name(port))
        });
    }

    pub fn give_up(&mut self, obstacle: &str) {
        (self.is_ready, self.obstacle) = (false, Some(obstacle.to_owned()));
    }

    pub fn feel_bumper(&mut self, left: bool, right: bool) {
        let seen = &mut self.telemetry;
        if left || right {
            seen.bumps += u32::from(!seen.is_pressed);
            seen.bearing = std::f64::consts::FRAC_PI_4 * (f64::from(left) - f64::from(right));
        }
        seen.is_pressed = left || right;
    }

    pub fn hear_echo(&mut self, range: Option<f64>, as_of: f64) {
        self.telemetry.parts.set(ULTRASONIC.name, true);
        (self.telemetry.echo, self.echo_travel) = (range, self.reckoning.commanded(as_of));
    }

    pub fn feel_cliff(&mut self, is_at_cliff: bool) {
        if is_at_cliff && !self.is_at_cliff {
            self.alarm = Some("is at a cliff");
        }
        self.is_at_cliff = is_at_cliff;
    }
}

/// Says when something that recurs is due. The first time is at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timer(Option<f64>);

impl Timer {
    pub fn has_begun(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_due(&mut self, now: f64, period: f64) -> bool {
        let is_due = self.0.is_none_or(|last| now - last >= period - 1e-9);
        if is_due {
            self.0 = Some(now);
        }
        is_due
    }
}

/// What lies at the start of some bytes.
pub enum Cut<T> {
    /// A message, and its length.
    Message(T, usize),
    Incomplete,
    Garbage,
}

/// Cuts messages out of a stream that arrives in any pieces, and finds its way past garbage.
#[derive(Clone, Debug, Default)]
pub struct Stream(Vec<u8>);

impl Stream {
    pub fn push<T>(&mut self, bytes: &[u8], cut: impl Fn(&[u8]) -> Cut<T>) -> Vec<T> {
        self.0.extend(bytes);
        let (mut messages, mut start) = (Vec::new(), 0);
        while start < self.0.len() {
            start += match cut(&self.0[start..]) {
                Cut::Message(message, length) => {
                    messages.push(message);
                    length
                }
                Cut::Garbage => 1,
                Cut::Incomplete => break,
            };
        }
        self.0.drain(..start);
        messages
    }

    /// Drops the start of a message whose end is not going to come.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// The `N` bytes at an offset, for `from_le_bytes` and its like.
pub fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}
