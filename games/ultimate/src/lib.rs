//! Ultimate Tic-Tac-Toe, after a student project by M. C. Roșu.
#![cfg_attr(not(test), no_std)]

#[cfg(test)]
mod duels;
mod expert;
mod field;
mod game;
mod nine;
mod priorities;

pub use game::Ultimate;

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
