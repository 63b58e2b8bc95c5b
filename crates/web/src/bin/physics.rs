// The same program as `full`, which Trunk builds with other features.
include!("full.rs");
