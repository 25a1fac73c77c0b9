//! A push button.

use std::time::Duration;

use crate::words::words;
use crate::{Level, Pin};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Button {
    /// A digital pin, an analog-only pin, a multiplexer's channel or an `hc165`'s input.
    pub pin: Pin,
    /// The level while it is pressed.
    pub active: Level,
    pub pull: Pull,
    pub debounce: Duration,
}

words! {
    /// What holds an input at its resting level: the chip's pull-up, or a resistor.
    Pull { Internal = "internal", External = "external" }
}
