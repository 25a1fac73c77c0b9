//! A rotary encoder.

use crate::{ChipPin, Pin};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoder {
    pub a: ChipPin,
    pub b: ChipPin,
    /// Closes to ground.
    pub press: Option<Pin>,
}
