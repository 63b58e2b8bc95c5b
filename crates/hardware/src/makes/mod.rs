//! Every robot that can be driven. Each family is one folder, with its `wire` format, its protocol,
//! and the `firmware` that emulates it.

botyard_core::register! {
    /// In the order in which the page offers them, and looks for their services. So a Pybricks hub,
    /// which has a UART service too, comes before the robots that have only that.
    pub static MAKES: [crate::Make];

    pub mod spike => spike::SPIKE_PRIME;
    pub mod pybricks => pybricks::PYBRICKS;
    pub mod home_built => home_built::HOME_BUILT, home_built::MICROBIT;
    pub mod irobot => irobot::ROOT, irobot::CREATE_3;
    pub mod powered_up => powered_up::POWERED_UP;
    pub mod toio => toio::TOIO;
    pub mod nxt => nxt::NXT;
    pub mod roomba => roomba::ROOMBA;
    #[cfg(test)]
    pub mod sample => sample::SAMPLE;
}
