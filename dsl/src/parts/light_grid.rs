//! A field with a light sensor under each cell.

use std::time::Duration;

use crate::{Level, Pin, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LightGrid {
    /// The sensors, as `cells[row][column]` from the top left, however they were written.
    pub cells: Vec<Vec<Pin>>,
    pub size: Size,
    pub samples: u8,
    /// The wait after a multiplexer has switched.
    pub settle: Duration,
    /// Which way a reading moves when its cell is covered.
    pub covered: Level,
}
