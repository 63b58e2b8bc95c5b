//! From one robot's senses to a row of numbers. It reads nothing but [`Senses`], so it can hold
//! nothing that the robot may not know.
//!
//! An angle is given as its cosine and sine, which do not jump. A reading that may be missing comes
//! after a flag, and is 0 while that is.

use botyard_core::api::behaviour::Knowledge;
use botyard_core::base::parameter::Settings;
use botyard_core::simulation::group::RobotGroup;
use botyard_core::world::geometry::angle;
use botyard_core::{Pose, Senses, Simulation, Vec2, registry};

/// The bound of a number that has none of its own.
const LARGE: f32 = 1e6;
/// A camera, or the knowledge of positions, tells of at most this many other robots, nearest first.
const MOST_OTHERS: usize = 8;

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub low: f32,
    pub high: f32,
}

/// The part of a row that is still to be filled. It begins as zeros.
struct Row<'a>(&'a mut [f32]);

impl Row<'_> {
    fn put(&mut self, numbers: impl IntoIterator<Item = f64>) {
        for number in numbers {
            if let Some(cell) = self.0.split_off_first_mut() {
                *cell = number as f32;
            }
        }
    }

    /// For rays, which fill their part or, while the robot's eyes are shut, are not there.
    fn copy(&mut self, readings: &[f32]) {
        self.0[..readings.len()].copy_from_slice(readings);
    }
}

type Write = Box<dyn Fn(u32, &Senses, &mut Row) + Send + Sync>;

/// One sensor's columns, and what fills them.
struct Part(Vec<Column>, Write);

pub struct Observer {
    pub columns: Vec<Column>,
    /// The columns' bounds again, side by side so that many are applied at once.
    lows: Vec<f32>,
    highs: Vec<f32>,
    /// Each with the number of its columns.
    parts: Vec<(usize, Write)>,
}

impl Observer {
    pub fn new(simulation: &Simulation, group: &RobotGroup) -> Self {
        let fitted = simulation.scenario().document().robots[&*group.name].sensors.as_ref();
        let of_sensors = registry::sensors().filter_map(|sensor| {
            let settings = fitted?.get(sensor.name)?.as_object()?;
            Some((sensor.name, of_sensor(sensor.name, settings, simulation, group)?))
        });
        let (mut columns, mut parts) = (Vec::new(), Vec::new());
        for (prefix, Part(own, write)) in of_sensors.chain(beside_sensors(simulation, group)) {
            parts.push((own.len(), write));
            columns.extend(own.into_iter().map(|column| {
                let name = format!("{prefix}.{}", column.name).trim_end_matches('.').to_owned();
                Column { name, ..column }
            }));
        }
        let (lows, highs) = columns.iter().map(|it: &Column| (it.low, it.high)).unzip();
        Self { columns, lows, highs, parts }
    }

    pub fn write(&self, id: u32, senses: &Senses, row: &mut [f32]) {
        row.fill(0.0);
        let mut start = 0;
        for (width, write) in &self.parts {
            write(id, senses, &mut Row(&mut row[start..start + width]));
            start += width;
        }
        for ((cell, low), high) in row.iter_mut().zip(&self.lows).zip(&self.highs) {
            *cell = cell.max(*low).min(*high);
        }
    }
}

/// `None` for a part that senses nothing, and for a radio, whose messages have no fixed form.
fn of_sensor(
    name: &'static str,
    settings: &Settings,
    simulation: &Simulation,
    group: &RobotGroup,
) -> Option<Part> {
    let setting = |name: &str| settings.get(name).and_then(|it| it.as_f64()).unwrap_or_default();
    let (range, sample) = (setting("range"), group.readings(0));
    let rays = |count: usize| repeated(count, &[between("", 0.0, range)]);
    Some(match name {
        "ranges" => part(rays(sample.ranges().len()), |it, row| row.copy(it.ranges())),
        "lidar" => part(rays(sample.lidar().len()), |it, row| row.copy(it.lidar())),
        // With nothing in reach, these two read their full range, as rays do.
        "wall" => {
            part([between("", 0.0, range)], move |it, row| row.put([it.wall().unwrap_or(range)]))
        }
        "ultrasonic" => {
            part([between("", 0.0, range)], move |it, row| row.put([it.echo().unwrap_or(range)]))
        }
        "neighbours" => {
            let each = [flag("seen"), free("x"), free("y"), flag("kin")];
            part(repeated(setting("most") as usize, &each), |it, row| {
                for other in it.neighbours() {
                    row.put([1.0, other.offset.x, other.offset.y, other.is_kin.into()]);
                }
            })
        }
        "bumper" => part([flag("touch"), unit("cos"), unit("sin"), flag("pushing")], |it, row| {
            if let Some(way) = it.bump().map(angle::direction) {
                row.put([1.0, way.x, way.y, it.is_pushing().into()]);
            }
        }),
        "colour" => part([flag("")], |it, row| row.put([it.sees_wall().into()])),
        "hatch" => part([flag("closed")], |it, row| row.put([it.closed_hatch().is_some().into()])),
        "gripper" => part([flag("holding")], |it, row| row.put([it.is_holding().into()])),
        "odometry" => pose(|it| it.odometry_pose()),
        "localiser" => pose(|it| it.estimate()),
        "slam" => pose(|it| it.slam_pose()),
        "compass" => part([unit("cos"), unit("sin")], |it, row| {
            row.put(it.compass().into_iter().flat_map(|it| angle::direction(it).to_array()));
        }),
        "encoders" => part([free("left"), free("right")], |it, row| {
            row.put(it.encoders().unwrap_or_default())
        }),
        "gyro" => part([unit("cos"), unit("sin"), free("rate")], |it, row| {
            row.put(it.gyro().into_iter().flat_map(|it| angle::direction(it).to_array()));
            row.put(it.gyro_rate());
        }),
        "floor" => {
            let each = [flag("red"), flag("green"), flag("blue")];
            part(repeated(sample.floor_sensors().len(), &each), |it, row| {
                row.put(it.floor_rgb().as_flattened().iter().copied());
            })
        }
        "gps" => part([flag("fix"), free("x"), free("y")], |it, row| {
            row.put(it.gps().into_iter().flat_map(|place| [1.0, place.x, place.y]));
        }),
        "landmarks" => {
            let arena = &simulation.scenario().document().arena;
            let names = Vec::from_iter(arena.landmarks.keys().cloned());
            part(repeated(names.len(), &polar()), move |it, row| {
                for name in &names {
                    let fix = it.landmarks().iter().find(|fix| fix.name == *name);
                    row.put(fix.map_or([0.0; 4], |fix| seen_at(fix.distance, fix.bearing)));
                }
            })
        }
        "camera" => {
            let (role, each) = (group.role, [flag("seen"), free("x"), free("y"), flag("kin")]);
            part(repeated(others(simulation), &each), move |it, row| {
                let seen = it.sightings().iter().map(|it| (it.pose.position, it.role == role));
                for (offset, is_kin) in nearest_first(seen) {
                    row.put([1.0, offset.x, offset.y, is_kin.into()]);
                }
            })
        }
        "goal" => part(polar(), |it, row| {
            row.put(it.goal().map_or([0.0; 4], |[distance, bearing]| seen_at(distance, bearing)));
        }),
        _ => {
            sample.number(name)?;
            part([free("")], move |it, row| row.put(it.number(name)))
        }
    })
}

fn beside_sensors(simulation: &Simulation, group: &RobotGroup) -> Vec<(&'static str, Part)> {
    let mut parts = Vec::new();
    if !simulation.task().batteries().is_empty() {
        parts.push(("battery", part([flag("")], |it, row| row.put(it.battery()))));
    }
    if group.knows.contains(&Knowledge::POSE) {
        parts.push(("pose", pose(|it| it.pose())));
    }
    if group.knows.contains(&Knowledge::POSITIONS) {
        let write = |id: u32, senses: &Senses, row: &mut Row| {
            let Some(positions) = senses.positions() else { return };
            let others = (0..).zip(positions.all()).filter(|(other, _)| *other != id);
            let offsets = nearest_first(others.map(|(_, place)| (place - positions.of(id), ())));
            row.put(offsets.into_iter().flat_map(|(offset, ())| offset.to_array()));
        };
        let columns = repeated(others(simulation), &[free("x"), free("y")]);
        parts.push(("positions", Part(columns, Box::new(write))));
    }
    parts
}

fn part(
    columns: impl Into<Vec<Column>>,
    write: impl Fn(&Senses, &mut Row) + Send + Sync + 'static,
) -> Part {
    Part(columns.into(), Box::new(move |_, senses, row| write(senses, row)))
}

fn pose(read: fn(&Senses) -> Option<Pose>) -> Part {
    part([free("x"), free("y"), unit("cos"), unit("sin")], move |it, row| {
        row.put(
            read(it).iter().flat_map(|it| [it.position, it.facing]).flat_map(|it| it.to_array()),
        );
    })
}

fn polar() -> [Column; 4] {
    [flag("seen"), between("distance", 0.0, LARGE.into()), unit("cos"), unit("sin")]
}

fn seen_at(distance: f64, bearing: f64) -> [f64; 4] {
    let way = angle::direction(bearing);
    [1.0, distance, way.x, way.y]
}

fn others(simulation: &Simulation) -> usize {
    MOST_OTHERS.min(simulation.bodies().len() - 1)
}

fn nearest_first<T>(offsets: impl Iterator<Item = (Vec2, T)>) -> Vec<(Vec2, T)> {
    let mut offsets = Vec::from_iter(offsets);
    offsets.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    offsets
}

fn repeated(count: usize, each: &[Column]) -> Vec<Column> {
    let numbered = |index: usize| {
        each.iter().map(move |it| Column { name: format!("{index}.{}", it.name), ..it.clone() })
    };
    (0..count).flat_map(numbered).collect()
}

fn between(name: &str, low: f64, high: f64) -> Column {
    Column { name: name.into(), low: low as f32, high: high as f32 }
}

fn flag(name: &str) -> Column {
    between(name, 0.0, 1.0)
}

fn unit(name: &str) -> Column {
    between(name, -1.0, 1.0)
}

fn free(name: &str) -> Column {
    between(name, (-LARGE).into(), LARGE.into())
}
