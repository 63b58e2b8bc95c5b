//! Each reader of outside bytes, with good input for a fuzzer to start from.

mod plan;
mod python;
mod radio;

use botyard_core::tasks::convoy::message::Message;
use botyard_core::{Link, Map, MapOptions, Scenario, Simulation, registry};
use botyard_hardware::{MAKES, Make};
use botyard_logs::{Log, Mapping, Recorder};
use botyard_workbench::view;

const IMAGE: &[u8] = b"P2\n# a room\n3 2\n255\n254 0 254\n205 254 254\n";
const YAML: &[u8] = b"image: m.pgm\nmode: scale\nresolution: 0.5\norigin: [-1, 2, 0.3]\n\
                      negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
const MOVING_AI: &[u8] = b"type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\n....\n";
const SVG: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 2">
    <path d="M1 .2H5V1.8H1Z" fill="none" stroke="black" stroke-width=".2"/></svg>"#;
const VALETUDO: &[u8] = br#"{"__class":"ValetudoMap","size":{"x":50,"y":50},"pixelSize":5,
    "layers":[{"type":"segment","compressedPixels":[1,1,4,1,2,4],"metaData":{"name":"Hall"}},
    {"type":"wall","pixels":[0,1]}],"entities":[{"type":"charger_location","points":[8,8]}]}"#;
const CARMEN: &[u8] =
    b"FLASER 5 1 1 1 2 9 0 0 0 0 0 0 1.5 host 0\nFLASER 5 1 1 2 2 9 1 0 0 0 0 0 2 host 0
ROBOTLASER1 0 -1 2 1 9 0 0 3 1 1 2 0 1 2 0.5 0 0 0 0 0 1 1 0 3 host 0";

#[derive(Clone, Copy, Debug)]
pub enum Reader {
    Link,
    Scenario,
    Map,
    Plan,
    Convoy,
    Log,
    Bag,
    Python,
    Robot(Make),
}

impl Reader {
    pub fn all() -> Vec<Self> {
        let mut all = vec![
            Self::Link,
            Self::Scenario,
            Self::Map,
            Self::Plan,
            Self::Convoy,
            Self::Log,
            Self::Bag,
            Self::Python,
        ];
        all.extend(MAKES.iter().copied().map(Self::Robot));
        // Makes of one model speak one protocol.
        all.dedup_by_key(|reader| reader.name());
        all
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::Scenario => "scenario",
            Self::Map => "map",
            Self::Convoy => "convoy",
            Self::Plan => "plan",
            Self::Log => "log",
            Self::Bag => "bag",
            Self::Python => "python",
            Self::Robot(make) => make.model,
        }
    }

    pub fn samples(self) -> Vec<Vec<u8>> {
        let presets = || registry::presets().flat_map(|it| Scenario::preset(it.name));
        let url = |scenario| {
            botyard_core::scenario::at_moment(&Link::new(scenario).url("http://localhost/"), 1.5)
        };
        match self {
            Self::Link => presets().map(|scenario| url(scenario).into()).collect(),
            Self::Scenario => {
                let everything = include_bytes!("../../../tests/stored/format-1/everything.json");
                presets().map(|it| it.to_json().into()).chain([everything.to_vec()]).collect()
            }
            Self::Map => [IMAGE, YAML, MOVING_AI, SVG, VALETUDO, b"P5 2 1 65535 \xff\xff\0\0"]
                .map(<[u8]>::to_vec)
                .into(),
            Self::Convoy => (0..=8).map(|kind| vec![1, 0, 2, 3, kind, b'F', 1, 2, 3, 4]).collect(),
            Self::Log => vec![CARMEN.to_vec()],
            Self::Bag => bag().into_iter().collect(),
            Self::Plan => plan::samples(),
            Self::Python => python::samples(),
            Self::Robot(make) => vec![radio::chatter(make)],
        }
    }

    /// Whether the bytes were accepted. A panic is a finding.
    pub fn read(self, bytes: &[u8]) -> bool {
        let accepted = match self {
            Self::Link => Link::parse(&String::from_utf8_lossy(bytes)).ok().map(drop),
            Self::Scenario => scenario(bytes),
            Self::Map => map(bytes),
            Self::Plan => plan::read(bytes).and_then(|map| drive_on(&map)),
            Self::Python => python::run(bytes),
            Self::Convoy => convoy(bytes),
            Self::Log | Self::Bag => log(bytes),
            Self::Robot(make) => radio::hear(make, bytes).then_some(()),
        };
        accepted.is_some()
    }
}

fn scenario(bytes: &[u8]) -> Option<()> {
    let scenario = Scenario::from_json(&botyard_core::base::text::decode(bytes)).ok()?;
    assert_eq!(Scenario::from_json(&scenario.to_json()).as_ref(), Ok(&scenario));
    view::form(&scenario);
    Some(())
}

fn map(bytes: &[u8]) -> Option<()> {
    drive_on(&Map::read("map", bytes, MapOptions::default(), |_| Some(IMAGE.to_vec())).ok()?)
}

fn drive_on(map: &Map) -> Option<()> {
    let one_robot =
        Scenario::preset("wander").ok()?.with_edits([("robots.bots.count", "1")]).ok()?;
    let is_quick = map.width() * map.height() <= 10_000;
    if is_quick && let Ok(mut run) = one_robot.with_map(map).and_then(|it| Simulation::new(&it)) {
        run.step();
    }
    Some(())
}

fn bag() -> Option<Vec<u8>> {
    let one_robot =
        Scenario::preset("wander").ok()?.with_edits([("robots.bots.count", "1")]).ok()?;
    let (run, mut bytes) = (Simulation::new(&one_robot).ok()?, Vec::new());
    let map = Map::read("map", MOVING_AI, MapOptions::default(), |_| None).ok()?;
    let mut recorder = Recorder::new(&mut bytes, &run, &map).ok()?;
    recorder.record(&run).and_then(|()| recorder.finish()).ok()?;
    Some(bytes)
}

fn log(bytes: &[u8]) -> Option<()> {
    let log = Log::read(&[bytes], None).ok()?;
    let mut mapping = Mapping::new(&log);
    (0..20).try_for_each(|_| mapping.step()).ok()?;
    assert!(mapping.poses().all(|(_, pose)| pose.position.is_finite()));
    Some(())
}

fn convoy(bytes: &[u8]) -> Option<()> {
    let message = Message::decode(bytes).ok()?;
    assert!(!message.content.to_string().is_empty());
    assert!(message.content.as_fresh_path().is_none_or(|(start, _)| start.is_finite()));
    assert_eq!(Message::decode(&message.encode()), Ok(message));
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sample_is_accepted_so_that_fuzzing_starts_past_the_first_check() {
        for reader in Reader::all() {
            assert!(reader.samples().iter().all(|sample| reader.read(sample)), "{reader:?}");
        }
    }
}
