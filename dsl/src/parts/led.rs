//! A single LED.

use crate::words::words;
use crate::{Level, Pin};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Led {
    pub pin: Pin,
    /// The level that lights it.
    pub active: Level,
    pub color: Option<Color>,
}

words! {
    /// The colour of a lamp.
    Color {
        Red = "red", Green = "green", Blue = "blue", Yellow = "yellow", Orange = "orange", Amber = "amber",
        White = "white", Purple = "purple", Pink = "pink", Cyan = "cyan",
    }
}
