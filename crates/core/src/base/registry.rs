//! Lists to which a module is added by a single line.

/// Declares modules, and a list of what they hold, in the order of the lines.
///
/// `cargo fmt` does not look inside a macro for modules, so use `scripts/format`.
#[doc(hidden)]
#[macro_export]
macro_rules! register {
    (
        $(#[$doc:meta])* pub static $list:ident: [$entry:ty];
        $($(#[$condition:meta])? $visibility:vis mod $module:ident => $($value:expr),+;)*
    ) => {
        $($(#[$condition])? $visibility mod $module;)*

        $(#[$doc])*
        pub static $list: &[$entry] = &[$($(#[$condition])? $($value,)+)*];
    };
}
