//! A character LCD.

use crate::{Pin, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hd44780 {
    /// In characters.
    pub size: Size,
    pub link: LcdLink,
}

/// How a character LCD is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LcdLink {
    Parallel {
        rs: Pin,
        enable: Pin,
        /// 4 or 8 pins, lowest first.
        data: Vec<Pin>,
        rw: Option<Pin>,
    },
    /// A PCF8574 on I2C.
    Backpack { address: u8 },
}
