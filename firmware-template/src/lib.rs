//! The drivers and hot paths that a generated `board.rs` puts together.
//!
//! Drivers are generic over pins and the clock, which are types: all wiring is known at build time.
#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

#[doc(hidden)]
pub mod analog;
#[doc(hidden)]
pub mod avr;
#[doc(hidden)]
pub mod buses;
#[doc(hidden)]
pub mod clock;
#[doc(hidden)]
pub mod contact;
#[doc(hidden)]
pub mod parts;
#[doc(hidden)]
pub mod patterns;
#[doc(hidden)]
pub mod selftest;

mod controls;
mod pin;
mod shared;

#[doc(hidden)]
pub use {
    avr::seed,
    clock::Clock,
    controls::{Keys, Knob, Lamp, Speaker, Stones},
    pin::{Input, Inverted, Output, Unwired},
    shared::{Place, Shared},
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

/// The templates of a generated crate.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SKELETON: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/skeleton");
