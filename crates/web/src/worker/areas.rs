//! Sends only the part of an area that has changed, at no more detail than a canvas can hold.

use crate::protocol::Patch;
use botyard_core::view::{Mask, Vec2};
use std::collections::BTreeMap;
use std::ops::Range;

const MOST_PIXELS_ACROSS: usize = 2048;

/// What the page was last sent of each layer.
#[derive(Default)]
pub struct Areas(BTreeMap<usize, Mask>);

impl Areas {
    pub fn patch(&mut self, layer: usize, mask: &Mask, corner: Vec2) -> Option<Patch> {
        let (columns, rows) = changed(self.0.get(&layer), mask)?;
        self.0.insert(layer, mask.clone());

        let stride = mask.columns().max(mask.rows()).div_ceil(MOST_PIXELS_ACROSS);
        let to_pixels = |cells: Range<usize>| cells.start / stride..cells.end.div_ceil(stride);
        let (across, up) = (to_pixels(columns), to_pixels(rows));
        let mut pixels = Vec::with_capacity(4 * across.len() * up.len());
        let middle = |pixel: usize, cells: usize| (pixel * stride + stride / 2).min(cells - 1);
        for y in up.clone() {
            for x in across.clone() {
                let is_set = mask.get(middle(x, mask.columns()), middle(y, mask.rows()));
                pixels.extend([0, 0, 0, u8::from(is_set) * 255]);
            }
        }
        Some(Patch {
            layer,
            origin: (mask.origin() - corner).into(),
            pixel: mask.cell() * stride as f64,
            size: [mask.columns(), mask.rows()].map(|cells| cells.div_ceil(stride) as u32),
            corner: [across.start as u32, up.start as u32],
            width: across.len() as u32,
            pixels: pixels.as_slice().into(),
        })
    }
}

/// The columns and rows of a box round all the cells that differ.
fn changed(before: Option<&Mask>, now: &Mask) -> Option<(Range<usize>, Range<usize>)> {
    let Some(before) = before else {
        return Some((0..now.columns(), 0..now.rows()));
    };
    let differing_rows = (0..now.rows()).filter_map(|row| {
        let words = || before.row(row).iter().zip(now.row(row));
        let (first, last) =
            (words().position(|(a, b)| a != b)?, words().rposition(|(a, b)| a != b)?);
        Some((64 * first..now.columns().min(64 * last + 64), row..row + 1))
    });
    differing_rows
        .reduce(|a, b| (a.0.start.min(b.0.start)..a.0.end.max(b.0.end), a.1.start..b.1.end))
}
