//! A matrix of plain LEDs that the chip multiplexes.

use crate::{Level, Pin, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LedMatrix {
    /// From the top.
    pub rows: Vec<Pin>,
    /// From the left.
    pub columns: Vec<Pin>,
    pub size: Size,
    pub row_active: Level,
    pub column_active: Level,
}
