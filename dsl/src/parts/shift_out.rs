//! The shift registers with outputs: 74HC595 and 74HC4094.

use crate::ChipPin;
use crate::words::words;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShiftOut {
    pub chip: ShiftChip,
    pub data: ChipPin,
    pub clock: ChipPin,
    pub latch: ChipPin,
    /// The number of chips.
    pub chain: u8,
}

words! {
    /// A 595 latches on a rising edge; a 4094 is transparent while its strobe is high.
    ShiftChip { Hc595 = "hc595", Hc4094 = "hc4094" }
}
