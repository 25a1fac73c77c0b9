//! The analog multiplexers: 74HC4051 and 74HC4067.

use crate::{ChipPin, Pin};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mux {
    /// A pin of the chip, or a channel of another multiplexer.
    pub common: Pin,
    /// S0 first: three on an `hc4051`, four on an `hc4067`.
    pub select: Vec<ChipPin>,
    /// Active low.
    pub enable: Option<ChipPin>,
}
