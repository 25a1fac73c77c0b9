//! A potentiometer.

use crate::{ChipPin, Pin};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pot {
    pub pin: Pin,
    /// The readings in one average.
    pub samples: u8,
    pub reverse: bool,
    /// A pin that is held low while the pot is read.
    pub ground: Option<ChipPin>,
}
