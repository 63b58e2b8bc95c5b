//! The ball hunt with a referee on the radio. A robot that is done is taken out of the arena.

use super::air::{self, Air};
use super::link::LINK;
use super::message::{Message, REFEREE, frame, team_of, unframe};
use super::queue;
use super::referee::Referee;
use crate::api::task::{
    ActionKind, Aim, Blank, Button, Declaration, Display, Event, GroupTemplate, Job, Metric,
    Preset, ROBOT, Setup, Task, TaskAction, Tool, Topic, Truth, Verdict, Widget,
};
use crate::base::error::{Error, Result};
use crate::base::parameter::{Parameter, joined, number};
use crate::robot::Role;
use crate::robot::sensors::Payload;
use crate::script::Starter;
use crate::tasks::ball_hunt::task::{self, BALLS, BALLS_HOME, BallHunt, FETCH_TIME, HOME};
use crate::world::geometry::Vec2;
use crate::world::object::Object;
use crate::world::sketch::{Ink, Layer, Sketch};

const MESSAGES: Layer = Layer { name: "messages", ink: Ink::Sense };

pub const NAME: &str = "convoy";

pub const DECLARATION: Declaration = Declaration {
    name: NAME,
    summary: "Each robot of a convoy in turn must bring a ball home.",
    metrics: &[
        BALLS_HOME,
        Metric {
            name: "messages",
            unit: Metric::COUNT,
            summary: "All that have been sent, lost and repeated ones too.",
        },
        FETCH_TIME,
    ],
    aim: |_| Aim::Least(FETCH_TIME.name),
    layers: &[HOME, BALLS, MESSAGES],
    parameters: joined!(air::Params::DECLARED, task::Params::DECLARED),
    build: |setup| Ok(Box::new(Convoy::new(setup)?)),
    unhashed: &[FETCH_TIME.name],
    only_at_end: &[FETCH_TIME.name],
    topic: Topic::Teams,
    presets: &[Preset { name: "convoy", json: include_str!("convoy.json") }],
    behaviours: &[&super::DECLARATION],
    sensors: &[&LINK],
    actions: &[&KICK, &STOP, &SET_LOSS],
    starters: &[(
        Role::PLAIN,
        Starter {
            rhai: concat!(
                include_str!("starter.rhai"),
                "\n",
                include_str!("../ball_hunt/fetching.rhai")
            ),
            python: include_str!("starter.py"),
        },
    )],
    display: Display { follows_first: true, ..Display::DEFAULT },
    panel: Some("Radio"),
    tools: &[Tool::Ball, Tool::Waypoint],
    blank: Blank {
        size: task::TABLE,
        groups: &[GroupTemplate::new("convoy", super::DECLARATION.name, "nxt")],
        ..Blank::DEFAULT
    },
    fit_to_floor: queue::fit_to_floor,
    reward: |_| &[("balls_home", 10.0), (Aim::TIME, -0.01)],
    needs_done: true,
    ..Declaration::DEFAULT
};

const KICK: ActionKind = ActionKind {
    name: "kick",
    summary: "The convoy's referee kicks a robot out.",
    parameters: &[ROBOT],
    remark: |kick, roster| format!("Kicked {}", roster.name_of(kick.robot())),
    mark: Some(|kick, roster| format!("{} was kicked", roster.name_of(kick.robot()))),
};

const STOP: ActionKind = ActionKind {
    name: "stop_game",
    summary: "The convoy's referee stops the game.",
    parameters: &[],
    remark: |_, _| "The referee is stopping the game".into(),
    mark: Some(|_, _| "the game was stopped".into()),
};

const SET_LOSS: ActionKind = ActionKind {
    name: "set_loss",
    summary: "The convoy's radio loses this share of its messages from now on.",
    parameters: &[Parameter {
        name: "loss",
        summary: "The share.",
        kind: number(0.0, "", 0.0, 1.0),
    }],
    remark: |it, _| format!("{:.0}% of messages are lost from now on", 100.0 * it.arguments[0]),
    mark: None,
};

#[derive(Clone)]
struct Convoy {
    hunt: BallHunt,
    referee: Referee,
    air: Air,
    mail: Vec<(u32, Payload)>,
    out_of_play: Vec<u32>,
    /// Where messages are drawn from and to: each robot, and the referee in a corner.
    positions: Vec<Vec2>,
    desk: Vec2,
    time: f64,
}

impl Convoy {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            hunt: BallHunt::new(setup)?,
            referee: Referee::new((0..setup.bodies.len() as u32).map(team_of).collect()),
            air: Air::new(air::Params::read(setup.params), setup.seed.fork("air").stream(0)),
            mail: Vec::new(),
            out_of_play: Vec::new(),
            positions: setup.bodies.iter().map(|body| body.pose.position).collect(),
            desk: setup.map.arena().bounds().corners()[3],
            time: 0.0,
        })
    }

    fn relay(&mut self, truth: &Truth) {
        for packet in truth.air {
            self.air.send(team_of(packet.sender), unframe(&packet.payload).to_vec(), truth.time);
        }
        for message in self.referee.speak(truth.time) {
            self.air.send(REFEREE, message.encode(), truth.time);
        }
        self.mail.clear();
        for flight in self.air.arrivals(truth.time) {
            let routed = self.referee.route(flight.sender, &flight.bytes);
            let robot = routed.as_ref().ok().filter(|&&team| team != REFEREE);
            self.mail.extend(robot.map(|&team| (u32::from(team) - 1, frame(&flight.bytes))));
            self.air.note(flight.sender, &flight.bytes, truth.time, routed.err());
        }
    }

    fn place_of(&self, team: u8) -> Vec2 {
        self.positions.get(usize::from(team).wrapping_sub(1)).copied().unwrap_or(self.desk)
    }
}

impl Task for Convoy {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        let verdict = self.hunt.judge(truth);
        for (id, body) in (0..).zip(truth.bodies).filter(|(_, body)| body.in_play) {
            self.positions[id as usize] = body.pose.position;
            if body.travelled > 0.0 {
                self.referee.see_begin(team_of(id));
            }
            if truth.robots.is_done(id) {
                self.referee.see_leave(team_of(id));
                self.out_of_play.push(id);
            }
        }
        self.referee.has_stopped |= self.hunt.objects().is_empty();
        self.time = truth.time;
        self.relay(truth);
        verdict
    }

    fn metrics(&self, _: &Truth) -> Vec<Option<f64>> {
        vec![Some(self.hunt.balls_home()), Some(self.air.sent.into()), Some(self.hunt.fetch_time())]
    }

    fn job(&self, truth: &Truth) -> Job {
        self.hunt.job(truth)
    }

    fn out_of_play(&self) -> &[u32] {
        &self.out_of_play
    }

    fn events(&self) -> &[Event] {
        self.hunt.events()
    }

    fn objects(&self) -> &[Object] {
        self.hunt.objects()
    }

    fn messages(&self) -> &[(u32, Payload)] {
        &self.mail
    }

    fn act(&mut self, action: &TaskAction) -> Result<()> {
        if action.is(&SET_LOSS) {
            self.air.params.loss = action.arguments[0];
        } else if self.referee.has_stopped {
            return Err(Error::new("the game has been stopped"));
        } else if action.is(&KICK) {
            self.referee.kick(team_of(action.robot()))?;
        } else {
            self.referee.has_stopped = true;
        }
        Ok(())
    }

    fn panel(&self) -> Vec<Widget> {
        let button =
            |label, action| Button { label, action: (!self.referee.has_stopped).then_some(action) };
        let playing =
            (0..self.positions.len() as u32).filter(|&id| self.referee.is_playing(team_of(id)));
        let kicks = playing.map(|id| button(format!("Kick robot {id}"), KICK.with(&[id.into()])));
        vec![
            Widget::Slider {
                label: "Messages lost".into(),
                share: self.air.params.loss,
                action: SET_LOSS.name.into(),
            },
            Widget::Buttons(kicks.collect()),
            Widget::Buttons(vec![button("Stop the game".into(), STOP.with(&[]))]),
            Widget::Log {
                label: "Messages, the newest first".into(),
                routine: "Show ACKs".into(),
                entries: self.air.log.iter().cloned().collect(),
            },
        ]
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        self.hunt.draw(sketch);
        for flight in &self.air.flights {
            let destination =
                Message::decode(&flight.bytes).map_or(REFEREE, |message| message.destination);
            let (from, to) = (self.place_of(flight.sender), self.place_of(destination));
            // It is drawn in an arc, clear of the robots and of the messages going the other way.
            let along = |share: f64| {
                from.lerp(to, share)
                    + (to - from).clamp_length_max(0.5).perp() * 2.0 * share * (1.0 - share)
            };
            let share = ((self.time - flight.left) / (flight.due - flight.left)).clamp(0.15, 0.85);
            sketch.line(MESSAGES, (0..=12).map(|step| along(f64::from(step) / 12.0)));
            sketch.dots(MESSAGES, [along(share)]);
        }
    }
}
