use cap::Cap;
use std::alloc::System;

/// It sets no limit. It only counts, so that snapshots can be held to their budget.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

fn main() {
    botyard_web::worker::start(|| MEMORY.allocated());
}
