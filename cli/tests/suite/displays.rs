//! The display drivers, as real images on the bench.

#[path = "../firmware/cards.rs"]
mod cards;
mod exercise;
mod figures;
mod model;
mod pictures;
mod spi;
mod standby;
