//! A spatial index for things that move: robots sorted by grid cell, afresh on each tick.

use super::Body;
use crate::geometry::{Bounds, Vec2};
use std::ops::Range;
use wide::f32x8;

/// Enough that a sparse crowd seldom shares a bucket, and few enough to clear on each tick.
const BUCKETS_PER_ROBOT: usize = 4;

/// Robots are sifted in blocks of this many, which nearly always hold a whole run. A loop whose
/// length varied would cost more in wrong guesses than the spare lanes do.
const BLOCK: usize = 16;
/// Outweighs the rounding of single precision across the largest arena.
const ROUNDING: f64 = 0.01;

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
pub struct Crowd {
    origin: Vec2,
    cell: f64,
    cells_per_metre: f64,
    last_cell: Vec2,
    row_stride: u32,
    /// A power of two.
    buckets: u32,
    /// Bucket `b` holds `members[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    members: Vec<Member>,
    /// The members' x and y from the origin, roughly, and then a block to spare.
    rough: [Vec<f32>; 2],
    /// By id: its place among the members.
    slots: Vec<u32>,
    largest_radius: f64,
}

/// Some of a few blocks of members, as one bit for each.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// Where each block begins.
    firsts: [usize; 64 / BLOCK],
    bits: u64,
}

impl Crowd {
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
        let mut crowd = Self {
            origin: bounds.min,
            cell,
            cells_per_metre: 1.0 / cell,
            last_cell: cells - 1.0,
            row_stride,
            buckets,
            starts: vec![0; buckets as usize + 2],
            members: vec![Member::default(); bodies.len()],
            rough: [0, 1].map(|_| vec![0.0; bodies.len() + BLOCK]),
            slots: vec![0; bodies.len()],
            largest_radius,
        };
        crowd.rebuild(bodies);
        crowd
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
        let [xs, ys] = &mut self.rough;
        for ((id, body), &slot) in (0..).zip(bodies).zip(&self.slots).filter(|it| *it.1 != NOWHERE)
        {
            let (position, slot) = (body.pose.position, slot as usize);
            self.members[slot] = Member { position, radius: body.radius as f32, id };
            (xs[slot], ys[slot]) = (position - self.origin).as_vec2().into();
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
        self.runs(point, reach).map(|run| &self.members[run])
    }

    /// Like [`Self::near`], but it leaves out robot `id` and nearly all that are out of reach.
    #[inline]
    pub fn sift(&self, point: Vec2, reach: f64, id: u32, mut take: impl FnMut(&Selection)) {
        let centre = (point - self.origin).as_vec2().to_array().map(f32x8::splat);
        let limit = f32x8::splat(((reach + ROUNDING) * (reach + ROUNDING)) as f32);
        let own = self.slots[id as usize] as usize;
        let (mut selection, mut blocks) = (Selection::default(), 0);
        for Range { start: mut first, end } in self.runs(point, reach) {
            loop {
                let [xs, ys] = [0, 1].map(|axis| self.rough[axis][first..][..BLOCK].as_chunks().0);
                let within = |half: usize| {
                    let (x, y) = (
                        f32x8::from_array(xs[half]) - centre[0],
                        f32x8::from_array(ys[half]) - centre[1],
                    );
                    u64::from((x * x + y * y).simd_lt(limit).to_bitmask())
                };
                let in_run = (1 << (end - first).min(BLOCK)) - 1;
                let itself = 1 << own.wrapping_sub(first).min(BLOCK);
                selection.firsts[blocks] = first;
                selection.bits |=
                    ((within(0) | within(1) << 8) & in_run & !itself) << (blocks * BLOCK);
                (first, blocks) = (first + BLOCK, blocks + 1);
                if blocks == selection.firsts.len() {
                    take(&selection);
                    (selection.bits, blocks) = (0, 0);
                }
                if first >= end {
                    break;
                }
            }
        }
        take(&selection);
    }

    #[inline]
    pub fn selected(&self, selection: &Selection) -> impl Iterator<Item = &Member> {
        let mut bits = selection.bits;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(&self.members[selection.firsts[bit / BLOCK] + bit % BLOCK])
        })
    }

    #[inline]
    fn runs(&self, point: Vec2, reach: f64) -> impl Iterator<Item = Range<usize>> {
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
            Some(self.starts[first] as usize..self.starts[end - wrapped] as usize)
        })
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> (u32, u32) {
        let cell = ((point - self.origin) * self.cells_per_metre).min(self.last_cell);
        (cell.x as u32, cell.y as u32)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Pose;
    use crate::random::{Seed, testing::seeded_cases};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded_cases(64))]

        #[test]
        fn a_query_misses_nobody_even_when_cells_wrap(
            seed: u64,
            arena_side in prop::sample::select(vec![20.0, 20_000.0]),
            reach in 0.0..8.0,
        ) {
            let mut rng = Seed::new(seed).stream(0);
            let mut place = || Vec2::new(rng.between(0.0, 20.0), rng.between(0.0, 20.0));
            let bodies: Vec<Body> = (0..300).map(|_| Body::new(Pose::new(place(), 0.0), 0.1)).collect();
            let crowd = Crowd::new(&bodies, Bounds::around([Vec2::ZERO, Vec2::splat(arena_side)]), 1.0);
            let point = place();
            let listed: Vec<u32> = crowd.near(point, reach).flatten().map(|member| member.id).collect();
            let mut sifted = Vec::new();
            crowd.sift(point, reach, 7, |some| sifted.extend(crowd.selected(some).map(|it| it.id)));
            for (id, body) in (0..).zip(&bodies) {
                let beyond = body.pose.position.distance(point) - reach;
                prop_assert!(beyond > 0.0 || listed.contains(&id));
                prop_assert!(beyond > 0.0 || sifted.contains(&id) != (id == 7));
                prop_assert!(beyond < 2.0 * ROUNDING || !sifted.contains(&id));
            }
        }
    }
}
