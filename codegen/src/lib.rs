//! Turns a checked board and a game into firmware.

mod browser;
mod choices;
mod game;
mod hardware;
mod harness;
mod plan;
mod program;

pub use choices::{Assignment, Choices, ChosenOption, Given};
pub use game::{Cursor, Domain, Extra, GameCode, GameManifest, GameOption, Lamp, OptionValue};
