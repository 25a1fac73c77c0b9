//! Battleship on 5x5 cells, after "Schiffe versenken" from the MINTgrün robotics lab.
#![cfg_attr(not(test), no_std)]

mod chart;
mod fleets;
mod game;
mod gunner;
mod stones;

pub use game::Battleship;

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
