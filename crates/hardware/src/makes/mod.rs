//! Every robot that can be driven. Each family is one folder, with its `wire` format, its protocol,
//! and the `firmware` that emulates it.

botyard_core::register! {
    /// In the order in which the page offers them.
    pub static MAKES: [crate::Make];

    pub mod irobot => irobot::ROOT, irobot::CREATE_3;
    pub mod powered_up => powered_up::POWERED_UP;
    pub mod toio => toio::TOIO;
    pub mod nxt => nxt::NXT;
    pub mod roomba => roomba::ROOMBA;
    #[cfg(test)]
    pub mod sample => sample::SAMPLE;
}
