//! Counts what a script costs, in the same way on every machine.
//!
//! Rhai counts operations, but one operation may copy a large value. So each use of a variable also
//! costs in proportion to its size, and each library function charges for its own work. That bounds
//! both the time and the memory that a tick can take.

use rhai::{Dynamic, Position};

/// A step pays for handling this many values.
const VALUES_A_STEP: u64 = 32;
/// A field of a map takes as much room as this many items of a list.
const FIELD: u64 = 4;
const BYTES_A_VALUE: u64 = 16;
/// Lists and maps within each other.
const DEEPEST: u32 = 16;

/// What one robot may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// In a tick.
    pub steps: u64,
    /// In `this`, or in any one variable.
    pub values: u64,
    /// Cells of grids and particles, kept from one tick to the next.
    pub cells: u64,
}

impl Allowance {
    pub const FULL: Self = Self { steps: 200_000, values: 20_000, cells: 400_000 };
    /// Up to this many robots each have the full allowance. More share what they would have.
    pub const ROBOTS_IN_FULL: u32 = 20;
    /// The first tick, which also runs `init`, has this many times the steps.
    pub const FIRST_TICK: u64 = 4;

    pub fn shared_by(robots: u32) -> Self {
        let sharers = u64::from(robots.max(Self::ROBOTS_IN_FULL));
        let share = |full: u64| full * u64::from(Self::ROBOTS_IN_FULL) / sharers;
        let Self { steps, values, cells } = Self::FULL;
        Self { steps: share(steps), values: share(values), cells: share(cells) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Meter {
    pub allowance: Allowance,
    pub spent: u64,
    /// Where the script has got to. Rhai gives no place for an error in an empty loop.
    pub reached: Position,
}

impl Meter {
    pub fn new(mut allowance: Allowance, is_first_tick: bool) -> Self {
        allowance.steps *= if is_first_tick { Allowance::FIRST_TICK } else { 1 };
        Self { allowance, spent: 0, reached: Position::NONE }
    }

    pub fn is_spent(&self) -> bool {
        self.spent > self.allowance.steps
    }

    /// Call it before the work is done.
    #[inline]
    pub fn charge(&mut self, steps: u64) -> Result<(), String> {
        self.spent = self.spent.saturating_add(steps);
        if !self.is_spent() {
            return Ok(());
        }
        Err(format!(
            "it took over {} steps in one tick; look for a loop that never ends, or spread the work over several ticks",
            self.allowance.steps
        ))
    }

    /// Charges for the use of a value, if it is not too large to exist.
    #[inline]
    pub fn handle(&mut self, value: &Dynamic) -> Result<(), String> {
        let size = self.size_of(value)?;
        self.charge(size / VALUES_A_STEP)
    }

    pub fn size_of(&self, value: &Dynamic) -> Result<u64, String> {
        let size = size(value, DEEPEST)
            .ok_or_else(|| format!("it has lists or maps over {DEEPEST} deep within each other"))?;
        self.has_room_for(size).map(|()| size)
    }

    pub fn has_room_for(&self, values: u64) -> Result<(), String> {
        if values <= self.allowance.values {
            return Ok(());
        }
        Err(self.out_of_memory())
    }

    pub fn out_of_memory(&self) -> String {
        let most = self.allowance.values;
        format!("it holds over {most} values; forget old ones, or use a grid or particles")
    }
}

fn size(value: &Dynamic, depth: u32) -> Option<u64> {
    if let Ok(items) = value.as_array_ref() {
        let depth = depth.checked_sub(1)?;
        items.iter().try_fold(1, |sum, item| Some(sum + size(item, depth)?))
    } else if let Ok(fields) = value.as_map_ref() {
        let depth = depth.checked_sub(1)?;
        fields.iter().try_fold(1, |sum, (name, item)| {
            Some(sum + FIELD - 1 + name.len() as u64 / BYTES_A_VALUE + size(item, depth)?)
        })
    } else {
        Some(1 + value.as_immutable_string_ref().map_or(0, |it| it.len() as u64 / BYTES_A_VALUE))
    }
}
