//! The display drivers, as real images on the bench.

#[path = "../firmware/cards.rs"]
mod cards;
pub mod exercise;
mod model;
mod pictures;
mod spi;
mod standby;
mod timekeeping;
