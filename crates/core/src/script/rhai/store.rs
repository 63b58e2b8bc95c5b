//! Grids and particle sets. A script holds only handles to them, so they are never copied by
//! accident, and snapshots share those that have not changed.

use super::field::Layout;
use crate::geometry::Pose;
use rhai::Dynamic;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// During a tick, it may hold this many times what it may keep.
const SCRATCH: u64 = 4;
/// However small, each counts as at least this many cells.
const LEAST_CELLS: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct GridHandle(pub u64);

#[derive(Clone, Copy, Debug)]
pub struct ParticlesHandle(pub u64);

#[derive(Clone)]
pub struct Field {
    pub layout: Arc<Layout>,
    /// For each cell that counts.
    pub values: Arc<Vec<f64>>,
}

/// Poses, each with a weight.
pub type Particles = Arc<Vec<(Pose, f64)>>;

#[derive(Clone, Default)]
pub struct Store {
    pub grids: BTreeMap<u64, Field>,
    pub particles: BTreeMap<u64, Particles>,
    /// In all that it holds, counting a particle as a cell.
    cells: u64,
    made: u64,
}

impl Store {
    /// The number for something new of this many cells, if there is room for it.
    pub fn reserve(&mut self, cells: u64, allowance: u64) -> Result<u64, String> {
        self.cells = self.cells.saturating_add(cells.max(LEAST_CELLS));
        self.made += 1;
        if cells > allowance || self.cells > SCRATCH * allowance {
            return Err(too_many(allowance));
        }
        Ok(self.made)
    }

    /// Drops whatever `memory` no longer refers to.
    pub fn sweep(&mut self, memory: &Dynamic, allowance: u64) -> Result<(), String> {
        if self.cells == 0 {
            return Ok(());
        }
        let mut held = BTreeSet::new();
        find_handles(memory, &mut held);
        self.grids.retain(|number, _| held.contains(number));
        self.particles.retain(|number, _| held.contains(number));
        let grids = self.grids.values().map(|field| field.layout.grid.cells());
        let sizes = grids.chain(self.particles.values().map(|set| set.len()));
        self.cells = sizes.map(|cells| LEAST_CELLS.max(cells as u64)).sum();
        if self.cells > allowance { Err(too_many(allowance)) } else { Ok(()) }
    }
}

fn too_many(allowance: u64) -> String {
    format!(
        "its grids and particles have over {allowance} cells in all; use fewer, or larger cells"
    )
}

fn find_handles(value: &Dynamic, held: &mut BTreeSet<u64>) {
    if let Ok(items) = value.as_array_ref() {
        items.iter().for_each(|item| find_handles(item, held));
    } else if let Ok(fields) = value.as_map_ref() {
        fields.values().for_each(|item| find_handles(item, held));
    } else if value.is_variant() {
        held.extend(value.read_lock::<GridHandle>().map(|handle| handle.0));
        held.extend(value.read_lock::<ParticlesHandle>().map(|handle| handle.0));
    }
}
