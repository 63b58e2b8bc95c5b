//! Maps a laser log, as far as the page asks to see it. The log never leaves the browser.

use super::importer::{destination, read};
use crate::protocol::Pixels;
use crate::protocol::jobs::NamedFile;
use crate::protocol::mapping::{LogMapping, Reply, Request, Shown};
use botyard_core::algorithms::slam::Occupancy;
use botyard_core::base::limits::PAGE_LOG_BYTES;
use botyard_core::{Error, Map};
use botyard_logs::{Log, Mapping};
use js_sys::{Array, Date};
use wasm_bindgen::JsCast;
use web_sys::File;

const PICTURE_SIDE: u32 = 800;
/// A rewind begins from the last of this many snapshots that is before it.
const SNAPSHOTS: usize = 20;
/// Milliseconds of work after which the page is shown how far it has got.
const SLICE_MS: f64 = 250.0;

struct Mapper {
    log: &'static Log,
    mapping: Mapping<'static>,
    map: Occupancy,
    snapshots: Vec<Mapping<'static>>,
}

/// A worker serves one log.
pub fn start() {
    let mut mapper: Option<Mapper> = None;
    super::listen::<LogMapping>(move |request| {
        super::reply::<LogMapping>(match (request, &mut mapper) {
            (Request::Open(files), mapper) => {
                Mapper::open(&files).and_then(|opened| mapper.insert(opened).seek(1))
            }
            (Request::Seek(scan), Some(mapper)) => mapper.seek(scan as usize),
            (Request::Take(link), Some(mapper)) => mapper.take(link.as_deref()),
            (Request::Save(stem), Some(mapper)) => mapper.save(&stem),
            (_, None) => Err(Error::new("no log is open")),
        })
    });
}

impl Mapper {
    fn open(files: &Array) -> Result<Self, Error> {
        let files: Vec<File> = files.iter().map(JsCast::unchecked_into).collect();
        if files.iter().map(|file| file.size()).sum::<f64>() > PAGE_LOG_BYTES as f64 {
            let most = PAGE_LOG_BYTES >> 20;
            return Err(Error::new(format!(
                "the log is over {most} MiB; map it with botyard slam"
            )));
        }
        let bytes: Result<Vec<_>, _> = files.iter().map(|it| read(it, PAGE_LOG_BYTES)).collect();
        let bytes = bytes.map_err(Error::new)?;
        let log = Log::read(&Vec::from_iter(bytes.iter().map(Vec::as_slice)), None)
            .map_err(|error| Error::new(format!("the log cannot be read: {error}")))?;
        // It is needed for as long as the worker lives.
        let log = &*Box::leak(Box::new(log));
        let mapping = Mapping::new(log);
        Ok(Self { log, map: Occupancy::new(&mapping.slam), mapping, snapshots: Vec::new() })
    }

    fn seek(&mut self, scan: usize) -> Result<Reply, Error> {
        let (scans, now) = (self.log.sweeps.len(), self.mapping.scans());
        let (scan, spacing) = (scan.clamp(1, scans), scans.div_ceil(SNAPSHOTS));
        let nearest = self.snapshots.iter().rfind(|it| it.scans() <= scan);
        if let Some(snapshot) = nearest.filter(|it| scan < now || it.scans() > now) {
            (self.mapping, self.map) = (snapshot.clone(), Occupancy::new(&snapshot.slam));
        }
        let deadline = Date::now() + SLICE_MS;
        while self.mapping.scans() < scan {
            if self.mapping.scans() == spacing * self.snapshots.len() {
                self.snapshots.push(self.mapping.clone());
            }
            self.mapping.step()?;
            if Date::now() > deadline {
                break;
            }
        }
        self.map.follow(&self.mapping.slam);
        self.shown().map(Reply::Shown).ok_or_else(|| Error::new("the map cannot be drawn"))
    }

    fn shown(&self) -> Option<Shown> {
        let picture = self.mapping.picture(&self.map, PICTURE_SIDE)?;
        let (sweeps, scan) = (&self.log.sweeps, self.mapping.scans());
        let (seconds, scans) = (sweeps[scan - 1].stamp - sweeps[0].stamp, sweeps.len());
        let loops = self.mapping.slam.loop_closures().count();
        Some(Shown {
            picture: Pixels { bytes: picture.data().into(), width: picture.width() },
            scan: scan as u32,
            scans: scans as u32,
            progress: format!("Scan {scan} of {scans}, at {seconds:.0} s. Loop closures: {loops}."),
            warnings: self.log.warnings.clone(),
        })
    }

    /// Made afresh, so that it does not depend on how the log was played.
    fn finished_map(&self) -> Result<Map, Error> {
        Occupancy::new(&self.mapping.slam).to_map()
    }

    fn take(&self, link: Option<&str>) -> Result<Reply, Error> {
        let edits = [("summary", "The floor was mapped from a laser log."), ("inputs", "[]")];
        let scenario = destination(link)?.with_map(&self.finished_map()?)?.with_edits(edits)?;
        Ok(Reply::Taken(scenario.to_json()))
    }

    fn save(&self, stem: &str) -> Result<Reply, Error> {
        let (yaml, image) = self.finished_map()?.to_ros(&format!("{stem}.pgm"));
        let poses = self.mapping.poses_csv();
        let files =
            [(".yaml", yaml.as_bytes()), (".pgm", &image), ("-poses.csv", poses.as_bytes())];
        Ok(Reply::Saved(files.map(|(ending, bytes)| NamedFile::new(stem, ending, bytes)).into()))
    }
}
