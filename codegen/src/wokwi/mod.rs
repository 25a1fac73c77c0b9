//! Turns diagrams of the Wokwi simulator into boards, and boards into diagrams.

mod catalogue;
mod diagram;
mod export;
mod import;
mod parse;

pub use export::{Export, export};
pub use import::{Import, import};
