//! The game API of Boardsmith, and the views that put a game on each class of display.
//!
//! A game is a state machine that implements [`Game`]: it takes [`Event`]s and describes a
//! [`Scene`]. It never names a pin or a display, and it never blocks. [`Rehearsal`] plays one in
//! a test, without a board.
#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod art;
mod context;
mod cursor;
mod flash;
mod game;
mod hold;
mod input;
mod rehearsal;
mod rng;
mod runtime;
mod scene;
mod setup;
mod sight;
mod sound;
mod text;

#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod surface;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod web;

pub use art::Art;
pub use context::{Context, TICK_MS, Ticks};
pub use cursor::{Focus, Heading, Spot};
pub use flash::{Flash, Word};
pub use game::{Dice, Event, Game, Lamps, Move, Outcome, Sensed};
pub use rehearsal::Rehearsal;
pub use rng::Rng;
pub use scene::{Cell, FACES, Group, Look, Player, Role, Scene, Table};
pub use setup::{Class, Controls, Options, Setting, Setup};
pub use sight::Sight;
pub use sound::Sound;
pub use text::{Line, Text};

// What generated firmware, drivers and macros need, and games do not.
#[doc(hidden)]
pub use {
    hold::{HOLD_BACK, HOLD_CONFIRM, Held},
    input::Input,
    runtime::{Axis, Runtime, Work},
    sound::NOTES_HZ,
    text::{encode_text, encoded_length},
};

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
