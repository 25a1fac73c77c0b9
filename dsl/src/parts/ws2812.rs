//! A panel or strip of WS2812 LEDs.

use crate::words::words;
use crate::{ChipPin, Layout, Origin, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ws2812 {
    pub data: ChipPin,
    pub size: Size,
    pub layout: Layout,
    pub origin: Origin,
    pub axis: Axis,
    pub order: ColorOrder,
    /// What a fully lit colour channel is sent as.
    pub brightness: u8,
}

words! {
    /// Whether a chain runs along rows or along columns.
    Axis { Rows = "rows", Columns = "columns" }
}

words! {
    /// The order in which an LED takes its colours.
    ColorOrder { Grb = "grb", Rgb = "rgb", Brg = "brg", Bgr = "bgr", Rbg = "rbg", Gbr = "gbr" }
}

impl ColorOrder {
    /// For each byte on the wire, the colour that it carries: 0 red, 1 green, 2 blue.
    pub fn channels(self) -> [usize; 3] {
        match self {
            Self::Grb => [1, 0, 2],
            Self::Rgb => [0, 1, 2],
            Self::Brg => [2, 0, 1],
            Self::Bgr => [2, 1, 0],
            Self::Rbg => [0, 2, 1],
            Self::Gbr => [1, 2, 0],
        }
    }
}
