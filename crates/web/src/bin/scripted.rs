include!("simulator.rs");
