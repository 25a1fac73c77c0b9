//! Something that the firmware does not drive, whose pins are taken.

use crate::{Level, Pin};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Other {
    pub pins: Vec<Pin>,
    /// Its address, if it is on the I2C bus.
    pub address: Option<u8>,
    /// The level at which its pins are held; they are left as inputs otherwise.
    pub hold: Option<Level>,
}
