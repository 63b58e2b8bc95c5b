//! One file for each part of the page. They show what they are given, and send messages to the app.

mod arena;
mod chart;
mod dialog;
mod field;
mod header;
mod help;
mod icons;
mod inspect;
mod legend;
mod notices;
mod open_button;
mod play;
mod radio;
mod robots;
mod score;
mod setup;
mod share;
mod shortcuts;
mod side;
mod train;
mod transport;

pub use arena::ArenaPanel;
pub use dialog::Dialog;
pub use field::FieldError;
pub use header::Header;
pub use help::Help;
pub use legend::Legend;
pub use notices::Notice;
pub use share::Share;
pub use shortcuts::Action;
pub use side::{SidePanel, Tab};
pub use transport::Transport;
