//! The view for one-colour panels.
