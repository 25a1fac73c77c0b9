//! How parts reach the chip's buses.

use crate::ChipPin;

/// The data and clock lines of an SPI part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpiLink {
    pub data: ChipPin,
    pub clock: ChipPin,
    /// Whether the chip's SPI unit drives them; otherwise the firmware toggles the pins itself.
    pub hardware: bool,
}
