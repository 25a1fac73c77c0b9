//! A contact that ends standby.

use crate::ChipPin;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wake {
    /// Has an external interrupt; the contact closes to ground.
    pub pin: ChipPin,
}
