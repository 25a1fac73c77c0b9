//! The drawing area of a web page.

use crate::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canvas {
    pub size: Size,
}
