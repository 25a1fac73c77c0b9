//! Connect Four on 8 columns by 7 rows, after "Vier Gewinnt" on meine-schaltung.de.
#![cfg_attr(not(test), no_std)]

mod classic;
mod game;
mod rack;
mod strong;

pub use game::ConnectFour;

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
