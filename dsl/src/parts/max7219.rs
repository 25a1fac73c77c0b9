//! A chain of MAX7219 modules with 8x8 LEDs each.

use crate::words::words;
use crate::{ChipPin, Layout, Origin, Rotation, Size, SpiLink};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Max7219 {
    pub spi: SpiLink,
    pub select: ChipPin,
    /// In dots, before rotation; both sides are multiples of 8.
    pub size: Size,
    pub module: Module,
    pub layout: Layout,
    /// The corner of the module that the data enters first.
    pub origin: Origin,
    pub rotation: Rotation,
    /// 0 to 15.
    pub brightness: u8,
}

words! {
    /// How a module's LEDs are wired to its MAX7219.
    Module { Fc16 = "fc16", Parola = "parola", Generic = "generic", Icstation = "icstation" }
}
