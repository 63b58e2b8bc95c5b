//! Finds a bag's laser and its odometry, and joins them.

use super::container::Walk;
use super::messages::{LaserScan, Message, Odometry, Transforms};
use super::transforms::{Track, Tree, bare};
use crate::{Log, Sweep, check_count};
use botyard_core::base::error::{Error, Result, excerpt};
use botyard_core::base::limits;
use botyard_core::base::sort::SortByNumber;
use glam::DAffine2;
use mcap::records::Record;
use std::collections::BTreeMap;

/// The most topics that a message lists.
const LISTED: usize = 30;

#[derive(Default)]
struct Contents {
    /// By id: each schema's type, and each channel's topic and type.
    types: BTreeMap<u16, String>,
    channels: BTreeMap<u16, (String, String)>,
    /// By topic.
    scans: BTreeMap<String, Vec<LaserScan>>,
    odometry: BTreeMap<String, Track>,
    /// Frames that tf places in one called odom, by name.
    moving: BTreeMap<String, Track>,
    tree: Tree,
    damaged: usize,
}

pub fn read(files: &[&[u8]], topic: Option<&str>) -> Result<Log> {
    let (mut contents, mut warnings) = (Contents::default(), Vec::new());
    let mut walk = Walk { visit: |record: Record| contents.add(record), unpacked: 0 };
    let whole: Vec<bool> = files.iter().map(|file| walk.file(file)).collect::<Result<_>>()?;
    if whole.contains(&false) || contents.damaged > 0 {
        warnings
            .push("the bag is cut short or damaged, so this is as much as could be read".into());
    }

    let topic = contents.laser_topic(topic, &mut warnings)?;
    let mut scans = contents.scans.remove(&topic).unwrap_or_default();
    scans.sort_by_number(|scan| scan.header.stamp.seconds());
    let [from, to] = [0, scans.len() - 1].map(|index| scans[index].header.stamp.seconds());
    let frame = scans[0].header.frame.clone();

    let track = contents.take_odometry(&topic, &frame).filter(|track| track.overlaps(from, to));
    let mounting = track.as_ref().map(|track| contents.tree.mounting(&frame, &track.frame));
    warnings.extend(match mounting {
        None => Some("the bag has no odometry for the time of its scans, so the laser is followed by itself".into()),
        Some(None) => Some(format!(
            "tf does not say where \"{}\" is on the robot, so it is taken to face forward from the centre",
            excerpt(&frame)
        )),
        Some(Some(_)) => None,
    });
    // With no odometry the poses are still the robot's, if tf knows of one.
    let on_base = || {
        let base = contents.tree.ancestors(&frame).find(|it| it.0.contains("base_link"))?;
        contents.tree.mounting(&frame, base.0)
    };
    let mounting = mounting.flatten().or_else(on_base).unwrap_or(DAffine2::IDENTITY);

    let sweep =
        |LaserScan {
             header, angle_min, angle_increment, range_min, range_max, mut ranges, ..
         }| {
            let is_return = |range: f32| range > 0.0 && (range_min..range_max).contains(&range);
            ranges
                .iter_mut()
                .filter(|range| !is_return(**range))
                .for_each(|it| *it = f32::INFINITY);
            let stamp = header.stamp.seconds();
            let odometry = track.as_ref().and_then(|track| track.at(stamp));
            Sweep {
                stamp,
                odometry,
                mounting,
                first: angle_min.into(),
                step: angle_increment.into(),
                ranges,
            }
        };
    Ok(Log { sweeps: scans.into_iter().map(sweep).collect(), warnings })
}

impl Contents {
    fn add(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Schema { header, .. } => drop(self.types.insert(header.id, header.name)),
            Record::Channel(channel) => {
                let kind = self.types.get(&channel.schema_id).cloned().unwrap_or_default();
                self.channels.insert(channel.id, (channel.topic, kind));
            }
            Record::Message { header, data } => {
                let is_sound = self.add_message(header.channel_id, &data)?.is_some();
                self.damaged += usize::from(!is_sound);
            }
            _ => {}
        }
        Ok(())
    }

    /// `None` if it is damaged.
    fn add_message(&mut self, channel: u16, bytes: &[u8]) -> Result<Option<()>> {
        let Some((topic, kind)) = self.channels.get(&channel) else {
            return Ok(None);
        };
        Ok(match kind.as_str() {
            LaserScan::TYPE => {
                let Some(scan) =
                    LaserScan::decode(bytes).filter(|it| it.ranges.len() <= limits::LOG_RAYS)
                else {
                    return Ok(None);
                };
                let scans = self.scans.entry(topic.clone()).or_default();
                scans.push(LaserScan { intensities: Vec::new(), ..scan });
                Some(check_count(scans.len())?)
            }
            Odometry::TYPE => Odometry::decode(bytes)
                .map(|it| self.odometry.entry(topic.clone()).or_default().add(&it.pose)),
            Transforms::TYPE => Transforms::decode(bytes).map(|Transforms(all)| {
                for transform in all {
                    self.tree.add(&transform);
                    if transform.header.frame.contains("odom") {
                        self.moving
                            .entry(bare(&transform.child).into())
                            .or_default()
                            .add(&transform);
                    }
                }
            }),
            _ => Some(()),
        })
    }

    /// The one that was asked for, or else the first of those with the most rays in all.
    fn laser_topic(&self, wanted: Option<&str>, warnings: &mut Vec<String>) -> Result<String> {
        let lasers = listed(self.scans.keys().map(excerpt));
        let rays =
            |topic: &&String| self.scans[*topic].iter().map(|it| it.ranges.len()).sum::<usize>();
        let Some(fullest) = self.scans.keys().rev().max_by_key(rays) else {
            let topics = self
                .channels
                .values()
                .map(|(topic, kind)| format!("{} ({})", excerpt(topic), excerpt(kind)));
            return Err(Error::new(format!(
                "it has no {} messages. Its topics are: {}",
                LaserScan::TYPE,
                listed(topics)
            )));
        };
        let Some(wanted) = wanted else {
            if self.scans.len() > 1 {
                warnings.push(format!(
                    "the bag has scans on {lasers}; only {} is used",
                    excerpt(fullest)
                ));
            }
            return Ok(fullest.clone());
        };
        let found = self.scans.keys().find(|topic| bare(topic) == bare(wanted)).cloned();
        found.ok_or_else(|| {
            Error::new(format!("it has no scans on {}; choose from: {lasers}", excerpt(wanted)))
        })
    }

    /// What tf says of the frame that carries the laser, or else the likeliest topic of odometry.
    fn take_odometry(&mut self, laser_topic: &str, laser_frame: &str) -> Option<Track> {
        let carrier = self.tree.ancestors(laser_frame).find_map(|it| self.moving.remove(it.0));
        let namespace = laser_topic.rsplit_once('/').map_or("", |it| it.0);
        let likelihood =
            |topic: &String| (topic.starts_with(&format!("{namespace}/")), topic.ends_with("odom"));
        let topics = std::mem::take(&mut self.odometry).into_iter();
        let mut track = carrier
            .filter(Track::moves)
            .or_else(|| Some(topics.max_by_key(|it| likelihood(&it.0))?.1))
            .or_else(|| Some(self.moving.pop_first()?.1).filter(Track::moves))?;
        track.sort();
        Some(track)
    }
}

fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = if names.len() > LISTED { ", and more" } else { "" };
    let names = Vec::from_iter(names.take(LISTED));
    if names.is_empty() { "none".into() } else { names.join(", ") + more }
}
