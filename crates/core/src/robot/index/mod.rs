//! A spatial index for things that move: robots sorted by grid cell, afresh on each tick.

mod sieve;
#[cfg(test)]
mod tests;

pub use sieve::Selection;

use super::Body;
use crate::world::geometry::{Bounds, Vec2};
use sieve::{BLOCK, RoughPlace, Sieve};
use std::ops::Range;

/// Enough that a sparse crowd seldom shares a bucket, and few enough to clear on each tick.
const BUCKETS_PER_ROBOT: usize = 4;

/// Along a cell's side. Even the largest arena has fewer than 2³² grains along its own.
const GRAINS_PER_CELL: u32 = 256;

/// The slot of a robot that is out of play.
const NOWHERE: u32 = u32::MAX;

/// A robot as it stood when the index was built.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub position: Vec2,
    pub radius: f32,
    pub id: u32,
}

/// Cells are numbered row by row. Where an arena has more cells than there are buckets, the
/// numbers wrap round, so memory and time depend on the robots and not on the arena. A query
/// may then list a robot that is far away, or list one twice.
#[derive(Clone, Debug)]
pub struct RobotIndex {
    origin: Vec2,
    cell: f64,
    grains_per_metre: f64,
    last_grain: [u32; 2],
    row_stride: u32,
    /// A power of two.
    buckets: u32,
    /// Bucket `b` holds `members[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    members: Vec<Member>,
    /// The members' places, and then a block to spare.
    rough: Vec<RoughPlace>,
    /// By id: its place among the members.
    slots: Vec<u32>,
    largest_radius: f64,
}

impl RobotIndex {
    /// `reach` is how far from a robot's centre most queries will look.
    pub fn new(bodies: &[Body], bounds: Bounds, reach: f64) -> Self {
        let largest_radius = bodies.iter().map(|body| body.radius).fold(0.0, f64::max);
        let cell = (reach + largest_radius).clamp(4.0 * largest_radius, 16.0 * largest_radius);
        let cells = (bounds.size() / cell).floor() + 1.0;
        let wanted = (cells.x * cells.y).min((BUCKETS_PER_ROBOT * bodies.len()) as f64);
        let buckets = (wanted as u32).next_power_of_two();
        let row_stride = if cells.x * cells.y <= f64::from(buckets) {
            cells.x as u32
        } else {
            // The golden ratio spreads rows evenly round the buckets, however many there are.
            (f64::from(buckets) * 0.618_033_988_749_895) as u32 | 1
        };
        let mut robot_index = Self {
            origin: bounds.min,
            cell,
            grains_per_metre: f64::from(GRAINS_PER_CELL) / cell,
            last_grain: (cells * f64::from(GRAINS_PER_CELL) - 1.0).to_array().map(|it| it as u32),
            row_stride,
            buckets,
            starts: vec![0; buckets as usize + 2],
            members: vec![Member::default(); bodies.len()],
            rough: vec![[0; 2]; bodies.len() + BLOCK],
            slots: vec![0; bodies.len()],
            largest_radius,
        };
        robot_index.rebuild(bodies);
        robot_index
    }

    /// A counting sort, which allocates nothing.
    pub fn rebuild(&mut self, bodies: &[Body]) {
        self.starts.fill(0);
        // Until it has its slot, each robot's bucket waits there.
        for (id, body) in bodies.iter().enumerate() {
            self.slots[id] =
                if body.in_play { self.bucket_at(body.pose.position) as u32 } else { NOWHERE };
        }
        for &bucket in self.slots.iter().filter(|&&bucket| bucket != NOWHERE) {
            self.starts[bucket as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for slot in self.slots.iter_mut().filter(|slot| **slot != NOWHERE) {
            let next = &mut self.starts[*slot as usize + 1];
            (*slot, *next) = (*next, *next + 1);
        }
        for ((id, body), &slot) in (0..).zip(bodies).zip(&self.slots).filter(|it| *it.1 != NOWHERE)
        {
            let (position, slot) = (body.pose.position, slot as usize);
            self.members[slot] = Member { position, radius: body.radius as f32, id };
            self.rough[slot] = self.grain_at(position).map(|grains| grains as i16);
        }
    }

    pub fn largest_radius(&self) -> f64 {
        self.largest_radius
    }

    /// How far one can look at the cost of three rows of three cells.
    pub fn cell(&self) -> f64 {
        self.cell
    }

    /// Runs of robots, among them all whose centres are within `reach`.
    #[inline]
    pub fn near(&self, point: Vec2, reach: f64) -> impl Iterator<Item = &[Member]> {
        self.runs(point, reach).map(|run| &self.members[run.start as usize..run.end as usize])
    }

    /// Like [`Self::near`], but it leaves out robot `id` and nearly all that are out of reach.
    pub fn sift(&self, point: Vec2, reach: f64, id: u32) -> impl Iterator<Item = Selection> {
        let sieve = self.sieve(self.grain_at(point), reach, id);
        let (mut runs, mut run) = (self.runs(point, reach), 0..0);
        let mut next_block = move || {
            while run.is_empty() {
                run = runs.next()?;
            }
            let block = run.start..run.end.min(run.start + BLOCK as u32);
            run.start = block.end;
            Some(block)
        };
        std::iter::from_fn(move || {
            let first = next_block()?;
            let [second, third] = [next_block(), next_block()].map(Option::unwrap_or_default);
            Some(sieve.select([first, second, third]))
        })
    }

    /// All that [`Self::sift`] would find, if one block holds every robot, or if three rows of three
    /// cells hold it and each row is one block. Those are the usual cases, and need no loop.
    #[inline(always)]
    pub fn sift_nearby(&self, point: Vec2, reach: f64, id: u32) -> Option<Selection> {
        let grain = self.grain_at(point);
        if self.members.len() <= BLOCK {
            return Some(
                self.sieve(grain, reach, id).select_first(self.starts[self.buckets as usize]),
            );
        }
        if reach > self.cell {
            return None;
        }
        let [left, bottom] = grain.map(|grains| (grains / GRAINS_PER_CELL).saturating_sub(1));
        let starts = &self.starts[..=self.buckets as usize];
        let block = |row: u32| {
            let first = self.bucket(left, row);
            let (end, start) = (*starts.get(first + 3)?, starts[first]);
            (end - start <= BLOCK as u32).then_some(start..end)
        };
        let blocks = [block(bottom)?, block(bottom + 1)?, block(bottom + 2)?];
        Some(self.sieve(grain, reach, id).select(blocks))
    }

    #[inline]
    pub fn selected(&self, selection: &Selection) -> impl Iterator<Item = &Member> {
        let members = &self.members[..];
        selection.slots().map(|slot| &members[slot])
    }

    #[inline]
    fn sieve(&self, grain: [u32; 2], reach: f64, id: u32) -> Sieve<'_> {
        let (centre, own) = (grain.map(|grains| grains as i16), self.slots[id as usize]);
        Sieve::new(&self.rough, centre, reach * self.grains_per_metre, own)
    }

    #[inline]
    fn runs(&self, point: Vec2, reach: f64) -> impl Iterator<Item = Range<u32>> {
        let (left, mut row) = self.cell_at(point - reach);
        let (right, mut top) = self.cell_at(point + reach);
        let buckets = self.buckets as usize;
        let mut width = (right - left + 1) as usize;
        if width as u64 * u64::from(top - row + 1) >= buckets as u64 {
            // One lap of the buckets lists everyone.
            (width, top) = (buckets, row);
        }
        let mut wrapped = 0;
        std::iter::from_fn(move || {
            let (first, end) = if wrapped > 0 {
                (0, wrapped)
            } else if row <= top {
                row += 1;
                let first = self.bucket(left, row - 1);
                (first, first + width)
            } else {
                return None;
            };
            wrapped = end.saturating_sub(buckets);
            Some(self.starts[first]..self.starts[end - wrapped])
        })
    }

    #[inline]
    fn grain_at(&self, point: Vec2) -> [u32; 2] {
        let grain = (point - self.origin) * self.grains_per_metre;
        [0, 1].map(|axis| (grain[axis] as u32).min(self.last_grain[axis]))
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> (u32, u32) {
        self.grain_at(point).map(|grains| grains / GRAINS_PER_CELL).into()
    }

    #[inline]
    fn bucket(&self, column: u32, row: u32) -> usize {
        (row.wrapping_mul(self.row_stride).wrapping_add(column) & (self.buckets - 1)) as usize
    }

    #[inline]
    fn bucket_at(&self, point: Vec2) -> usize {
        let (column, row) = self.cell_at(point);
        self.bucket(column, row)
    }
}
