//! Shortens a plan wherever it drives far to sweep little.
//!
//! Lanes end in floor that the wall pass sweeps too, and the way between two rooms may sweep a
//! stroke in passing. A change is made when the area that it gives up, over the length that it
//! saves, is a thin enough strip. The thinnest go first, until the `spare` floor is used up.

use super::stages::TRIMMING;
use super::tally::Tally;
use super::{Job, LEAST_STRIP, Site, Stop, Stroke, TURN};
use crate::world::geometry::{Bounds, Mask, Vec2, polygon};

/// The strip that each pass will give up, as a share of the robot's width.
const STRIPS: [f64; 5] = [0.01, 0.04, 0.09, 0.16, 0.25];
/// Where some floor is already swept, what is left is scattered and costs more to get to.
const LEAST_STRIP_LATER: f64 = 0.04;
/// In robot widths: how far a corner is slid at a time, and the least saving worth a look.
const SLIDE: f64 = 0.2;
const LEAST_SAVING: f64 = 0.04;

pub struct Trimmer<'a> {
    site: &'a Site,
    tally: Tally,
    /// The area that may still be given up.
    spare: f64,
    /// A stroke is dropped if all that it alone sweeps would make a narrower strip than this.
    least_strip: f64,
}

impl<'a> Trimmer<'a> {
    /// `None` for a floor too large to tally.
    pub fn new(site: &'a Site, bounds: Bounds, swept: Option<&Mask>) -> Option<Self> {
        let spare = site.params.spare * swept.map_or(0.0, Mask::area);
        let least_strip =
            site.width() * if swept.is_some() { LEAST_STRIP_LATER } else { LEAST_STRIP };
        Some(Self { site, tally: Tally::new(bounds, site.radius, swept)?, spare, least_strip })
    }

    /// Drops the strokes that sweep next to nothing of their own.
    pub fn drop_idle(&mut self, strokes: &mut Vec<Stroke>, already_left: f64) {
        let area: f64 = strokes.iter().map(|stroke| self.tally.add(&stroke.points)).sum();
        self.spare = (self.spare + self.site.params.spare * area - already_left).max(0.0);
        let width = self.site.width();
        strokes.retain(|stroke| {
            let approach = if stroke.job == Job::Lane { TURN * width } else { 0.0 };
            let length = approach + polygon::chain_length(&stroke.points);
            let lost = self.tally.remove(&stroke.points);
            let is_kept = lost > self.least_strip * length;
            if is_kept {
                self.tally.add(&stroke.points);
            } else {
                self.spare = (self.spare - lost).max(0.0);
            }
            is_kept
        });
        for stroke in strokes {
            self.tally.remove(&stroke.points);
        }
    }

    /// Cuts the tour's corners. Its first and last stops stay where they are.
    pub fn tighten(&mut self, tour: &mut Vec<Stop>) {
        self.tally.add(&tour.iter().map(Stop::position).collect::<Vec<_>>());
        for (pass, strip) in STRIPS.into_iter().enumerate() {
            let mut tightened: Vec<Stop> = Vec::with_capacity(tour.len());
            for (index, &stop) in tour.iter().enumerate() {
                TRIMMING.report(pass * tour.len() + index, STRIPS.len() * tour.len());
                let corner = match (tightened.last(), tour.get(index + 1)) {
                    (Some(before), Some(after)) => {
                        let bend = [before, &stop, after].map(Stop::position);
                        self.cut(bend, strip * self.site.width())
                    }
                    _ => Some(stop.position()),
                };
                tightened.extend(corner.map(|position| stop.moved_to(position)));
            }
            *tour = tightened;
        }
    }

    /// Where the corner of a bend is best put, if it is needed at all.
    fn cut(&mut self, bend: [Vec2; 3], strip: f64) -> Option<Vec2> {
        let ([before, corner, after], width) = (bend, self.site.width());
        let saving = |line: &[Vec2]| polygon::chain_length(&bend) - polygon::chain_length(line);
        if saving(&[before, after]) < LEAST_SAVING * width {
            return Some(corner);
        }
        let slid = |toward| vec![before, corner.move_towards(toward, SLIDE * width), after];
        let lines = [vec![before, after], slid(before), slid(after)];

        let own = self.tally.remove(&bend);
        let (mut best, mut best_profit) = (&bend[..], 0.0);
        for line in lines.iter().filter(|line| saving(line) >= LEAST_SAVING * width) {
            let lost = own - self.tally.add(line);
            self.tally.remove(line);
            let profit = saving(line) * strip - lost;
            let gap = self.site.params.wall_gap;
            if profit > best_profit
                && lost <= self.spare
                && polygon::legs(line).all(|leg| self.site.is_free(leg, gap))
            {
                (best, best_profit) = (line, profit);
            }
        }
        self.spare -= own - self.tally.add(best);
        (best.len() == 3).then(|| best[1])
    }
}
