//! The view for character LCDs.
