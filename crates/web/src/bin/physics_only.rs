// The same program as `simulator`, which Trunk builds with other features.
include!("simulator.rs");
