//! A robot that is not there: firmware that speaks the real bytes, in a machine on a floor of its
//! own, behind a radio with delay and loss. It knows nothing of the driver or of the run.

mod air;
mod machine;

pub use machine::{DEGREE, Machine};

use super::make::{Gatt, Make};
use super::protocol::Packet;
use air::Air;
use botyard_core::Scenario;
use botyard_core::base::error::Result;
use botyard_core::base::random::Seed;

const STEP: f64 = 0.005;
/// Its clock stands still through any longer gap.
const LONGEST_GAP: f64 = 1.0;

pub trait Firmware {
    /// Each returns what the robot sends.
    fn receive(&mut self, now: f64, packet: &Packet, machine: &mut Machine) -> Vec<Packet>;

    fn run(&mut self, now: f64, machine: &mut Machine) -> Vec<Packet>;

    fn link_opened(&mut self) {}

    /// Whether this is said only once, and cannot be asked for. Such a packet is never lost.
    fn is_news(&self, _packet: &Packet) -> bool {
        false
    }
}

/// Leaves a make's firmware out of a build that emulates nothing.
pub const fn emulated(firmware: fn() -> Box<dyn Firmware>) -> fn() -> Box<dyn Firmware> {
    match cfg!(any(test, feature = "emulators")) {
        true => firmware,
        false => || panic!("this build emulates no robots; turn on the feature \"emulators\""),
    }
}

pub struct Emulator {
    pub(super) firmware: Box<dyn Firmware>,
    pub(super) machine: Machine,
    gatt: Option<&'static Gatt>,
    to_robot: Air,
    from_robot: Air,
    /// The robot's own time, and the caller's when that was 0.
    clock: f64,
    began: Option<f64>,
}

impl Emulator {
    pub fn new(make: Make, seed: u64) -> Self {
        let seed = Seed::new(seed).fork("emulator");
        let [to_robot, from_robot] = Air::both_ways(make, seed);
        let machine = Machine::new(make, seed.stream(2));
        Self {
            firmware: (make.firmware)(),
            machine,
            gatt: make.family.gatt,
            to_robot,
            from_robot,
            clock: 0.0,
            began: None,
        }
    }

    /// Puts it down at the start of robot `id`, on a floor like the scenario's.
    pub fn place(&mut self, scenario: &Scenario, id: u32) -> Result<()> {
        self.machine.place(scenario, id)
    }

    /// Begins a new connection.
    pub fn reconnect(&mut self) {
        self.from_robot.reset();
        self.firmware.link_opened();
    }

    pub fn receive(&mut self, packet: Packet) {
        let is_acknowledged = self.gatt.is_some_and(|gatt| {
            gatt.characteristics
                .get(usize::from(packet.channel))
                .is_some_and(|it| it.is_acknowledged)
        });
        self.to_robot.send(self.clock, packet, is_acknowledged);
    }

    /// Runs up to this time, and gives what has come from it.
    pub fn advance(&mut self, now: f64) -> Vec<Packet> {
        let began = self.began.get_or_insert(now);
        *began = began.max(now - self.clock - LONGEST_GAP);
        let until = now - *began;
        while self.clock + STEP <= until + 1e-9 {
            self.clock += STEP;
            let mut sent = self.firmware.run(self.clock, &mut self.machine);
            for packet in self.to_robot.arrivals(self.clock) {
                sent.extend(self.firmware.receive(self.clock, &packet, &mut self.machine));
            }
            for packet in sent {
                let is_news = self.firmware.is_news(&packet);
                self.from_robot.send(self.clock, packet, is_news);
            }
            self.machine.run(STEP);
        }
        self.from_robot.arrivals(self.clock)
    }
}
