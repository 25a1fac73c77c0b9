//! The shift register with inputs: 74HC165.

use crate::ChipPin;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hc165 {
    pub data: ChipPin,
    pub clock: ChipPin,
    pub load: ChipPin,
    /// The number of chips. I0 to I7 are the inputs A to H of the one that `data` is wired to.
    pub chain: u8,
}
