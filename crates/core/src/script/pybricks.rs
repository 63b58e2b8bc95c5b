//! What a Pybricks program needs, since it was not written for Botyard and declares nothing. The
//! `pybricks` package that it then imports is in `crates/python/botyard/_hub`.

use crate::base::parameter::{Kind, Parameter, number, switch};
use crate::robot::sensors::{BUMPER, ENCODERS, FLOOR, GYRO, Sensor, ULTRASONIC};

const PORTS: &[&str] = &["A", "B", "C", "D", "E", "F"];

/// How the simulated robot is put together.
pub const BUILD: &[Parameter] = &[
    Parameter {
        name: "left_port",
        summary: "The port of the left wheel's motor.",
        kind: Kind::Choice { options: PORTS, default: "A" },
    },
    Parameter {
        name: "right_port",
        summary: "The port of the right wheel's motor.",
        kind: Kind::Choice { options: PORTS, default: "B" },
    },
    Parameter {
        name: "left_reversed",
        summary: "Whether the left motor turns counterclockwise to drive forward.",
        kind: switch(true),
    },
    Parameter {
        name: "right_reversed",
        summary: "Whether the right one does.",
        kind: switch(false),
    },
    Parameter {
        name: "wheel_size",
        summary: "The wheels' diameter, times any gearing.",
        kind: number(56.0, "mm", 5.0, 500.0),
    },
    Parameter {
        name: "colours_swapped",
        summary: "Whether the colour sensor on the earlier port is the right one, and not the left.",
        kind: switch(false),
    },
];

/// Each sensor, and a sign that a program reads it.
const SIGNS: [(&Sensor, &str); 7] = [
    (&ENCODERS, "pybricks"),
    (&FLOOR, "ColorSensor("),
    (&ULTRASONIC, "UltrasonicSensor("),
    (&BUMPER, "ForceSensor("),
    (&BUMPER, "stalled("),
    (&GYRO, ".imu"),
    (&GYRO, ".use_gyro("),
];

/// The first line that imports `pybricks`, from 1.
pub fn import_line(source: &str) -> Option<u32> {
    let imports = |line: &str| {
        let line = line.trim_start();
        let module = line.strip_prefix("from").or(line.strip_prefix("import"));
        module.is_some_and(|it| it.trim_start().split(['.', ' ', ',']).next() == Some("pybricks"))
    };
    (1..).zip(source.lines()).find_map(|(number, line)| imports(line).then_some(number))
}

pub fn sensors(source: &str) -> impl Iterator<Item = &'static Sensor> {
    let code = || source.lines().filter(|line| !line.trim_start().starts_with('#'));
    let is_read = move |sign| code().any(|line| line.contains(sign));
    SIGNS.into_iter().filter_map(move |(sensor, sign)| is_read(sign).then_some(sensor))
}
