//! Reads and checks board descriptions.

mod board;
mod bus;
mod checks;
mod chips;
mod current;
mod decode;
mod diagnostic;
mod ident;
mod key;
mod kind;
mod ledger;
pub mod limits;
mod loader;
mod merge;
mod need;
mod parts;
mod pin;
mod project;
mod read;
mod resolve;
mod settings;
mod shelf;
mod source;
mod suggest;
mod syntax;
mod timers;
mod units;
mod words;

pub use board::{Base, Board, Bootloader, Part, PartId};
pub use bus::SpiLink;
pub use chips::{ARDUINOS, Arduino, CHIPS, Chip, I2cPins, Port, SpiPins, Timer, UartPins, Upload};
pub use current::Draw;
pub use decode::decode;
pub use diagnostic::{Checked, Diagnostic, Label, Severity};
pub use key::{Key, Presence, Takes};
pub use kind::{Ability, Extra, Kind, Look, Offer, Rail, Terminal, Tie, WokwiPart};
pub use ledger::{Claim, Ledger, Role, TimerClaim};
pub use loader::{Loader, board};
pub use parts::*;
pub use pin::{ChipPin, Pin};
pub use project::{Firmware, GameSource, Project};
pub use settings::SETTINGS;
pub use source::{Position, SourceId, Sources, Span, Spanned};
pub use suggest::{closest, suggestion};
pub use syntax::format;
pub use units::{Hertz, Milliamps, Size};
pub use words::{Layout, Level, Origin, Rotation, Word};

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
