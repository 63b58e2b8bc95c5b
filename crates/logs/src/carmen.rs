//! CARMEN's text logs. A scan is a line of one of these two kinds, and all other lines are passed over.
//!
//! ```text
//! FLASER n ranges.. x y heading odom_x odom_y odom_heading stamp host logger_stamp
//! ROBOTLASER1 type first_angle field step reach accuracy mode n ranges.. m remissions..
//!     x y heading robot_x robot_y robot_heading speed turn margin margin axis stamp host logger_stamp
//! ```
//!
//! The first pose is the laser's by odometry, so the poses that come of the log are the laser's too.

use crate::{Log, Sweep, check_count, plausible};
use botyard_core::base::error::{Error, Result, excerpt};
use botyard_core::base::limits;
use glam::DAffine2;
use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, PI};

const KINDS: [&str; 2] = ["FLASER", "ROBOTLASER1"];
/// A reading within this many metres of the laser's reach is no return, and so is one this short.
const SLACK: f32 = 0.02;

pub fn read(text: &str) -> Result<Log> {
    let all_lines = || text.lines().flat_map(|line| line.split('\r'));
    let lines = || (1_u64..).zip(all_lines()).filter(|it| !kind_of(it.1).is_empty());
    let of_kind = |kind: &'static str| lines().filter(move |it| kind_of(it.1) == kind);
    // Many logs have each scan in both forms. The second states its angles.
    let [plain, stated] = KINDS.map(|kind| of_kind(kind).count());
    check_count(plain.max(stated))?;
    let has_angles = 2 * stated > plain;

    let (mut log, mut damaged) = (Log::default(), Vec::new());
    for (number, line) in of_kind(KINDS[usize::from(has_angles)]) {
        let words = Vec::from_iter(line.split_whitespace().skip(1));
        match if has_angles { robot_laser(&words) } else { front_laser(&words) } {
            Some(sweep) => log.sweeps.push(sweep),
            None => damaged.push(number),
        }
    }
    if !has_angles {
        drop_longest(&mut log.sweeps);
    }
    match (damaged.first(), log.sweeps.is_empty()) {
        (None, true) => return Err(no_scans(lines().map(|it| kind_of(it.1)))),
        (Some(line), true) => {
            return Err(Error::new(format!(
                "no scan in it can be read. Line {line} is the first: it is cut short, has over {} \
                 rays, or has a word where a number such as 1.5 should be",
                limits::LOG_RAYS
            )));
        }
        (Some(line), false) => log.warnings.push(format!(
            "scans that are damaged or cut short were left out: {}, from line {line}",
            damaged.len()
        )),
        (None, false) => {}
    }
    Ok(log)
}

fn kind_of(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

fn front_laser(words: &[&str]) -> Option<Sweep> {
    let (ranges, rest) = counted(words)?;
    let [x, y, heading, _, _, _, stamp] = numbers(rest)?;
    // 180 rays are a degree apart, and so are 181.
    let step = PI / (ranges.len() / 2 * 2).max(1) as f64;
    // A stamp with nothing after it may have lost its last digits.
    rest.get(7)?;
    sweep([x, y, heading], stamp, [-FRAC_PI_2, step], ranges, f32::INFINITY)
}

fn robot_laser(words: &[&str]) -> Option<Sweep> {
    let [_, first, _, step, reach] = numbers(words)?;
    let (ranges, rest) = counted(words.get(7..)?)?;
    let (_, rest) = counted(rest)?;
    // Older logs lack the axis, so the stamp is counted from the end.
    let [stamp] = numbers(rest.get(rest.len().checked_sub(3).filter(|&at| at >= 10)?..)?)?;
    sweep(numbers(rest)?, stamp, [first, step], ranges, reach as f32)
}

fn sweep(
    [x, y, heading]: [f64; 3],
    stamp: f64,
    [first, step]: [f64; 2],
    ranges: &[&str],
    reach: f32,
) -> Option<Sweep> {
    let range = |word: &&str| {
        let range = word.parse().ok()?;
        Some(if (SLACK..reach - SLACK).contains(&range) { range } else { f32::INFINITY })
    };
    let ranges = ranges.iter().map(range).collect::<Option<_>>()?;
    let odometry = Some(plausible(x, y, heading)?);
    Some(Sweep { stamp, odometry, mounting: DAffine2::IDENTITY, first, step, ranges })
}

/// The words that the first one counts, and those after them.
fn counted<'a>(words: &'a [&'a str]) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let (count, rest) = words.split_first()?;
    rest.split_at_checked(count.parse().ok().filter(|&count| count <= limits::LOG_RAYS)?)
}

fn numbers<const N: usize>(words: &[&str]) -> Option<[f64; N]> {
    let number = |word: &&str| word.parse().ok().filter(|it: &f64| it.is_finite());
    words.get(..N)?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `FLASER` does not state the laser's reach, but that is what it reads when nothing comes back.
fn drop_longest(sweeps: &mut [Sweep]) {
    let ranges = sweeps.iter().flat_map(|sweep| &sweep.ranges).filter(|range| range.is_finite());
    let longest = ranges.copied().fold(0.0, f32::max);
    let ranges = sweeps.iter_mut().flat_map(|sweep| &mut sweep.ranges);
    ranges.filter(|range| **range > longest - SLACK).for_each(|range| *range = f32::INFINITY);
}

fn no_scans<'a>(kinds: impl Iterator<Item = &'a str>) -> Error {
    let is_name = |kind: &&str| {
        kind.len() > 2 && kind.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit())
    };
    let kinds = BTreeSet::from_iter(kinds.filter(is_name).take(100_000));
    Error::new(if kinds.is_empty() {
        "it is neither a CARMEN log nor a ROS 2 bag in MCAP".to_owned()
    } else {
        let kinds = excerpt(Vec::from_iter(kinds).join(", "));
        format!("it has no scans, which are FLASER or ROBOTLASER1 lines. It has: {kinds}")
    })
}
