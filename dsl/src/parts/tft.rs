//! The colour panels on SPI: ST7789, ST7735 and ILI9341.

use crate::words::words;
use crate::{ChipPin, Pin, Rotation, Size, SpiLink};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tft {
    pub controller: Controller,
    pub spi: SpiLink,
    pub dc: ChipPin,
    pub select: Option<ChipPin>,
    pub reset: Option<Pin>,
    /// High lights it.
    pub backlight: Option<Pin>,
    /// Before rotation.
    pub size: Size,
    pub rotation: Rotation,
    /// Whether the controller is told to invert (INVON).
    pub invert: bool,
    pub order: PanelOrder,
    /// The column and row of the glass in the controller's memory, at rotation 0.
    pub offset: (u16, u16),
    pub level_shifter: bool,
}

words! {
    /// The chip on a panel.
    Controller { St7789 = "st7789", St7735 = "st7735", Ili9341 = "ili9341" }
}

words! {
    /// The order of a panel's subpixels.
    PanelOrder { Rgb = "rgb", Bgr = "bgr" }
}
