// The simulator again, compiled for size, to play the first screen.
include!("simulator.rs");
