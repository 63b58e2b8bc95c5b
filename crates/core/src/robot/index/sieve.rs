//! Picks out the robots that are within reach of a point, sixteen at a time and without a branch.
//!
//! It works on places in whole grains, cut to 16 bits. A difference that wraps round can only seem
//! shorter than it is, so the sieve may pass a robot that is far away, but never stops a near one.

use std::ops::Range;
use wide::bytemuck::cast;
use wide::{i8x16, i16x16, i32x8};

/// A block nearly always holds all the robots of three cells. A loop whose length varied would
/// cost more in wrong guesses than the spare lanes do.
pub const BLOCK: usize = 16;

/// An x and a y, in grains.
pub type RoughPlace = [i16; 2];

/// Some of the members of three blocks, as one bit for each.
#[derive(Clone, Copy)]
pub struct Selection {
    /// Where each block begins, and a spare so that any bit finds one.
    firsts: [u32; 4],
    bits: u64,
}

impl Selection {
    #[inline]
    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(self.firsts[bit / BLOCK] as usize + bit % BLOCK)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Sieve<'a> {
    /// By slot, and then a block to spare.
    places: &'a [RoughPlace],
    centre: RoughPlace,
    too_far_squared: i32,
    /// The slot that is left out.
    own: u32,
}

impl<'a> Sieve<'a> {
    /// `reach` is in grains.
    #[inline]
    pub fn new(places: &'a [RoughPlace], centre: RoughPlace, reach: f64, own: u32) -> Self {
        // Cutting to whole grains stretches a distance by less than the root of two.
        let too_far = reach + 2.0;
        Self { places, centre, too_far_squared: (too_far * too_far) as i32, own }
    }

    /// No run of slots may be longer than a block.
    #[inline(always)]
    pub fn select(&self, [low, middle, high]: [Range<u32>; 3]) -> Selection {
        Selection {
            firsts: [low.start, middle.start, high.start, 0],
            bits: self.pass(low) | self.pass(middle) << BLOCK | self.pass(high) << (2 * BLOCK),
        }
    }

    /// Likewise among this many of the first slots.
    #[inline(always)]
    pub fn select_first(&self, count: u32) -> Selection {
        Selection { firsts: [0; 4], bits: self.pass(0..count) }
    }

    #[inline(always)]
    fn pass(&self, run: Range<u32>) -> u64 {
        let first = run.start as usize;
        let block = self.places[first..first + BLOCK].as_chunks::<8>().0;
        let within = |eight: [RoughPlace; 8]| {
            let offsets = cast::<_, i16x16>(eight) - cast::<_, i16x16>([self.centre; 8]);
            narrow(cast(offsets.dot(offsets).simd_lt(i32x8::splat(self.too_far_squared))))
        };
        let near = narrow(cast([within(block[0]), within(block[1])]));
        let in_run = (1 << (run.end - run.start)) - 1;
        let itself = 1 << self.own.wrapping_sub(run.start).min(BLOCK as u32);
        u64::from(near.to_bitmask() & in_run & !itself)
    }
}

/// Halves the width of each lane of a mask, whether that is 16 bits or 32.
#[inline(always)]
fn narrow(mask: i16x16) -> i8x16 {
    i8x16::from_i16x16_saturate(mask)
}
