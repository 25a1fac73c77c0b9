//! The chip's first serial port.

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Serial {
    pub baud: u32,
}
