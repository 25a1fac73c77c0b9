//! The view for colour panels.
