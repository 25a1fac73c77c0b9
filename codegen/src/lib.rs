//! Turns a checked board and a game into firmware.
//!
//! A [`Generator`] resolves a [`Request`] to a [`Target`], which needs no compiler, and builds that
//! into a [`Firmware`]: it plans, emits, compiles and measures.
//!
//! This crate serves the `boardsmith` command and the checkout's build script, and changes with them.
#![doc(hidden)]

mod batch;
mod browser;
mod budget;
mod build_script;
mod choices;
mod diagram;
mod failure;
mod files;
mod firmware;
mod game;
mod generator;
mod hardware;
mod harness;
mod image;
mod library;
mod output;
mod plan;
mod program;
pub mod report;
mod request;
mod scaffold;
mod starter;
mod target;
mod toolchain;
pub mod wokwi;

pub use batch::{Delivery, OUTPUT_FOLDER, retire_all};
pub use build_script::build_checkout;
pub use choices::{Assignment, Choices, ChosenOption, Given};
pub use diagram::Diagram;
pub use failure::Failure;
pub use files::Files;
pub use firmware::Firmware;
pub use game::{Cursor, Domain, Extra, GameCode, GameManifest, GameOption, Lamp, OptionValue};
pub use generator::Generator;
pub use library::{Embedded, Library};
pub use output::retire;
pub use plan::Binding;
pub use request::{Locator, Request};
pub use target::{Target, find_board};
pub use toolchain::{RUST_VERSION, Tool, find_program};
