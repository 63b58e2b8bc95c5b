//! Drivers meet emulated robots over a link with delay and loss, on virtual time.

mod faults;
mod hubs;
mod makers;
mod micropython;
mod recordings;
mod runs;
mod safety;
mod self_check;
mod set_up;
mod stops;
mod vectors;

use super::*;
use crate::makes::home_built::{HOME_BUILT, MICROBIT};
use crate::makes::irobot::{CREATE_3, ROOT};
use crate::makes::nxt::NXT;
use crate::makes::powered_up::POWERED_UP;
use crate::makes::pybricks::PYBRICKS;
use crate::makes::roomba::ROOMBA;
use crate::makes::spike::SPIKE_PRIME;
use crate::makes::toio::TOIO;
use botyard_core::world::geometry::Pose;
use botyard_core::{Scenario, Simulation};

/// The page's timer.
const PUMP: f64 = 0.01;

/// Does what the page and its workers do.
struct Bench {
    now: f64,
    fleet: Fleet,
    robots: Vec<Wired>,
    simulation: Simulation,
    /// The run's time, which passes only while the fleet is armed.
    due: f64,
    is_simulator_heard: bool,
    stopped_by: Option<String>,
}

struct Wired {
    make: Make,
    emulator: Emulator,
    is_linked: bool,
    /// Which of its packets never arrive.
    loses: fn(&Packet) -> bool,
    heard: Vec<Packet>,
    written_at: Option<f64>,
    /// All that has been written to it, and when.
    log: Vec<(f64, Packet)>,
}

impl Bench {
    /// One robot, in its own preset.
    fn of(make: Make, edits: &[(&str, &str)]) -> Self {
        let scenario = Scenario::preset(make.model).unwrap();
        let scenario = scenario.with_edits(edits.iter().copied()).unwrap();
        let seat = Simulation::new(&scenario).unwrap().roster().leading_robot();
        Self::new(scenario, &[(make, seat)])
    }

    /// Each robot takes the place of the one with its id, and connects.
    fn new(scenario: Scenario, robots: &[(Make, u32)]) -> Self {
        let places: Vec<_> =
            robots.iter().map(|&(make, id)| crate::SeatRequest::new(make, Place::Of(id))).collect();
        let (simulation, seats) = open(&scenario, &places).unwrap();
        assert!(seats.into_iter().eq(robots.iter().map(|robot| Some(robot.1))));
        let scenario = simulation.scenario().clone();
        let mut bench = Self {
            now: 0.0,
            fleet: Fleet::default(),
            robots: Vec::new(),
            simulation,
            due: 0.0,
            is_simulator_heard: true,
            stopped_by: None,
        };
        for (key, &(make, id)) in (0..).zip(robots) {
            let mut emulator = Emulator::new(make, scenario.seed() + u64::from(key));
            emulator.place(&scenario, id).unwrap();
            let ((heard, written_at, log), loses) = (Default::default(), |_: &Packet| false);
            bench.robots.push(Wired {
                make,
                emulator,
                is_linked: true,
                loses,
                heard,
                written_at,
                log,
            });
            bench.fleet.members.insert(key, Member { seat: Some(id), ..Member::default() });
            bench.connect(key);
        }
        bench.wait(3.0);
        bench.wait_until_ready();
        for (member, &(make, _)) in bench.fleet.members.values().zip(robots) {
            assert_eq!((member.driver.phase(), member.driver.make()), (&Phase::Ready, Some(make)));
        }
        bench
    }

    fn connect(&mut self, key: u32) {
        let robot = &mut self.robots[key as usize];
        let family = Some(robot.make.family).filter(|family| !family.is_serial());
        (robot.is_linked, robot.written_at) = (true, None);
        robot.emulator.reconnect();
        self.fleet.members.get_mut(&key).unwrap().driver.open(self.now, family);
    }

    fn member(&mut self) -> &mut Member {
        self.fleet.members.get_mut(&0).unwrap()
    }

    /// Arms, with every robot under this hand or else under its behaviour.
    fn arm(&mut self, hand: Option<[f64; 2]>) {
        self.fleet.members.values_mut().for_each(|member| member.hand = hand);
        self.fleet.arm(self.now);
        self.stopped_by = None;
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds / PUMP).round() as u32).for_each(|_| self.pump());
    }

    /// An upload that loses a packet begins again.
    fn wait_until_ready(&mut self) {
        let end = self.now + 8.0;
        while self.now < end && !self.fleet.members.values().all(Member::can_be_armed) {
            self.pump();
        }
    }

    /// Lets the behaviours run to the end.
    fn finish(&mut self) {
        self.arm(None);
        while self.simulation.outcome().is_none() {
            self.pump();
            assert_eq!(self.stopped_by, None, "at {} s", self.simulation.time());
        }
        self.wait(1.0);
    }

    fn pump(&mut self) {
        self.now += PUMP;
        let now = self.now;
        for (member, robot) in self.fleet.members.values_mut().zip(&mut self.robots) {
            let packets = robot.emulator.advance(now);
            for packet in packets.into_iter().filter(|it| robot.is_linked && !(robot.loses)(it)) {
                member.driver.receive(now, &packet);
                robot.heard.push(packet);
            }
        }
        self.stopped_by = self.fleet.watch(now).or(self.stopped_by.take());
        if self.is_simulator_heard {
            hear(&mut self.simulation, &self.fleet.samples(now));
            self.due += PUMP * f64::from(self.fleet.is_armed());
            while self.simulation.time() < self.due - 1e-9 && self.simulation.outcome().is_none() {
                self.simulation.step();
            }
            self.fleet.hear(now, &demands(&self.simulation));
        }
        for (member, robot) in self.fleet.members.values_mut().zip(&mut self.robots) {
            robot.write(now, &mut member.driver);
        }
    }

    /// Where the first robot really is.
    fn truth(&self) -> Pose {
        self.robots[0].emulator.machine.body().unwrap().pose
    }

    fn is_moving(&self) -> bool {
        let velocity = self.robots[0].emulator.machine.body().unwrap().velocity;
        velocity.linear.length() + velocity.turn.abs() > 1e-3
    }

    /// What has been written to the first robot since then.
    fn written_since(&self, time: f64) -> Vec<&[u8]> {
        let log = self.robots[0].log.iter().filter(|entry| entry.0 > time);
        log.map(|entry| &entry.1.bytes[..]).collect()
    }
}

impl Wired {
    fn write(&mut self, now: f64, driver: &mut Driver) {
        loop {
            if self.written_at.take_if(|then| now >= *then).is_some() {
                driver.written(now);
            }
            let Some(packet) = driver.poll(now) else {
                return;
            };
            let to =
                self.make.family.gatt.map(|it| it.characteristics[usize::from(packet.channel)]);
            let wait = if to.is_some_and(|it| it.is_acknowledged) { 0.04 } else { 0.0 };
            assert!(self.written_at.replace(now + wait).is_none(), "two writes are in flight");
            self.log.push((now, packet.clone()));
            if self.is_linked {
                self.emulator.receive(packet);
            }
        }
    }

    /// The floor that it is really on.
    fn world(&self) -> &Simulation {
        &self.emulator.machine.world.as_ref().unwrap().0
    }
}
