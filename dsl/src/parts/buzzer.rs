//! A passive buzzer.

use crate::ChipPin;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buzzer {
    pub pin: ChipPin,
}
