//! The view for matrices of LEDs.
