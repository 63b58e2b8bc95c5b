//! How a library function is declared, and how it gets its arguments.

use super::field::Floor;
use super::host::{Host, Robot};
use super::text;
use crate::behaviour::Knowledge;
use crate::geometry::{Pose, Vec2};
use crate::limits;
use crate::robot::sensors::Sensor;
use rhai::{Array, Dynamic, Map};

pub type Outcome<T = Dynamic> = Result<T, String>;

/// The interpreter, the editor's completions and the reference all come from these.
pub struct Function {
    /// Such as `go_to(place)`, or `grid.fill(value)` for one that belongs to a kind of value.
    pub usage: &'static str,
    pub summary: &'static str,
    pub run: fn(&mut Call) -> Outcome,
}

pub const fn function(
    usage: &'static str,
    summary: &'static str,
    run: fn(&mut Call) -> Outcome,
) -> Function {
    Function { usage, summary, run }
}

impl Function {
    pub fn name(&self) -> &'static str {
        let head = self.usage.split('(').next().unwrap_or_default();
        head.rsplit('.').next().unwrap_or_default()
    }

    pub fn receiver(&self) -> Option<&'static str> {
        self.usage.split_once('.').map(|(receiver, _)| receiver)
    }

    /// The receiver comes first.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let listed = self.usage.split(['(', ',', ')', ' ']).skip(1).filter(|it| !it.is_empty());
        self.receiver().into_iter().chain(listed)
    }
}

pub struct Call<'a, 'v> {
    pub function: &'static Function,
    pub host: &'a mut Host,
    pub arguments: &'a mut [&'v mut Dynamic],
}

impl Call<'_, '_> {
    /// A complaint about an argument.
    pub fn wrong(&self, index: usize, wanted: &str) -> String {
        let name = self.function.parameters().nth(index).unwrap_or_default();
        let given = &*self.arguments[index];
        let is_short = given.is_int() || given.is_float() || given.is::<Vec2>();
        let given = if is_short { text::brief(given) } else { text::kind(given).to_owned() };
        format!("in {}, `{name}` must be {wanted}, but it is {given}", self.function.usage)
    }

    pub fn charge(&mut self, steps: usize) -> Outcome<()> {
        self.host.meter.charge(steps as u64)
    }

    pub fn number(&self, index: usize) -> Outcome<f64> {
        as_number(self.arguments[index]).ok_or_else(|| self.wrong(index, "a finite number"))
    }

    pub fn between(&self, index: usize, low: f64, high: f64) -> Outcome<f64> {
        let number = as_number(self.arguments[index]).filter(|it| (low..=high).contains(it));
        number.ok_or_else(|| self.wrong(index, &format!("a number from {low} to {high}")))
    }

    /// From 0 to `most`.
    pub fn whole(&self, index: usize, most: usize) -> Outcome<usize> {
        let number = as_number(self.arguments[index]);
        let number = number.filter(|it| it.fract() == 0.0 && (0.0..=most as f64).contains(it));
        let wanted = || self.wrong(index, &format!("a whole number from 0 to {most}"));
        number.map(|whole| whole as usize).ok_or_else(wanted)
    }

    pub fn switch(&self, index: usize) -> Outcome<bool> {
        self.arguments[index].as_bool().map_err(|_| self.wrong(index, "true or false"))
    }

    /// A pose will do too.
    pub fn point(&self, index: usize) -> Outcome<Vec2> {
        as_point(self.arguments[index]).ok_or_else(|| self.wrong(index, "a point"))
    }

    pub fn pose(&self, index: usize) -> Outcome<Pose> {
        let pose = self.arguments[index].read_lock::<Pose>().map(|pose| *pose);
        pose.filter(|pose| is_sane(pose.position)).ok_or_else(|| self.wrong(index, "a pose"))
    }

    /// The items of a list, if `read` takes every one.
    pub fn list_of<T>(
        &mut self,
        index: usize,
        wanted: &str,
        read: impl Fn(&Dynamic) -> Option<T>,
    ) -> Outcome<Vec<T>> {
        let items = self.arguments[index].as_array_ref().ok();
        let items: Option<Vec<T>> = items.and_then(|items| items.iter().map(read).collect());
        let items = items.ok_or_else(|| self.wrong(index, &format!("a list of {wanted}")))?;
        self.charge(items.len() / 4).map(|()| items)
    }

    /// A list to return.
    pub fn list<T: rhai::Variant + Clone>(
        &mut self,
        items: impl IntoIterator<Item = T>,
    ) -> Outcome {
        let list = Dynamic::from_array(items.into_iter().map(Dynamic::from).collect::<Array>());
        let size = self.host.meter.size_of(&list)?;
        self.host.meter.charge(size / 4).map(|()| list)
    }

    pub fn robot(&mut self) -> Outcome<&mut Robot> {
        let name = self.function.name();
        let no_robot = || format!("{name} works only inside a function, such as init or tick");
        self.host.robot.as_mut().ok_or_else(no_robot)
    }

    /// The robot, if it has this sensor.
    pub fn fitted(&mut self, sensor: &Sensor) -> Outcome<&mut Robot> {
        let (function, name) = (self.function.name(), sensor.name);
        let robot = self.robot()?;
        if !robot.outfit.has(name) {
            return Err(format!("{function} needs a sensor; put `//! needs: {name}` at the top"));
        }
        Ok(robot)
    }

    /// Something that the robot has only if the script declares it.
    pub fn known<T>(
        &mut self,
        knowledge: Knowledge,
        read: impl FnOnce(&Robot) -> Option<T>,
    ) -> Outcome<T> {
        let (function, what, name) =
            (self.function.name(), knowledge.description(), knowledge.name());
        read(self.robot()?)
            .ok_or_else(|| format!("{function} needs {what}; put `//! knows: {name}` at the top"))
    }

    pub fn floor(&mut self) -> Outcome<Floor> {
        self.known(Knowledge::Map, |robot| robot.outfit.floor.clone())
    }
}

pub fn as_number(value: &Dynamic) -> Option<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    number.ok().filter(|number| number.is_finite())
}

pub fn as_point(value: &Dynamic) -> Option<Vec2> {
    let point = value.read_lock::<Vec2>().map(|point| *point);
    point.or_else(|| Some(value.read_lock::<Pose>()?.position)).filter(|&point| is_sane(point))
}

fn is_sane(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(10.0 * limits::COORDINATE)).all()
}

pub fn give<T: rhai::Variant + Clone>(value: T) -> Outcome {
    Ok(Dynamic::from(value))
}

/// `None` is `()`.
pub fn maybe<T: rhai::Variant + Clone>(value: Option<T>) -> Outcome {
    value.map_or(Ok(Dynamic::UNIT), give)
}

pub fn record<const N: usize>(fields: [(&str, Dynamic); N]) -> Map {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

pub const DONE: Outcome = Ok(Dynamic::UNIT);
