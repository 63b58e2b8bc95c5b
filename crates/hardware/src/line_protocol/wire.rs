//! The lines, as `docs/robots/home-built.md` specifies them.

use crate::build::PORTS;
use crate::protocol::Cut;

/// Seconds for which a `go` lasts.
pub const LIFETIME: f64 = 0.3;
/// Bytes in a line, with its ending.
const LONGEST: usize = 160;

/// Each fits in one Bluetooth write, so it arrives whole or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Hello,
    /// Ports, each with its percent of full speed. Every other motor stops.
    Go(Vec<(u8, i8)>),
    Stop,
    Read,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Robot(Description),
    State(Readings),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    pub motors: Vec<u8>,
    /// Millimetres.
    pub wheel: Option<i32>,
    pub track: Option<i32>,
    /// Degrees a second, at full speed.
    pub speed: Option<i32>,
    pub has_encoders: bool,
    pub has_echo: bool,
    pub has_bumper: bool,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readings {
    /// By port.
    pub degrees: [Option<i32>; PORTS.len()],
    /// Millimetres.
    pub echo: Option<i32>,
    pub is_pressed: bool,
    pub millivolts: Option<i32>,
}

impl Request {
    pub fn line(&self) -> Vec<u8> {
        let mut line = String::from(match self {
            Self::Hello => "hello",
            Self::Go(_) => "go",
            Self::Stop => "stop",
            Self::Read => "read",
        });
        if let Self::Go(motors) = self {
            for &(port, percent) in motors {
                line += &field(PORTS[usize::from(port)], Some(percent.into()));
            }
        }
        (line + "\n").into_bytes()
    }

    /// A line that makes no sense is `None`.
    pub fn cut(bytes: &[u8]) -> Cut<Option<Self>> {
        cut_line(bytes, |line| Some(str::from_utf8(line).ok().and_then(Self::parse)))
    }

    fn parse(line: &str) -> Option<Self> {
        let speed =
            |(port, name): (u8, &str)| Some((port, number(line, name)?.clamp(-100, 100) as i8));
        match line.split(' ').next()? {
            "hello" => Some(Self::Hello),
            "go" => Some(Self::Go((0..).zip(PORTS).filter_map(speed).collect())),
            "stop" => Some(Self::Stop),
            "read" => Some(Self::Read),
            _ => None,
        }
    }
}

impl Reply {
    pub fn line(&self) -> Vec<u8> {
        let text = match self {
            Self::Robot(robot) => robot.text(),
            Self::State(readings) => readings.text(),
        };
        format!("{text} *{}\n", checksum(&text)).into_bytes()
    }

    /// Whatever else a board prints, as when it starts, is garbage.
    pub fn cut(bytes: &[u8]) -> Cut<Self> {
        if !matches!(bytes.first(), Some(b'r' | b's')) {
            return Cut::Garbage;
        }
        cut_line(bytes, |line| {
            let (text, sum) = str::from_utf8(line).ok()?.rsplit_once(" *")?;
            (sum.parse() == Ok(i32::from(checksum(text)))).then_some(())?;
            match text.split(' ').next()? {
                "robot" => Some(Self::Robot(Description::parse(text))),
                "state" => Some(Self::State(Readings::parse(text))),
                _ => None,
            }
        })
    }
}

impl Description {
    fn parse(text: &str) -> Self {
        let motors = word(text, "motors").unwrap_or_default();
        let has =
            |sensor| word(text, "sensors").is_some_and(|all| all.split(',').any(|it| it == sensor));
        Self {
            motors: (0..).zip(PORTS).filter(|it| motors.contains(it.1)).map(|it| it.0).collect(),
            wheel: number(text, "wheel"),
            track: number(text, "track"),
            speed: number(text, "speed"),
            has_encoders: has("encoders"),
            has_echo: has("echo"),
            has_bumper: has("bumper"),
            name: text.split_once(" name=").map(|(_, name)| name.to_owned()),
        }
    }

    fn text(&self) -> String {
        let motors = String::from_iter(self.motors.iter().map(|&port| PORTS[usize::from(port)]));
        let sizes = [("wheel", self.wheel), ("track", self.track), ("speed", self.speed)];
        let sizes = sizes.map(|(name, size)| field(name, size)).concat();
        let sensors =
            [(self.has_encoders, "encoders"), (self.has_echo, "echo"), (self.has_bumper, "bumper")];
        let sensors = Vec::from_iter(sensors.iter().filter(|it| it.0).map(|it| it.1)).join(",");
        let name = self.name.as_ref().map(|name| format!(" name={name}")).unwrap_or_default();
        format!("robot motors={motors}{sizes} sensors={sensors}{name}")
    }
}

impl Readings {
    fn parse(text: &str) -> Self {
        Self {
            degrees: PORTS.map(|port| number(text, port)),
            echo: number(text, "echo").filter(|&range| range >= 0),
            is_pressed: number(text, "bumper") == Some(1),
            millivolts: number(text, "battery"),
        }
    }

    fn text(&self) -> String {
        let sensors = [
            ("echo", self.echo),
            ("bumper", self.is_pressed.then_some(1)),
            ("battery", self.millivolts),
        ];
        let fields = PORTS.into_iter().zip(self.degrees).chain(sensors);
        fields.fold("state".to_owned(), |text, (name, value)| text + &field(name, value))
    }
}

fn cut_line<T>(bytes: &[u8], parse: impl Fn(&[u8]) -> Option<T>) -> Cut<T> {
    match bytes.iter().take(LONGEST).position(|&byte| byte == b'\n') {
        Some(end) => {
            parse(bytes[..end].trim_ascii()).map_or(Cut::Garbage, |it| Cut::Message(it, end + 1))
        }
        None if bytes.len() < LONGEST => Cut::Incomplete,
        None => Cut::Garbage,
    }
}

fn checksum(text: &str) -> u8 {
    text.bytes().fold(0, u8::wrapping_add)
}

fn word<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split(' ').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

fn number(text: &str, name: &str) -> Option<i32> {
    word(text, name)?.parse().ok()
}

fn field(name: &str, value: Option<i32>) -> String {
    value.map(|value| format!(" {name}={value}")).unwrap_or_default()
}
