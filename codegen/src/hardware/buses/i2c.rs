//! The I2C bus.

use crate::hardware::{Service, Target};

pub(crate) fn service(_target: &Target) -> Option<Service> {
    None
}
