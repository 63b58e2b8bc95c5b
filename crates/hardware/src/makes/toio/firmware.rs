//! An emulated cube. It has a mat under it if the arena fits on one.

use super::wire::{FASTEST, MAT_UNIT, Notice, Request, SLOWEST, SPEED_STEP};
use crate::emulator::{Firmware, Machine};
use crate::protocol::{Packet, Timer};
use crate::reckoning::Wheels;

/// The ring mat's middle and side, in its own units.
const MAT: (f64, f64) = (250.0, 410.0);

#[derive(Default)]
pub struct Cube {
    runs_until: Option<f64>,
    interval: f64,
    positions: Timer,
    battery: Timer,
    was_touching: bool,
}

impl Firmware for Cube {
    fn receive(&mut self, now: f64, packet: &Packet, machine: &mut Machine) -> Vec<Packet> {
        match Request::decode(packet) {
            Some(Request::Motor { speeds, duration }) => {
                let turning = |speed: i16| if speed.abs() < SLOWEST { 0 } else { speed };
                let speeds = speeds.map(|speed| f64::from(turning(speed).clamp(-FASTEST, FASTEST)));
                machine.wanted = Wheels::from(speeds) * SPEED_STEP;
                self.runs_until = duration.map(|duration| now + f64::from(duration) / 100.0);
            }
            Some(Request::PositionsEvery(interval)) => self.interval = f64::from(interval) / 100.0,
            Some(Request::Motion) => return vec![motion(false)],
            Some(Request::Version) => return vec![Notice::Version([2, 4]).packet()],
            None => {}
        }
        Vec::new()
    }

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet> {
        if self.runs_until.take_if(|until| now >= *until).is_some() {
            machine.wanted = Wheels::ZERO;
        }
        let on_mat = machine.pose_on_mat(MAT.1 * MAT_UNIT);
        let position = on_mat.filter(|_| self.positions.is_due(now, self.interval)).map(|pose| {
            let [x, y] = [pose.position.x, -pose.position.y].map(|at| MAT.0 + at / MAT_UNIT);
            let angle = (-pose.heading().to_degrees()).round().rem_euclid(360.0) as u16;
            Notice::Position { x: x.round() as u16, y: y.round() as u16, angle }.packet()
        });
        let is_touching = machine.touch().is_some();
        let was_touching = std::mem::replace(&mut self.was_touching, is_touching);
        let jolt = (is_touching && !was_touching).then(|| motion(true));
        let battery = self
            .battery
            .is_due(now, 5.0)
            .then(|| Notice::Battery { percent: machine.percent() }.packet());
        [position, jolt, battery].into_iter().flatten().collect()
    }
}

fn motion(has_collided: bool) -> Packet {
    Notice::Motion { is_level: true, has_collided }.packet()
}
