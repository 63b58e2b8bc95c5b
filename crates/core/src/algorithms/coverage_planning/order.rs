//! Puts strokes in an order, and a direction, that keeps the travel between them short.
//!
//! This is a travelling salesman's problem. It starts by always going on to the nearest stroke,
//! and then tries many small changes: cut two or three links, and join the pieces another way. A
//! change is kept unless it adds more than a threshold, which falls to nothing (threshold
//! accepting: Dueck and Scheuer, 1990).

use super::links::Links;
use super::stages::ORDERING;
use super::{Site, Stroke};
use crate::base::random::{Rng, Seed};

const TRIES_PER_STROKE: usize = 800;
/// Bounds on the tries, and on the ends that they may shift, which only a vast floor meets.
const MOST_TRIES: usize = 10_000_000;
const MOST_SHIFTS: usize = 1_000_000_000;
/// A large tour is worked on so many ends at a time, which then stay in the processor's cache. Each
/// end of a batch gets about so many tries before the next batch.
const BATCH: usize = 1_000;
const TRIES_PER_VISIT: usize = 10;
/// The first threshold, in robot widths.
const FIRST_THRESHOLD: f64 = 2.0;

pub fn order(site: &Site, strokes: Vec<Stroke>) -> Vec<Stroke> {
    if strokes.len() < 2 {
        return strokes;
    }
    let links = Links::new(site, &strokes);
    let mut tour = Tour::nearest_first(&links);
    let tries = (TRIES_PER_STROKE * strokes.len()).min(MOST_TRIES);
    // With too few tries to settle again, it is better not to shake the tour so hard.
    let thoroughness = tries as f64 / (TRIES_PER_STROKE * strokes.len()) as f64;
    let first_threshold = FIRST_THRESHOLD * site.width() * thoroughness * thoroughness;
    // The plan is the same for every seed.
    let mut rng = Seed::new(0).stream(0);
    for attempt in 0..tries {
        let done = (attempt as f64 / tries as f64).max(tour.shifts as f64 / MOST_SHIFTS as f64);
        if done >= 1.0 {
            break;
        }
        if attempt.is_multiple_of(TRIES_PER_STROKE) {
            ORDERING.report(attempt / TRIES_PER_STROKE, tries.div_ceil(TRIES_PER_STROKE));
        }
        let (count, first) = (tour.ends.len(), attempt / (BATCH * TRIES_PER_VISIT) * BATCH);
        let picked = (rng.unit() * count.min(BATCH) as f64) as usize;
        let end = if count > BATCH { (first + picked) % count } else { picked };
        tour.try_change(&links, end, (first_threshold * (1.0 - done)) as f32, &mut rng);
    }

    let driven_from = |&end: &usize| {
        let mut stroke = strokes[end / 2].clone();
        if end % 2 == 1 {
            stroke.points.reverse();
        }
        stroke
    };
    tour.ends.iter().step_by(2).map(driven_from).collect()
}

struct Tour {
    /// Each stroke's first end and then its last. A link leads on from each odd place.
    ends: Vec<usize>,
    /// Where each end is in `ends`.
    places: Vec<usize>,
    /// The length of the link at each end.
    lengths: Vec<f32>,
    shifts: usize,
}

/// Two ends to be linked, and the distance between them.
type NewLink = (usize, usize, f32);

impl Tour {
    fn nearest_first(links: &Links) -> Self {
        let count = links.near.len();
        let (mut ends, mut is_driven) = (vec![0, 1], vec![false; count / 2]);
        is_driven[0] = true;
        while let Some(&here) = ends.last().filter(|_| ends.len() < count) {
            let is_open = |end: &usize| !is_driven[end / 2];
            let near = links.near[here].iter().map(|reach| reach.0 as usize).find(is_open);
            let next = near.or_else(|| links.nearest_of(here, (0..count).filter(is_open)));
            ends.extend(next.into_iter().flat_map(|end| [end, end ^ 1]));
            is_driven[ends[ends.len() - 1] / 2] = true;
        }
        let mut tour = Self { ends, places: vec![0; count], lengths: Vec::new(), shifts: 0 };
        tour.note_places(0, count - 1);
        tour.lengths = (0..count).map(|end| links.distance(end, tour.partner(end))).collect();
        tour
    }

    /// The end at the other side of this one's link.
    fn partner(&self, end: usize) -> usize {
        let (place, last) = (self.places[end], self.ends.len() - 1);
        self.ends[match place {
            0 => last,
            _ if place == last => 0,
            _ if place % 2 == 1 => place + 1,
            _ => place - 1,
        }]
    }

    /// Cuts an end's link and links it to a near end instead, which frees that one's partner. It
    /// goes on from there for up to three links, the last of which closes the tour.
    fn try_change(&mut self, links: &Links, mut loose: usize, threshold: f32, rng: &mut Rng) {
        let first = self.partner(loose);
        let mut budget = threshold + self.lengths[loose];
        let mut new = [(0, 0, 0.0); 3];
        for count in 1..3 {
            let near = &links.near[loose];
            let affordable = near.iter().take_while(|reach| reach.1 < budget).count();
            // The nearest are the likeliest to help.
            let pick = (rng.unit() * rng.unit() * affordable as f64) as usize;
            let Some(&(end, length)) = near[..affordable].get(pick) else {
                return;
            };
            let end = end as usize;
            let is_cut = |link: &NewLink| link.0 == end || link.1 == end;
            if end == first || new[..count - 1].iter().any(is_cut) {
                return;
            }
            new[count - 1] = (loose, end, length);
            budget += self.lengths[end] - length;
            loose = self.partner(end);
            if let Some(length) = links.distance_under(loose, first, budget) {
                new[count] = (loose, first, length);
                if self.relink(&new[..=count]) {
                    return;
                }
            }
        }
    }

    /// Makes two or three new links, unless they would split the tour into separate loops.
    fn relink(&mut self, new: &[NewLink]) -> bool {
        let count = self.ends.len();
        // A cut is named by the odd place before it. Of two cuts, the last is given twice.
        let mut cuts = [0, 1, new.len() - 1].map(|link| self.places[new[link].0]);
        cuts = cuts.map(|place| if place % 2 == 1 { place } else { (place + count - 1) % count });
        cuts.sort_unstable();
        let [first, middle, last] = cuts;
        let joins = |a: usize, b: usize| {
            let (a, b) = (self.ends[a], self.ends[b]);
            new.iter().any(|link| (link.0, link.1) == (a, b) || (link.0, link.1) == (b, a))
        };
        // The two pieces between the cuts: whether each is turned round, and whether they swap.
        let (turns_early, turns_late, swaps) = match new.len() {
            2 if joins(first, last) => (true, true, true),
            3 if joins(first, middle) && joins(first + 1, last) => (true, true, false),
            3 if joins(first, middle + 1) && joins(last, first + 1) => (false, false, true),
            3 if joins(first, middle + 1) && joins(last, middle) => (true, false, true),
            3 if joins(first, last) && joins(middle + 1, first + 1) => (false, true, true),
            _ => return false,
        };
        let between = &mut self.ends[first + 1..=last];
        let (early, late) = between.split_at_mut(middle - first);
        for (piece, turns) in [(early, turns_early), (late, turns_late)] {
            if turns {
                piece.reverse();
            }
        }
        if swaps {
            between.rotate_left(middle - first);
        }
        self.note_places(first + 1, last);
        for &(a, b, length) in new {
            (self.lengths[a], self.lengths[b]) = (length, length);
        }
        true
    }

    fn note_places(&mut self, first: usize, last: usize) {
        for (place, &end) in (first..).zip(&self.ends[first..=last]) {
            self.places[end] = place;
        }
        self.shifts += last - first;
    }
}
