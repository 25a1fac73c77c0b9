//! An analog thumb stick.

use crate::Pin;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joystick {
    pub x: Pin,
    pub y: Pin,
    /// Closes to ground.
    pub press: Option<Pin>,
    pub reverse_x: bool,
    pub reverse_y: bool,
}
