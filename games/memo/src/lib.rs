//! Pairs for two players, after M. Gaus, "Memo-Spiel mit der Ping-Pong-Platine".
#![no_std]

mod game;

pub use game::Memo;

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
