//! A colour panel.
