//! The virtual bench: a firmware image on a simulated chip, wired to strict models of a board's parts.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use boardsmith_sim::{Bench, Hue, Image};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let board = boardsmith_dsl::board(&std::fs::read_to_string("boards/nano_matrix.board")?)?;
//! let bench = Bench::new(&board, &Image::read("firmware.elf")?)?;
//! bench.run(Duration::from_millis(300))?;
//! bench.button("human_first")?.press()?;
//! assert_eq!(bench.display("matrix")?.hue(0, 0), Hue::Blue);
//! # Ok(())
//! # }
//! ```

#![deny(unsafe_code)]

mod avr;
mod bench;
mod bits;
mod chip;
mod circuit;
mod color;
mod fault;
mod font;
mod geometry;
mod handles;
mod image;
pub mod lockstep;
mod measure;
mod nets;
mod parts;
mod picture;
mod screenshot;
pub mod script;
mod time;

pub use bench::{Bench, PartName, Power};
pub use chip::{Connection, TraceEntry};
pub use color::{Hue, Rgb};
pub use fault::Fault;
pub use handles::{
    Button, Buzzer, Display, Encoder, Field, I2cPlug, Joystick, Keypad, Keys, Knob, Lamp, Probe,
    Serial,
};
pub use image::{Image, Symbol};
pub use measure::{InterruptLoad, Measurements};
pub use parts::{Direction, Lighting, Tone};
pub use picture::{Characters, Look, Picture};
pub use screenshot::Screenshot;

/// This crate's source files.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static MANIFEST: &str = include_str!("../Cargo.toml");
