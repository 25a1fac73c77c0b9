//! Snake: a real-time game, and the worked example of the kit.
#![no_std]

mod game;

pub use game::Snake;

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
