//! The virtual bench.

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
