//! The buses that parts share.

pub mod i2c;
pub mod spi;
