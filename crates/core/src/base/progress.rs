//! Lets a host show how far a long piece of planning has got. A watcher is only told, and answers
//! nothing, so no run can depend on it.

use std::cell::RefCell;
use std::ops::Range;

const REPORTS_PER_STAGE: usize = 200;

/// It is given what is being done, and the share of the whole that is behind.
pub type Watcher = Box<dyn FnMut(&'static str, f64)>;

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

/// Sets the watcher of this thread's runs.
pub fn watch(watcher: Option<Watcher>) {
    WATCHER.set(watcher);
}

/// One step of the work, and about where it lies in the whole.
pub struct Stage {
    pub doing: &'static str,
    pub span: Range<f64>,
}

impl Stage {
    pub fn begin(&self) {
        self.report(0, 1);
    }

    /// It is cheap to call for each item of a long job, since it passes on only some of the calls.
    pub fn report(&self, done: usize, of: usize) {
        if !done.is_multiple_of(of / REPORTS_PER_STAGE + 1) {
            return;
        }
        let Range { start, end } = self.span;
        let share = start + (end - start) * done as f64 / of as f64;
        WATCHER
            .with_borrow_mut(|watcher| watcher.iter_mut().for_each(|tell| tell(self.doing, share)));
    }
}
