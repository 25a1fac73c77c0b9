//! A monochrome OLED panel on I2C.

use crate::{Rotation, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ssd1306 {
    pub size: Size,
    pub address: u8,
    pub rotation: Rotation,
}
