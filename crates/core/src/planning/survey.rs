//! An arena together with what has been worked out about it.

use super::FreeSpace;
use crate::arena::Arena;
use crate::error::Result;
use std::cell::RefCell;
use std::sync::Arc;

/// Lets placement, the task and the behaviours share free spaces while a run is set up.
pub struct Survey {
    arena: Arc<Arena>,
    spaces: RefCell<Vec<(f64, Arc<FreeSpace>)>>,
}

impl Survey {
    pub fn new(arena: Arc<Arena>) -> Self {
        Self { arena, spaces: RefCell::default() }
    }

    pub fn arena(&self) -> &Arc<Arena> {
        &self.arena
    }

    pub fn free_space(&self, radius: f64) -> Result<Arc<FreeSpace>> {
        let mut spaces = self.spaces.borrow_mut();
        if let Some((_, space)) = spaces.iter().find(|(known, _)| *known == radius) {
            return Ok(space.clone());
        }
        let space = Arc::new(FreeSpace::new(&self.arena, radius)?);
        spaces.push((radius, space.clone()));
        Ok(space)
    }
}
