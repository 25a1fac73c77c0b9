//! The SPI bus.
